"""What a dry run refuses, and what it says that it could not check."""

import json

from tests.e2e.apply.hosts import statuses
from tests.e2e.apply.test_crds import charts, fields  # noqa: F401
from tests.e2e.cli.support import MARKER
from tests.e2e.test_crds import RELEASE
from tests.support.cluster import poll_until


def found(diff, which):
    """The reasons of each release's findings."""
    return {it["name"]: sorted({f["reason"] for f in it[which]}) for it in diff["releases"] if which in it}


def config_map(name, **rest):
    return {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": name}, **rest}


def service(**spec):
    return {"apiVersion": "v1", "kind": "Service", "metadata": {"name": "service"}, "spec": spec}


def holding(name, *objects, **rest):
    return {"name": name, "values": {"objects": list(objects)}, **rest}


def ban_one_name(namespace):
    head = {"apiVersion": "admissionregistration.k8s.io/v1", "metadata": {"name": namespace.name}}
    rule = {"apiGroups": [""], "apiVersions": ["v1"], "operations": ["*"], "resources": ["configmaps"]}
    here = {"matchLabels": {"kubernetes.io/metadata.name": namespace.name}}
    policy = {
        "matchConstraints": {"resourceRules": [rule], "namespaceSelector": here},
        "validations": [
            {"expression": "object == null || object.metadata.name != 'banned'", "message": MARKER}
        ],
    }
    binding = {"policyName": namespace.name, "validationActions": ["Deny"]}
    namespace.apply({**head, "kind": "ValidatingAdmissionPolicy", "spec": policy})
    namespace.apply({**head, "kind": "ValidatingAdmissionPolicyBinding", "spec": binding})
    trial = ["create", "configmap", "banned", "--dry-run=server"]
    poll_until(lambda: namespace.kubectl(*trial, status=None).returncode, "the policy to take effect")


def test_a_dry_run_refuses_what_the_apply_would_fail_on(apply, project, namespace):
    port = {"name": "http", "port": 80}
    project.write(
        holding("fixed", config_map("frozen", immutable=True, data={"a": "1"})),
        holding("dropping", config_map("shrunk", immutable=True, data={"a": "1", "b": "2"})),
        holding("fine", service(ports=[port])),
    )
    apply()
    ban_one_name(namespace)
    project.write(
        holding("fixed", config_map("frozen", immutable=True, data={"a": MARKER})),
        holding("dropping", config_map("shrunk", immutable=True, data={"a": "1"})),
        # Merged into what is there, this would have two ports of one name.
        holding("fine", service(ports=[{**port, "port": 81}])),
        {"name": "broken", "values": {"fail": MARKER}},
        holding("thief", config_map("frozen")),
        holding("ruled", config_map("banned")),
        holding("invalid", config_map("keys", data={"a b": MARKER})),
        holding("typo", {"apiVersion": "apps/v9", "kind": "Deployment", "metadata": {"name": "a"}}),
    )
    diff = apply(dryRun=True, objects=True, status=1)
    namespace.kubectl("delete", "validatingadmissionpolicybinding,validatingadmissionpolicy", namespace.name)
    assert found(diff, "refused") == {
        "fixed": ["ImmutableField"],
        "dropping": ["ImmutableField"],
        "broken": ["TemplateError"],
        "thief": ["ObjectExists"],
        "ruled": ["AdmissionRefused"],
        "invalid": ["InvalidObject"],
        "typo": ["KindNotServed"],
    }
    assert (diff["refused"], found(diff, "unchecked")) == (True, {})
    assert f"{namespace.name}/fixed" in json.dumps(diff["releases"][4]["refused"])
    port_changes = [{"path": "spec.ports[name=http].port", "change": "changed"}]
    assert [it["fields"] for it in diff["releases"][2]["objects"]] == [port_changes]
    assert len(namespace.get("secrets")["items"]) == 3
    assert namespace.get("service/service")["spec"]["ports"][0]["port"] == 80


def test_a_dry_run_refuses_drift_that_the_apply_would_not_undo(apply, project, namespace):
    project.write(holding("edited", config_map("flags", data={"a": "1"})))
    apply()
    namespace.kubectl("patch", "configmap/flags", "--patch", '{"data": {"a": "2"}}')
    assert found(apply(dryRun=True, status=1), "refused") == {"edited": ["Drifted"]}
    assert not apply(dryRun=True, allow=["drift"]).get("refused")
    assert not apply(dryRun=True, repair=["edited"]).get("refused")


def test_a_dry_run_says_what_it_cannot_check(apply, project, namespace, charts):  # noqa: F811
    charts.write("size")
    elsewhere = f"{namespace.name}-new"
    custom = {"apiVersion": f"{charts.group}/v1", "kind": "Own", "metadata": {"name": "one"}}
    project.write(
        {**RELEASE, "namespace": elsewhere, "createNamespace": True},
        holding("user", custom, crds="skip", needs=["web"]),
        {"name": "left-out", "crds": "skip", "values": {"fail": "no"}},
    )
    diff = apply(dryRun=True, only=["web", "user"])
    assert found(diff, "unchecked") == {
        "web": ["NamespaceComesEarlier"],
        "user": ["CrdComesEarlier", "RenderedOffline"],
    }
    assert (fields(namespace), statuses(namespace, "user")) == ({}, [])
    namespace.kubectl("get", "namespace", elsewhere, status=1)

    project.write({"name": "web", "crds": "skip"})
    reader = namespace.service_account([{"apiGroups": ["*"], "resources": ["*"], "verbs": ["get", "list"]}])
    diff = apply.with_env(**reader.env)(dryRun=True)
    assert (found(diff, "unchecked"), found(diff, "refused")) == ({"web": ["Forbidden"]}, {})
