// The entry point `rollproof/alchemy`.

import type { Provider } from "alchemy/Provider";
import * as Layer from "effect/Layer";
import { type AppConfigDeployment, deploymentProvider } from "./deployment.js";
import { type Gate, gateProvider } from "./gate.js";

export { AppConfigDeployment, type AppConfigDeploymentProps } from "./deployment.js";
export { Gate, type GateProps } from "./gate.js";

/** For a stack's `providers`. */
export const providers: Layer.Layer<Provider<Gate> | Provider<AppConfigDeployment>> = Layer.mergeAll(
  gateProvider,
  deploymentProvider,
);
