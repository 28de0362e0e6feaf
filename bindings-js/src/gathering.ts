// Writes a spec with what is on disk, and with what Helm and helmfile print.

import { type ExecFileException, execFile } from "node:child_process";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { checked, invocation, invoke } from "./call.js";
import { invalidInput } from "./errors.js";
import { type Found, inspect, readFile } from "./files.js";
import type { InitResult } from "./generated/types.js";
import { type InitSpecOptions, initSpec, type LiveInitSpecOptions } from "./initializing.js";

/** One byte past the engine's limit on YAML, so that it refuses what was cut. */
const MOST_PRINTED = (128 << 20) + 1;

/** These are the types of engine/src/init/inputs.rs, which decides what is read and run. */
type Command = { id: string; program: string; args: string[] };
type Needs = { inspect: string[]; read: string[]; run: Command[] };
type Output = { status: number | null; stdout: string; stderr: string };

/** What `initSpecFromPath` takes besides its folder. */
export type InitSpecFromPathOptions =
  | Omit<LiveInitSpecOptions, "inputs">
  | (Omit<InitSpecOptions, "inputs"> & { signal?: AbortSignal | undefined });

/**
 * Writes a spec that is to be saved in `folder`: for the charts below it, for `fromHelmfile`, or for the releases
 * of `kubernetes`. It runs `helmfile` to render a helmfile, and `helm` to find its repositories.
 */
export async function initSpecFromPath(
  folder: string | URL,
  options?: InitSpecFromPathOptions,
): Promise<InitResult> {
  if (typeof folder !== "string" && !(folder instanceof URL))
    throw invalidInput("the folder must be a string or a URL");
  const cwd = typeof folder === "string" ? folder : fileURLToPath(folder);
  const { signal, kubernetes, clock, installed, ...rest } = checked(options) as Partial<LiveInitSpecOptions> &
    Pick<InitSpecOptions, "installed">;
  const found: Record<string, Found> = Object.create(null);
  const files: Record<string, { base64: string }> = Object.create(null);
  const outputs: Record<string, Output> = Object.create(null);
  const inputs = { found, files, outputs };
  const state = { inputs, fromCluster: Boolean(kubernetes ?? installed) };
  for (;;) {
    const needs = invoke<Needs>(invocation("_initNeeds", { ...rest, state }));
    if (Object.values(needs).flat().length === 0) break;
    for (const path of needs.inspect) found[path] = attempt(() => inspect(resolve(cwd, path))) ?? "absent";
    for (const path of needs.read)
      files[path] = { base64: attempt(() => readFile(resolve(cwd, path)).toString("base64")) ?? "" };
    for (const command of needs.run) {
      outputs[command.id] = await run(command, cwd, signal);
      signal?.throwIfAborted();
    }
  }
  if (!kubernetes) return initSpec({ ...rest, installed, inputs } as InitSpecOptions);
  return initSpec({ ...rest, installed, inputs, kubernetes, signal, clock } as LiveInitSpecOptions);
}

function attempt<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

/** The error of a failed run quotes its output, which may hold secrets, so only its status is kept. */
function run({ program, args }: Command, cwd: string, signal: AbortSignal | undefined): Promise<Output> {
  const status = (error: ExecFileException | null): number | null =>
    typeof error?.code === "string" ? null : error ? (error.code ?? -1) : 0;
  return new Promise((done) => {
    const options = { cwd, signal, maxBuffer: MOST_PRINTED };
    const child = execFile(program, args, options, (error, stdout, stderr) =>
      done({ status: status(error), stdout, stderr }),
    );
    child.stdin?.end();
  });
}
