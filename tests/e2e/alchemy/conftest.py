import json
import select
import shutil
import socket
import time

import pytest

from tests.hosts.js.conftest import builder, built, example_in, peers, project, stack, tarball, tool  # noqa: F401
from tests.support.cargo import ROOT
from tests.support.cluster import Command


@pytest.fixture
def folder(stack):  # noqa: F811
    """The manual's example, with the stacks of this folder beside it, and no state."""
    (stack / "alchemy.run.ts").write_text(example_in("alchemy.md"))
    shutil.copytree(ROOT / "tests/e2e/alchemy/stacks", stack, dirs_exist_ok=True)
    # Alchemy asks the registry for its latest version, unless it has done so today.
    (stack / ".alchemy").mkdir()
    (stack / ".alchemy/version-check.json").write_text(json.dumps({"checkedAt": time.time() * 1000}))
    return stack


@pytest.fixture
def alchemy(folder, namespace, request):
    """Alchemy's command line, without telemetry. The test fails if it makes a web request beyond loopback."""
    with socket.create_server(("127.0.0.1", 0)) as proxy:
        address = f"http://127.0.0.1:{proxy.getsockname()[1]}"
        bun = Command("bun", namespace.env).with_env(
            **request.getfixturevalue("aws").env,
            DO_NOT_TRACK="1",
            NO_COLOR="1",
            HTTP_PROXY=address,
            HTTPS_PROXY=address,
            NO_PROXY="127.0.0.1",
        )

        def run(*args, status=0, **env):
            command = ["--no-install", "node_modules/alchemy/bin/cli.js", *args, "--stage", "test", "--yes"]
            result = bun.with_env(**env)(*command, status=status, cwd=folder)
            return result.stdout + result.stderr

        yield run
        assert select.select([proxy], [], [], 0)[0] == [], "Alchemy tried to leave loopback"
