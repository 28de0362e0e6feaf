// A rollproof operation as an Effect.

import type { Report } from "alchemy";
import type { ProviderError } from "alchemy/Provider";
import { UserFacingError } from "alchemy/UserFacingError";
import * as Data from "effect/Data";
import * as Effect from "effect/Effect";
import { type Progress, RollproofError } from "rollproof";
import { explain } from "../explain.js";

/** An operation failed, or a declaration was refused. Alchemy prints the message as it is. */
class RollproofFailure extends Data.TaggedError("RollproofFailure")<{
  message: string;
  cause?: RollproofError;
}> {
  readonly [UserFacingError] = true;
}

/** Interrupting the Effect aborts the operation. */
export function operation<Result>(
  run: (signal: AbortSignal) => Promise<Result>,
): Effect.Effect<Result, ProviderError> {
  return Effect.tryPromise({ try: run, catch: (thrown) => thrown }).pipe(
    Effect.catch((thrown) =>
      thrown instanceof RollproofError
        ? Effect.fail(new RollproofFailure({ message: explain(thrown), cause: thrown }))
        : Effect.die(thrown),
    ),
  );
}

/** Shows a wait's progress beside its resource. */
export function notes(session: Report.ScopedPlanStatusSession): (progress: Progress) => Promise<void> {
  return ({ resource, message }) =>
    Effect.runPromise(session.note(resource ? `${resource}: ${message}` : message));
}

/** Stops the stack as it is declared, before anything runs. */
export function refuse(message: string): Effect.Effect<never> {
  return Effect.die(new RollproofFailure({ message }));
}
