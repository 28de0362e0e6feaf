// One of the engine's step machines, behind both the driver and `Session`.

import { type Engine, engine, type Invocation, type RawSession } from "./engine.js";
import { invalidInput } from "./errors.js";
import type { Sessions } from "./generated/operations.js";
import type { HostRequest, Progress, Proof, Reply } from "./generated/types.js";
import { parsed, rawBytes, toJson, typeName } from "./json.js";

/** All that a host has to do next. */
export interface Step<Result> {
  /** Requests to perform, all at once. There are never more than eight, besides those for Helm. */
  requests: HostRequest[];
  /** The ids of `helm` requests whose process is to be sent SIGTERM. Each is still replied to when it ends. */
  interrupt?: number[];
  /** When to step again at the latest, in Unix milliseconds. Absent once there is a result. */
  wakeAt?: number;
  /** What has changed since the last step. */
  progress: Progress[];
  /** The final result, which for a wait is a proof. */
  result?: Result;
}

/** An operation that reads a cluster. */
export type LiveOperation = keyof Sessions;

export class Machine<Name extends LiveOperation> {
  readonly #engine: Engine;
  readonly #raw: RawSession;

  constructor(encoded: Invocation) {
    this.#engine = engine();
    this.#raw = this.#engine.guard(() => new this.#engine.Session(...encoded));
  }

  step(replies: readonly Reply[], now: number): Step<Sessions[Name]["result"]> {
    if (!Array.isArray(replies)) throw invalidInput("expected a list of replies", { path: "replies" });
    if (!Number.isFinite(now) || now < 0)
      throw invalidInput("expected a time in Unix milliseconds", { path: "now" });
    const written = Array.from(replies, write);
    const step = this.#engine.guard(() => {
      for (const [json, body] of written) this.#raw.reply(json, body);
      return this.#raw.step(now);
    });
    return parsed(step);
  }

  cancel(): boolean {
    return this.#engine.guard(() => this.#raw.cancel());
  }

  checkpoint(): string | undefined {
    return this.#engine.guard(() => this.#raw.checkpoint()) ?? undefined;
  }

  latest(): Proof | undefined {
    return JSON.parse(this.#engine.guard(() => this.#raw.latest())) ?? undefined;
  }

  /** Frees its memory without waiting for the garbage collector. Nothing may use it afterwards. */
  free(): void {
    this.#engine.free?.(this.#raw);
  }
}

/**
 * Splits a reply into its JSON and its body. One that cannot be serialized is sent as its id, for the engine to
 * reject.
 */
function write(reply: Reply): [json: string, body?: Uint8Array] {
  try {
    const body = rawBytes(typeName(reply.body) === "Object" ? toJson(reply.body, "reply") : reply.body);
    return [toJson(body ? { ...reply, body: undefined } : reply, "reply"), body];
  } catch {
    return [toJson({ id: reply?.id }, "reply")];
  }
}
