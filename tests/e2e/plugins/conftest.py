import os
import re
import shutil
import subprocess

import pytest

from tests.support.cargo import ROOT
from tests.support.cluster import Command


@pytest.fixture(scope="session")
def checkout(rollproof_binary, tmp_path_factory):
    """A folder with the examples, and a `dist` with both plugins made of the tests' build of the command."""
    folder = tmp_path_factory.mktemp("checkout")
    (folder / "examples").symlink_to(ROOT / "examples")
    (dist := folder / "dist").mkdir()
    # Its symbols would only take time to compress.
    subprocess.run(["strip", "-o", dist / "rollproof", rollproof_binary], check=True)
    archives = [dist / f"{host}-rollproof.tar.gz" for host in ("helm", "kubectl")]
    subprocess.run(["make", "--silent", *archives], cwd=ROOT, check=True)
    yield folder
    shutil.rmtree(folder)


@pytest.fixture(scope="session")
def installed(checkout):
    """The variables by which each host finds its plugin."""
    for host in "helm", "kubectl":
        shutil.unpack_archive(checkout / f"dist/{host}-rollproof.tar.gz", checkout / host, filter="data")
    return {"HELM_PLUGINS": str(checkout / "helm"), "PATH": f"{checkout}/kubectl:{os.environ['PATH']}"}


@pytest.fixture
def manual(checkout, namespace):
    """Runs the example of a section of the manual, in the test's namespace."""

    def run(section, **env):
        page = (ROOT / "docs/plugins.md").read_text()
        script = re.search(rf"## {section}\n\n```sh\n(.*?)```", page, re.DOTALL)[1]
        shell = Command("sh", namespace.env).with_env(**env)
        return shell("-ec", script.replace("-n shop", f"-n {namespace.name}"), cwd=checkout)

    return run


@pytest.fixture
def other(namespace):
    """An empty namespace, which is that of the context `other`. The context `nowhere` is unusable."""
    empty = namespace.create_namespace()
    for args in [
        f"set-context other --cluster test --user test --namespace {empty.name}",
        "set-cluster nowhere --server https://[nowhere",
        f"set-context nowhere --cluster nowhere --user test --namespace {namespace.name}",
    ]:
        namespace.kubectl("config", *args.split())
    yield empty.name
    empty.delete()
