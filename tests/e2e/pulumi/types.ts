// Compiled, never run. The test also compiles it as CommonJS.

import * as pulumi from "@pulumi/pulumi";
import { expectation } from "rollproof";
import { Gate } from "rollproof/pulumi";

const name = pulumi.output("web");
const gate = new Gate("running", {
  target: ["release/db", pulumi.interpolate`deployment/${name}`],
  overrides: [{ kind: "Deployment", name, timeout: "1m" }],
  kubeconfig: pulumi.secret({ clusters: [] }),
  context: Promise.resolve("prod"),
});
new Gate("planned", { target: expectation("release/web"), triggers: [name, gate.ready] });

export const ready: pulumi.Output<boolean> = gate.ready;
export const keys: pulumi.Output<string[]> = gate.attributes.checkKeys;

// @ts-expect-error: a mistyped option
new Gate("mistyped", { target: "release/web", timeOut: "5m" });
// @ts-expect-error: a duration is text
new Gate("number", { target: "release/web", timeout: pulumi.output(5) });
// @ts-expect-error: no such attribute
gate.attributes.keys;
