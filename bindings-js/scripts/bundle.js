// Writes the JavaScript and the types of dist/. Each entry point is one file, since that is the fastest to import.

import { execFileSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
for (const folder of ["dist/esm", "dist/cjs"]) rmSync(folder, { recursive: true, force: true });

const adapters = {
  fetch: "src/adapters/fetch.ts",
  "client-node": "src/adapters/client-node.ts",
  "client-appconfig": "src/adapters/client-appconfig.ts",
};
const entries = readdirSync("src/entries").filter((file) => !file.endsWith(".d.ts"));

/** @type {import("esbuild").BuildOptions} */
const common = {
  absWorkingDir: process.cwd(),
  bundle: true,
  platform: "neutral",
  target: "es2022",
  external: ["node:*", "@aws-sdk/client-appconfig"],
  loader: { ".wasm": "base64" },
  alias: { "#glue": "./build/glue.js", "#wasm-base64": "./dist/rollproof.wasm" },
  plugins: [
    {
      name: "leave the compiled module to the host",
      setup: (bundle) =>
        bundle.onResolve({ filter: /^#wasm-module$/ }, () => ({ path: "../rollproof.wasm", external: true })),
    },
  ],
};

await build({
  ...common,
  format: "esm",
  outdir: "dist/esm",
  entryPoints: {
    ...adapters,
    ...Object.fromEntries(entries.map((file) => [file.replace(".ts", ""), `src/entries/${file}`])),
  },
});
await build({
  ...common,
  format: "cjs",
  platform: "node",
  outdir: "dist/cjs",
  entryPoints: { ...adapters, node: "src/entries/node.ts" },
  define: { "import.meta.url": "moduleUrl" },
  banner: { js: '"use strict";\nconst moduleUrl = require("node:url").pathToFileURL(__filename);' },
});

// These import `rollproof` as any program does, and so share its engine. Alchemy is only an ES module.
/** @type {import("esbuild").BuildOptions} */
const unbundledPeers = {
  ...common,
  platform: "node",
  external: ["rollproof", ...Object.keys(JSON.parse(readFileSync("package.json", "utf8")).peerDependencies)],
};
const alchemy = "orchestrators/alchemy/index.ts";
const pulumi = "orchestrators/pulumi/index.ts";
await build({ ...unbundledPeers, format: "esm", outdir: "dist/esm", entryPoints: { alchemy, pulumi } });
await build({ ...unbundledPeers, format: "cjs", outdir: "dist/cjs", entryPoints: { pulumi } });

/** @param {string[]} args */
const tsc = (...args) => execFileSync("../node_modules/.bin/tsc", args, { stdio: "inherit" });
tsc("--project", "tsconfig.json", "--outDir", "dist/esm/types");
// Checking these would need Alchemy and Pulumi, so `make lint` does that.
tsc("--project", "orchestrators", "--noCheck", "--outDir", "dist/esm/types/orchestrators");

// TypeScript takes declarations for CommonJS or for an ES module according to the nearest package.json.
cpSync("dist/esm/types", "dist/cjs/types", { recursive: true });
writeFileSync("dist/cjs/package.json", '{ "type": "commonjs" }\n');
