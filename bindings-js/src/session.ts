// The engine's step machines.

import { type Arguments, checked, invocation } from "./call.js";
import { type Engine, engine, type RawSession } from "./engine.js";
import { invalidInput } from "./errors.js";
import type { Sessions } from "./generated/operations.js";
import type { HostRequest, Progress, Proof, Reply } from "./generated/types.js";
import { type Input, rawBytes, toJson } from "./json.js";

/** All that a host has to do next. */
export interface Step<Result> {
  /** Requests to perform, all at once. There are never more than eight. */
  requests: HostRequest[];
  /** When to step again at the latest, in Unix milliseconds. Absent once there is a result. */
  wakeAt?: number;
  /** What has changed since the last step. */
  progress: Progress[];
  /** The end: a proof, for a wait. */
  result?: Result;
}

/** An operation that looks at a cluster. */
export type LiveOperation = keyof Sessions;

/** An operation's documents and options, all by name. */
export type SessionArguments<Name extends LiveOperation> = Sessions[Name]["options"] & {
  [Document in Sessions[Name]["documents"]]?: Input;
};

/** Frees a session's memory without waiting for the garbage collector. It is for the driver, whose sessions nobody else holds. */
export let release: (session: Session<LiveOperation>) => void;

/**
 * A live operation with no IO and no clock of its own, for hosts that run their own loop. It needs no closing.
 *
 * ```ts
 * const session = new Session("wait", { target: "release/web", namespace: "shop" });
 * let step = session.step([], Date.now());
 * while (!step.result) {
 *   if (step.requests.length === 0) await sleepUntil(step.wakeAt);
 *   step = session.step(await Promise.all(step.requests.map(perform)), Date.now());
 * }
 * ```
 */
export class Session<Name extends LiveOperation> {
  readonly #engine: Engine;
  readonly #raw: RawSession;

  static {
    release = (session) => session.#engine.free?.(session.#raw);
  }

  /** Checks the arguments. Nothing is asked for before the first step. */
  constructor(operation: Name, given: SessionArguments<Name>) {
    const encoded = invocation(String(operation), checked(given) as Arguments);
    this.#engine = engine();
    this.#raw = this.#engine.guard(() => new this.#engine.Session(...encoded));
  }

  /**
   * Takes the replies that have come, and says what to do next. `now` is in Unix milliseconds.
   *
   * Calling early is harmless, and so is a reply that is late, repeated or unknown.
   */
  step(replies: readonly Reply[], now: number): Step<Sessions[Name]["result"]> {
    if (!Array.isArray(replies)) throw invalidInput("the replies must be a list");
    if (!Number.isFinite(now) || now < 0)
      throw invalidInput("the time must be a number of Unix milliseconds");
    const written = Array.from(replies, write);
    const step = this.#engine.guard(() => {
      for (const [json, body] of written) this.#raw.reply(json, body);
      return this.#raw.step(now);
    });
    return JSON.parse(step);
  }

  /** The text that `resume` takes, if this operation waits. */
  checkpoint(): string | undefined {
    return this.#engine.guard(() => this.#raw.checkpoint()) ?? undefined;
  }

  /** How things stood at the last look, if this operation waits and has taken one. */
  latest(): Proof | undefined {
    return JSON.parse(this.#engine.guard(() => this.#raw.latest())) ?? undefined;
  }
}

/** A reply's JSON, and its body apart. The engine judges its shape, so one that has no JSON goes as its bare id. */
function write(reply: Reply): [json: string, body?: Uint8Array] {
  try {
    const body = rawBytes(reply.body);
    return [toJson(body ? { ...reply, body: undefined } : reply, "reply"), body];
  } catch {
    return [toJson({ id: reply?.id }, "reply")];
  }
}
