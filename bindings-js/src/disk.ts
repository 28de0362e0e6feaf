// Plans a spec from the file system.

import { dirname, isAbsolute, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { checked, invocation, invoke } from "./call.js";
import { invalidInput, RollproofError } from "./errors.js";
import { type Found, inspect, readFile } from "./files.js";
import type { Plan } from "./generated/types.js";
import type { Input } from "./json.js";
import { fileArguments, type PlanOptions, plan, planInputs } from "./planning.js";

/** The type of engine/src/plan/chart/walk.rs, which decides what is read. */
type Walk = { inspect: string[]; read: string[]; done: boolean };

/** Plans the spec at a path, and reads its values files and local charts from disk. `files` override those. */
export function planFromPath(path: string | URL, options?: PlanOptions): Plan {
  const { spec, folder } = readSpec(path);
  return planFromDisk(spec, folder, options);
}

export function planFromDisk(spec: Input, folder: string, options?: PlanOptions): Plan {
  const { files: given, specDir = folder, ...rest } = checked(options);
  const files: NonNullable<PlanOptions["files"]> = Object.assign(Object.create(null), checked(given));
  const found: Record<string, Found> = Object.create(null);
  const inputs = planInputs(spec, { environment: rest.environment });
  // `join` would drop a `..` that follows a symbolic link.
  const onDisk = (name: string): string => (isAbsolute(name) ? name : folder + sep + name);
  for (let done = false; !done; ) {
    const state = { inputs, found };
    const next = invoke<Walk>(invocation("_walk", { state, specDir, ...fileArguments(files) }));
    for (const name of next.inspect) found[name] = reading(onDisk(name), () => inspect(onDisk(name)));
    for (const name of next.read) files[name] = reading(onDisk(name), () => readFile(onDisk(name)));
    done = next.done;
  }
  return plan(spec, { ...rest, specDir, files });
}

export function readSpec(path: string | URL): { spec: Uint8Array; folder: string } {
  if (typeof path !== "string" && !(path instanceof URL))
    throw invalidInput("the path must be a string or a URL");
  const file = reading(path, () => (typeof path === "string" ? path : fileURLToPath(path)));
  return { spec: reading(file, () => readFile(file)), folder: dirname(file) };
}

export function reading<T>(path: string | URL, read: () => T): T {
  try {
    return read();
  } catch (cause) {
    if (cause instanceof RollproofError) throw cause;
    const message = `this could not be read (${(cause as NodeJS.ErrnoException).code})`;
    throw new RollproofError({ code: "missing-file", message, path: String(path) }, { cause });
  }
}
