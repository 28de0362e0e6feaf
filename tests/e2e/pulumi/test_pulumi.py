"""`rollproof/pulumi`, through Pulumi's SDK and its dynamic provider's process, on the control plane."""

import json
import shutil
from pathlib import Path

import pytest
import yaml

from tests.hosts.js.conftest import example_in

# How Pulumi marks a secret in a resource's inputs.
SECRET = "1b47061264138c4ac30d75fd1eb44270"


def test_types(stack, tool):
    (stack / "index.ts").write_text(example_in("pulumi.md"))
    for name in ("types.ts", "types.cts"):
        shutil.copy(Path(__file__).with_name("types.ts"), stack / name)
    options = ["--strict", "--noEmit", "--skipLibCheck", "--module", "nodenext"]
    tool("tsc")(*options, "index.ts", "types.ts", "types.cts", cwd=stack)


@pytest.mark.parametrize(("kind", "file"), [("esm", "index.mjs"), ("cjs", "index.cjs")])
def test_the_example_from_up_to_destroy(pulumi, stack, tool, namespace, kind, file):
    compiled = tool("esbuild")("--loader=ts", f"--format={kind}", stdin=example_in("pulumi.md"))
    (stack / file).write_text(compiled.stdout)

    def up(tag):
        return pulumi("up", file, {"shop:tag": tag})

    first = up("1.0-slow-2")
    assert (first["steps"], first["errors"]) == ({"running": "create", "flags": "registered"}, {})
    assert namespace.get("deployment/web")["status"]["availableReplicas"] == 1
    gate = first["state"]["running"]
    assert (gate["type"], gate["outputs"]["ready"]) == ("pulumi-nodejs:dynamic/rollproof:Gate", True)
    assert str(stack) not in gate["outputs"]["__provider"]
    assert f"Deployment/{namespace.name}/web ready" in first["log"]

    assert up("1.0-slow-2")["steps"] == {"running": "same", "flags": "registered"}

    namespace.plant_message("marker-message")
    failed = up("2.0-unpullable")
    assert failed["steps"] == {"running": "update"}
    for part in ("FAILED", "✗ Deployment/web", "ImagePull", "next:"):
        assert part in failed["errors"]["running"]
    for secret in (namespace.config.token, "marker-message"):
        assert secret not in json.dumps(failed)

    shutil.rmtree(stack / "node_modules/rollproof")
    namespace.kubeconfig.rename(stack / "elsewhere")
    destroyed = pulumi("destroy")
    assert (destroyed["steps"], destroyed["errors"]) == ({"running": "delete"}, {})


def test_a_state_that_is_stale_never_decides(pulumi, namespace):
    flags = {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "flags"}}
    gate = {"target": "configmap/flags", "timeout": "2s"}
    namespace.apply(flags)
    passed = pulumi("up", gate=gate)["state"]["gate"]

    namespace.kubectl("delete", "configmap/flags")
    broken = pulumi("up", gate=gate)
    assert broken["steps"] == {"gate": "update"}
    assert "missing" in broken["errors"]["gate"]

    refreshed = pulumi("refresh")["state"]["gate"]
    attributes = passed["outputs"]["attributes"] | {"ready": False}
    assert refreshed == passed | {"outputs": passed["outputs"] | {"ready": False, "attributes": attributes}}

    namespace.apply(flags)
    mended = pulumi("up", gate=gate)
    assert (mended["steps"], mended["state"]["gate"]) == ({"gate": "update"}, passed)


def test_what_a_preview_shows(pulumi, stack):
    gate = {"target": "serviceaccount/default", "triggers": {"build": 1}}
    changes = {
        "same": {},
        "trigger": {"triggers": {"build": 2}},
        "timeout": {"timeout": "1m"},
        "unknown_trigger": {"triggers": {"build": "$unknown"}},
        "unknown_target": {"target": ["serviceaccount/default", "$unknown"]},
        "unknown_cluster": {"kubeconfig": "$unknown"},
        "other_cluster": {},
    }
    state = pulumi("up", **dict.fromkeys(changes, gate))["state"]
    state["other_cluster"]["outputs"]["attributes"]["clusterUid"] = "another"
    (stack / "state.json").write_text(json.dumps(state))

    changed = {name: gate | change for name, change in changes.items()}
    preview = pulumi("preview", new={"target": "$unknown"}, **changed)
    assert preview["errors"] == {}
    others = {"same": "same", "other_cluster": "replace", "new": "create"}
    assert preview["steps"] == dict.fromkeys(changes, "update") | others


def test_a_kubeconfig_and_secret_inputs_stay_secret(pulumi, namespace):
    rules = [{"apiGroups": [""], "resources": ["serviceaccounts", "namespaces"], "verbs": ["get", "list"]}]
    account = namespace.service_account([], cluster_rules=rules)
    text, rotated = namespace.kubeconfig.read_text(), account.kubeconfig.read_text()
    namespace.kubeconfig.write_text("{}")
    gate = {"target": {"$secret": "serviceaccount/default"}, "triggers": [{"$secret": "marker-trigger"}]}

    result = pulumi("up", text=gate | {"kubeconfig": text}, value=gate | {"kubeconfig": yaml.safe_load(text)})
    assert (result["steps"], result["errors"]) == ({"text": "create", "value": "create"}, {})
    for stored in result["state"].values():
        secret_inputs = {name for name, value in stored["declared"].items() if SECRET in json.dumps(value)}
        assert secret_inputs == {"kubeconfig", "target", "triggers"}
        # Pulumi encrypts an output that is named like a secret input, or that the options list.
        assert set(stored["outputs"]) - secret_inputs - set(stored["secretOutputs"]) == {
            "__provider",
            "ready",
        }
        assert "namespace" in stored["secretOutputs"]
        assert "marker-trigger" not in json.dumps(stored["outputs"])
        assert namespace.config.token not in stored["id"] + stored["outputs"]["__provider"] + result["log"]

    result = pulumi("up", text=gate | {"kubeconfig": rotated})
    assert result["state"]["text"]["outputs"]["kubeconfig"] == rotated
    assert pulumi("refresh")["errors"] == {}


def test_mistakes_are_refused_with_their_place(pulumi, namespace):
    mistakes = {
        "option": ({"timeOut": "1m"}, "unknown option `timeOut`"),
        "duration": ({"timeout": "soon"}, "invalid timeout:"),
        "target": ({"target": "web"}, "`web` is not of the form"),
        "context": (
            {"context": "prod"},
            'invalid context: the kubeconfig has no cluster for the context "prod"',
        ),
        "path": ({"kubeconfig": str(namespace.kubeconfig)}, "not its path"),
        "empty": ({"kubeconfig": ""}, "invalid kubeconfig:"),
        "null": ({"kubeconfig": None}, "invalid kubeconfig:"),
        "yaml": ({"kubeconfig": "users: [{user: {token: marker-token}"}, "invalid kubeconfig:"),
        "cluster": ({"clusterUid": "another"}, "another"),
    }
    gates = {name: {"target": "serviceaccount/default"} | args for name, (args, _) in mistakes.items()}
    result = pulumi("up", **gates)
    for name, (_, message) in mistakes.items():
        assert message in result["errors"][name]
    assert result["state"] == {}
    assert "marker-token" not in json.dumps(result)


def test_a_long_report_arrives(pulumi, namespace):
    """gRPC carries an error in a header."""
    names = [f"configmap/absent-{number}" for number in range(500)]
    assert "0 of 500" in pulumi("up", gate={"target": names, "timeout": "2s"})["errors"]["gate"]
