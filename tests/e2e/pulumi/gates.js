// Declares the gates in GATES. `{"$secret": VALUE}` is a secret, and `"$unknown"` is not known in a preview.

import * as pulumi from "@pulumi/pulumi";
import { Gate } from "rollproof/pulumi";

function revive(_, value) {
  if (value === "$unknown") return pulumi.output(pulumi.unknown);
  return value?.$secret ? pulumi.secret(value.$secret) : value;
}

for (const [name, args] of Object.entries(JSON.parse(process.env.GATES, revive)))
  new Gate(name, args, { additionalSecretOutputs: ["namespace"] });
