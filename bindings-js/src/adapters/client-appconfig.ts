import {
  type AppConfigClient,
  type AppConfigServiceException,
  GetDeploymentCommand,
  ListDeploymentsCommand,
  StartDeploymentCommand,
  StopDeploymentCommand,
} from "@aws-sdk/client-appconfig";
import type { AppConfigCallback, AppConfigRequest, HttpResponse } from "../callbacks.js";
import { invalidInput } from "../errors.js";
import { connectionError, withCredentials } from "./network.js";

/** Any of the four. The engine has made the input to suit each. */
type Command = Parameters<AppConfigClient["send"]>[0];

const COMMANDS: Record<AppConfigRequest["kind"], (input: never) => object> = {
  "appconfig.listDeployments": (input) => new ListDeploymentsCommand(input),
  "appconfig.getDeployment": (input) => new GetDeploymentCommand(input),
  "appconfig.startDeployment": (input) => withoutRetries(new StartDeploymentCommand(input) as Command),
  "appconfig.stopDeployment": (input) => withoutRetries(new StopDeploymentCommand(input) as Command),
};

/**
 * An `appconfig` callback for an `AppConfigClient` of `@aws-sdk/client-appconfig`.
 *
 * The client supplies the credentials, region and endpoint, and is left as it was. Its retries apply to reads alone.
 */
export function fromAppConfigClient(client: AppConfigClient): AppConfigCallback {
  if (client?.config?.serviceId !== "AppConfig") throw invalidInput("this is not an `AppConfigClient`");

  return async ({ kind, input }, { signal }) => {
    // The client keeps them. Asking first stops a refusal by STS or SSO from passing for AppConfig's.
    await withCredentials(() => client.config.credentials());
    const command = COMMANDS[kind](input as never) as Command;
    let sent = false;
    command.middlewareStack.add(
      (next) => (call) => {
        sent = true;
        return next(call);
      },
      { step: "deserialize" },
    );
    try {
      const { $metadata, ...body } = await client.send(command, { abortSignal: signal });
      return { status: $metadata.httpStatusCode ?? 200, body };
    } catch (thrown) {
      // A fault before anything was sent, such as a missing region, will not pass.
      if (!sent) throw thrown;
      return refusal(thrown);
    }
  };
}

/** A write has no client token. After a lost reply the engine looks before it tries again, and the SDK would not. */
function withoutRetries(command: Command): Command {
  command.middlewareStack.add((next) => next, {
    name: "retryMiddleware",
    step: "finalizeRequest",
    priority: "high",
    override: true,
  });
  return command;
}

/** The error that AWS answered with. Throws if no whole answer came. */
function refusal(thrown: unknown): HttpResponse {
  const { $metadata, $response, name, message, Reason } = thrown as Partial<AppConfigServiceException> & {
    Reason?: string;
  };
  const status = $metadata?.httpStatusCode;
  if (status === undefined || status < 300) throw connectionError(thrown);
  const retryAfter = $response?.headers["retry-after"];
  return { status, body: { Code: name, Message: message, Reason }, retryAfter };
}
