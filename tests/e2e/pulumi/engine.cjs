// Stands in for Pulumi's engine, between the real SDK and the real dynamic provider.
// node engine.cjs up|preview|refresh|destroy PROGRAM keeps state.json, and prints what it did to each resource.

const { execFileSync, spawn } = require("node:child_process");
const { once } = require("node:events");
const { existsSync, readFileSync, writeFileSync } = require("node:fs");
const { promisify } = require("node:util");
const grpc = require("@grpc/grpc-js");
const { runtime } = require("@pulumi/pulumi");
const { ResourceProviderClient } = require("@pulumi/pulumi/proto/provider_grpc_pb");
const messages = require("@pulumi/pulumi/proto/provider_pb");
const { Struct } = require("google-protobuf/google/protobuf/struct_pb");

const [command, program] = process.argv.slice(2);
const state = existsSync("state.json") ? JSON.parse(readFileSync("state.json", "utf8")) : {};
const steps = {};
const errors = {};
let client;

function call(method, fields) {
  const request = new messages[`${method}Request`]();
  for (const [name, value] of Object.entries(fields))
    request[`set${name}`](typeof value === "object" ? Struct.fromJavaScript(value) : value);
  return promisify(client[method.toLowerCase()]).call(client, request);
}

/** The dynamic provider does not accept secrets, so it gets their values. */
function revealed(value) {
  return JSON.parse(JSON.stringify(value), (_, inner) => runtime.unwrapRpcSecret(inner));
}

async function stepOf(old, News) {
  if (!old) return "create";
  const diff = await call("Diff", { Id: old.id, Olds: old.outputs, News });
  if (diff.getReplacesList().length > 0) return "replace";
  return diff.getChanges() === messages.DiffResponse.DiffChanges.DIFF_NONE ? "same" : "update";
}

async function register(name, request) {
  const old = state[name];
  const declared = request.getObject().toJavaScript();
  const checked = await call("Check", { Olds: revealed(old?.declared ?? {}), News: revealed(declared) });
  const [failure] = checked.getFailuresList();
  if (failure) throw { details: `invalid ${failure.getProperty()}: ${failure.getReason()}` };
  const News = checked.getInputs().toJavaScript();
  const step = await stepOf(old, News);
  steps[name] = step;
  if (step === "same") return old;
  if (command === "preview") return { id: old?.id, outputs: {} };
  const done = await (step === "update"
    ? call("Update", { Id: old.id, Olds: old.outputs, News })
    : call("Create", { Properties: News }));
  state[name] = {
    id: step === "update" ? old.id : done.getId(),
    type: request.getType(),
    declared,
    outputs: done.getProperties().toJavaScript(),
    secretOutputs: request.getAdditionalsecretoutputsList(),
  };
  return state[name];
}

/** A Helm release, of which nothing is known in a preview. */
function release({ name, chart, values }) {
  if (command === "preview") return {};
  const tag = values.image.tag;
  if (state.release?.tag !== tag) {
    const args = ["upgrade", "--install", name, chart, "--set", `image.tag=${tag}`, "-o", "json"];
    const { namespace, version } = JSON.parse(execFileSync("helm", args));
    state.release = { tag, outputs: { name, namespace, status: { revision: version } } };
  }
  return state.release.outputs;
}

async function runProgram() {
  const requests = new Map();
  const newResource = async ({ type, name, inputs }) => {
    if (type === "kubernetes:helm.sh/v3:Release") return { id: name, state: release(inputs) };
    if (!type.startsWith("pulumi-nodejs:dynamic")) {
      steps[name] = "registered";
      return { id: name, state: inputs };
    }
    return register(name, requests.get(name)).then(
      ({ id, outputs }) => ({ id, state: outputs }),
      (error) => {
        errors[name] = error.details ?? error.stack;
        // A resource that fails is never answered, so what depends on it does not start.
        return new Promise(() => {});
      },
    );
  };
  await runtime.setMocks({ newResource, call: () => ({}) }, "shop", "test", command === "preview");
  // A mock is not told of a resource's options, and gets its inputs already decoded.
  const monitor = runtime.getMonitor();
  const registerResource = monitor.registerResource.bind(monitor);
  monitor.registerResource = (request, callback) => {
    requests.set(request.getName(), request);
    return registerResource(request, callback);
  };
  await import(`./${program}`);
}

async function forEachGate(step, run) {
  for (const [name, gate] of Object.entries(state).filter(([, { type }]) => type)) {
    steps[name] = step;
    await run(gate, name).catch((error) => {
      errors[name] = error.details;
    });
  }
}

const commands = {
  up: runProgram,
  preview: runProgram,
  refresh: () =>
    forEachGate("read", async (gate) => {
      const read = await call("Read", { Id: gate.id, Properties: gate.outputs });
      Object.assign(gate, { id: read.getId(), outputs: read.getProperties().toJavaScript() });
    }),
  destroy: () =>
    forEachGate("delete", async (gate, name) => {
      await call("Delete", { Id: gate.id, Properties: gate.outputs });
      delete state[name];
    }),
};

async function main() {
  // It wants the engine's address, and never calls it.
  const args = [require.resolve("@pulumi/pulumi/cmd/dynamic-provider"), "unused"];
  const provider = spawn(process.execPath, args, { stdio: ["ignore", "pipe", "inherit"] });
  process.on("exit", () => provider.kill());
  const port = Number(await once(provider.stdout, "data"));
  provider.stdout.unref();
  provider.unref();
  client = new ResourceProviderClient(`127.0.0.1:${port}`, grpc.credentials.createInsecure());
  await call("Configure", { Args: {} });
  process.once("beforeExit", () => {
    writeFileSync("state.json", JSON.stringify(state));
    console.log(JSON.stringify({ steps, errors, state }));
    process.exit(Object.keys(errors).length > 0 ? 1 : 0);
  });
  await commands[command]();
}

main();
