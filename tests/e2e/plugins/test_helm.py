"""The packed plugin, in Helm 3 and in Helm 4."""

import json
import os
import shutil
import signal
import subprocess

import pytest

from tests.e2e.cli.support import MARKER, Project, hook_has_started, script
from tests.e2e.plugins.support import completions, heading
from tests.support.cargo import ROOT

WEB = ROOT / "examples/shop/charts/web"
ACCOUNT = ["rollproof", "status", "serviceaccount/default"]


@pytest.fixture
def helm(helm, installed):
    return helm.with_env(**installed)


@pytest.fixture
def project(namespace, tmp_path):
    return Project(tmp_path, namespace.name)


def test_the_manuals_example_and_then_a_broken_rollout(helm, manual, namespace, tmp_path):
    (tmp_path / "helm").symlink_to(shutil.which(helm.program))
    assert "\nREADY" in manual("Helm", PATH=f"{tmp_path}:{os.environ['PATH']}").stdout

    helm("upgrade", "web", WEB, "--set=image.tag=unpullable")
    broken = helm("rollproof", "wait", "web", "service/web", "--fail-after=1s", status=1).stdout
    assert broken.startswith("FAILED")
    assert "cause: ErrImagePull" in broken or "cause: ImagePullBackOff" in broken


def test_another_namespace_or_context_is_never_judged_by_the_current_one(helm, namespace, other):
    helm("install", "web", ROOT / "tests/e2e/cli/chart")
    assert heading(helm("rollproof", "status", "web")).endswith(f"in {namespace.name} (context test)")
    for args in [
        f"rollproof status web -n {other}",
        f"rollproof status web -n{other}",
        f"--namespace={other} rollproof status web",
    ]:
        assert heading(helm(*args.split(), status=1)).endswith(f"in {other} (context test)")
    moved = helm("rollproof", "status", "web", "--kube-context", "other", status=1)
    assert heading(moved).endswith(f"in {other} (context other)")
    helm("rollproof", "status", "web", "--kube-context", "other", "-n", namespace.name)
    helm("rollproof", "status", "web", "--kube-context", "nowhere", status=3)
    helm("rollproof", "status", "web", "--kube-context", "absent", status=2)
    assert "does not exist" in helm("rollproof", "status", "web", "--kubeconfig", "absent", status=3).stdout

    # Helm would give the current context's namespace with the first, and `web` with the second.
    assert "'--context'" in helm("rollproof", "status", "web", "--context", "other", status=2).stderr
    assert "`-o json`" in helm("rollproof", "status", "-ojson", "web", status=2).json()["error"]["message"]
    # Helm would drop `absent`, and `web` alone is ready.
    insecure = "--kube-insecure-skip-tls-verify"
    assert "`=true`" in helm("rollproof", "status", "web", insecure, "absent", status=2).stderr


def test_a_flag_may_not_contradict_a_spec(helm, namespace, other, project):
    apply = ["rollproof", "apply", "-f", project.write({"name": "web"}, context="test")]
    assert f"`--namespace` says `{other}`" in helm(*apply, "-n", other, status=2).stderr
    assert "`--kube-context nowhere`" in helm(*apply, "--kube-context", "nowhere", status=2).stderr
    assert helm("list", "--short").stdout == ""

    # The current context's namespace is only a default.
    namespace.kubectl("config", "use-context", "other")
    assert heading(helm(*apply)).startswith("READY")


def test_helms_other_connection_flags(helm, namespace):
    config, authority = namespace.config, namespace.home / "ca.crt"
    authority.write_text(config.authority)
    bare = helm.with_env(KUBECONFIG=str(namespace.home / "absent"))
    assert namespace.name in heading(bare(*ACCOUNT, "--kubeconfig", namespace.kubeconfig))

    direct = [*ACCOUNT, "--kube-apiserver", config.server, "--kube-token", config.token]
    assert "not trusted" in bare(*direct, status=3).stdout
    bare(*direct, "--kube-insecure-skip-tls-verify=true")
    bare(*direct, "--kube-ca-file", authority)
    bare(*direct, "--kube-ca-file", authority, "--kube-tls-server-name", "wrong.test", status=3)
    assert (
        helm(*ACCOUNT, "--kube-token=wrong", "-o", "json", status=3).json()["error"]["code"] == "unauthorized"
    )

    assert "as jane" in heading(helm(*ACCOUNT, "--kube-as-user", "jane", status=3))
    helm(*ACCOUNT, "--kube-as-user", "jane", "--kube-as-group", "system:masters")


def test_apply_runs_the_helm_that_started_it(helm, namespace, project, installed, tmp_path):
    real = shutil.which(helm.program)
    script(tmp_path / "helm", "exit 1")
    env = {"PATH": f"{tmp_path}:{installed['PATH']}", "PASSWORD": MARKER}
    relative = type(helm)(os.path.relpath(real, tmp_path), helm.env).with_env(**env)
    spec = project.write({"name": "web", "secretValues": [{"path": "password", "env": "PASSWORD"}]})
    for flags in ["--dry-run", "--objects"], []:
        result = relative("rollproof", "apply", "-f", spec, "--debug", "--messages", *flags, cwd=tmp_path)
        assert MARKER not in result.stdout + result.stderr
    assert helm("list", "--short").stdout == "web\n"


@pytest.mark.parametrize("stop", ["Helm alone", "Ctrl-C"])
def test_stopping_helm_winds_the_apply_up(helm, namespace, project, stop):
    spec = project.write({"name": "web", "values": {"hook": "slow-600"}})
    command = [helm.program, "rollproof", "apply", "-f", spec, "-o", "json"]
    with subprocess.Popen(command, env=helm.env, stdout=subprocess.PIPE, start_new_session=True) as process:
        try:
            hook_has_started(namespace)
            if stop == "Ctrl-C":
                os.killpg(process.pid, signal.SIGINT)
            else:
                process.terminate()
            applied = json.loads(process.communicate(timeout=120)[0])
        except BaseException:
            os.killpg(process.pid, signal.SIGKILL)
            raise
    assert applied["cancelled"]
    assert applied["actions"][0]["failure"]["reason"] == "Interrupted"
    assert helm("status", "web", "-o", "json").json()["info"]["status"] == "failed"


def test_help_and_completion(helm, namespace, other, rollproof):
    version = rollproof("--version").stdout.split()
    assert helm("plugin", "list").stdout.splitlines()[1].split()[:2] == version
    usage = helm("rollproof", "wait", "--help").stdout
    assert f"Usage: {helm.program} rollproof wait " in usage
    assert "--kube-context" in usage

    helm("install", "web", ROOT / "tests/e2e/cli/chart", "-n", other)
    assert completions(helm, "d") == (["diff", "drift"], ":4")
    assert completions(helm, "wait", "--fail") == (["--fail-after"], ":4")
    assert completions(helm, "wait", "--kube-con") == (["--kube-context"], ":4")
    assert completions(helm, "wait", "-o", "j") == (["json"], ":4")
    assert completions(helm, "apply", "-f", "") == ([], ":0")
    assert completions(helm, "wait", "") == ([], ":4")
    assert completions(helm, "wait", "--kube-context", "other", "--timeout", "1m", "") == (["web"], ":4")
