// Runs the plugin, as jco transpiles it, against recorded clusters, and prints a line of JSON for each:
//
//   npm ci && npm run transpile && node replay.js ../../tests/conformance/sessions.json

import { readFileSync } from "node:fs";
import process from "node:process";
import { isDeepStrictEqual } from "node:util";

import { instantiate } from "./dist/rollproof.js";

/** @typedef {{ request: object, reply: { body?: string } }} Exchange */

/** @type {Map<string, WebAssembly.Module>} */
const compiled = new Map();

/** @param {string} name */
function coreModule(name) {
  if (!compiled.has(name)) {
    compiled.set(name, new WebAssembly.Module(readFileSync(new URL(`dist/${name}`, import.meta.url))));
  }
  return compiled.get(name);
}

/**
 * Stands in for a cluster and a clock. Callbacks cannot await, so a host with a real cluster uses `start`
 * and `step` in place of `run`.
 *
 * @param {Exchange[]} exchanges
 */
function recording(exchanges) {
  let time = 1_800_000_000_000n;

  /** @param {{ id: number, timeoutMs: number }} request */
  function answer(request) {
    const { id, timeoutMs } = request;
    const matching = exchanges.filter((it) => isDeepStrictEqual({ ...it.request, id, timeoutMs }, request));
    if (matching.length > 1) exchanges.splice(exchanges.indexOf(matching[0]), 1);
    const { body, ...head } = matching[0]?.reply ?? { error: "host" };
    return { head: JSON.stringify({ id, ...head }), body };
  }

  return {
    /** @param {string} requests */
    perform: (requests) => JSON.parse(requests).map(answer),
    now: () => time,
    /** @param {bigint} milliseconds */
    sleep(milliseconds) {
      time += milliseconds;
    },
    /** @param {string} events */
    progress: (events) => void process.stderr.write(`${events}\n`),
  };
}

for (const recorded of JSON.parse(readFileSync(process.argv[2], "utf8"))) {
  const { engine } = instantiate(coreModule, {
    "rollproof:plugin/host": recording(recorded.exchanges ?? []),
  });
  const [invoke, operation] = recorded.session
    ? [engine.run, recorded.session]
    : [engine.call, recorded.call];
  try {
    process.stdout.write(`{"result":${invoke(operation, JSON.stringify(recorded.arguments), [])}}\n`);
  } catch (error) {
    // The engine's own errors come as a payload. Anything else is a trap.
    if (typeof error.payload !== "string") throw error;
    process.stdout.write(`{"error":${error.payload}}\n`);
  }
}
