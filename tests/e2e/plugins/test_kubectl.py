"""The packed plugin, in kubectl."""

import pytest

from tests.e2e.plugins.support import completions, heading

ACCOUNT = ["rollproof", "status", "sa", "default"]


@pytest.fixture
def kubectl(namespace, installed):
    return namespace.kubectl.with_env(**installed)


def test_the_manuals_example_and_then_a_broken_rollout(kubectl, manual):
    assert "\nREADY" in manual("kubectl").stdout

    kubectl("set", "image", "deployment/web", "web=registry.example/web:crashloop")
    broken = kubectl("rollproof", "wait", "deploy", "web", "--fail-after=1s", status=1).stdout
    assert broken.startswith("FAILED")
    assert "kubectl logs" in broken


def test_targets_are_spelt_as_for_kubectl(kubectl, namespace):
    def names(targets):
        proof = kubectl("rollproof", "status", *targets.split(), "-o", "json", status=1).json()
        return sorted(it["key"].replace(f"/{namespace.name}/", "/") for it in proof["resources"])

    for spelling in "deployment/web", "deploy/web", "deployment web", "deployments.apps web":
        assert names(spelling) == ["Deployment/web"]
    assert names("deploy,svc a b") == ["Deployment/a", "Deployment/b", "Service/a", "Service/b"]
    assert names("release web") == ["Release/web"]
    for bad in "deployment", "deployment web svc/web":
        assert "`kind/name`" in kubectl("rollproof", "status", *bad.split(), status=2).stderr


def test_it_sees_the_cluster_that_kubectl_sees(kubectl, namespace, other):
    astray = kubectl.with_env(HELM_KUBECONTEXT="nowhere", HELM_NAMESPACE=other, HELM_KUBETOKEN="wrong")
    assert heading(astray(*ACCOUNT)).endswith(f"in {namespace.name} (context test)")
    assert heading(kubectl(*ACCOUNT, "-n", other)).endswith(f"in {other} (context test)")
    assert heading(kubectl(*ACCOUNT, "--context", "other")).endswith(f"in {other} (context other)")
    kubectl(*ACCOUNT, "--context", "nowhere", status=3)
    assert "as jane" in heading(kubectl(*ACCOUNT, "--as", "jane", status=3))
    assert "before plugin name" in kubectl("-n", other, *ACCOUNT, status=1).stderr


def test_help_and_completion(kubectl, namespace, other):
    usage = kubectl("rollproof", "wait", "--help").stdout
    assert "Usage: kubectl rollproof wait " in usage
    assert "HELM_" not in usage

    kubectl("create", "configmap", "web", "-n", other)
    assert completions(kubectl, "w") == (["wait"], ":4")
    assert completions(kubectl, "wait", "--cont") == (["--context"], ":4")
    assert completions(kubectl, "wait", "--output=j") == (["json"], ":4")
    assert completions(kubectl, "wait", "--context", "ot") == (["other"], ":4")
    assert completions(kubectl, "wait", "-n", other[:-1]) == ([other], ":4")
    assert "deployments.apps" in completions(kubectl, "wait", "deploy")[0]
    assert completions(kubectl, "wait", "cm/w")[0] == []
    assert completions(kubectl, "wait", "-n", other, "--timeout", "1m", "cm/w")[0] == ["cm/web"]
    assert completions(kubectl, "wait", "--context=other", "cm", "w")[0] == ["web"]
