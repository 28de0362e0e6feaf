"""The built collection, in `ansible-playbook`."""

import importlib
import json
import re
import shutil
from pathlib import Path

import pytest
from rollproof import status
from rollproof.kubernetes import from_kubeconfig

from integrations.ansible.plugins.module_utils import connection
from integrations.ansible.plugins.module_utils.task import OPTIONS
from tests.e2e.apply.test_prune import crd  # noqa: F401
from tests.e2e.cli.support import MARKER, SHOP, done, script
from tests.support.cargo import ROOT
from tests.support.cluster import Command


def apply(*, check=False, diff=False, **options):
    return {"rollproof.core.apply": options, "check_mode": check, "diff": diff}


def wait(*, check=False, **options):
    return {"rollproof.core.wait": options, "check_mode": check}


def endings(results):
    words = "changed", "failed"
    return {name: " ".join(filter(result.get, words)) or "ok" for name, result in results.items()}


def definition(project, *releases, **spec):
    return json.loads(project.write(*releases, **spec).read_text())


def test_the_manuals_playbook_good_and_broken(playbook, namespace, tmp_path):
    page = (ROOT / "docs/ansible.md").read_text()
    (tmp_path / "deploy.yaml").write_text(re.search(r"file=deploy.yaml\n(.*?)```", page, re.DOTALL)[1])
    (tmp_path / "vault.yaml").write_text(f"vault_api_token: {MARKER}")
    shutil.copytree(SHOP / "charts", tmp_path / "charts")
    command = re.search(r"^ansible-playbook (.*)", page, re.MULTILINE)[1]
    checking = command.replace("=shop", f"={namespace.name}").split()

    checked = playbook(*checking).stdout
    assert re.search(r"ok=2 +changed=1", checked)
    assert f"+ Deployment/{namespace.name}/web" in checked
    assert namespace.helm("list", "--short").stdout == ""

    assert re.search(r"ok=2 +changed=1", playbook(*checking[:-2]).stdout)
    assert namespace.helm("get", "values", "web", "-o", "json").json()["api"]["token"] == MARKER

    broken = playbook(*checking[:-2], "-e", "version=unpullable", status=2).stdout
    assert re.search(
        r"^\[ERROR\].* FAILED  shop.*^│? +cause: (ErrImagePull|ImagePullBackOff)", broken, re.M | re.S
    )


def test_changed_is_true_to_the_cluster(play, project, namespace):
    def web(**values):
        secret = {"path": "password", "env": "PASSWORD"}
        spec = definition(project, {"name": "web", "values": values, "secretValues": [secret]})
        return {"definition": spec, "secret_env": {"PASSWORD": "{{ marker }}"}, "fail_after": 1}

    results = play(
        install=apply(**web(tag="1")),
        again=apply(**web(tag="1")),
        new_check=apply(**web(tag="2"), check=True, diff=True, show_values=True),
        bad_check=apply(**web(fail="no"), check=True),
        unrendered=apply(**web(fail="in its own words"), messages=True),
        broken=apply(**web(tag="unpullable"), diff=True),
    )
    assert endings(results) == {
        "install": "changed",
        "again": "ok",
        "new_check": "changed",
        "bad_check": "failed",
        "unrendered": "failed",
        "broken": "changed failed",
    }
    assert len(namespace.helm("history", "web", "-o", "json").json()) == 2
    assert '~ tag: "1" → "2"' in results["new_check"]["diff"]["prepared"]
    assert "~ tag" in results["broken"]["diff"]["prepared"]
    assert done(results["broken"]) == [("upgrade", "web")]
    assert results["unrendered"]["actions"][0]["failure"]["reason"] == "TemplateError"
    assert "in its own words" in results["unrendered"]["msg"]


def test_changed_counts_the_crds_of_a_failed_install_and_no_refused_write(play, project, namespace, crd):  # noqa: F811
    namespace.helm("install", "old", project.chart)
    old = definition(project, {"name": "old"})
    reader = namespace.service_account([{"apiGroups": ["*"], "resources": ["*"], "verbs": ["get", "list"]}])
    chart = shutil.copytree(project.chart, project.folder / "operator")
    (chart / "crds").mkdir()
    (chart / "crds/widgets.json").write_text(json.dumps(crd))
    failing = definition(project, {"name": "web", "chart": "./operator", "values": {"fail": "no"}})
    results = play(
        first=apply(definition=failing),
        second=apply(definition=failing),
        refused=apply(definition=old, adopt_all=True, kubeconfig=str(reader.kubeconfig)),
    )
    assert endings(results) == {"first": "changed failed", "second": "failed", "refused": "failed"}
    reasons = [it["actions"][0]["failure"]["reason"] for it in results.values()]
    assert reasons == ["TemplateError", "TemplateError", "Forbidden"]


def test_sigterm_stops_helm_and_still_gives_a_result(play, project, tmp_path):
    note = f'echo "$KUBECONFIG" >> {tmp_path}/kubeconfigs'
    helm = script(tmp_path / "stopping-helm", f"{note}\nkill -TERM $PPID\nexec sleep 600")
    options = {"definition": definition(project, {"name": "web"}), "binary_path": str(helm)}
    checked, stopped = play(checked=apply(**options, check=True), stopped=apply(**options)).values()
    assert (checked["failed"], checked["error"]["code"]) == (True, "cancelled")
    assert {Path(it).exists() for it in (tmp_path / "kubeconfigs").read_text().splitlines()} == {False}
    assert (stopped["failed"], stopped["proof"]["cancelled"]) == (True, True)
    assert stopped["actions"][0]["failure"]["reason"] != "Unfinished"


def test_check_mode_foresees_adoption_and_pruning(play, project, namespace):
    namespace.helm("install", "old", project.chart)
    old, new = definition(project, {"name": "old"}), definition(project, {"name": "new"})
    results = play(
        blocked=apply(definition=old),
        adopt_check=apply(definition=old, adopt_all=True, check=True),
        adopt=apply(definition=old, adopt_all=True),
        unpruned=apply(src="spec.json", binary_path="helm3", only=["new"]),
        unpruned_check=apply(definition=new, check=True),
        prune_check=apply(definition=new, prune=True, check=True),
    )
    assert endings(results) == {
        "blocked": "failed",
        "adopt_check": "changed",
        "adopt": "changed",
        "unpruned": "changed",
        "unpruned_check": "ok",
        "prune_check": "changed",
    }
    assert "adopt" in results["blocked"]["msg"]


def test_wait(play, project, namespace, rollproof, tmp_path):
    rollproof(
        "apply", "-f", project.write({"name": "web"}, readiness={"smokeChecks": ["smoke"]}), "--probe=smoke=:"
    )
    namespace.helm("install", "broken", project.chart, "--set=tag=crashloop")
    results = play(
        good=wait(src="spec.json", probes={"smoke": "echo {{ marker }} | tee ran", "more": "touch more"}),
        smoke=wait(targets="release/web", probes={"smoke": "false"}, timeout=2),
        no_probe=wait(src="spec.json"),
        broken=wait(targets=["release/broken"], fail_after=1),
        probe_check=wait(targets="release/web", probes={"smoke": "touch checked"}, check=True),
        bad_input=wait(targets="release/web", timeout="soon"),
        bad_secret=wait(targets="release/web", secret_env={"PASSWORD": ["{{ marker }}"]}),
    )
    failed = dict.fromkeys(["smoke", "no_probe", "broken", "bad_input", "bad_secret"], "failed")
    assert endings(results) == {"good": "ok", "probe_check": "ok", **failed}
    assert [name for name, it in results.items() if it["ready"]] == ["good"]
    assert [it for it in ("ran", "more", "checked") if (tmp_path / it).exists()] == ["ran", "more"]
    assert "option `probes`" in results["no_probe"]["msg"]
    assert "kubectl logs" in results["broken"]["msg"]
    assert results["bad_input"]["error"]["path"] == "timeout"
    assert results["bad_secret"]["error"]["path"] == "secret_env.PASSWORD"


def test_connection_options(play, project, namespace, tmp_path):
    (tmp_path / "ca.crt").write_text(namespace.config.authority)
    whole = json.loads(namespace.kubeconfig.read_text().replace(namespace.config.token, "{{ token }}"))
    whole["contexts"].append({"name": "system", "context": {**whole["contexts"][0]["context"]}})
    whole["contexts"][1]["context"]["namespace"] = "kube-system"
    direct = {"host": namespace.config.server, "api_key": "{{ token }}"}
    account = {"targets": "serviceaccount/default", "timeout": 20}
    spec = definition(project, {"name": "web"})
    before = namespace.kubeconfig.read_text()
    results = play(
        inline=wait(**account, kubeconfig_path=whole, secret_env={"PASSWORD": "ready"}),
        context=wait(**account, kubeconfig=whole, context="system"),
        untrusted=wait(**account, **direct),
        insecure=wait(**account, **direct, validate_certs=False),
        no_credentials=wait(**account, host=namespace.config.server, ca_cert="ca.crt"),
        wrong_key=wait(**account, api_key="{{ marker }}", check=True),
        variable={**wait(**account), "environment": {"K8S_AUTH_IMPERSONATE_USER": "jane"}},
        with_helm=apply(definition=spec, **direct, ca_cert="ca.crt"),
        pinned=apply(definition=definition(project, {"name": "web"}, context="prod")),
    )
    assert {name for name, it in results.items() if not it["failed"]} == {
        "inline",
        "context",
        "insecure",
        "with_helm",
    }
    # Each of these is also the text of a `no_log` option.
    proof = results["inline"]["proof"]
    assert (proof["outcome"], proof["namespaces"]) == ("ready", [namespace.name])
    assert results["context"]["proof"]["namespaces"] == ["kube-system"]
    codes = {
        name: it["proof"]["error"]["code"] for name, it in results.items() if "error" in it.get("proof", {})
    }
    assert codes.pop("no_credentials") in ("unauthorized", "forbidden")
    assert codes == {"untrusted": "credentials", "wrong_key": "unauthorized", "variable": "forbidden"}
    assert "`prod`" in results["pinned"]["msg"]
    assert namespace.kubeconfig.read_text() == before


def test_in_a_pod_the_service_account_comes_after_a_kubeconfig(namespace, monkeypatch, tmp_path):
    config = namespace.config
    for name, text in {
        "ca.crt": config.authority,
        "token": config.token,
        "namespace": namespace.name,
    }.items():
        (tmp_path / name).write_text(text)
    monkeypatch.setattr(connection, "SERVICE_ACCOUNT", tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("KUBERNETES_SERVICE_HOST", "127.0.0.1")
    monkeypatch.setenv("KUBERNETES_SERVICE_PORT", config.server.rpartition(":")[2])
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    params = dict.fromkeys(connection.OPTIONS)

    monkeypatch.setenv("KUBECONFIG", "absent")
    assert connection.kubeconfig_arguments(params)["config_file"] is None
    monkeypatch.delenv("KUBECONFIG")
    proof = status(
        "serviceaccount/default", kubernetes=from_kubeconfig(**connection.kubeconfig_arguments(params))
    )
    assert (proof["outcome"], proof["namespaces"]) == ("ready", [namespace.name])


def test_appconfig(play, project, aws):
    spec = definition(project, appConfig=[{"name": "flags", **aws.inputs()}])
    results = play(aws.env, check=apply(definition=spec, check=True), deploy=apply(definition=spec))
    assert endings(results) == {"check": "changed", "deploy": "changed"}
    assert done(results["deploy"]) == [("deploy", "flags")]


def test_a_missing_package_is_named(play):
    results = play({"PYTHONPATH": ""}, missing=wait(targets="release/web", api_key="{{ marker }}"))
    assert "rollproof[kubernetes]" in results["missing"]["msg"]


@pytest.mark.parametrize("name", ["apply", "wait"])
def test_ansible_doc_shows_the_options_that_there_are(collection, rollproof, name):
    doc = Command("ansible-doc", rollproof.env).with_env(**collection)
    shown = doc("--json", f"rollproof.core.{name}").json()[f"rollproof.core.{name}"]["doc"]["options"]
    module = importlib.import_module(f"integrations.ansible.plugins.modules.{name}")

    def traits(options):
        keys = "type", "elements", "default", "choices", "aliases"
        return {option: [it.get(key) for key in keys] for option, it in options.items()}

    assert traits(shown) == traits(OPTIONS | module.OPTIONS)
    version = rollproof("--version").stdout.split()[1]
    assert f"\nversion: {version}\n" in (ROOT / "integrations/ansible/galaxy.yml").read_text()
