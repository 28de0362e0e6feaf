// A rollproof operation as an Effect.

import type { Report } from "alchemy";
import { UserFacingError } from "alchemy/UserFacingError";
import * as Data from "effect/Data";
import * as Effect from "effect/Effect";
import { type Progress, RollproofError } from "rollproof";

/** An operation failed, or a declaration was refused. Alchemy prints the message as it is. */
export class RollproofFailure extends Data.TaggedError("RollproofFailure")<{
  message: string;
  cause?: RollproofError;
}> {
  readonly [UserFacingError] = true;
}

/** Interrupting the Effect aborts the operation. */
export function operation<Result>(
  run: (signal: AbortSignal) => Promise<Result>,
): Effect.Effect<Result, RollproofFailure> {
  return Effect.tryPromise({ try: run, catch: (thrown) => thrown }).pipe(
    Effect.catch((thrown) =>
      thrown instanceof RollproofError ? Effect.fail(failure(thrown)) : Effect.die(thrown),
    ),
  );
}

/** Shows a wait's progress beside its resource. */
export function notes(session: Report.ScopedPlanStatusSession): (progress: Progress) => Promise<void> {
  return ({ resource, message }) =>
    Effect.runPromise(session.note(resource ? `${resource}: ${message}` : message));
}

function failure(cause: RollproofError): RollproofFailure {
  const advice = cause.help ?? cause.proof?.issues[0]?.remediation;
  return new RollproofFailure({ message: advice ? `${cause.message}\n${advice}` : cause.message, cause });
}
