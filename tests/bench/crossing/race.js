// Times small results from WebAssembly to JavaScript objects, both ways: node race.js FOLDER
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const CALLS = 20_000;
const ROUNDS = 15;

const folder = process.argv[2];
const { initSync, Sample } = await import(pathToFileURL(join(folder, "glue.js")));
initSync({ module: readFileSync(join(folder, "glue_bg.wasm")) });

const deployment = (_, at) => ({ kind: "Deployment", name: "web", namespace: `shop-${at}` });
const requests = (length) =>
  Sample.requests(JSON.stringify({ workloads: Array.from({ length }, deployment) }));
const event = {
  elapsedMs: 1250,
  resource: "Deployment/shop/web",
  state: "progressing",
  reason: "Updating",
  message: "1 of 2 pods updated",
};
const samples = {
  "one request": requests(1),
  "eight requests": requests(8),
  "one event of progress": Sample.progress(JSON.stringify([event])),
  "an error": Sample.error(),
};

function microseconds(work) {
  const start = performance.now();
  for (let call = 0; call < CALLS; call++) work();
  return ((performance.now() - start) * 1000) / CALLS;
}

for (const [name, sample] of Object.entries(samples)) {
  const ways = [() => JSON.parse(sample.text()), () => sample.value()];
  assert.deepEqual(ways[1](), ways[0]());
  const rounds = Array.from({ length: ROUNDS }, () => ways.map(microseconds));
  const [text, direct] = [0, 1].map((way) => Math.min(...rounds.map((times) => times[way])));
  const figures = `JSON text ${text.toFixed(2)} µs, serde-wasm-bindgen ${direct.toFixed(2)} µs`;
  console.log(
    `${name} (${sample.text().length} bytes): ${figures}, ${(direct / text).toFixed(2)} times as long`,
  );
}
