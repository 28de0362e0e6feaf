import { AppConfigClient } from "@aws-sdk/client-appconfig";
import { type InputProps, isResolved, Resource } from "alchemy";
import * as Provider from "alchemy/Provider";
import * as Effect from "effect/Effect";
import {
  type AppConfigAttributes,
  type AppConfigDeploymentArguments,
  type AppConfigInputs,
  appConfigDeployment,
} from "rollproof";
import { fromAppConfigClient } from "rollproof/client-appconfig";
import { type After, edges } from "./after.ts";
import { notes, operation } from "./operation.ts";

type Wanted = AppConfigInputs & Pick<AppConfigDeploymentArguments, "timeout" | "allowRevert">;
type Props = Wanted & { after: string[] };

export type AppConfigDeployment = Resource<"Rollproof.AppConfigDeployment", Props, AppConfigAttributes>;
const DeploymentResource = Resource<AppConfigDeployment>("Rollproof.AppConfigDeployment");

/** Deploys a version of a configuration, and holds back whatever uses one of its attributes until it has baked. */
export const AppConfigDeployment = Effect.fn(function* (id: string, props: InputProps<Wanted> & After) {
  return yield* DeploymentResource(id, { ...props, after: yield* edges(id, props.after) });
});

const appconfig = fromAppConfigClient(new AppConfigClient());

function deploymentArguments(
  name: string,
  { after: _, timeout, allowRevert, ...inputs }: Props,
): AppConfigDeploymentArguments {
  return { name, inputs, timeout, allowRevert, appconfig };
}

export const deploymentProvider = Provider.succeed(DeploymentResource, {
  // After a create that failed there is no output, and the inputs find the deployment, for `delete` to stop.
  read: ({ id, olds, output }) =>
    operation(async (signal) => {
      const given = { ...deploymentArguments(id, olds), attributes: output, signal };
      return (await appConfigDeployment.read(given)).attributes;
    }),

  diff: ({ id, news, output }) =>
    operation(async (signal) => {
      const inputs = isResolved<Props>(news) ? deploymentArguments(id, news) : { unknownInputs: true };
      const { action } = await appConfigDeployment.diff({ ...inputs, attributes: output, signal });
      return { action };
    }),

  // It finds its deployment by the marker. Alchemy stores nothing from a failure, so attributes that said
  // "in progress" would never change, and every later deploy would fail on the same rollback.
  reconcile: ({ id, news, output, session }) =>
    operation(async (signal) => {
      const attributes = output?.state === "COMPLETE" ? output : undefined;
      const given = { ...deploymentArguments(id, news), attributes, onProgress: notes(session), signal };
      return (await appConfigDeployment.reconcile(given)).attributes;
    }),

  delete: ({ id, olds, output }) =>
    operation(async (signal) => {
      await appConfigDeployment.delete({ ...deploymentArguments(id, olds), attributes: output, signal });
    }),
});
