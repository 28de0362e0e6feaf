// scripts/bundle.js resolves these.

declare module "#wasm-base64" {
  const base64: string;
  export default base64;
}

declare module "#wasm-module" {
  const compiled: WebAssembly.Module;
  export default compiled;
}
