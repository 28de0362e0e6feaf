"""The adapters for the official client, on the kubeconfigs that kubectl takes and refuses."""

import asyncio
import json
import os
import traceback

import kubernetes.aio.config
import kubernetes.config
import pytest
import rollproof
import rollproof.aio
from rollproof.kubernetes import from_async_client, from_client, from_kubeconfig

from tests.support.cluster import front_cases

REQUEST = {"id": 1, "kind": "kubernetes.get", "path": "/api", "timeoutMs": 30_000}


def outcome(file):
    try:
        return from_kubeconfig(file)(REQUEST)["status"]
    except rollproof.CredentialsError:
        return "credentials"


def test_it_differs_from_kubectl_only_as_the_manual_says(front, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1,")
    taken = {name: outcome(file) for name, file in front_cases.accepted(front)}
    differences = {"a pinned server": "credentials"}
    assert {name: it for name, it in taken.items() if it != 200} == differences
    refused = {name: outcome(file) for name, file in front_cases.refused(front)}
    assert {name: it for name, it in refused.items() if it != "credentials"} == {}


def test_fields_replace_the_contexts_and_are_never_saved(front, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    file = front.kubeconfig(front.oidc_user(), {"server": "https://[nowhere"})
    before = file.read_text()
    moved = from_kubeconfig(file, cluster={"server": front.url})
    assert [moved(REQUEST)["status"] for _ in range(2)] == [200, 200]
    assert (front.refreshes, moved.context, file.read_text()) == (1, None, before)

    without_users = {**json.loads(front.kubeconfig().read_text()), "users": []}
    assert from_kubeconfig(without_users)(REQUEST)["status"] == 401
    assert from_kubeconfig(without_users, user={"token": front.token})(REQUEST)["status"] == 200


def test_a_401_runs_the_plugin_again(front, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with kubernetes.config.new_client_from_config(str(front.kubeconfig(front.plugin_user()))) as client:
        get = from_client(client)
        assert get(REQUEST)["status"] == 200
        front.rotate("second")
        assert (get(REQUEST)["status"], front.plugin_runs()) == (200, 2)
        front.token = "another"
        assert get(REQUEST)["status"] == 401


def test_requests_that_are_refused_together_share_one_renewal(front, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    file, config = str(front.kubeconfig(front.plugin_user())), kubernetes.aio.config

    async def statuses():
        async with await config.new_client_from_config(file) as client:
            get = from_async_client(
                client, renew=lambda: config.load_kube_config(file, client_configuration=client.configuration)
            )
            front.rotate("second")
            return [it["status"] for it in await asyncio.gather(get(REQUEST), get(REQUEST), get(REQUEST))]

    assert (asyncio.run(statuses()), front.plugin_runs()) == ([200] * 3, 2)


def test_the_contexts_namespace_is_the_default(namespace, monkeypatch, tmp_path):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    other = {"name": "other", "context": {"cluster": "test", "user": "test", "namespace": "kube-system"}}
    (tmp_path / "later").write_text(json.dumps({"current-context": "other", "contexts": [other]}))
    monkeypatch.setenv("KUBECONFIG", f"{namespace.kubeconfig}{os.pathsep}{tmp_path / 'later'}")
    cluster, target = from_kubeconfig(), "serviceaccount/default"

    def namespaces(kubernetes=cluster, **options):
        return rollproof.status(target, kubernetes=kubernetes, **options)["namespaces"]

    assert namespaces() == namespaces(default_namespace=None) == [namespace.name]
    assert namespaces(namespace="default") == namespaces(default_namespace="default") == ["default"]
    assert namespaces(from_kubeconfig(context="other")) == ["kube-system"]
    assert asyncio.run(rollproof.aio.status(target, kubernetes=cluster))["namespaces"] == [namespace.name]
    assert rollproof.gate.reconcile(target, kubernetes=cluster)["proof"]["namespaces"] == [namespace.name]

    paths = []

    def logged(request):
        paths.append(request["path"])
        return {"status": 200, "body": {"items": []}}

    logged.namespace = "shop"
    rollproof.releases(kubernetes=logged)
    rollproof.releases(kubernetes=logged, namespace=None)
    assert ("/namespaces/shop/" in paths[0], "/namespaces/" in paths[-1]) == (True, False)


def test_an_unusable_kubeconfig_is_not_quoted(tmp_path):
    (tmp_path / "cut").write_text("users: [{token: MARKER")
    for name in "cut", "absent":
        with pytest.raises(rollproof.CredentialsError) as raised:
            from_kubeconfig(tmp_path / name)
        assert "MARKER" not in "".join(traceback.format_exception(raised.value))
