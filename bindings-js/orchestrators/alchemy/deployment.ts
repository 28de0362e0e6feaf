import { type InputProps, isResolved, Resource } from "alchemy";
import * as Provider from "alchemy/Provider";
import * as Effect from "effect/Effect";
import type * as Layer from "effect/Layer";
import {
  type AppConfigAttributes,
  type AppConfigDeploymentArguments,
  type AppConfigInputs,
  appConfigDeployment,
} from "rollproof";
import { type After, edges } from "./after.js";
import { notes, operation } from "./operation.js";

type DeploymentOptions = AppConfigInputs & Pick<AppConfigDeploymentArguments, "timeout" | "allowRevert">;

/** What declares an AppConfig deployment. */
export type AppConfigDeploymentProps = InputProps<DeploymentOptions> & After;

type StoredDeployment = DeploymentOptions & { after: string[] };

/** A declared AppConfig deployment, whose attributes are outputs. */
export type AppConfigDeployment = Resource<
  "Rollproof.AppConfigDeployment",
  StoredDeployment,
  AppConfigAttributes
>;
const DeploymentResource = Resource<AppConfigDeployment>("Rollproof.AppConfigDeployment");

/** Deploys a version of a configuration, and holds back whatever uses one of its attributes until it has baked. */
export const AppConfigDeployment: (
  id: string,
  props: AppConfigDeploymentProps,
) => Effect.Effect<AppConfigDeployment, never, Provider.Provider<AppConfigDeployment>> = Effect.fn(function* (
  id: string,
  props: AppConfigDeploymentProps,
) {
  return yield* DeploymentResource(id, { ...props, after: yield* edges(id, props.after) });
});

async function argumentsOf(
  name: string,
  { after: _, timeout, allowRevert, ...inputs }: StoredDeployment,
): Promise<AppConfigDeploymentArguments> {
  // Imported here, so that a stack with only gates needs no AWS SDK.
  const { AppConfigClient } = await import("@aws-sdk/client-appconfig");
  const { fromAppConfigClient } = await import("rollproof/client-appconfig");
  return { name, inputs, timeout, allowRevert, appconfig: fromAppConfigClient(new AppConfigClient()) };
}

export const deploymentProvider: Layer.Layer<Provider.Provider<AppConfigDeployment>> = Provider.succeed(
  DeploymentResource,
  {
    // After a create that failed there is no output, and the inputs find the deployment, for `delete` to stop.
    read: ({ id, olds, output }) =>
      operation(async (signal) => {
        const given = { ...(await argumentsOf(id, olds)), attributes: output, signal };
        return (await appConfigDeployment.read(given)).attributes;
      }),

    diff: ({ id, news, output }) =>
      operation(async (signal) => {
        const inputs = isResolved<StoredDeployment>(news)
          ? await argumentsOf(id, news)
          : { unknownInputs: true };
        const { action } = await appConfigDeployment.diff({ ...inputs, attributes: output, signal });
        return { action };
      }),

    // It finds its deployment by the marker. Alchemy stores nothing from a failure, so attributes that said
    // "in progress" would never change, and every later deploy would fail on the same rollback.
    reconcile: ({ id, news, output, session }) =>
      operation(async (signal) => {
        const attributes = output?.state === "COMPLETE" ? output : undefined;
        const given = { ...(await argumentsOf(id, news)), attributes, onProgress: notes(session), signal };
        return (await appConfigDeployment.reconcile(given)).attributes;
      }),

    delete: ({ id, olds, output }) =>
      operation(async (signal) => {
        await appConfigDeployment.delete({ ...(await argumentsOf(id, olds)), attributes: output, signal });
      }),
  },
);
