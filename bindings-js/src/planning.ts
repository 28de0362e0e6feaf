// From a spec to a plan, and from a plan to what Helm needs.

import { call, checked } from "./call.js";
import { invalidInput } from "./errors.js";
import type { Calls } from "./generated/operations.js";
import type {
  Expectation,
  FileContent,
  HelmCommand,
  Plan,
  PlanFile,
  PlanInput,
  SpecSchema,
} from "./generated/types.js";
import { type Input, rawBytes, typeName } from "./json.js";

/** Files by path. */
export type Files = Record<string, FileContent | Uint8Array | ArrayBuffer>;

/** Reads what a spec names: one file's content, a folder's files by their paths inside it, or nothing if it is absent. */
export type ReadFiles = (input: PlanInput) => string | Uint8Array | ArrayBuffer | Files | undefined;

/** What `plan` takes besides the spec. */
export interface PlanOptions extends Omit<Calls["plan"]["options"], "files"> {
  /** The values files and local charts that the spec names, by their paths in it. A chart's folder goes file by file. */
  files?: Files;
  /** Asked for each values file and local chart. `files` wins over what it gives. */
  read?: ReadFiles;
}

/** Which run of Helm to give the command for. */
export type HelmCommandOptions = Calls["helmCommand"]["options"];

/** How far an apply has got. */
export type WaveOptions = Required<Calls["waveExpectation"]["options"]>;

/** Checks a spec, and compiles it to Helm values and hashes. */
export function plan(spec: Input, options?: PlanOptions): Plan {
  const { files = {}, read, ...rest } = checked(options);
  if (typeName(files) !== "Object") throw invalidInput("`files` must be a plain object");
  if (read !== undefined && typeof read !== "function") throw invalidInput("`read` must be a function");
  const found = read ? planInputs(spec).flatMap((input) => filesAt(input.path, read(input))) : [];
  const all = [...new Map([...found, ...Object.entries(files)])];
  // Bytes go beside the options. The engine judges whatever else is there.
  const beside = all
    .filter(([, content]) => isBytes(content))
    .map(([path, bytes]) => [`files/${path}`, bytes]);
  const inline = all.filter(([, content]) => !isBytes(content));
  return call("plan", { spec, files: Object.fromEntries(inline), ...Object.fromEntries(beside) }, rest);
}

function isBytes(content: unknown): boolean {
  return typeof content !== "string" && rawBytes(content) !== undefined;
}

function filesAt(path: string, found: ReturnType<ReadFiles>): [string, unknown][] {
  if (found === undefined || found === null) return [];
  if (typeName(found) !== "Object") return [[path, found]];
  return Object.entries(found).map(([inside, content]) => [`${path}/${inside}`, content]);
}

/** The values files and local charts that a spec names, for a host that must fetch them before it calls `plan`. */
export function planInputs(spec: Input): PlanInput[] {
  return call("planInputs", { spec });
}

/** The values files that a plan's `helmArgs` name, for the host to write. */
export function planFiles(plan: Plan | Input): PlanFile[] {
  return call("planFiles", { plan });
}

/** The arguments and standard input of one run of Helm, secret values included. */
export function helmCommand(plan: Plan | Input, options: HelmCommandOptions): HelmCommand {
  return call("helmCommand", { plan }, options);
}

/** What must be ready once a diff's waves up to this one have been carried out. */
export function waveExpectation(plan: Plan | Input, options: WaveOptions): Expectation {
  return call("waveExpectation", { plan }, options);
}

/** The JSON Schema of a spec, and its hash. */
export function schema(): SpecSchema {
  return call("schema", {});
}
