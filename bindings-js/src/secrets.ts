// Reads secret values from the environment, from files, and through a callback for commands.

import { Buffer } from "node:buffer";
import { spawn } from "node:child_process";
import { statSync } from "node:fs";
import { basename, resolve } from "node:path";
import process from "node:process";
import { checked, invocation, invoke } from "./call.js";
import type { CallbackContext } from "./callbacks.js";
import { sleep } from "./clock.js";
import { reading, readSpec } from "./disk.js";
import { invalidInput, RollproofError } from "./errors.js";
import { readFile } from "./files.js";
import type { Plan, SecretContents, SecretSource } from "./generated/types.js";
import { type Input, rawBytes } from "./json.js";
import { type SecretSourcesOptions, secretSources } from "./planning.js";

/** A command that a spec names for a secret. */
export type SecretCommand = SecretSource & { command: string[] };

/** Gives what a command prints. It may run it, as `runCommand` does, or fetch the secret in another way. */
export type CommandCallback = (
  request: SecretCommand,
  context: CallbackContext,
) => string | Uint8Array | PromiseLike<string | Uint8Array>;

/** What `readSecrets` takes. */
export interface ReadSecretsOptions extends SecretSourcesOptions {
  /** Answers each command. Without it none runs, and what needs one's output fails. */
  command?: CommandCallback | undefined;
  /** Ends the reading, which then rejects with the signal's reason. */
  signal?: AbortSignal | undefined;
}

/** The secret values of a plan or a spec, to pass as `secrets`. Never log or store them. */
export async function readSecrets(
  input: Plan | Input,
  options?: ReadSecretsOptions,
): Promise<SecretContents> {
  const { command, signal, ...rest } = checked(options);
  if (command !== undefined && typeof command !== "function")
    throw invalidInput("`command` must be a function", { help: "pass `runCommand` to run each as it is" });
  const sources = secretSources(input, rest);
  const read: Record<string, unknown> = {};
  for (const [index, source] of sources.entries()) {
    signal?.throwIfAborted();
    if (source.env) read[`files/${index}`] = process.env[source.env];
    if (source.file) read[`files/${index}`] = readIfThere(source.file);
    if (source.command && command)
      read[`files/${index}`] = await ask(command, { ...source, command: [...source.command] }, signal);
  }
  return invoke(invocation("_secrets", { sources, ...read }));
}

/** The same for the spec at a path, to pass to `planFromPath` too. */
export async function readSecretsFromPath(
  path: string | URL,
  options?: ReadSecretsOptions,
): Promise<SecretContents> {
  const { spec, folder } = readSpec(path);
  return readSecrets(spec, { ...checked(options), specDir: options?.specDir ?? folder });
}

/** An absent file is left to the engine, which can say which value it holds. */
function readIfThere(file: string): Uint8Array | undefined {
  return reading(file, () => statSync(file, { throwIfNoEntry: false }) && readFile(file));
}

async function ask(
  callback: CommandCallback,
  request: SecretCommand,
  outer?: AbortSignal,
): Promise<Uint8Array> {
  const ended = new AbortController();
  const end = (): void => ended.abort();
  outer?.addEventListener("abort", end);
  const { signal } = ended;
  const answer = async (): Promise<Uint8Array> => {
    try {
      const bytes = rawBytes(await callback(request, { signal }));
      if (bytes) return bytes;
    } catch (thrown) {
      // Another error's text may quote what the command printed.
      throw thrown instanceof RollproofError ? thrown : failure("host", request, "failed in the callback");
    }
    throw failure("host", request, "got neither text nor bytes from the callback");
  };
  try {
    const bytes = await Promise.race([sleep(request.timeoutMs, signal), answer()]);
    outer?.throwIfAborted();
    if (bytes) return bytes;
    throw failure("timeout", request, `did not end within ${request.timeoutMs / 1000}s`);
  } finally {
    outer?.removeEventListener("abort", end);
    end();
  }
}

/** A `command` callback that runs the command in its folder, with no shell and no standard input. */
export function runCommand(request: SecretCommand, { signal }: CallbackContext): Promise<Uint8Array> {
  const { command, dir: cwd, maxBytes } = request;
  const [program = "", ...args] = command;
  // In a group of its own, what it starts can be killed with it.
  const detached = process.platform !== "win32";
  return new Promise((done, fail) => {
    const file = basename(program) === program ? program : resolve(cwd, program);
    // Its errors may quote a secret too.
    const child = spawn(file, args, { cwd, detached, stdio: ["ignore", "pipe", "ignore"] });
    const kill = (): void => {
      signal.removeEventListener("abort", kill);
      process.off("exit", kill);
      child.stdout.destroy();
      try {
        if (child.pid) process.kill(detached ? -child.pid : child.pid, "SIGKILL");
      } catch {
        // All of them have ended.
      }
    };
    signal.addEventListener("abort", kill);
    process.on("exit", kill);
    const chunks: Buffer[] = [];
    let size = 0;
    child.stdout.on("data", (chunk: Buffer) => {
      chunks.push(chunk);
      size += chunk.length;
      if (size <= maxBytes) return;
      // The engine refuses this much.
      done(Buffer.concat(chunks));
      kill();
    });
    child.on("error", ({ code }: NodeJS.ErrnoException) =>
      fail(failure("invalid-input", request, `cannot be started (${code})`)),
    );
    child.on("close", (status, killedBy) => {
      kill();
      if (status === 0) done(Buffer.concat(chunks));
      else fail(failure("host", request, `failed with ${killedBy ?? `exit status ${status}`}`));
    });
  });
}

function failure(code: RollproofError["code"], { command }: SecretCommand, how: string): RollproofError {
  return new RollproofError({ code, message: `the command ${JSON.stringify(command[0])} ${how}` });
}
