// The entry point `rollproof/pulumi`.

export { Gate, type GateArgs } from "./gate.js";
export { gateProvider } from "./provider.js";
