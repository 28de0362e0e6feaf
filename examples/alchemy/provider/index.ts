import * as Layer from "effect/Layer";
import { deploymentProvider } from "./deployment.ts";
import { gateProvider } from "./gate.ts";

export { AppConfigDeployment } from "./deployment.ts";
export { Gate } from "./gate.ts";

/** For a stack's `providers`. */
export const providers = Layer.mergeAll(gateProvider, deploymentProvider);
