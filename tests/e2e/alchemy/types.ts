// Compiled, never run.

import type { Output } from "alchemy";
import * as Effect from "effect/Effect";
import { Gate } from "rollproof/alchemy";

export const declared = Effect.gen(function* () {
  const gate = yield* Gate("Running", { context: "prod", target: "release/web" });
  const keys: Output<string[]> = gate.checkKeys;

  // @ts-expect-error: a mistyped option
  yield* Gate("Mistyped", { context: "prod", target: "release/web", timeOut: "5m" });
  // @ts-expect-error: a context must be known at plan time
  yield* Gate("Late", { context: gate.hash, target: "release/web" });
  // @ts-expect-error: no such attribute
  return [keys, gate.keys];
});
