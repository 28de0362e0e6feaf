// The WebAssembly build of the engine.

import * as glue from "#glue";
import { type Engine, loaded, setEngine } from "./engine.js";
import { fault, RollproofError } from "./errors.js";
import { parsed, typeName } from "./json.js";

/** The package's `rollproof.wasm`: compiled, as bytes, as a response, or its address. */
export type WasmSource = object | string;

/** The module as an engine. There is one instance of it at a time. */
export function wasmEngine(module: WebAssembly.Module | Uint8Array): Engine {
  glue.initSync({ module: module as WebAssembly.Module });
  return instance();
}

let live: Engine | undefined;

function instance(): Engine {
  live ??= { backend: "wasm", call: glue.call, Session: glue.Session, guard, free };
  return live;
}

function guard<T>(this: Engine, work: () => T): T {
  if (this !== live) throw fault(new Error("another call has ended this WebAssembly instance"));
  try {
    return work();
  } catch (thrown) {
    if (["String", "Object"].includes(typeName(thrown))) throw new RollproofError(parsed(thrown));
    // A trap leaves the memory in no known state, so later calls get a new instance.
    live = undefined;
    glue.__wbg_reset_state();
    setEngine(instance());
    throw fault(thrown);
  }
}

/** Skips a session of a replaced instance, which the glue would free in the new instance's memory. */
function free(this: Engine, session: glue.Session): void {
  if (this === live) session.free();
}

function unloadable(cause: unknown): RollproofError {
  const help = "pass `init` the file `rollproof/rollproof.wasm`, its address or its compiled module";
  return new RollproofError(
    { code: "unsupported", message: "the WebAssembly module could not be loaded", help },
    { cause },
  );
}

/**
 * Loads the engine. Only a browser needs this, once, before its first synchronous call.
 *
 * @param source The file `rollproof/rollproof.wasm`, if you serve it yourself: a `WebAssembly.Module`, bytes, a
 * `Response`, a URL, or a promise of one. A compiled module takes effect at once.
 */
export async function init(source?: WasmSource): Promise<void> {
  if (source === undefined) return loaded();
  try {
    if (source instanceof WebAssembly.Module) glue.initSync({ module: source });
    else await inTurn(async () => live ?? glue.default({ module_or_path: fetched(await source) }));
  } catch (cause) {
    throw unloadable(cause);
  }
  setEngine(instance());
}

let turn: Promise<unknown> = Promise.resolve();

/** If two loads overlap, the second must not replace the instance that the first one's sessions use. */
function inTurn(load: () => Promise<unknown>): Promise<unknown> {
  turn = turn.then(load, load);
  return turn;
}

function fetched(source: WasmSource): WasmSource {
  return typeof source === "string" || source instanceof URL ? fetch(source) : source;
}
