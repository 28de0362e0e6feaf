// The two builds of the engine behind one interface, and which of them is in use.

import { RollproofError } from "./errors.js";

/** An operation's name, its options as JSON, and the names and contents of its documents. */
export type Invocation = [operation: string, options: string, names: string[], contents: Uint8Array[]];

/** What wasm/src/lib.rs and napi/src/lib.rs both export. */
export interface Exports {
  /** Gives the result's JSON. */
  call(...invocation: Invocation): string;
  Session: new (...invocation: Invocation) => RawSession;
}

export interface RawSession {
  /** Queues a reply for the next step. */
  reply(json: string, body?: Uint8Array): void;
  /** Gives the step, or its JSON. */
  step(now: number): string | object;
  cancel(): boolean;
  checkpoint(): string | null | undefined;
  latest(): string;
}

/** Which build of the engine does the work. */
export type Backend = "wasm" | "napi";

export interface Engine extends Exports {
  backend: Backend;
  /** Runs calls to the exports, and turns whatever they throw into a `RollproofError`. */
  guard<T>(work: () => T): T;
  /** Frees a session now. Otherwise the garbage collector does. */
  free?(session: RawSession): void;
}

/** How one entry point of the package loads the engine. */
export interface Loader {
  /** Loads it synchronously, on hosts that can. */
  now?(): Engine;
  /** Loads it asynchronously, on hosts that must fetch it. */
  later?(): Promise<void>;
}

let loader: Loader = {};
let loading: Promise<void> | undefined;
let current: Engine | undefined;

export function setLoader(chosen: Loader): void {
  loader = chosen;
}

export function setEngine(chosen: Engine): void {
  current = chosen;
}

export function engine(): Engine {
  current ??= loader.now?.();
  if (current) return current;
  throw new RollproofError({
    code: "unsupported",
    message: "the WebAssembly module is not loaded yet",
    help: "call `await init()` first",
  });
}

/** Resolves once `engine()` will succeed. A load that failed is tried again by the next call. */
export async function loaded(): Promise<void> {
  if (!current && loader.later) {
    loading ??= loader.later().finally(() => {
      loading = undefined;
    });
    await loading;
  }
  engine();
}

/** Which build of the engine is in use: the native addon or the WebAssembly module. */
export function backend(): Backend {
  return engine().backend;
}
