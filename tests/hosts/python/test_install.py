"""Each way to install, into a fresh environment in an empty folder."""

import subprocess

import pytest
import rollproof

from tests.support.cargo import ROOT
from tests.support.installing import git_url, pip_install

from . import BUILD

pytestmark = pytest.mark.compiles

MAIN_JOB = """
import asyncio, importlib.metadata, importlib.resources, json, sys
import rollproof, rollproof.aio, rollproof.kubernetes

assert rollproof.__file__.startswith(sys.prefix)
assert importlib.resources.files(rollproof).joinpath("py.typed").is_file()
assert importlib.metadata.version("rollproof") == rollproof.__version__
metadata = {"name": "data", "namespace": "default"}
claim = {"apiVersion": "v1", "kind": "PersistentVolumeClaim", "metadata": metadata}

def cluster(request):
    return {"status": 200, "body": json.dumps({**claim, "status": {"phase": "Bound"}})}

print(rollproof.health({**claim, "status": {"phase": "Lost"}})["verdicts"][0]["state"])
print(rollproof.wait("pvc/data", kubernetes=cluster, timeout="5s")["outcome"])
print(asyncio.run(rollproof.aio.wait("pvc/data", kubernetes=cluster, timeout="5s"))["outcome"])
print(rollproof.schema()["hash"])
"""


def run(*command, cwd):
    return subprocess.run(command, cwd=cwd, stdout=subprocess.PIPE, text=True, check=True).stdout


def wheel(folder):
    [built] = BUILD.glob("rollproof-*-cp310-abi3-*.whl")
    return built


def sdist(folder):
    run("maturin", "sdist", "--out", folder, cwd=ROOT)
    [built] = folder.glob("rollproof-*.tar.gz")
    return built


@pytest.mark.parametrize("source", [wheel, sdist, git_url])
def test_an_installed_package_does_its_main_job(source, tmp_path_factory):
    requirement, folder = source(tmp_path_factory.mktemp("source")), tmp_path_factory.mktemp("user")
    python = pip_install(requirement, into=folder)
    printed = run(python, "-I", "-W", "error", "-c", MAIN_JOB, cwd=folder)
    assert printed.split() == ["failed", "ready", "ready", rollproof.schema()["hash"]]
