// Waits for a Helm release: node wait.js RELEASE
import { KubeConfig } from "@kubernetes/client-node";
import { wait } from "rollproof";
import { fromKubeConfig } from "rollproof/client-node";

const config = new KubeConfig();
config.loadFromDefault();

const proof = await wait(`release/${process.argv[2]}`, {
  kubernetes: fromKubeConfig(config),
  failAfter: "10s",
  onProgress: ({ resource, message }) => console.error(resource ?? "", message),
});
for (const issue of proof.issues) console.log(`${issue.message}\n  ${issue.remediation}`);
console.log(proof.outcome);
process.exitCode = proof.ready ? 0 : 1;
