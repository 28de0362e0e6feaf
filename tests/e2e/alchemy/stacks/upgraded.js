// The stack whose state, as the copied provider of 0.1.0 wrote it, is in ../state-0.1.0.json.

import * as Alchemy from "alchemy";
import * as Effect from "effect/Effect";
import * as Rollproof from "rollproof/alchemy";

export default Alchemy.Stack(
  "upgraded",
  { providers: Rollproof.providers, state: Alchemy.localState() },
  Effect.gen(function* () {
    const flags = yield* Rollproof.AppConfigDeployment("Flags", JSON.parse(process.env.INPUTS));
    yield* Rollproof.Gate("Running", {
      context: "test",
      target: "serviceaccount/default",
      namespace: "default",
      triggers: { build: 7 },
      after: [flags],
    });
  }),
);
