"""Past a limit comes an error that names it, in every host, and the same instance works afterwards.

Each host runs in a child process with little memory and time. It reads a list of jobs, each `{operation,
documents, reply}` with its documents as paths, and prints a line of `{result}` or `{error}` for each.
"""

import json
import re
import sys
from pathlib import Path

import pytest

from tests.hosts.js.conftest import builder, built  # noqa: F401
from tests.hosts.python import SITE
from tests.hosts.sandbox.conftest import component  # noqa: F401
from tests.support.cargo import ROOT

from .cases import PAST, REAL, SMALL, PlanOf, config_map, written

HERE = Path(__file__).parent
CASES = PAST | REAL


@pytest.fixture(scope="module")
def jobs(tmp_path_factory, rollproof_binary, capped):
    def saved(documents):
        folder = tmp_path_factory.mktemp("case")
        return {name: written(made(one), folder / Path(name).name) for name, one in documents.items()}

    def made(document):
        if not isinstance(document, PlanOf):
            return document
        return capped(rollproof_binary, "plan", saved(document.documents)["spec"], "-o", "json").stdout

    def job(case):
        observed = {"observation": config_map()} if case.operation == "evaluate" else {}
        documents = saved(observed | case.documents())
        return {"operation": case.operation, "documents": documents, "reply": case.reply}

    return {name: job(case) for name, case in (CASES | {"small": SMALL}).items()}


def summary(outcome):
    match outcome:
        case {"error": {"code": code, "message": message}}:
            return f"{code}: {message}"
        case {"result": {"verdicts": [first, *_]}}:
            return f"{first['state']}: {first['reason']}"
        case {"result": {"kind": "Proof", "outcome": word, "resources": resources}}:
            return f"{word}: {len(resources)} resources"
        case {"result": {"kind": "Plan"}}:
            return "planned"
        case {"result": {"releases": releases}}:
            return f"{len(releases)} releases"
    return repr(outcome)


@pytest.fixture(scope="module", params=["wasm", "napi", "python", "plugin"])
def outcomes(request, jobs, capped):
    """The outcome of each case in one instance, and of the small case after each."""
    if request.param == "plugin":
        command = [sys.executable, HERE / "in_plugin.py", request.getfixturevalue("component")]
    elif request.param == "python":
        command = [sys.executable, HERE / "in_python.py"]
    else:
        request.getfixturevalue("built")
        command = ["node", HERE / "in-node.js"]
    queue = json.dumps([job for name in CASES for job in (jobs[name], jobs["small"])])
    # wasmtime-py copies a document four times on its way to the plugin, which has 1 GiB of its own.
    gibibytes = 4 if request.param == "plugin" else 2
    env = {"ROLLPROOF_BACKEND": request.param, "PYTHONPATH": str(SITE)}
    done = capped(*command, stdin=queue, gibibytes=gibibytes, **env)
    lines = [summary(json.loads(line)) for line in done.stdout.splitlines()]
    assert done.returncode == 0, f"it ended at {[*CASES, 'the end'][len(lines) // 2]!r}: {done.stderr}"
    return dict(zip(CASES, zip(lines[::2], lines[1::2], strict=True), strict=True))


@pytest.mark.parametrize("name", CASES)
def test_an_embedded_engine(outcomes, name):
    outcome, afterwards = outcomes[name]
    assert re.match(CASES[name].expected, outcome)
    assert re.match(SMALL.expected, afterwards)


@pytest.mark.parametrize("name", CASES)
def test_the_command_line(jobs, capped, rollproof_binary, kubeconfig_of, name):
    operation, files, reply = jobs[name].values()
    flags = {
        "input": ["--snapshot"] if operation == "releases" else [],
        "spec": [],
        "rules": ["--rules"],
        "target": ["--file"] if name.startswith("a plan") else ["--expectation"],
        "manifest": ["--manifest"],
        "observation": ["--snapshot"],
    }
    args = [word for key, path in files.items() if key in flags for word in (*flags[key], path)]
    args += ["--kubeconfig", kubeconfig_of(reply)] if reply else []
    done = capped(rollproof_binary, operation.replace("evaluate", "status"), *args, "-o", "json")
    assert done.returncode in (0, 1, 2), done
    printed = done.json()
    assert re.match(CASES[name].expected, summary(printed if "error" in printed else {"result": printed}))


OBJECTS = {
    "a map that holds itself": "invalid-input",
    "a list that holds itself": "invalid-input",
    "200 maps": "limit-exceeded",
    "100,000 maps": "limit-exceeded",
    "100,000 lists": "limit-exceeded",
}


@pytest.mark.parametrize("host", ["wasm", "napi", "python"])
@pytest.mark.usefixtures("built")
def test_objects_that_are_cyclic_or_deep(capped, host):
    """Each goes in as a document, as an option and as a callback's body, and then a small document does."""
    command = [sys.executable, HERE / "objects.py"] if host == "python" else ["node", HERE / "objects.js"]
    done = capped(*command, ROLLPROOF_BACKEND=host, PYTHONPATH=str(SITE))
    assert done.returncode == 0, done
    body = {"200 maps": "limit-exceeded"}
    assert done.json() == {
        name: [code, code, body.get(name, "host"), "ready"] for name, code in OBJECTS.items()
    }


def test_the_caps_hold(capped):
    assert "MemoryError" in capped(sys.executable, "-c", "bytearray(2 << 30)").stderr


def test_every_stated_limit_has_a_case():
    stated = set(re.findall(r'Limit \{\s*name: "(.*?)"', (ROOT / "engine/src/model/limits.rs").read_text()))
    # It takes links on a disk to pass this one, so its case is in tests/hosts/python/test_inputs.py.
    stated.remove("chart entries")
    # These take helmfile or a tree of folders, so their cases are in tests/e2e/cli.
    stated -= {"environments", "chart search"}
    tested = "\n".join([*(case.expected for case in PAST.values()), (HERE / "test_commands.py").read_text()])
    assert stated == set(re.findall(r"past the (.*?) limit", tested))
