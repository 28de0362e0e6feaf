// A gate after a resource with a stable attribute, which Alchemy fills in at plan time. MISTAKE misdeclares the gate.

import { execFileSync } from "node:child_process";
import { appendFileSync, readFileSync } from "node:fs";
import * as Alchemy from "alchemy";
import * as Output from "alchemy/Output";
import * as Provider from "alchemy/Provider";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import * as Rollproof from "rollproof/alchemy";

function resource(type, reconcile) {
  const declare = Alchemy.Resource(type);
  const provider = Provider.succeed(declare, {
    stables: ["name"],
    reconcile: ({ news }) => Effect.sync(() => reconcile(news)).pipe(Effect.as({ name: "web" })),
    delete: () => Effect.void,
  });
  return [declare, provider];
}

const [Release, releases] = resource("Test.Release", ({ tag }) =>
  execFileSync("helm", ["upgrade", "--install", "web", "charts/web", "--set", `image.tag=${tag}`]),
);
const [Witness, witnesses] = resource("Test.Witness", () =>
  appendFileSync(
    "seen.jsonl",
    `${JSON.stringify(JSON.parse(execFileSync("kubectl", ["get", "deployment/web", "-o", "json"])))}\n`,
  ),
);

export default Alchemy.Stack(
  "stable",
  { providers: Layer.mergeAll(Rollproof.providers, releases, witnesses), state: Alchemy.localState() },
  Effect.gen(function* () {
    const release = yield* Release("Release", { tag: process.env.IMAGE_TAG });
    const mistakes = {
      context: { context: release.name },
      clusterUid: { clusterUid: Output.literal("1") },
      kubeconfig: { kubeconfig: readFileSync(process.env.KUBECONFIG, "utf8") },
      literal: { after: ["Release"] },
      attribute: { after: [release.name] },
      reference: { after: [yield* Release.ref("Release", { stack: "other" })] },
    };
    const gate = yield* Rollproof.Gate("Running", {
      context: "test",
      target: "release/web",
      after: [release],
      ...mistakes[process.env.MISTAKE],
    });
    yield* Witness("Witness", { ready: gate.ready });
  }),
);
