// A gate's operations, as Pulumi's dynamic provider calls them in a process of its own.

import { randomUUID } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import * as pulumi from "@pulumi/pulumi";
import { type GateArguments, type GateAttributes, gate, printProgress, RollproofError } from "rollproof";
import { explain } from "../explain.js";
import { type Cluster, type GateOptions, gateArguments } from "../gate.js";

/** `__provider` is the code that Pulumi has serialised. */
type Inputs = Cluster & GateOptions & { __provider?: string };

/**
 * A refresh is given only the outputs, so they repeat the inputs that a read needs.
 * They keep their names, since that is how Pulumi knows which of them are secret.
 */
type Outputs = Omit<Inputs, "triggers"> & { ready: boolean; attributes: GateAttributes };

/** What the state of a `Gate` calls. A program has no need of it. */
export const gateProvider: Required<Omit<pulumi.dynamic.ResourceProvider, "configure" | "delete">> = {
  async check(_olds, news: Inputs) {
    try {
      // With no attributes, a diff checks its arguments and sends no request.
      await gate.diff(await argumentsOf(news));
      return {};
    } catch (thrown) {
      if (!(thrown instanceof RollproofError)) throw thrown;
      const property = Object.keys(news).find((key) => key === thrown.path?.split(/[.[]/)[0]) ?? "";
      return { failures: [{ property, reason: explain(thrown) }] };
    }
  },

  diff: (_id, { ready, attributes, ...olds }: Outputs, news: Inputs) =>
    reporting(async () => {
      const { action } = await gate.diff({ ...(await argumentsOf(news)), attributes });
      // Only an update writes the outputs, which would otherwise keep an old token or `ready: false` for ever.
      const isOutdated = !ready || !isDeepStrictEqual(olds, repeated(news));
      return {
        changes: action !== "noop" || isOutdated,
        replaces: action === "replace" ? ["clusterUid"] : [],
      };
    }),

  create: async (news: Inputs) => ({ id: randomUUID(), outs: await reconcile(news) }),

  update: async (_id, _olds, news: Inputs) => ({ outs: await reconcile(news) }),

  read: (id, { ready: _, attributes: saved, ...olds }: Outputs) =>
    reporting(async () => {
      const { attributes = saved } = await gate.read({ ...(await argumentsOf(olds)), attributes: saved });
      return { id, props: outputs(olds, attributes) };
    }),
};

function reconcile(news: Inputs): Promise<Outputs> {
  return reporting(async () => {
    const { attributes } = await gate.reconcile({ ...(await argumentsOf(news)), onProgress: printProgress });
    return outputs(news, attributes);
  });
}

async function argumentsOf({ __provider, ...inputs }: Inputs): Promise<GateArguments> {
  // In a preview, this text stands for each value that is not yet known, at any depth.
  const hasUnknowns = JSON.stringify(inputs).includes(pulumi.runtime.unknownValue);
  return hasUnknowns ? { unknownInputs: true } : gateArguments(inputs);
}

function repeated({ triggers: _, ...inputs }: Inputs): Omit<Inputs, "triggers"> {
  return inputs;
}

function outputs(inputs: Inputs, attributes: GateAttributes): Outputs {
  return { ...repeated(inputs), ready: attributes.ready, attributes };
}

async function reporting<Result>(run: () => Promise<Result>): Promise<Result> {
  try {
    return await run();
  } catch (thrown) {
    throw thrown instanceof RollproofError ? new Error(explain(thrown), { cause: thrown }) : thrown;
  }
}
