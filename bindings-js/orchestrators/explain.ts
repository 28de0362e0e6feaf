import { type RollproofError, report } from "rollproof";

/** The whole report, for a tool that shows only an error's message, and says itself that it is an error. */
export function explain(error: RollproofError): string {
  return report(error)
    .replace(/^error: /, "")
    .trimEnd();
}
