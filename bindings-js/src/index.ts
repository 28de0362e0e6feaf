// What every entry point exports.

export type {
  AppConfigCallback,
  AppConfigRequest,
  AppConfigResponse,
  CallbackContext,
  KubernetesCallback,
  KubernetesResponse,
  ProbeCallback,
} from "./callbacks.js";
export type { Clock } from "./clock.js";
export { type Backend, backend } from "./engine.js";
export { CallbackError, RollproofError } from "./errors.js";
export type { Installation } from "./generated/installation.js";
export type * from "./generated/types.js";
export type { Input } from "./json.js";
export * from "./judging.js";
export * from "./planning.js";
export * from "./resources.js";
export { type LiveOperation, Session, type SessionArguments, type Step } from "./session.js";
export { init } from "./wasm.js";
