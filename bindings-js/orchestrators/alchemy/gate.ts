import { type InputProps, isResolved, Resource } from "alchemy";
import * as Provider from "alchemy/Provider";
import * as Effect from "effect/Effect";
import type * as Layer from "effect/Layer";
import { type GateArguments, type GateAttributes, gate } from "rollproof";
import { type GateOptions, gateArguments } from "../gate.js";
import { type After, edges } from "./after.js";
import { notes, operation, refuse } from "./operation.js";

/** Which cluster. The state holds these names, and never a credential. */
interface NamedCluster {
  /** A context of the default kubeconfig. */
  context: string;
  /** The uid of `kube-system`, to refuse any other cluster. */
  clusterUid?: string;
}

/** What declares a gate. */
export type GateProps = NamedCluster & InputProps<GateOptions> & After;

type StoredGate = NamedCluster & GateOptions & { after: string[] };

/** A declared gate, whose attributes are outputs. */
export type Gate = Resource<"Rollproof.Gate", StoredGate, GateAttributes>;
const GateResource = Resource<Gate>("Rollproof.Gate");

/** Holds back whatever uses one of its attributes, until the target is ready. */
export const Gate: (id: string, props: GateProps) => Effect.Effect<Gate, never, Provider.Provider<Gate>> =
  Effect.fn(function* (id: string, props: GateProps) {
    // While an input is unknown, a plan cannot read the cluster, and would not notice that it is a different one.
    const { context, clusterUid = "" } = props;
    if (typeof context !== "string" || typeof clusterUid !== "string") {
      const message = `${id}: \`context\` and \`clusterUid\` must be literal strings, so that a plan knows its cluster.`;
      return yield* refuse(message);
    }
    // The types forbid it too, but Alchemy runs a stack without checking them.
    if ("kubeconfig" in props) {
      const message = `${id}: Alchemy would store a \`kubeconfig\` in plain text. Name its file in KUBECONFIG instead.`;
      return yield* refuse(message);
    }
    return yield* GateResource(id, { ...props, after: yield* edges(id, props.after) });
  });

function argumentsOf({ after, triggers, ...rest }: StoredGate): Promise<GateArguments> {
  return gateArguments({ ...rest, triggers: { after, triggers } });
}

// No attribute is declared stable, or Alchemy would start the gate's dependants before an update was ready.
export const gateProvider: Layer.Layer<Provider.Provider<Gate>> = Provider.succeed(GateResource, {
  read: ({ olds, output }) =>
    operation(
      async (signal) =>
        output && (await gate.read({ ...(await argumentsOf(olds)), attributes: output, signal })).attributes,
    ),

  diff: ({ news, output }) =>
    operation(async (signal) => {
      const inputs = isResolved<StoredGate>(news) ? await argumentsOf(news) : { unknownInputs: true };
      const { action } = await gate.diff({ ...inputs, attributes: output, signal });
      return { action };
    }),

  reconcile: ({ news, session }) =>
    operation(async (signal) => {
      const { attributes } = await gate.reconcile({
        ...(await argumentsOf(news)),
        onProgress: notes(session),
        signal,
      });
      return attributes;
    }),

  delete: () => Effect.asVoid(operation(() => gate.delete())),
});
