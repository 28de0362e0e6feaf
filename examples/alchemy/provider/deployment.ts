import { AppConfigClient } from "@aws-sdk/client-appconfig";
import { havePropsChanged, type InputProps, isResolved, Resource } from "alchemy";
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

function deploymentArguments({
  after: _,
  timeout,
  allowRevert,
  ...inputs
}: Props): AppConfigDeploymentArguments {
  return { inputs, timeout, allowRevert, appconfig };
}

export const deploymentProvider = Provider.succeed(DeploymentResource, {
  read: ({ output }) =>
    operation(
      async (signal) =>
        (await appConfigDeployment.read({ attributes: output, appconfig, signal })).attributes,
    ),

  diff: ({ olds, news, output }) =>
    operation(async (signal) => {
      const inputs = isResolved<Props>(news) ? deploymentArguments(news) : { unknownInputs: true };
      const { action } = await appConfigDeployment.diff({ ...inputs, attributes: output, signal });
      // `delete` gets the stored props, so a new `allowRevert` must be stored. That update starts nothing.
      return { action: action === "noop" && havePropsChanged<object>(olds, news) ? "update" : action };
    }),

  reconcile: ({ news, output, session }) =>
    operation(async (signal) => {
      const given = { ...deploymentArguments(news), attributes: output, onProgress: notes(session), signal };
      return (await appConfigDeployment.reconcile(given)).attributes;
    }),

  delete: ({ olds, output }) =>
    operation(async (signal) => {
      await appConfigDeployment.delete({
        attributes: output,
        allowRevert: olds.allowRevert,
        appconfig,
        signal,
      });
    }),
});
