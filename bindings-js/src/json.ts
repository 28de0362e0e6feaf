// From JavaScript values to the text and bytes that the engine reads.

import { invalidInput, RollproofError } from "./errors.js";
import { withApiNames, withKinds } from "./models.js";

/** JSON or YAML as text or bytes, or the value that it would parse to. Bytes are the fastest. */
export type Input = string | Uint8Array | ArrayBuffer | object;

const encoder = new TextEncoder();

/** Returns a value's built-in type, such as `Map`. Unlike `instanceof`, it works across realms, as under Jest. */
export function typeName(value: unknown): string {
  return Object.prototype.toString.call(value).slice("[object ".length, -1);
}

/** Returns the bytes of a string in UTF-8, or of a buffer. Any other value gives `undefined`. */
export function rawBytes(value: unknown): Uint8Array | undefined {
  if (typeof value === "string") return encoder.encode(value);
  if (ArrayBuffer.isView(value)) return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  return typeName(value) === "ArrayBuffer" ? new Uint8Array(value as ArrayBuffer) : undefined;
}

/** A document's bytes, from any form of `Input`. */
export function documentBytes(value: unknown, name: string): Uint8Array {
  return writing(name, () => rawBytes(value) ?? encoder.encode(stringify(withKinds(value), name)));
}

/** What the engine gave, which is JSON text unless it was small enough to come as an object. */
export function parsed<T>(given: unknown): T {
  return typeof given === "string" ? JSON.parse(given) : (given as T);
}

export function toJson(value: unknown, name: string): string {
  return writing(name, () => stringify(value, name));
}

/** Like `JSON.stringify`, but rejects values that it would silently turn into `null`, `{}` or nothing. */
function stringify(root: unknown, name: string): string {
  return JSON.stringify(root, function (this: Record<string, unknown>, key: string, value: unknown) {
    if (typeof value === "string" || typeof value === "boolean" || value === undefined) return value;
    // `value` has been through `toJSON`, which makes an object of a Buffer and `null` of an invalid Date.
    const original = this[key];
    if (original === null || Number.isFinite(value) || Array.isArray(value)) return value;
    if (typeName(value) === "Object" && !ArrayBuffer.isView(original)) return withApiNames(value as object);
    const what = typeof original === "number" ? String(original) : `a value of type ${typeName(original)}`;
    const where = key ? ` under the key ${JSON.stringify(key.slice(0, 48))}` : "";
    throw invalidInput(`JSON cannot hold ${what}${where}`, { path: name, help: HELP[typeName(original)] });
  });
}

const HELP: Record<string, string> = {
  BigInt: "pass the document as text, which keeps every digit",
  Function: "if this is an option, check its spelling and that this function takes it",
  Promise: "await it first",
};

function writing<T>(path: string, write: () => T): T {
  try {
    return write();
  } catch (thrown) {
    if (thrown instanceof RollproofError) throw thrown;
    // The stack overflowed, or the string grew too long. Either is far past the engine's own limit.
    if (thrown instanceof RangeError) {
      const message = "past the nesting limit, or the input size limit";
      throw new RollproofError({ code: "limit-exceeded", message, path, help: "look for a cycle" });
    }
    // What was thrown may quote the value, so it is not passed on.
    throw invalidInput("this cannot be written as JSON", {
      path,
      help: "look for a cycle, or a getter that throws",
    });
  }
}
