import assert from "node:assert/strict";
import { test } from "node:test";
import { inspect } from "node:util";
import { appConfigDeployment, evaluate, gate, RollproofError, snapshot, status, wait } from "rollproof";
import { cluster, deployment, readJson, replaying, virtualClock } from "./support.js";

const CASES = readJson("tests/conformance/resources.json");
const MARKER = "marker-secret";

const caseNamed = (name) => CASES.find((one) => one.name === name);
const failure = (promise) => promise.then(assert.fail, (error) => error);

function gateOn(current, more) {
  const others = cluster(current);
  const system = { apiVersion: "v1", kind: "Namespace", metadata: { name: "kube-system", uid: "one" } };
  const kubernetes = (request) =>
    request.path.endsWith("/kube-system") ? { status: 200, body: system } : others(request);
  return { target: "deployment/web", kubernetes, clock: virtualClock(), ...more };
}

test("a gate takes its callback's namespace", async () => {
  const given = gateOn(() => ({
    ...deployment(),
    metadata: { ...deployment().metadata, namespace: "shop" },
  }));
  given.kubernetes.namespace = "shop";
  const { attributes } = await gate.reconcile(given);
  assert.deepEqual(attributes.checkKeys, ["Deployment/shop/web"]);
  assert.equal((await gate.diff({ ...given, attributes })).action, "noop");
  assert.equal((await gate.read({ ...given, attributes })).attributes.ready, true);
});

test("a gate that fails gives its proof, and no trigger gets out", async () => {
  const seen = [];
  const keep = (one) => seen.push(one);
  const given = { timeout: "1m", triggers: { password: MARKER }, onProgress: keep, onCheckpoint: keep };
  const error = await failure(gate.reconcile(gateOn(() => deployment(0), given)));
  assert.ok(error instanceof RollproofError);
  assert.deepEqual(
    [error.code, error.proof.outcome, error.proof.waitedMs],
    ["not-ready", "timed-out", 60_000],
  );
  assert.deepEqual(JSON.parse(JSON.stringify(error)).proof, error.proof);
  seen.push(error, await gate.reconcile(gateOn(deployment, given)));
  assert.doesNotMatch(inspect(seen, { depth: null, maxStringLength: null }), new RegExp(MARKER));
});

test("a gate that was aborted resumes to its first deadline", async () => {
  const given = gateOn(() => deployment(0), { timeout: "1m" });
  const stop = new AbortController();
  let checkpoint;
  const onCheckpoint = (text) => {
    checkpoint = text;
    stop.abort("enough");
  };
  assert.equal(await failure(gate.reconcile({ ...given, signal: stop.signal, onCheckpoint })), "enough");
  const start = given.clock.now();
  given.clock.sleep(45_000);
  await failure(gate.reconcile({ ...given, checkpoint }));
  assert.equal(given.clock.now() - start, 60_000);
});

test("a rollback gives the attributes to store", async () => {
  const { arguments: given, exchanges } = caseNamed("a rollback is an error");
  const host = { ...replaying(exchanges), clock: virtualClock() };
  const { code, attributes, proof } = await failure(appConfigDeployment.reconcile({ ...given, ...host }));
  assert.deepEqual([code, attributes.state, proof.outcome], ["rolled-back", "ROLLED_BACK", "failed"]);
});

test("status, wait and snapshot take `appconfig` with no cluster", async () => {
  const { arguments: given, exchanges } = caseNamed("a look observes an AppConfig deployment");
  const host = { appconfig: replaying(exchanges).appconfig, clock: virtualClock() };
  assert.equal((await status(given.target, host)).outcome, "ready");
  assert.equal((await wait(given.target, host)).outcome, "ready");
  assert.equal(evaluate(given.target, await snapshot(given.target, host)).outcome, "ready");
  assert.equal((await status(given.target, {})).outcome, "unavailable");
});

test("mistakes are refused before any request", async () => {
  const { inputs } = caseNamed("a rollback is an error").arguments;
  const mistakes = [
    () => gate.reconcile("deployment/web"),
    () => gate.reconcile({ target: "deployment/web", trigger: 1, kubernetes: assert.fail }),
    () => appConfigDeployment.reconcile({ inputs, appconfig: {} }),
    () => appConfigDeployment.reconcile({ appconfig: assert.fail }),
  ];
  for (const mistake of mistakes) await assert.rejects(mistake, { code: "invalid-input" });
  await assert.rejects(appConfigDeployment.reconcile({ inputs }), { code: "unsupported" });
});
