"""The real plugin gives the native engine's results in our own host, and in two that are not ours."""

import json
import subprocess
import sys

import pytest

from tests.hosts.sandbox.cases import CASES, ENCODED_MARKER, MARKED, MARKER, replay
from tests.support.cargo import ROOT

pytestmark = pytest.mark.compiles

EXAMPLES = ROOT / "examples"


def example_command(name, component):
    if name == "wasmtime-py":
        return [sys.executable, "replay.py", component]
    subprocess.run(["npm", "ci", "--ignore-scripts", "--no-audit"], cwd=EXAMPLES / name, check=True)
    subprocess.run(["npm", "run", "transpile"], cwd=EXAMPLES / name, check=True)
    return ["node", "replay.js"]


@pytest.fixture(scope="module", params=["run", "step", "wasmtime-py", "jco"])
def outcomes(request, component, tmp_path_factory):
    """A host's result and progress for each case, and then for each marked case. It starts only once."""
    host, cases = request.param, CASES + MARKED
    if host in ("run", "step"):
        program = request.getfixturevalue("programs")["conformance"]
        found = replay([program, component, request.getfixturevalue("compiled_cache"), host], cases)
        return found, "".join(line for outcome in found for line in outcome["progress"])
    file = tmp_path_factory.mktemp(host) / "cases.json"
    file.write_text(json.dumps(cases))
    command = [*example_command(host, component), file]
    done = subprocess.run(command, cwd=EXAMPLES / host, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()], done.stderr


@pytest.mark.parametrize("at", range(len(CASES)), ids=[case["name"] for case in CASES])
def test_conformance(outcomes, at):
    case, outcome = CASES[at], outcomes[0][at]

    assert (outcome.get("stopped"), outcome.get("unanswered", [])) == (None, [])
    if "error" in case:
        assert outcome["error"]["code"] == case["error"]
    else:
        assert outcome["result"] == case["result"]


def test_nothing_that_a_server_says_leaks(outcomes):
    found, progress = outcomes
    marked = found[len(CASES) :]
    said = json.dumps(marked) + progress

    assert len(marked) == len(MARKED)
    assert MARKER in json.dumps(MARKED)
    assert any(
        outcome.get("result", {}).get("outcome") == "ready" for outcome in marked if outcome.get("result")
    )
    assert "ImagePullBackOff" in said
    assert "Retrying" in progress
    assert MARKER not in said
    assert ENCODED_MARKER not in said
