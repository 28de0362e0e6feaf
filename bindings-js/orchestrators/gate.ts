// From a gate as a stack declares it, to the arguments of `gate`.

import { type Expectation, type GateArguments, type Plan, RollproofError, type Rule } from "rollproof";
import { fromKubeConfig } from "rollproof/client-node";

/** What a gate waits for, and for how long. A stack's state holds all of it. */
export interface GateOptions
  extends Pick<
    GateArguments,
    | "namespace"
    | "checks"
    | "overrides"
    | "allow"
    | "helmDriver"
    | "triggers"
    | "timeout"
    | "failAfter"
    | "stableFor"
    | "logs"
    | "messages"
  > {
  /** What must be ready, such as `"release/web"`. Give a plan as `expectation(plan)`, which holds no values. */
  target?: string | readonly string[] | Expectation | Plan;
  /** Your own health rules, or the text of a file of them. */
  rules?: readonly Rule[] | string;
}

/** Which cluster. */
export interface Cluster {
  /** A kubeconfig, as text or as the value that it parses to. Without it, the default kubeconfig is read. */
  kubeconfig?: string | object;
  /** A context of the kubeconfig. The default is its current one. */
  context?: string;
  /** The uid of `kube-system`, to refuse any other cluster. */
  clusterUid?: string;
}

export async function gateArguments({
  kubeconfig,
  context,
  ...options
}: Cluster & GateOptions): Promise<GateArguments> {
  // Imported here, since it is an ES module and only a gate needs it.
  const { KubeConfig } = await import("@kubernetes/client-node");
  const config = new KubeConfig();
  const unreadable =
    kubeconfig === undefined
      ? invalid("kubeconfig", "the default kubeconfig cannot be used", "see what `kubectl config view` says")
      : invalid(
          "kubeconfig",
          "this is not a kubeconfig with a context",
          "give its contents, and not its path",
        );
  try {
    if (kubeconfig === undefined) config.loadFromDefault();
    else config.loadFromString(typeof kubeconfig === "string" ? kubeconfig : JSON.stringify(kubeconfig));
  } catch {
    // The client's error is dropped, since it quotes the lines around a mistake, which may hold a token.
    throw unreadable;
  }
  const names = config.getContexts().map(({ name }) => JSON.stringify(name));
  if (names.length === 0) throw unreadable;
  config.setCurrentContext(context ?? config.getCurrentContext());
  if (!config.getCurrentCluster()) {
    const wanted = context === undefined ? "its current context" : `the context ${JSON.stringify(context)}`;
    throw invalid(
      "context",
      `the kubeconfig has no cluster for ${wanted}`,
      `its contexts are ${names.join(", ")}`,
    );
  }
  return { ...options, kubernetes: fromKubeConfig(config) };
}

function invalid(path: string, message: string, help: string): RollproofError {
  return new RollproofError({ code: "invalid-input", path, message, help });
}
