"""Each package, installed outside the checkout, applies and proves the example shop.

`make test-install` runs this, after `make dist`. The file's name keeps it out of `make test`.
"""

import os
import platform
import shutil
from urllib.parse import urlsplit

import pytest
import tomllib
import yaml

from tests.support.cargo import ROOT, installer_settings
from tests.support.cluster import Command
from tests.support.installing import git_url, pip_install

DIST = ROOT / "dist"
VERSION = tomllib.loads((ROOT / "Cargo.toml").read_text())["workspace"]["package"]["version"]
OPTIMISED = os.environ["ROLLPROOF_PROFILE"] == "release"

# An optimised build from git takes longer than any other test may.
pytestmark = pytest.mark.timeout(3600)
from_either = pytest.mark.parametrize("source", ["dist", "git"])


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    return git_url(tmp_path_factory.mktemp("repository"))


@pytest.fixture
def shop(namespace, tmp_path):
    """The example's spec, under a name and in a namespace of its own."""
    file = shutil.copytree(ROOT / "examples/shop", tmp_path / "shop") / "rollproof.yaml"
    spec = yaml.safe_load(file.read_text())
    spec["metadata"]["name"] = spec["spec"]["namespace"] = namespace.name
    file.write_text(yaml.safe_dump(spec))
    return file


def installer(program):
    """It has the developer's own settings, which name the package registries."""
    return Command(program, {**os.environ, **installer_settings()})


def built(pattern):
    files = list(DIST.glob(pattern))
    assert len(files) == 1, f"dist/ must have one {pattern}: run `make dist`"
    return files[0]


def check_deployed(namespace, applied, proved):
    assert applied.stdout.startswith(f"READY  {namespace.name}: 12 of 12 resources ready"), applied
    assert proved.stdout.startswith("READY"), proved
    releases = namespace.helm("list", "-o", "json").json()
    assert {it["name"]: it["status"] for it in releases} == dict.fromkeys(["api", "db", "web"], "deployed")


def test_the_checksums_cover_all_of_dist():
    printed = installer("sha256sum")("--check", "--strict", built("SHA256SUMS"), cwd=DIST).stdout
    files = {
        path.relative_to(DIST) for path in DIST.rglob("*") if path.is_file() and path.name != "SHA256SUMS"
    }
    assert set(printed.splitlines()) == {f"{file}: OK" for file in files}


@from_either
def test_the_command(source, repository, namespace, shop, tmp_path):
    if source == "dist":
        (tmp_path / "bin").mkdir()
        archive = built(f"rollproof-{VERSION}-linux-{platform.machine()}.tar.gz")
        installer("tar")("-xzf", archive, "-C", tmp_path / "bin", "rollproof")
    else:
        options = ["--locked", "--root", tmp_path, *([] if OPTIMISED else ["--debug"])]
        installer("cargo")("install", *options, "--git", repository.removeprefix("git+"), "rollproof-cli")
    rollproof = Command(tmp_path / "bin/rollproof", namespace.env)
    applied = rollproof("apply", "-f", shop, cwd=tmp_path)
    check_deployed(namespace, applied, rollproof("status", "-f", shop, cwd=tmp_path))


@from_either
def test_the_npm_package(source, repository, namespace, shop, tmp_path):
    package, backend = (
        (built(f"rollproof-{VERSION}.tgz"), "napi") if source == "dist" else (repository, "wasm")
    )
    folder = shutil.copytree(ROOT / "examples/js", tmp_path / "user")
    (folder / "package.json").write_text('{"type": "module"}')
    installer("npm")("install", "--prefer-offline", package, "@kubernetes/client-node@1", cwd=folder)
    node = Command("node", {**namespace.env, "ROLLPROOF_BACKEND": backend})
    check_deployed(namespace, node("deploy.js", shop, cwd=folder), node("wait.js", "web", cwd=folder))


@from_either
def test_the_python_package(source, repository, namespace, shop, tmp_path):
    wheel = f"rollproof-{VERSION}-*manylinux*_{platform.machine()}.whl"
    package = built(wheel) if source == "dist" else repository
    folder = shutil.copytree(ROOT / "examples/python", tmp_path / "user")
    python = Command(pip_install(package, "kubernetes", into=folder, optimised=OPTIMISED), namespace.env)
    applied = python("deploy.py", shop, cwd=folder)
    check_deployed(namespace, applied, python("wait.py", namespace.name, "web", cwd=folder))


def test_the_command_in_an_empty_root_from_dist(namespace, tmp_path):
    """With no C library, and no HOME, it finds its user's kubeconfig and a server by name."""
    root = tmp_path / "root"
    (root / "etc").mkdir(parents=True)
    (root / "etc/hosts").write_text("127.0.0.1 localhost\n")
    (root / "etc/passwd").write_text("root:x:0:0::/home/deployer:/bin/false\n")
    (root / "home/deployer/.kube").mkdir(parents=True)
    shutil.copy(namespace.kubeconfig, root / "home/deployer/.kube/config")
    shutil.copy(built("rollproof"), root)
    namespace.helm("install", "web", ROOT / "examples/shop/charts/web")

    server = urlsplit(namespace.config.server)
    by_name = [f"--server=https://localhost:{server.port}", f"--tls-server-name={server.hostname}"]
    unshare = Command("unshare", {"PATH": os.environ["PATH"]})
    result = unshare("--map-root-user", f"--root={root}", "/rollproof", "wait", "release/web", *by_name)
    assert result.stdout.startswith(f"READY  3 of 3 resources ready in {namespace.name}"), result
