// Edges that order resources.

import { isResource, type Output as OutputOf, type ResourceLike } from "alchemy";
import * as Output from "alchemy/Output";
import * as Effect from "effect/Effect";
import { refuse } from "./operation.js";

/** What a declaration takes besides the resource's own props. */
export interface After {
  /** Resources of this stack that must be done first. Whenever one of them changes, this one runs again. */
  after?: readonly ResourceLike[];
}

/**
 * An input for each resource that stays unknown for as long as that resource has a change to make.
 *
 * Alchemy orders by the inputs that are still unknown after planning. It fills in a literal, a reference to another
 * stack and an attribute that is stable across updates, so none of those would order an upgrade. Which attributes are
 * stable shows only in the plan, so every attribute is refused.
 */
export function edges(id: string, after: After["after"] = []): Effect.Effect<OutputOf<string, never>[]> {
  if (!Array.isArray(after) || !after.every(isResource)) {
    const message =
      `${id}: \`after\` takes a list of whole resources of this stack, as in \`after: [release]\`. ` +
      "A value, an attribute or a reference may resolve at plan time, and then orders nothing.";
    return refuse(message);
  }
  // A bare resource would reach `diff` as its stable attributes, which seem unchanged. Mapping it to its name also
  // keeps its attributes out of this resource's state.
  return Effect.succeed(after.map((resource) => Output.map(Output.of(resource), () => resource.FQN)));
}
