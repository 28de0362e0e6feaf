import json
import shutil
from pathlib import Path

import pytest

from tests.hosts.js.conftest import builder, built, peers, project, stack, tarball, tool  # noqa: F401
from tests.support.cluster import Command


@pytest.fixture
def pulumi(stack, namespace):  # noqa: F811
    """Runs a command of `engine.cjs`, on a program or else on the gates that are given by name."""
    for file in ("engine.cjs", "gates.js"):
        shutil.copy(Path(__file__).with_name(file), stack)

    def run(command, program="gates.js", config=None, **gates):
        node = Command("node", namespace.env).with_env(
            GATES=json.dumps(gates), PULUMI_CONFIG=json.dumps(config or {})
        )
        result = node("engine.cjs", command, program, status=None, cwd=stack)
        assert result.stdout, result
        return {**result.json(), "log": result.stderr}

    return run
