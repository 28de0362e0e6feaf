// Upgrades a Helm release, waits until it really runs, and only then rolls out its feature flags.

import * as Alchemy from "alchemy";
import * as Command from "alchemy/Command";
import * as Config from "effect/Config";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import * as Rollproof from "./provider/index.ts";

export default Alchemy.Stack(
  "shop",
  { providers: Layer.mergeAll(Rollproof.providers, Command.providers()), state: Alchemy.localState() },
  Effect.gen(function* () {
    const context = yield* Config.String("KUBE_CONTEXT");

    // Helm returns as soon as the API server has taken the objects.
    const release = yield* Command.Exec("Release", {
      command: 'helm upgrade --install web . --kube-context "$CONTEXT" --set-literal "image.tag=$TAG"',
      shell: true,
      cwd: "../shop/charts/web",
      env: { CONTEXT: context, TAG: yield* Config.String("IMAGE_TAG") },
    });

    const running = yield* Rollproof.Gate("Running", {
      context,
      target: "release/web",
      failAfter: "10s",
      after: [release],
    });

    const flags = yield* Rollproof.AppConfigDeployment("Flags", {
      applicationId: yield* Config.String("APPLICATION_ID"),
      environmentId: yield* Config.String("ENVIRONMENT_ID"),
      deploymentStrategyId: yield* Config.String("DEPLOYMENT_STRATEGY_ID"),
      configurationProfileId: yield* Config.String("CONFIGURATION_PROFILE_ID"),
      configurationVersion: yield* Config.String("CONFIGURATION_VERSION"),
      after: [running],
    });

    return { checked: running.checkKeys, deployment: flags.deploymentNumber };
  }),
);
