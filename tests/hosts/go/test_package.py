"""The Go package as its users get it, against the control plane."""

import os
import shutil
import signal
import subprocess
import sys

import pytest

from tests.e2e.cli.conftest import background, project  # noqa: F401
from tests.e2e.cli.support import MARKER, SHOP, hook_has_started
from tests.hosts.deploying import MISLEADING, SECRET, STUCK, statuses
from tests.support.cargo import ROOT
from tests.support.cluster import Command, front_cases
from tests.support.go import SHARED_CACHE, go_programs

PACKAGE = ROOT / "bindings-go"
MANUAL = (ROOT / "docs/go.md").read_text()
# As in bindings-go/targets.mk, so that nothing is compiled again.
GO = Command("go", {**os.environ, "CGO_ENABLED": "0", "GOFLAGS": "-trimpath -buildvcs=false"})


@pytest.fixture(scope="module")
def wait_program(tmp_path_factory):
    """The manual's program, built outside the checkout against what `make dist` writes."""
    go_programs()
    folder = tmp_path_factory.mktemp("outside")
    subprocess.run([sys.executable, PACKAGE / "pack.py", folder / "proxy"], check=True)
    [version] = (folder / "proxy/example.com/rollproof/@v/list").read_text().split()
    downloaded, proxies = GO("env", "GOMODCACHE", "GOPROXY").stdout.split()
    # A module cache of its own, since this version's content changes from one run to the next.
    go = GO.with_env(
        GOMODCACHE=str(folder / "modules"),
        GOPROXY=f"file://{folder}/proxy,file://{downloaded}/cache/download,{proxies}",
        GOSUMDB="off",
    )
    user = shutil.copytree(PACKAGE / "examples/wait", folder / "user")
    require = f"-require=example.com/rollproof@{version}"
    assert f"go mod edit {require}" in MANUAL
    go("mod", "init", "user.example/wait", cwd=user)
    go("mod", "edit", require, cwd=user)
    go("build", "-mod=mod", "-modcacherw", cwd=user)
    shutil.rmtree(folder / "modules")
    return user / "wait"


@pytest.fixture
def wait(wait_program, namespace):
    return Command(wait_program, {**namespace.env, **SHARED_CACHE})


@pytest.fixture
def deploy(namespace):
    env = {**namespace.env, **SHARED_CACHE, **MISLEADING, "PASSWORD": MARKER}
    return Command(go_programs() / "deploy", env)


@pytest.mark.parametrize("example", ["wait", "deploy"])
def test_the_manual_shows_the_examples_that_are_tested(example):
    assert (PACKAGE / "examples" / example / "main.go").read_text() in MANUAL


def test_the_root_package_needs_only_wazero():
    go_programs()
    modules = GO("list", "-deps", "-f", "{{with .Module}}{{.Path}}{{end}}", ".", cwd=PACKAGE).stdout.split()
    assert set(modules) == {"example.com/rollproof", "github.com/tetratelabs/wazero", "golang.org/x/sys"}


def test_a_good_rollout_and_a_broken_one(wait, namespace):
    namespace.helm("install", "web", SHOP / "charts/web", "--set", "image.tag=slow-2")
    assert wait(namespace.name, "web").stdout.startswith("READY")

    namespace.helm("upgrade", "web", SHOP / "charts/web", "--set", "image.tag=unpullable")
    printed = wait(namespace.name, "web", status=1).stdout
    assert "Deployment/web  degraded" in printed
    assert "ImagePullBackOff" in printed or "ErrImagePull" in printed


def test_a_refused_certificate_ends_a_wait_and_is_explained(wait, front):
    _, kubeconfig = next(front_cases.refused(front))
    printed = wait.with_env(KUBECONFIG=str(kubeconfig))("default", "web", status=1).stdout
    assert printed.startswith("UNAVAILABLE")
    assert "certificate signed by unknown authority" in printed


def test_the_deploy_tool_installs_and_winds_up(deploy, project, namespace, background):  # noqa: F811
    # A packed dependency is no text, and must still be checked against the plan.
    namespace.helm("package", SHOP / "charts/web", "-d", project.chart / "charts")
    result = deploy(project.write({"name": "web", **SECRET}))
    assert result.stdout.startswith("READY")
    assert f"Deployment/{namespace.name}/web" in result.stderr
    assert "not checked" not in result.stdout + result.stderr
    assert namespace.helm("get", "values", "web", "-o", "json").json()["password"] == MARKER

    shutil.rmtree(project.chart / "charts")
    process = background(deploy, project.write(*STUCK, installation="another"))
    hook_has_started(namespace)
    process.send_signal(signal.SIGTERM)
    printed = "".join(process.communicate())
    assert (process.returncode, statuses(namespace)) == (1, {"web": "deployed", "first": "failed"}), printed
    assert "second" in printed
    assert MARKER not in result.stdout + result.stderr + printed
