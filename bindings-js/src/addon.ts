// The native build of the engine.

import type { Engine, Exports } from "./engine.js";
import { fault, RollproofError } from "./errors.js";

/** Throws if the file is absent, or was built for another system. */
export function addonEngine(path: string): Engine {
  const addon = { exports: {} as Exports };
  process.dlopen(addon, path);
  return { backend: "napi", call: addon.exports.call, Session: addon.exports.Session, guard };
}

function guard<T>(work: () => T): T {
  try {
    return work();
  } catch (thrown) {
    const { code, message } = thrown as NodeJS.ErrnoException;
    throw code === "Cancelled" ? new RollproofError(JSON.parse(message)) : fault(thrown);
  }
}
