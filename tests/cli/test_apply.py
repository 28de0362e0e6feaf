"""`apply`, with real Helm on the control plane."""

import json
import os
import signal
import subprocess

import pytest

from tests.cli.support import MARKER, codes, script
from tests.cluster import objects, poll_until

both_helms = pytest.mark.parametrize("helm", ["helm3", "helm"])


@pytest.fixture
def helm():
    return "helm"


@pytest.fixture
def apply(rollproof, namespace, project, helm):
    def run(*flags, status=0, **env):
        command = rollproof.with_env(ROLLPROOF_HELM=helm, **env)
        result = command("apply", "-f", project.spec, "-o", "json", *flags, status=status)
        assert "--messages" in flags or MARKER not in result.stdout + result.stderr
        return result.json()

    return run


@pytest.fixture
def revisions(rollproof, namespace):
    return lambda: {
        it["name"]: it["revision"] for it in rollproof("releases", "-o", "json").json()["releases"]
    }


def done(applied):
    return [(action["action"], action["name"]) for action in applied["actions"]]


@both_helms
def test_only_what_changed_is_upgraded(apply, project, revisions):
    db, web = {"name": "db"}, {"name": "web", "needs": ["api"]}
    project.write(web, {"name": "api", "needs": ["db"], "values": {"tag": "v1"}}, db)
    assert apply("--dry-run")["changed"]
    assert revisions() == {}
    first = apply()
    assert done(first) == [("install", "db"), ("install", "api"), ("install", "web")]

    project.write(web, {"name": "api", "needs": ["db"], "values": {"tag": "v2"}}, db)
    second = apply()
    assert done(second) == [("upgrade", "api")]
    assert second["executionId"] != first["executionId"]
    assert [it["state"] for it in second["resources"] if it["kind"] == "Release"] == ["ready"] * 3

    assert done(apply()) == []
    assert revisions() == {"api": 2, "db": 1, "web": 1}


def test_a_wave_that_is_not_ready_holds_back_the_next(apply, project, revisions):
    project.write({"name": "db", "values": {"tag": "crashloop"}}, {"name": "web", "needs": ["db"]})
    proof = apply("--fail-after", "1s", status=1)
    assert proof["outcome"] == "failed"
    assert proof["resources"][0]["causes"][0]["kind"] == "Pod"
    assert revisions() == {"db": 1}


@both_helms
def test_adopt_and_take_over(apply, namespace, project, revisions):
    namespace.helm3("install", "web", project.chart, "--set", f"old={MARKER}")
    project.write({"name": "web"}, {"name": "db"})
    assert "`--adopt web` takes it, which drops its values at `old`" in apply(status=2)["error"]["help"]
    assert revisions() == {"web": 1}
    apply("--adopt", "web")

    project.write({"name": "web"}, installation="other")
    assert "--take-over" in apply("--adopt", "web", status=2)["error"]["help"]
    assert done(apply("--adopt", "web", "--take-over")) == [("upgrade", "web")]


@both_helms
def test_prune_comes_last_and_spares_data(apply, namespace, project, revisions):
    data = {"name": "db", "values": {"objects": [objects.stateful_set("db", replicas=0)]}}
    project.write({"name": "web"}, {"name": "old"}, data)
    apply()

    project.write({"name": "web"}, data)
    kept = apply(status=1)
    assert (kept["outcome"], codes(kept)) == ("not-ready", {"unexpected"})
    assert done(apply("--prune", "--probe", "smoke=false", "--timeout", "1s", status=1)) == []
    assert done(apply("--prune")) == [("uninstall", "old")]

    project.write({"name": "web"})
    assert "--prune-data" in apply("--prune", status=2)["error"]["help"]
    apply("--prune", "--prune-data")
    assert revisions() == {"web": 1}


def hook_has_started(namespace):
    return poll_until(lambda: namespace.get("jobs")["items"], "Helm to start the hook")


@both_helms
def test_killed_with_its_helm_it_says_what_to_do(apply, rollproof, namespace, project, helm):
    project.write({"name": "web", "values": {"hook": "slow-600"}})
    command = [rollproof.program, "apply", "-f", project.spec, "--helm", helm]
    with subprocess.Popen(command, env=rollproof.env, start_new_session=True) as process:
        try:
            hook_has_started(namespace)
        finally:
            os.killpg(process.pid, signal.SIGKILL)

    project.write({"name": "web"})
    error = apply(status=2)["error"]
    assert "pending-install" in error["message"]
    getattr(namespace, helm)(*error["help"].split("`")[1].split()[1:])
    assert done(apply()) == [("install", "web")]


@both_helms
def test_terminated_it_leaves_nothing_pending(apply, rollproof, namespace, project, background, helm):
    project.write({"name": "web", "values": {"hook": "slow-600"}})
    process = background(rollproof, "apply", "-f", project.spec, "--helm", helm, "-o", "json")
    hook_has_started(namespace)
    process.terminate()
    assert not json.loads(process.communicate()[0])["ready"]
    assert process.returncode == 143

    project.write({"name": "web"})
    assert done(apply()) == [("upgrade", "web")]


def test_killed_between_waves_it_finishes(apply, rollproof, project, background):
    project.write({"name": "db", "values": {"tag": "slow-5"}}, {"name": "web", "needs": ["db"]})
    process = background(rollproof, "apply", "-f", project.spec)
    next(line for line in process.stderr if "Deployment/" in line)
    process.kill()
    assert done(apply()) == [("install", "web")]


def test_a_missing_helm_is_named(apply, project):
    project.write({"name": "web"})
    error = apply("--helm", "no-such-helm", status=2)["error"]
    assert error["message"] == "cannot run `no-such-helm`: it was not found"


@both_helms
def test_secrets_travel_only_on_standard_input(apply, namespace, project, helm, tmp_path_factory):
    outside = tmp_path_factory.mktemp("outside")
    (outside / "key").write_text(f"{MARKER}-file")
    spy = script(project.folder / "spy", f'echo "$@" >> {project.folder}/argv; exec {helm} "$@"')
    secrets = [{"path": "password", "env": "PASSWORD"}, {"path": "key", "file": str(outside / "key")}]
    project.write({"name": "web", "secretValues": secrets})
    assert "PASSWORD" in apply(status=2)["error"]["message"]

    def run(password):
        return done(apply("--helm", spy, "--show-values", PASSWORD=password, TMPDIR=str(project.folder)))

    assert run(f"{MARKER}-1") == [("install", "web")]
    assert run(f"{MARKER}-1") == []
    assert run(f"{MARKER}-2") == [("upgrade", "web")]
    stored = namespace.helm("get", "values", "web", "-o", "json").json()
    assert stored == {"password": f"{MARKER}-2", "key": f"{MARKER}-file"}
    assert (project.folder / "argv").read_text().count("--values -") == 2
    files = [
        path for folder in (project.folder, namespace.home) for path in folder.rglob("*") if path.is_file()
    ]
    assert [path for path in files if MARKER.encode() in path.read_bytes()] == []


@both_helms
def test_spec_text_stays_text(apply, namespace, project):
    witness = project.folder / "witness"
    values = {"--debug": f"$(touch {witness})", "a,b=c": f"`touch {witness}`; --dry-run", "-n": "x\ny"}
    project.chart.rename(project.folder / "--dry-run $(x); y")
    project.write(
        {"name": "web", "chart": "./--dry-run $(x); y", "values": values, "set": ["--kube-context=7"]}
    )
    apply()
    assert namespace.helm("get", "values", "web", "-o", "json").json() == {**values, "--kube-context": 7}
    assert not witness.exists()
    for hostile in ({"name": "--dry-run"}, {"version": "--dry-run"}, {"namespace": "--dry-run"}):
        project.write({"name": "web", "chart": "./--dry-run $(x); y", **hostile})
        assert apply(status=2)["error"]["code"] == "invalid-spec"


def test_helm_goes_to_the_cluster_that_we_look_at(apply, namespace, project):
    config = json.loads(namespace.kubeconfig.read_text())
    (project.folder / "config").write_text(json.dumps({**config, "current-context": "absent"}))
    project.write({"name": "web"})
    flags = ["--kubeconfig", project.folder / "config", "--context", "test"]
    apply(*flags, KUBECONFIG="absent", HELM_KUBECONTEXT="absent", HELM_KUBETOKEN="x", HELM_DRIVER="configmap")
    assert namespace.get("configmap/sh.helm.release.v1.web.v1")


def test_the_wrong_cluster_is_not_changed(apply, project, revisions):
    project.write({"name": "web"})
    assert apply("--cluster-uid", "another", status=3)["error"]["code"] == "wrong-cluster"
    assert revisions() == {}


def test_a_saved_plan_is_applied_only_with_the_chart_that_it_saw(apply, rollproof, project):
    project.write({"name": "web"})
    project.spec.write_text(rollproof("plan", project.spec, "--execution-id", "run-7", "-o", "json").stdout)
    (project.chart / "templates/late.yaml").write_text("# added after the review")
    assert "has changed since" in apply(status=2)["error"]["message"]
    (project.chart / "templates/late.yaml").unlink()
    apply("--execution-id", "run-8", status=2)
    assert apply()["executionId"] == "run-7"


def of_kind(api_version, kind, name, **fields):
    return {
        "values": {
            "objects": [{"apiVersion": api_version, "kind": kind, "metadata": {"name": name}, **fields}]
        }
    }


@both_helms
def test_a_failed_helm_ends_with_a_cause_in_our_words(apply, namespace, project):
    namespace.kubectl("create", "configmap", "taken")
    strict = project.folder / "strict"
    strict.mkdir()
    (strict / "Chart.yaml").write_text("{apiVersion: v2, name: strict, version: 1.0.0}")
    (strict / "values.schema.json").write_text('{"properties": {"password": {"enum": ["other"]}}}')
    releases = {
        "TemplateError": {"values": {"fail": f"{MARKER} is forbidden"}},
        "ValuesRefused": {"chart": "./strict", "values": {"password": MARKER}},
        "KindNotServed": of_kind("example.com/v1", "Absent", "a"),
        "ObjectExists": of_kind("v1", "ConfigMap", "taken"),
        "InvalidObject": of_kind("v1", "ConfigMap", MARKER.upper()),
        "NamespaceMissing": {"namespace": f"{namespace.name}-absent"},
        "HookFailed": {"values": {"hook": "exit-1"}},
        "ChartUnavailable": {"chart": "app", "repo": f"{namespace.config.server}/charts", "version": "1.0.0"},
    }
    found = {}
    for reason, release in releases.items():
        project.write({"name": reason.lower(), **release}, installation=reason)
        found[reason] = proof = apply(status=1)
        assert proof["outcome"] == "failed"
        assert proof["issues"][0]["message"] == proof["actions"][0]["failure"]["message"]
    assert [proof["actions"][0]["failure"]["reason"] for proof in found.values()] == list(releases)
    assert "`app/templates/all.yaml:1:" in found["TemplateError"]["issues"][0]["message"]
    assert found["HookFailed"]["resources"][0]["causes"][0]["kind"] == "Pod"


def test_failed_upgrades_are_explained(apply, rollproof, namespace, project):
    def reason(command=rollproof, **values):
        project.write({"name": "web", "values": values})
        applied = command("apply", "-f", project.spec, "-o", "json", status=1).json()
        return applied["actions"][0]["failure"]["reason"]

    def sealed(text):
        return of_kind("v1", "ConfigMap", "sealed", immutable=True, data={"a": text})["values"]

    project.write({"name": "web", "values": {"tag": "v1", **sealed("old")}})
    apply()
    assert reason(tag="v1", **sealed("new")) == "ImmutableField"
    namespace.kubectl("set", "image", "deployment/web", "app=registry.example/app:by-hand")
    assert reason(tag="v2", **sealed("old")) == "FieldConflict"

    reader = namespace.service_account([{"apiGroups": ["*"], "resources": ["*"], "verbs": ["get", "list"]}])
    assert reason(rollproof.with_env(**reader.env)) == "Forbidden"

    head = (project.chart / "Chart.yaml").read_text()
    (project.chart / "Chart.yaml").write_text(head + "kubeVersion: <1.0.0")
    assert reason() == "KubernetesVersion"
    (project.chart / "Chart.yaml").write_text(head + "dependencies: [{name: db, version: 1.0.0}]")
    assert reason() == "MissingDependency"


def test_helms_words_show_only_with_messages(rollproof, namespace, project):
    project.write({"name": "web", "values": {"fail": MARKER}})
    assert MARKER in rollproof("apply", "-f", project.spec, "--messages", status=1).stderr
