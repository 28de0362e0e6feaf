// For Cloudflare Workers, which compile no code at run time, and hand over an imported module ready made.

import compiled from "#wasm-module";
import { setLoader } from "../engine.js";
import { wasmEngine } from "../wasm.js";

export * from "../index.js";

setLoader({ now: () => wasmEngine(compiled) });
