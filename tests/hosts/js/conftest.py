import os
import re
import shutil

import pytest

from tests.support.cargo import ROOT
from tests.support.cluster import Command
from tests.support.cluster.commands import isolated_environment


@pytest.fixture(scope="session")
def builder():
    """Runs a program with the developer's own settings, which name the package registries."""
    return lambda program: Command(program, dict(os.environ))


@pytest.fixture(scope="session")
def built(builder):
    builder("make")("build-js", cwd=ROOT)


@pytest.fixture(scope="session")
def tarball(built, builder, tmp_path_factory):
    folder = tmp_path_factory.mktemp("packed")
    builder("npm")("pack", "--ignore-scripts", "--pack-destination", folder, ROOT / "bindings-js")
    [packed] = folder.iterdir()
    return packed


@pytest.fixture(scope="session")
def project(tarball, tmp_path_factory):
    """A user's folder outside the checkout, with the packed package and the programs in `hosts`."""
    folder = tmp_path_factory.mktemp("project")
    (folder / "package.json").write_text('{"type": "module"}')
    Command("npm", isolated_environment(folder))("install", "--offline", tarball, cwd=folder)
    shutil.copytree(ROOT / "tests/hosts/js/hosts", folder, dirs_exist_ok=True)
    return folder


@pytest.fixture
def tool(tmp_path):
    """A program on PATH or among the root's packages, with none of the developer's settings."""
    env = isolated_environment(tmp_path)
    env["PATH"] = f"{ROOT / 'node_modules/.bin'}{os.pathsep}{env['PATH']}"
    return lambda program: Command(program, {**env, "DENO_NO_UPDATE_CHECK": "1", "DO_NOT_TRACK": "1"})


@pytest.fixture(params=["wasm", "napi"])
def node(request, built, namespace):
    """Node in the test's namespace, once with each build of the engine."""
    return Command("node", {**namespace.env, "ROLLPROOF_BACKEND": request.param})


@pytest.fixture(scope="session")
def peers(builder):
    """Alchemy, Pulumi and the clients, as a `node_modules` folder."""
    builder("make")("peers-js", cwd=ROOT)
    return ROOT / "bindings-js/orchestrators/node_modules"


@pytest.fixture
def stack(project, peers, tmp_path):
    """A user's folder for a stack, with the packed package, its peers and the shop's charts."""
    folder = tmp_path / "stack"
    shutil.copytree(ROOT / "examples/shop/charts", folder / "charts")
    shutil.copy(project / "package.json", folder)
    # Hard links, since a package behind a symbolic link would not find its peers here.
    shutil.copytree(project / "node_modules", folder / "node_modules", copy_function=os.link)
    for peer in peers.iterdir():
        if not peer.name.startswith("."):
            (folder / "node_modules" / peer.name).symlink_to(peer)
    return folder


def example_in(page):
    """The first TypeScript example of a page of the manual."""
    return re.search(r"```ts\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)[1]
