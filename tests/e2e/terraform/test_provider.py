"""The provider in OpenTofu and Terraform. To save time, the tests of a detail take the two in turns."""

import json
import re
import signal
import zipfile
from types import SimpleNamespace

import pytest

from tests.e2e.cli.support import SHOP, Project
from tests.guarantees.secrecy import markers
from tests.support.cargo import ROOT
from tests.support.cluster import objects, poll_until
from tests.support.cluster.certificates import issue
from tests.support.cluster.front import ROOT as AUTHORITY

MANUAL = (ROOT / "docs/terraform.md").read_text()


def tools(*names):
    return pytest.mark.parametrize("tool", names)


def gate(arguments):
    return f'resource "rollproof_gate" "web" {{\n{arguments}\n}}\n'


@tools("tofu", "terraform")
def test_the_manuals_example(workspace, namespace):
    workspace.write("".join(re.findall(r"```hcl\n(.*?)```", MANUAL, re.DOTALL)))
    workspace.set(chart=SHOP / "charts/web", namespace=namespace.name, tag="unpullable")
    printed = workspace.apply(status=1)
    assert "Error: The gate did not pass" in printed
    assert re.search(r"\n ├─ ✗ Deployment/web  degraded: (ErrImagePull|ImagePullBackOff)\n", printed), printed
    assert (workspace.stored(), workspace.stored("terraform_data", "announced")) == (None, None)

    workspace.set(tag="slow-2")
    assert "READY" in workspace.apply()
    passed, status = workspace.stored(), workspace.stored("rollproof_status")
    assert passed["ready"]
    assert passed["observed_cluster_uid"] == namespace.get("namespace", "kube-system")["metadata"]["uid"]
    assert (status["outcome"], {it["state"] for it in status["resources"]}) == ("ready", {"ready"})
    assert not workspace.has_changes()

    workspace.set(tag="crashloop")
    assert "CrashLoopBackOff" in workspace.apply(status=1)
    assert workspace.stored() == {**passed, "ready": False}
    assert workspace.stored("terraform_data", "announced")["input"]["value"] == "slow-2"

    workspace.run("destroy", "-auto-approve", "-refresh=false")
    assert workspace.stored() is None
    assert namespace.get("deployment", "web")


@tools("terraform")
def test_a_gate_that_has_failed_or_been_interrupted_must_pass_again(workspace, namespace, background):
    namespace.apply(objects.deployment("web"))
    workspace.command = workspace.command.with_env(KUBE_CONFIG_PATH=str(namespace.kubeconfig))
    workspace.write(gate(f'targets = ["deployment/web"]\nnamespace = "{namespace.name}"'))
    workspace.apply()

    namespace.apply(objects.deployment("web", "never-ready"))
    log = workspace.folder / "log"
    logging = workspace.command.with_env(TF_LOG_PROVIDER="info", TF_LOG_PATH=str(log))
    process = background(logging, f"-chdir={workspace.folder}", "apply", "-auto-approve")
    poll_until(
        lambda: log.exists() and "resource=Deployment/" in log.read_text(), "the wait's first progress"
    )
    process.send_signal(signal.SIGINT)
    printed = "".join(process.communicate())
    assert process.returncode == 1
    assert "Warning: The gate will wait again" in printed
    assert "the operation was cancelled" in printed
    assert "Deployment/web" in printed.partition("the operation was cancelled")[2]
    assert not workspace.stored()["ready"]

    # The arguments are those that once passed, and all is ready again.
    namespace.apply(objects.deployment("web"))
    namespace.kubectl("rollout", "status", "deployment/web")
    assert "1 changed" in workspace.apply()
    assert workspace.stored()["ready"]


@tools("tofu")
def test_a_cluster_that_is_known_late_is_replaced_and_is_gone(workspace, namespace, front):
    """The front plays another cluster by giving `kube-system` another uid."""
    real, plugin = front.api, front.plugin_user()["exec"]

    def become(uid):
        system = {"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": "kube-system", "uid": uid}}
        front.api = SimpleNamespace(
            get=lambda path: system if path.endswith("/kube-system") else real.get(path)
        )

    workspace.write(
        f"""
        variable "generation" {{}}
        resource "terraform_data" "cluster" {{
          input            = "{front.url.removeprefix("https://")}"
          triggers_replace = var.generation
        }}
        provider "rollproof" {{
          host                   = terraform_data.cluster.output
          cluster_ca_certificate = {json.dumps(AUTHORITY.pem)}
          exec {{
            api_version = "{plugin["apiVersion"]}"
            command     = "{plugin["command"]}"
            args        = {json.dumps(plugin["args"])}
          }}
        }}
        """
        + gate(f'targets = ["serviceaccount/default"]\nnamespace = "{namespace.name}"')
    )
    for uid, generation, summary in [
        ("first", 1, "2 added"),
        ("second", 1, "Warning: The gate will wait again"),
        ("third", 2, "1 added, 1 changed"),
    ]:
        become(uid)
        workspace.set(generation=generation)
        assert summary in workspace.apply()
        assert workspace.stored()["observed_cluster_uid"] == uid

    front.token = "revoked"
    assert "Error: The gate cannot be planned" in workspace.run("plan", status=1)
    front.shutdown()
    front.server_close()
    assert "2 destroyed" in workspace.run("destroy", "-auto-approve")
    assert workspace.stored() is None


@tools("tofu")
def test_a_client_certificate(workspace, namespace, front):
    client = issue("client", by=AUTHORITY)
    workspace.write(
        f"""
        provider "rollproof" {{
          host                   = "{front.url}"
          cluster_ca_certificate = {json.dumps(AUTHORITY.pem)}
          client_certificate     = {json.dumps(client.pem)}
          client_key             = {json.dumps(client.key_pem)}
        }}
        """
        + gate(f'targets = ["serviceaccount/default"]\nnamespace = "{namespace.name}"')
    )
    workspace.apply()
    assert workspace.stored()["ready"]


@tools("terraform")
def test_mistakes_show_in_the_plan_and_say_where(workspace):
    mistakes = {
        'targets = ["job/a"]\ntimeout = "soon"': "at: +timeout",
        'targets = ["job/a"]\ninterval = "500ms"': "whole seconds",
        'targets = ["job/a"]\nhelm_driver = "sql"': "at: +helmDriver",
        'targets = ["job/a", null]': "kind/name",
        'targets = ["job/a"]\nexpectation = "{}"': "only one of",
        "targets = []": "nothing",
        'checks = [{ kind = "Job", name = "a", min_ready = -1 }]': r"at: +checks\[0\].minReady",
        'overrides = [{ kind = "Job", name = "a", timeout = "0s" }]': r"at: +overrides\[0\].timeout",
    }
    gates = [gate(it).replace('"web"', f'"wrong{number}"') for number, it in enumerate(mistakes)]
    workspace.write("".join(gates) + 'data "rollproof_status" "web" { targets = ["job/a"] }')
    errors = workspace.run("plan", status=1).split("Error: ")
    for number, expected in enumerate(mistakes.values()):
        [error] = [it for it in errors if f"rollproof_gate.wrong{number}" in it and "  on main.tf" in it]
        assert re.search(expected, error), error
    assert "the provider names no cluster" in "".join(errors)


@tools("tofu")
def test_a_value_that_comes_out_empty_drops_no_check(workspace):
    workspace.write(
        'resource "terraform_data" "build" { input = "" }\n'
        + gate(
            """manifest_wo = terraform_data.build.output
            cluster_uid = terraform_data.build.output
            checks = [{ kind = "Job", name = "a", artifact_identity = terraform_data.build.output }]"""
        )
    )
    printed = workspace.apply(status=1)
    refused = set(re.findall("Give `(.*?)` a value", printed))
    assert refused == {"manifest_wo", "cluster_uid", "checks[0].artifact_identity"}, printed


@tools("terraform")
def test_half_a_configuration_does_not_lead_to_the_pods_own_cluster(workspace):
    halves = ['host = ""', 'config_path = ""', "config_paths = []", 'config_context = "prod"', 'token = "a"']
    workspace.write(
        "".join(
            f'provider "rollproof" {{\nalias = "half{number}"\n{half}\n}}\n'
            f'data "rollproof_status" "web{number}" {{\n'
            f'provider = rollproof.half{number}\ntargets = ["job/a"]\n}}\n'
            for number, half in enumerate(halves)
        )
    )
    assert workspace.run("plan", status=1).count("none names a cluster") == len(halves)


@tools("tofu", "terraform")
def test_no_secret_is_stored(workspace, namespace, front, rollproof, tmp_path_factory):
    secret = {"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "web"}}
    secret["stringData"] = {"password": markers.SECRET_DATA}
    project = Project(tmp_path_factory.mktemp("project"), namespace.name)
    project.write({"name": "web", "values": {"password": markers.HELM_VALUE, "objects": [secret]}})
    plan = rollproof("plan", project.spec, "-o", "json").stdout
    (project.folder / "plan.json").write_text(plan)
    rollproof("apply", "-f", project.folder / "plan.json")
    namespace.plant_message(markers.CLUSTER_MESSAGE)
    environment = [{"name": "PASSWORD", "value": markers.POD_ENVIRONMENT}]
    namespace.apply(objects.pod("broken", containers=[objects.container("unpullable", env=environment)]))
    front.token = markers.KUBECONFIG

    variables = {
        "token": front.token,
        "plan": plan,
        "manifest": json.dumps(secret),
        "key": markers.SECRET_VALUE,
    }
    workspace.set(**variables, more="[]")
    workspace.write(
        "".join(f'variable "{name}" {{ ephemeral = true }}\n' for name in variables)
        + f"""
        variable "more" {{ type = list(any) }}
        provider "rollproof" {{
          host                   = "{front.url}"
          cluster_ca_certificate = {json.dumps(AUTHORITY.pem)}
          token                  = var.token
        }}
        data "rollproof_status" "web" {{
          targets   = ["release/web", "pod/broken"]
          namespace = "{namespace.name}"
        }}
        """
        + gate(
            """plan_wo = var.plan
            manifest_wo = var.manifest
            triggers_wo = { key = var.key }
            checks = var.more
            messages = true
            fail_after = "1s"
            """
        )
    )
    printed = workspace.apply()
    first = workspace.stored()["id"]
    assert not workspace.stored("rollproof_status")["ready"]

    workspace.set(key=markers.SECRET_VALUE + "-rotated")
    printed += workspace.run("plan", "-out=saved") + workspace.run("apply", "saved")
    assert workspace.stored()["id"] != first
    assert not workspace.has_changes()

    # A failure shows the cluster's message, as it was asked to, and does not store it.
    workspace.set(more='[{ kind = "Pod", name = "broken" }]')
    assert markers.found_in(workspace.apply(status=1)) == {markers.CLUSTER_MESSAGE}

    with zipfile.ZipFile(workspace.folder / "saved") as saved:
        stored = [saved.read(name) for name in saved.namelist()]
    stored += [file.read_bytes() for file in workspace.folder.glob("terraform.tfstate*")]
    text = b"\n".join(stored).decode("latin-1")
    assert "Pod/" in text
    assert markers.found_in(text + printed) == set()
