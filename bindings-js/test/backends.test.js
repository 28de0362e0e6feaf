import assert from "node:assert/strict";
import { cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { test } from "node:test";
import { backend, CallbackError, RollproofError, resume, wait } from "rollproof";
import { cluster, deployment, inAnotherProcess, ROOT, START, virtualClock } from "./support.js";

const other = backend() === "wasm" ? "napi" : "wasm";

test("a checkpoint of the other build resumes in this one", async () => {
  const saved = inAnotherProcess(
    async ({ wait, backend }, { cluster, deployment, virtualClock }) => {
      const checkpoints = [];
      const onCheckpoint = (checkpoint) => checkpoints.push(checkpoint);
      const kubernetes = cluster(() => deployment(0));
      await wait("deployment/web", { kubernetes, clock: virtualClock(), timeout: "5s", onCheckpoint });
      return { checkpoints, by: backend() };
    },
    { backend: other },
  );
  assert.equal(saved.by, other);
  const own = [];
  const onCheckpoint = (checkpoint) => own.push(checkpoint);
  await wait("deployment/web", {
    kubernetes: cluster(() => deployment(0)),
    clock: virtualClock(),
    timeout: "5s",
    onCheckpoint,
  });
  assert.deepEqual(own, saved.checkpoints);
  const proof = await resume(saved.checkpoints[2], {
    kubernetes: cluster(),
    clock: virtualClock(START + 4_000),
  });
  assert.deepEqual([proof.outcome, proof.waitedMs], ["ready", 4_000]);
});

test("a required copy works, and shares its errors with the imported one", () => {
  const required = createRequire(import.meta.url)("rollproof");
  assert.equal(required.health(deployment()).verdicts[0].state, "ready");
  assert.throws(() => required.health("{"), RollproofError);
  assert.ok(new required.CallbackError("transport") instanceof CallbackError);
  assert.ok(!(new Error() instanceof RollproofError));
  assert.ok(!(new CallbackError("host") instanceof class extends CallbackError {}));
});

test("without an addon that loads, the module does the work, unless the addon is forced", (context) => {
  const cwd = mkdtempSync(`${tmpdir()}/rollproof-`);
  context.after(() => rmSync(cwd, { recursive: true }));
  for (const part of ["package.json", "dist"])
    cpSync(`${ROOT}bindings-js/${part}`, `${cwd}/${part}`, { recursive: true });
  const chosen = (wanted) =>
    inAnotherProcess(
      ({ backend }) =>
        Promise.resolve()
          .then(backend)
          .catch(({ code }) => code),
      { backend: wanted, cwd },
    );
  assert.deepEqual(["", "wasm", "fast"].map(chosen), ["napi", "wasm", "invalid-input"]);
  writeFileSync(`${cwd}/dist/rollproof.${process.platform}-${process.arch}.node`, "built for another system");
  assert.deepEqual(["", "napi"].map(chosen), ["wasm", "unsupported"]);
});

test("thousands of bad inputs leave the instance working, and its memory level", () => {
  const { instances, sizes, codes, state } = inAnotherProcess(
    async ({ health, plan, evaluate, wait, Session }, { deployment }) => {
      const memories = [];
      WebAssembly.Instance = class extends WebAssembly.Instance {
        constructor(...given) {
          super(...given);
          memories.push(this.exports.memory);
        }
      };
      const text = JSON.stringify({ ...deployment(), padding: "x".repeat(4_000) });
      const [sizes, codes] = [[], new Set()];
      for (let round = 0; round < 4; round++) {
        for (let at = 1; at <= 500; at++) {
          const cut = text.slice(0, -at);
          const attempts = [
            () => health(cut),
            () => health("[".repeat(at + 200)),
            () => health(text, { [cut]: at }),
            () => plan(cut),
            () => evaluate(cut, text),
            () => new Session("resume", { checkpoint: cut }),
            async () =>
              Promise.reject(
                (await wait("deployment/web", { kubernetes: () => ({ status: at + 600, body: cut }) })).error,
              ),
          ];
          for (const attempt of attempts)
            codes.add(
              await (async () => attempt())().then(
                () => "accepted",
                ({ code }) => code,
              ),
            );
        }
        sizes.push(memories[0].buffer.byteLength);
      }
      return { instances: memories.length, sizes, codes: [...codes], state: health(text).verdicts[0].state };
    },
    { backend: "wasm" },
  );
  assert.deepEqual([instances, state], [1, "ready"]);
  assert.equal(sizes.at(-1), sizes[0]);
  assert.ok(
    codes.every((code) => /^invalid-|^limit-exceeded$|^host$/.test(code)),
    codes.join(),
  );
});

test("a trap ends the waits under way, and later calls get a new instance", () => {
  const outcomes = inAnotherProcess(
    async ({ health, Session, wait }, { cluster, deployment }) => {
      const outcome = (work) => (async () => work())().catch(({ code }) => code);
      let [trapped, later] = [];
      const kubernetes = (request) => {
        trapped ??= outcome(() => health(new Uint8Array(64 << 20)));
        later ??= new Session("wait", { target: "deployment/web" });
        return cluster()(request);
      };
      return [
        await outcome(() => wait("deployment/web", { kubernetes })),
        await trapped,
        health(deployment()).verdicts[0].state,
        later.step([], 0).requests[0].kind,
      ];
    },
    { backend: "wasm", flags: ["--wasm-max-mem-pages=512"] },
  );
  assert.deepEqual(outcomes, ["internal", "internal", "ready", "kubernetes.get"]);
});
