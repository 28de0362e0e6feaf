// Plans a spec from the file system.

import { readdirSync, readFileSync, statSync } from "node:fs";
import { dirname, isAbsolute, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { checked } from "./call.js";
import { invalidInput, RollproofError } from "./errors.js";
import type { Plan, PlanInput } from "./generated/types.js";
import { type PlanOptions, plan, type ReadFiles } from "./planning.js";

/** Plans the spec at a path, reading its values files and local charts from beside it. */
export function planFromPath(path: string | URL, options?: Omit<PlanOptions, "read">): Plan {
  if (typeof path !== "string" && !(path instanceof URL))
    throw invalidInput("the path must be a string or a URL");
  const file = reading(path, () => (typeof path === "string" ? path : fileURLToPath(path)));
  const spec = reading(file, () => readFileSync(file));
  const specDir = dirname(file);
  return plan(spec, { specDir, ...checked(options), read: (input) => readInput(specDir, input) });
}

function readInput(specDir: string, input: PlanInput): ReturnType<ReadFiles> {
  // Not `join`, which would drop a `..` that follows a link.
  const path = isAbsolute(input.path) ? input.path : specDir + sep + input.path;
  return reading(path, () => {
    const found = statSync(path, { throwIfNoEntry: false });
    if (found?.isFile()) return readFileSync(path);
    return found?.isDirectory() && input.kind === "chart" ? Object.fromEntries(filesIn(path, "")) : undefined;
  });
}

/** Follows links, as Helm does. A loop of them ends in the system's own error. */
function filesIn(folder: string, prefix: string): [string, Uint8Array][] {
  return readdirSync(folder).flatMap((name) => {
    const path = folder + sep + name;
    const found = statSync(path, { throwIfNoEntry: false });
    if (found?.isDirectory()) return filesIn(path, `${prefix}${name}/`);
    return found?.isFile() ? [[prefix + name, readFileSync(path)]] : [];
  });
}

function reading<T>(path: string | URL, read: () => T): T {
  try {
    return read();
  } catch (cause) {
    const message = `this could not be read (${(cause as NodeJS.ErrnoException).code})`;
    throw new RollproofError({ code: "missing-file", message, path: String(path) }, { cause });
  }
}
