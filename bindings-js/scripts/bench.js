// Measures the package against what Node does anyway, as ratios within one run.

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

const PACKAGE = new URL("..", import.meta.url);
const RECORDED = new URL("../tests/cases/recorded/", PACKAGE);
const SIZE = 50e6;
const FIRST_VERDICT = `import { health } from "rollproof";
health({ apiVersion: "v1", kind: "ConfigMap", metadata: { name: "settings" } });`;

/** @type {(runs: number, work: () => unknown) => number} */
function best(runs, work) {
  const times = Array.from({ length: runs }, () => {
    const start = performance.now();
    work();
    return performance.now() - start;
  });
  return Math.min(...times);
}

/** Copies of the recorded objects, each case in a namespace of its own. */
function list() {
  const files = readdirSync(RECORDED).filter((file) => file.endsWith(".json"));
  const cases = files.map((file) => JSON.parse(readFileSync(new URL(file, RECORDED), "utf8")).objects);
  const items = [];
  for (let size = 0; size < SIZE; size += items[items.length - 1].length) {
    const objects = JSON.stringify(cases[items.length % cases.length]).slice(1, -1);
    items.push(objects.replaceAll(/"(namespace|uid)":"/g, `$&n${items.length}-`));
  }
  return `{"apiVersion":"v1","kind":"List","items":[${items.join(",")}]}`;
}

/** @type {(backend: string, ...flags: string[]) => Buffer} */
function node(backend, ...flags) {
  return execFileSync(process.execPath, flags, { cwd: PACKAGE, env: { ROLLPROOF_BACKEND: backend } });
}

if (process.argv[2] === "health") {
  const { health } = await import("rollproof");
  const bytes = Buffer.from(list());
  const text = bytes.toString();
  const [ours, parse] = [best(7, () => health(bytes)), best(7, () => JSON.parse(text))];
  console.log(`${ours.toFixed(0)} ms, ${(parse / ours).toFixed(1)} times as fast as JSON.parse`);
} else {
  const gzipped = gzipSync(readFileSync(new URL("dist/rollproof.wasm", PACKAGE)), { level: 9 }).length;
  console.log(`wasm module: ${(gzipped / 1e6).toFixed(2)} MB gzipped`);
  for (const backend of ["wasm", "napi"]) {
    const [ours, bare] = [FIRST_VERDICT, ""].map((code) =>
      best(20, () => node(backend, "--input-type=module", "-e", code)),
    );
    console.log(
      `${backend}, import and first verdict: ${ours.toFixed(0)} ms, ${(ours / bare).toFixed(1)} times a bare start`,
    );
    process.stdout.write(
      `${backend}, health of 50 MB: ${node(backend, fileURLToPath(import.meta.url), "health")}`,
    );
  }
}
