// The files and folders that the engine asks about.

import type { Buffer } from "node:buffer";
import { readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import type { FileCallback } from "./callbacks.js";
import { RollproofError } from "./errors.js";

/** The engine takes no more. */
const MOST_BYTES = 512 << 20;

/** The type of engine/src/plan/chart/walk.rs, which decides what is read. */
export type Found = "absent" | "file" | { folder: { real: string; names: string[] } };

export function inspect(path: string): Found {
  try {
    const stats = statSync(path);
    if (stats.isFile()) return "file";
    // Reading a pipe or a device could block the caller's process for ever.
    if (!stats.isDirectory()) return "absent";
  } catch (thrown) {
    // For the chart `bitnami/redis`, a file named `bitnami` gives the second.
    if (["ENOENT", "ENOTDIR"].includes(String((thrown as NodeJS.ErrnoException).code))) return "absent";
    throw thrown;
  }
  return { folder: { real: realpathSync.native(path), names: readdirSync(path) } };
}

export function readFile(path: string): Buffer {
  if (statSync(path).size <= MOST_BYTES) return readFileSync(path);
  const message = `past the input size limit of ${MOST_BYTES} bytes`;
  throw new RollproofError({ code: "limit-exceeded", message, path });
}

export const answerFile: FileCallback = ({ kind, path }) =>
  kind === "file.read" ? readFile(path) : JSON.stringify(inspect(path));
