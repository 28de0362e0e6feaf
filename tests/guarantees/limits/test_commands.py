"""The limits on what other programs print and on files, with little memory and time as in test_limits.py."""

import json
import os
import sys
from pathlib import Path

import pytest

from tests.hosts.js.conftest import builder, built  # noqa: F401
from tests.hosts.python import SITE

from .cases import MIB, Sparse, aliases, spec, under_a_long_key, written


@pytest.fixture
def run(capped, tmp_path):
    """Runs a command in a folder, and with a `bin` in it first on the PATH. It gives all that was printed."""

    def run(*command):
        path = f"{tmp_path / 'bin'}:{os.environ['PATH']}"
        done = capped(*command, cwd=tmp_path, PATH=path, PYTHONPATH=str(SITE))
        assert done.returncode in (0, 1, 2, 3), done
        return " ".join((done.stdout + done.stderr).split())

    return run


@pytest.fixture
def program(tmp_path):
    def install(name, script):
        (tmp_path / "bin").mkdir(exist_ok=True)
        (tmp_path / "bin" / name).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / "bin" / name).chmod(0o755)

    return install


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ({"file": "/dev/zero"}, "past the input size limit"),
        ({"file": "large.yaml"}, "past the secret size limit"),
        ({"command": ["yes"]}, "past the secret size limit"),
        ({"command": ["cat", "long-key.yaml"]}, "past the values paths limit"),
    ],
)
def test_a_secret_values_file(run, rollproof_binary, tmp_path, source, expected):
    written(Sparse("a: ", 4 * MIB + 1), tmp_path / "large.yaml")
    written(under_a_long_key(), tmp_path / "long-key.yaml")
    file = written(spec(secretValuesFiles=[source])["spec"], tmp_path / "spec.json")
    assert expected in run(rollproof_binary, "plan", file, "--allow-commands")


@pytest.mark.parametrize("host", ["command line", "javascript", "python"])
@pytest.mark.parametrize("huge", ["spec.json", "values.yaml", "chart/dump", "secret"])
def test_a_huge_file_is_refused_unread(run, rollproof_binary, request, tmp_path, host, huge):
    (tmp_path / "chart").mkdir()
    secrets = [{"file": "secret"}]
    files = {
        "spec.json": spec(chart="./chart", valuesFiles=["values.yaml"], secretValuesFiles=secrets)["spec"],
        "chart/Chart.yaml": "name: web\nversion: 1.0.0",
        "values.yaml": "a: 1",
        "secret": "password: hunter2",
        huge: Sparse("a: ", 1900 * MIB),
    }
    for name, content in files.items():
        written(content, tmp_path / name)
    if host == "javascript":
        request.getfixturevalue("built")
    python = (
        "import rollproof as r, pathlib; r.plan(p := pathlib.Path('spec.json'), secrets=r.read_secrets(p))"
    )
    command = {
        "command line": [rollproof_binary, "plan", "spec.json"],
        "javascript": ["node", Path(__file__).with_name("plan.js")],
        "python": [sys.executable, "-c", python],
    }
    printed = run(*command[host])
    assert "past the input size limit" in printed
    assert huge in printed


def test_too_many_secret_values(run, rollproof_binary, tmp_path):
    secrets = [{"path": f"p{number}", "env": f"V{number}"} for number in range(2001)]
    file = written(spec(secretValues=secrets)["spec"], tmp_path / "spec.json")
    assert "past the secret paths limit" in run(rollproof_binary, "plan", file)


@pytest.mark.parametrize("host", ["command line", "javascript", "python"])
@pytest.mark.parametrize("stream", ["", ">&2"], ids=["stdout", "stderr"])
def test_a_helmfile_that_prints_for_ever(run, program, rollproof_binary, request, tmp_path, host, stream):
    # Only its first run does, since each takes 128 MiB.
    program("helmfile", f"mkdir ran 2>/dev/null && exec yes {'y' * 1000} {stream}")
    (tmp_path / "helmfile.yaml").touch()
    if host == "javascript":
        request.getfixturevalue("built")
    command = {
        "command line": [rollproof_binary, "init", "--from-helmfile", "helmfile.yaml"],
        "javascript": ["node", Path(__file__).with_name("init.js")],
        "python": [
            sys.executable,
            "-c",
            "import rollproof; rollproof.init_spec(from_helmfile='helmfile.yaml')",
        ],
    }
    assert "past the YAML size limit" in run(*command[host])


def test_a_helmfile_of_too_many_releases(run, program, rollproof_binary, tmp_path):
    releases = [{"name": f"r{number}"} for number in range(2001)]
    written(
        f"---\n#  Source: helmfile.yaml\n{json.dumps({'releases': releases})}", tmp_path / "helmfile.yaml"
    )
    program("helmfile", "cat helmfile.yaml")
    assert "past the releases limit" in run(rollproof_binary, "init", "--from-helmfile", "helmfile.yaml")


@pytest.mark.parametrize(
    ("rendered", "expected"),
    [
        (Sparse("{", 64 * MIB + 1), "past the release size limit"),
        (Sparse("{", 400 * MIB), "past the YAML size limit"),
        ({"hooks": [{"manifest": aliases(["x" * 32_000], 1000)}] * 100}, "past the chart YAML limit"),
    ],
    ids=["a large release", "more than is kept", "many hooks with aliases"],
)
def test_what_helm_renders(run, program, rollproof_binary, kubeconfig_of, tmp_path, rendered, expected):
    program("helm", f'[ "$1" = show ] || exec cat {written(rendered, tmp_path / "rendered")}')
    file, cluster = written(spec()["spec"], tmp_path / "spec.json"), kubeconfig_of({"items": []})
    assert expected in run(rollproof_binary, "apply", "-f", file, "--dry-run", "--kubeconfig", cluster)


def test_a_kubeconfig(run, rollproof_binary, tmp_path):
    file = written(Sparse("a: ", 64 * MIB + 1), tmp_path / "large")
    assert "too large" in run(rollproof_binary, "releases", "--kubeconfig", file)
    file = written("clusters: [{cluster: {extensions: " + "[" * 100_000, tmp_path / "deep")
    assert "malformed" in run(rollproof_binary, "releases", "--kubeconfig", file)


def test_a_saved_result(run, rollproof_binary, tmp_path):
    file = written({"kind": "Proof", "actions": [{}] * 20_001}, tmp_path / "applied.json")
    assert "past the actions limit" in run(rollproof_binary, "report", file)


def test_one_long_name_does_not_widen_a_whole_table(run, rollproof_binary, tmp_path):
    rules = json.loads(run(rollproof_binary, "rules", "-o", "json"))
    first = rules["rules"][0]
    rules["rules"] = [{**first, "group": "g" * 1_000_000}] + [first] * 3000
    assert (
        1_000_000 < len(run(rollproof_binary, "report", written(rules, tmp_path / "rules.json"))) < 2_000_000
    )
