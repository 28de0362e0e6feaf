// A deployment that outlasts its timeout.

import * as Alchemy from "alchemy";
import * as Effect from "effect/Effect";
import * as Rollproof from "rollproof/alchemy";

export default Alchemy.Stack(
  "baking",
  { providers: Rollproof.providers, state: Alchemy.localState() },
  Effect.asVoid(Rollproof.AppConfigDeployment("Flags", { ...JSON.parse(process.env.INPUTS), timeout: "3s" })),
);
