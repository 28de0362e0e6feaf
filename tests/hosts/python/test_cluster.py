"""The package on the real control plane, through the official client."""

import asyncio
import base64
import json
import logging
import re
from dataclasses import replace

import kubernetes.aio.config
import pytest
import rollproof
import rollproof.aio
from kubernetes import client, config, dynamic
from rollproof.kubernetes import from_async_client, from_client

from tests.support.cargo import ROOT
from tests.support.cluster import objects
from tests.support.cluster.commands import Command
from tests.support.moving import moving_in

CHARTS = ROOT / "examples/shop/charts"
EXAMPLE = ROOT / "examples/python/wait.py"


def connect(kubeconfig):
    return config.new_client_from_config(str(kubeconfig))


def test_the_example_waits_for_a_release(namespace, python):
    namespace.helm("install", "web", CHARTS / "web", "--set", "image.tag=slow-2")
    assert python(EXAMPLE, namespace.name, "web").stdout.startswith("READY")


def test_the_example_says_why_not(namespace, python):
    namespace.helm("install", "web", CHARTS / "web", "--set", "image.tag=unpullable")
    printed = python(EXAMPLE, namespace.name, "web", status=1).stdout
    assert "Deployment/web  degraded" in printed
    assert "ImagePullBackOff" in printed


def test_the_asyncio_client_waits(namespace):
    namespace.helm("install", "web", CHARTS / "web")

    async def main():
        async with await kubernetes.aio.config.new_client_from_config(str(namespace.kubeconfig)) as opened:
            cluster = from_async_client(opened)
            return await rollproof.aio.wait(
                "release/web", namespace=namespace.name, kubernetes=cluster, timeout="2m"
            )

    assert [(one["kind"], one["state"]) for one in asyncio.run(main())["resources"]] == [
        ("Release", "ready"),
        ("Deployment", "ready"),
        ("Service", "ready"),
    ]


def test_a_refused_identity_ends_a_wait(namespace, tmp_path):
    wrong_token = replace(namespace.config, token="wrong").write(tmp_path / "kubeconfig")
    for kubeconfig, code in [
        (wrong_token, "unauthorized"),
        (namespace.service_account([]).kubeconfig, "forbidden"),
    ]:
        proof = rollproof.wait(
            "deployment/web", namespace=namespace.name, kubernetes=from_client(connect(kubeconfig))
        )
        assert (proof["outcome"], proof["error"]["code"]) == ("unavailable", code)


def test_the_clients_objects_are_judged_like_raw_json(namespace, tmp_path):
    namespace.helm("install", "db", CHARTS / "db")
    namespace.apply(
        objects.deployment("web"), objects.deployment("stuck", "bad-config"), objects.job("once", "exit-3")
    )
    opened = connect(namespace.kubeconfig)
    live = {"namespace": namespace.name, "kubernetes": from_client(opened), "timeout": "2m"}
    assert rollproof.wait(["release/db", "deployment/web"], **live)["ready"]
    assert rollproof.wait("job/once", **live)["outcome"] == "failed"
    assert not rollproof.wait("deployment/stuck", fail_after="1s", **live)["ready"]

    core, apps = client.CoreV1Api(opened), client.AppsV1Api(opened)
    listers = [
        apps.list_namespaced_deployment,
        apps.list_namespaced_replica_set,
        apps.list_namespaced_stateful_set,
        client.BatchV1Api(opened).list_namespaced_job,
        client.DiscoveryV1Api(opened).list_namespaced_endpoint_slice,
        core.list_namespaced_pod,
        core.list_namespaced_service,
        core.list_namespaced_persistent_volume_claim,
        core.list_namespaced_secret,
        core.list_namespaced_event,
    ]
    models, raw = [], []
    for lister in listers:
        models.append(lister(namespace.name))
        exactly = {
            "resource_version": models[-1].metadata.resource_version,
            "resource_version_match": "Exact",
        }
        raw.append(json.loads(lister(namespace.name, _preload_content=False, **exactly).data))

    expected = rollproof.health(raw)
    assert {"ready", "degraded", "failed"} <= {verdict["state"] for verdict in expected["verdicts"]}
    assert rollproof.health(models) == expected
    assert rollproof.health([item for listed in models for item in listed.items]) == expected
    assert rollproof.releases(models[-2].items) == rollproof.releases(raw[-2]) != {"releases": []}

    discovering = dynamic.DynamicClient(opened, cache_file=str(tmp_path / "discovery"))
    listed = discovering.resources.get(api_version="apps/v1", kind="Deployment").get(namespace=namespace.name)
    assert rollproof.health(listed) == rollproof.health(listed.items) == rollproof.health(raw[0])

    web = apps.read_namespaced_deployment("web", namespace.name)
    for snake_case in (web.to_dict(), models[0].to_dict(), models[0].items[0].to_dict()):
        with pytest.raises(rollproof.InvalidInputError, match="snake_case"):
            rollproof.health(snake_case)


@pytest.mark.parametrize("api", ["sync", "aio-threads"], indirect=True)
def test_no_secret_leaves_through_python(api, namespace, caplog):
    """It also carries out a plan as a deploy tool would: diff, Helm, wait."""
    caplog.set_level(logging.DEBUG, "rollproof")
    password, value, message, thrown = (
        f"planted-{what}-7f3a" for what in ("password", "value", "message", "thrown")
    )
    namespace.plant_message(message)
    releases = [
        {
            "name": "db",
            "chart": str(CHARTS / "db"),
            "secretValues": [{"path": "password", "env": "PASSWORD"}],
        },
        {
            "name": "web",
            "chart": str(CHARTS / "web"),
            "values": {"apiUrl": value, "image": {"tag": "unpullable"}},
        },
    ]
    spec = namespace.home / "spec.json"
    head = {"apiVersion": "rollproof/v1", "kind": "Installation", "metadata": {"name": "shop"}}
    spec.write_text(json.dumps({**head, "spec": {"namespace": namespace.name, "releases": releases}}))
    cluster, secrets = from_client(connect(namespace.kubeconfig)), {"env": {"PASSWORD": password}}

    plan = api.plan(spec)
    for file in api.plan_files(plan):
        (namespace.home / file["name"]).write_text(file["content"])
    diff = api.diff(plan, kubernetes=cluster, secrets=secrets)
    [wave] = diff["waves"]
    for action in wave:
        command = api.helm_command(plan, action=action, secrets=secrets)
        namespace.helm(*command["args"], stdin=command["stdin"], cwd=namespace.home)
    assert base64.b64decode(namespace.get("secret", "db")["data"]["password"]).decode() == password
    assert password not in json.dumps(plan)

    def throwing(request):
        raise RuntimeError(thrown, cluster(request))

    target = api.wave_expectation(plan, diff=diff, wave=0)
    outputs = [diff, target]
    watchers = {"on_progress": outputs.append, "on_checkpoint": outputs.append}
    proof = api.wait(target, kubernetes=cluster, fail_after="1s", timeout="2m", **watchers)
    assert "degraded" in [resource["state"] for resource in proof["resources"]]
    with pytest.raises(rollproof.HostError) as raised:
        api.releases(kubernetes=throwing, namespace=namespace.name)
    with pytest.raises(rollproof.NotReadyError) as gated:
        api.gate.reconcile(plan, kubernetes=cluster, triggers=password, fail_after="1s", **watchers)
    database = {
        "target": "release/db",
        "namespace": namespace.name,
        "kubernetes": cluster,
        "triggers": password,
    }
    passed = api.gate.reconcile(**database, **watchers)
    outputs += [
        proof,
        vars(gated.value),
        passed,
        api.gate.read(**database, attributes=passed["attributes"]),
        api.gate.diff(**database, attributes=passed["attributes"]),
        api.status(plan, kubernetes=throwing),
        api.snapshot(plan, kubernetes=cluster),
        api.releases(kubernetes=cluster, namespace=namespace.name),
        api.diff(plan, kubernetes=cluster, secrets={"env": {"PASSWORD": "another"}}),
        (raised.value, vars(raised.value), raised.value.__context__),
        caplog.text,
    ]
    for secret in (password, value, message, thrown, namespace.config.token):
        assert secret not in repr(outputs)
        assert base64.b64encode(secret.encode()).decode().rstrip("=") not in repr(outputs)
    assert message in repr(api.status(plan, kubernetes=cluster, messages=True))


def test_the_manuals_examples_run(namespace, monkeypatch):
    manual = (ROOT / "docs/python.md").read_text()
    resources = (ROOT / "docs/resources.md").read_text()
    # The two whole programs, which start with a docstring, have tests of their own.
    examples = re.findall(r'```python\n(?!""")(.*?)```', manual + resources, re.DOTALL)
    assert examples
    monkeypatch.chdir(ROOT)
    for example in examples:
        exec(example, {"rollproof": rollproof, "cluster": from_client(connect(namespace.kubeconfig))})
    assert [name for name in rollproof.__all__ if not re.search(rf"[`.]{name}\b", manual)] == []


def test_a_spec_is_written_as_the_command_writes_it(namespace, rollproof_binary, tmp_path):
    specs = moving_in(namespace, Command(rollproof_binary, namespace.env), tmp_path)
    cluster = from_client(connect(namespace.kubeconfig))
    assert rollproof.init_spec(tmp_path, kubernetes=cluster, namespace=namespace.name) == specs["ofCluster"]
    converting = rollproof.aio.init_spec(tmp_path, from_helmfile="helmfile.yaml")
    assert asyncio.run(converting) == specs["ofHelmfile"]
