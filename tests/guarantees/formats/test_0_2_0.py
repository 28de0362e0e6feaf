"""What users stored with 0.2.0 still opens whole, and means the same.

Nothing rewrites the files in `tests/formats`. If a test here fails, mend the engine.
"""

import json
from urllib.parse import urlsplit

import pytest

from tests.hosts.python.support import VirtualClock
from tests.support.cargo import ROOT

# isort: split
import rollproof

SAMPLES = ROOT / "tests/formats/0.2.0"
SPEC = SAMPLES / "spec"


def stored(name):
    return json.loads((SAMPLES / f"{name}.json").read_text())


def assert_keeps(old, new, at=""):
    """All of `old` is in `new`, which may have gained fields."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key, field in old.items():
            assert_keeps(field, new.get(key), f"{at}.{key}")
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, pair in enumerate(zip(old, new, strict=True)):
            assert_keeps(*pair, f"{at}[{index}]")
    else:
        assert old == new, at


def verdicts(proof):
    """What a proof says, without the sentences, which may improve."""
    resources = [
        (
            it["key"],
            it["state"],
            it["reason"],
            [(cause["reason"], cause.get("container")) for cause in it["causes"]],
        )
        for it in proof["resources"]
    ]
    findings = [[(it["code"], it.get("resource")) for it in proof[name]] for name in ("issues", "warnings")]
    return proof["outcome"], resources, findings


def target(name):
    """The arguments that name what the proof and the snapshot of this name are about."""
    if name == "manifest":
        return {"target": None, "manifest": SAMPLES / "manifest.yaml", "namespace": "outlet"}
    return {"target": stored(f"plan-{name}")}


@pytest.mark.parametrize("environment", ["dev", "prod", "next"])
def test_an_environment_compiles_to_the_same_plan(environment, rollproof):
    old = stored(f"plan-{environment}")
    new = rollproof("plan", "installation.yaml", "-e", environment, "-o", "json", cwd=SPEC).json()
    # Warnings and Helm's arguments may improve.
    del old["warnings"]
    for release in old["releases"]:
        del release["helmArgs"]
    assert_keeps(old, new)


def test_a_saved_plan_expects_the_same():
    for source in ("plan-prod", "expectation"):
        assert_keeps(stored("expectation"), rollproof.expectation(stored(source)), source)


def test_a_saved_plans_secrets_are_those_of_its_releases(monkeypatch):
    monkeypatch.chdir(SPEC)
    plan = stored("plan-prod")

    def changed(licence):
        monkeypatch.setenv("MORE_SECRETS", f"license: {licence}")
        secrets = rollproof.read_secrets(plan, command=rollproof.run_command)
        diff = rollproof.diff(plan, installed=stored("releases"), secrets=secrets)
        assert len(diff["releases"]) == 5
        return [it["name"] for it in diff["releases"] if it["change"] != "unchanged"]

    assert changed("not-a-license") == []
    assert changed("another") == ["web"]


def test_the_labels_of_records_name_the_run():
    releases = rollproof.releases(stored("releases"), installation_id="outlet-prod")["releases"]
    runs = {it["name"]: it["executionId"] for it in releases if it["owned"]}
    assert runs == {"metrics": "adopted", **dict.fromkeys(["cache", "db", "debug", "web"], "run-7")}


@pytest.mark.parametrize("source", ["releases", "snapshot-prod"])
def test_the_labels_of_records_find_dropped_releases_and_order_their_prune(source):
    release = {"name": "other", "chart": "oci://registry.example/other", "version": "1.0.0"}
    head = {"apiVersion": "rollproof/v1", "kind": "Installation", "metadata": {"name": "outlet-prod"}}
    plan = rollproof.plan({**head, "spec": {"namespace": "outlet", "releases": [release]}})
    diff = rollproof.diff(plan, installed=stored(source), prune=True, prune_data=True)
    waves = enumerate(diff["waves"])
    turn = {it["name"]: index for index, wave in waves for it in wave if it["action"] == "uninstall"}
    assert set(turn) == {"cache", "db", "debug", "metrics", "web"}
    assert turn["metrics"] < turn["web"] < turn["db"]
    assert turn["cache"] < turn["db"]


def test_the_label_of_a_record_stands_for_a_job_that_is_gone():
    others = [it for it in stored("snapshot-prod")["objects"] if it["kind"] != "Release"]
    observation = others + stored("releases")["items"]
    assert "Job" not in {it["kind"] for it in others}
    assert rollproof.evaluate("release/db", observation, namespace="outlet-data")["ready"]


@pytest.mark.parametrize("name", ["prod", "next", "manifest"])
def test_a_snapshot_replays_to_the_same_verdicts(name):
    proof = rollproof.evaluate(observation=stored(f"snapshot-{name}"), **target(name))
    assert verdicts(proof) == verdicts(stored(f"proof-{name}"))


@pytest.mark.parametrize("name", ["prod", "next", "manifest"])
def test_nothing_of_a_snapshots_objects_is_dropped(name):
    old = stored(f"snapshot-{name}")
    assert_keeps(old["objects"], rollproof.snapshot(observation=old, **target(name))["objects"])


def test_a_snapshot_replays_its_drift():
    drift = rollproof.drift("release/db", observation=stored("snapshot-next"), namespace="outlet-data")
    field = {"path": "spec.replicas", "change": "changed", "manager": "kubectl"}
    assert_keeps([{"key": "Deployment/outlet-data/db", "fields": [field]}], drift["resources"])


LOG = "cannot log in with [secret]"
# For each saved result, something from each of its new fields that a report must show.
REPORTED = {
    "proof-next": [LOG, "key GREETING", "spec.replicas was changed by kubectl"],
    "results/apply-ready": ["adopt outlet/metrics", "ledgers.outlet.example.com", "deployment 1", "9.9s"],
    "results/apply-rolled-back": [LOG, "HelmWaitFailed", "to revision 1", "6 of 6", "it needs `web`"],
    "results/error-blocked": ["it has no stamps", "--adopt metrics", "deploy flags"],
    "results/diff-refused": ['data.GREETING: "hello" → "welcome"', "at `spec.selector`", "would fail"],
    "results/diff-drifted": ["data.GREETING was changed by kubectl-patch", "AppConfigDeployment/flags"],
    "results/drift": ["data.GREETING was changed by kubectl-patch", "helm rollback metrics 1"],
}


@pytest.mark.parametrize("name", REPORTED)
def test_a_saved_result_is_reported(rollproof, name):
    text = rollproof("report", SAMPLES / f"{name}.json").stdout
    assert [words for words in REPORTED[name] if words not in text] == []


@pytest.mark.parametrize("name", REPORTED)
def test_fields_that_a_later_version_adds_to_a_result_are_ignored(name):
    def with_more(value):
        if isinstance(value, dict):
            return {**{key: with_more(it) for key, it in value.items()}, "addedLater": "text"}
        return [with_more(it) for it in value] if isinstance(value, list) else value

    later = with_more(stored(name))
    assert rollproof.report(later) == rollproof.report(stored(name))


def cluster_of(objects):
    """Answers any read of these objects, so that no test depends on which requests a poll makes."""

    def get(request):
        plural, _, name = urlsplit(request["path"]).path.partition("/namespaces/outlet/")[2].partition("/")
        items = [it for it in objects if f"{it['kind'].lower()}s" == plural]
        if not name:
            return {"status": 200, "body": {"items": items}}
        named = [it for it in items if it["metadata"]["name"] == name]
        return {"status": 200, "body": named[0]} if named else {"status": 404}

    return get


def test_nothing_that_a_wait_remembers_is_dropped():
    old = stored("checkpoints/wait-stable")
    new = json.loads(rollproof.Session("resume", checkpoint=json.dumps(old)).checkpoint())
    for part in ("expectation", "options"):
        assert_keeps(old[part], new[part], part)
    assert_keeps(old["progression"]["memory"], new["progression"]["memory"])


@pytest.mark.parametrize("is_replaced", [False, True])
def test_a_resumed_wait_knows_whether_its_pod_was_replaced(is_replaced):
    checkpoint, objects = stored("checkpoints/wait-stable"), stored("checkpoints/objects")["items"]
    for it in objects:
        if is_replaced and it["kind"] == "Pod":
            it["metadata"]["uid"] = "another"
    clock, saved = VirtualClock(checkpoint["progression"]["now"] / 1000), []
    options = {"kubernetes": cluster_of(objects), "clock": clock, "on_checkpoint": saved.append}
    proof = rollproof.resume(json.dumps(checkpoint), **options)
    assert proof["ready"]
    # Its five stable minutes began 6.6 seconds after its start.
    assert 306_000 < proof["waitedMs"] < 360_000
    restarted = json.loads(saved[-1])["progression"]["memory"].get("lastRestarted")
    assert restarted == ("Deployment/outlet/metrics" if is_replaced else None)


def test_a_gates_inputs_have_the_same_hash():
    attributes = stored("gate/attributes")
    system = {"metadata": {"name": "kube-system", "uid": attributes["clusterUid"]}}

    def empty_cluster(request):
        path = urlsplit(request["path"]).path
        return {"status": 200, "body": system if path.endswith("/kube-system") else {"items": []}}

    def reason(**changes):
        inputs = {**stored("gate/inputs"), **changes}
        return rollproof.gate.diff(**inputs, attributes=attributes, kubernetes=empty_cluster)["reason"]

    assert (reason(), reason(allow=[])) == ("NotReady", "InputsChanged")


class AppConfig:
    """An environment in which a start makes the stored deployment."""

    def __init__(self, *, has_started, clock=None):
        self.deployments = [stored("appconfig/deployment")] if has_started else []
        self.clock, self.starts = clock, []

    def __call__(self, request):
        if request["kind"] == "appconfig.listDeployments":
            return {"status": 200, "body": {"Items": self.deployments}}
        if request["kind"] == "appconfig.startDeployment":
            self.starts.append((self.clock.time(), request["input"]))
            self.deployments = [stored("appconfig/deployment")]
        return {"status": 200, "body": self.deployments[0]}


def test_a_deployment_with_a_key_diffs_as_unchanged_and_is_known_by_its_marker():
    inputs, attributes = stored("appconfig/inputs"), stored("appconfig/attributes")
    resource, aws = rollproof.appconfig_deployment, AppConfig(has_started=True)
    assert resource.diff(inputs, attributes=attributes, appconfig=aws)["action"] == "noop"
    assert_keeps(attributes, resource.read(inputs, appconfig=aws)["attributes"])


def test_a_start_that_got_no_answer_is_not_sent_again_for_six_minutes():
    checkpoint = stored("checkpoints/appconfig-unconfirmed")
    sent = checkpoint["state"]["clock"]["now"] / 1000
    clock = VirtualClock(sent + 1)
    aws = AppConfig(has_started=False, clock=clock)
    inputs = stored("appconfig/inputs")
    rollproof.appconfig_deployment.reconcile(
        inputs, checkpoint=json.dumps(checkpoint), appconfig=aws, clock=clock
    )
    [(time, start)] = aws.starts
    assert time >= sent + 359
    assert start["KmsKeyIdentifier"] == "alias/flags"
