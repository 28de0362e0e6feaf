import * as pulumi from "@pulumi/pulumi";
import type { GateAttributes } from "rollproof";
import type { Cluster, GateOptions } from "../gate.js";

/** A value that may be an output, or hold outputs at any depth. */
type DeepInput<T> = pulumi.Input<T> | (T extends object ? { [Key in keyof T]: DeepInput<T[Key]> } : never);

/** What declares a gate. */
export type GateArgs = { [Key in keyof (Cluster & GateOptions)]: DeepInput<(Cluster & GateOptions)[Key]> };

// Pulumi writes a provider's code into the state, with all that it captures, and cannot do that to the engine.
// So this one only names the real provider, and a stack always runs the rollproof that is installed.
const installed = async () => (await import("rollproof/pulumi")).gateProvider;
const stored: pulumi.dynamic.ResourceProvider = {
  check: async (olds, news) => (await installed()).check(olds, news),
  diff: async (id, olds, news) => (await installed()).diff(id, olds, news),
  create: async (news) => (await installed()).create(news),
  read: async (id, olds) => (await installed()).read(id, olds),
  update: async (id, olds, news) => (await installed()).update(id, olds, news),
  // A gate owns nothing, so it can be deleted after its cluster, its credentials or this package are gone.
  delete: async () => {},
};

/** Holds back whatever depends on it, until the target is ready. */
export class Gate extends pulumi.dynamic.Resource {
  /** True after an update. A refresh makes it false if the target is no longer ready. */
  declare readonly ready: pulumi.Output<boolean>;
  /** What was checked, and in which cluster. It is a secret, since it is made from inputs that may be. */
  declare readonly attributes: pulumi.Output<GateAttributes>;

  constructor(name: string, args: GateArgs, opts?: pulumi.CustomResourceOptions) {
    const kubeconfig = args.kubeconfig === undefined ? undefined : pulumi.secret(args.kubeconfig);
    const props = { ...args, kubeconfig, ready: undefined, attributes: undefined };
    const secrets: pulumi.CustomResourceOptions = { additionalSecretOutputs: ["kubeconfig", "attributes"] };
    super(stored, name, props, pulumi.mergeOptions(opts, secrets), "rollproof", "Gate");
  }
}
