// Plans a spec from the file system.

import { readdirSync, readFileSync, statSync } from "node:fs";
import { dirname, isAbsolute, normalize, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { checked } from "./call.js";
import { invalidInput, RollproofError } from "./errors.js";
import type { Plan } from "./generated/types.js";
import { type PlanOptions, plan, planInputs } from "./planning.js";

/** Plans the spec at a path, reading its values files and local charts from beside it. `files` come before those. */
export function planFromPath(path: string | URL, options?: PlanOptions): Plan {
  if (typeof path !== "string" && !(path instanceof URL))
    throw invalidInput("the path must be a string or a URL");
  const file = reading(path, () => (typeof path === "string" ? path : fileURLToPath(path)));
  const spec = reading(file, () => readFileSync(file));
  const folder = dirname(file);
  const { files, specDir = folder, ...rest } = checked(options);
  const given = new Set(Object.keys(checked(files)).map(normalize));
  const found = planInputs(spec).flatMap(({ path: name, kind }) => {
    // Not `join`, which would drop a `..` that follows a link.
    const onDisk = isAbsolute(name) ? name : folder + sep + name;
    return reading(onDisk, () => filesAt(name, onDisk, kind === "chart"));
  });
  const others = found.filter(([name]) => !given.has(normalize(name)));
  return plan(spec, { ...rest, specDir, files: { ...Object.fromEntries(others), ...files } });
}

/** Follows links, as Helm does. A loop of them ends in the system's own error. What is absent is the engine's to report. */
function filesAt(name: string, path: string, isChart: boolean): [string, Uint8Array][] {
  const found = statSync(path, { throwIfNoEntry: false });
  if (found?.isFile()) return [[name, readFileSync(path)]];
  const entries = isChart && found?.isDirectory() ? readdirSync(path) : [];
  return entries.flatMap((entry) => filesAt(`${name}/${entry}`, path + sep + entry, true));
}

function reading<T>(path: string | URL, read: () => T): T {
  try {
    return read();
  } catch (cause) {
    const message = `this could not be read (${(cause as NodeJS.ErrnoException).code})`;
    throw new RollproofError({ code: "missing-file", message, path: String(path) }, { cause });
  }
}
