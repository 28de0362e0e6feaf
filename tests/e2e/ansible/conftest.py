import base64
import json
import re

import pytest

from tests.e2e.cli.support import MARKER, Project
from tests.hosts.python import SITE
from tests.support.cargo import ROOT
from tests.support.cluster import Command
from tests.support.cluster.commands import isolated_environment


@pytest.fixture(scope="session")
def collection(tmp_path_factory):
    """The variables by which Ansible finds the built and installed collection."""
    home = tmp_path_factory.mktemp("ansible")
    env = {
        "ANSIBLE_COLLECTIONS_PATH": str(home / "collections"),
        "ANSIBLE_REMOTE_TMP": str(home / "remote"),
        "LC_ALL": "C.UTF-8",
    }
    galaxy = Command("ansible-galaxy", isolated_environment(home)).with_env(**env)
    galaxy("collection", "build", "--output-path", home, ROOT / "integrations/ansible")
    galaxy("collection", "install", "--offline", *home.glob("rollproof-core-*.tar.gz"))
    return env


@pytest.fixture
def project(namespace, tmp_path):
    return Project(tmp_path, namespace.name)


@pytest.fixture
def playbook(collection, namespace, tmp_path):
    """`ansible-playbook -vvv`, whose output may hold no secret."""

    def run(*args, status=0, **env):
        command = Command("ansible-playbook", namespace.env).with_env(**collection, PYTHONPATH=str(SITE))
        result = command.with_env(**env)("-vvv", *args, status=status, cwd=tmp_path)
        for secret in MARKER, namespace.config.token:
            assert secret not in result.stdout + result.stderr
        return result

    return run


@pytest.fixture
def play(playbook, namespace, tmp_path):
    """Runs the named tasks whether or not they fail, and gives what each has registered."""

    def run(env=None, **tasks):
        listed = [{**task, "register": name, "ignore_errors": True} for name, task in tasks.items()]
        pairs = ", ".join(f"{name}={name}" for name in tasks)
        listed.append({"debug": {"msg": "RESULTS {{ dict(" + pairs + ") | to_json | b64encode }}"}})
        whole = {"hosts": "localhost", "gather_facts": False, "tasks": listed}
        (tmp_path / "play.json").write_text(json.dumps([whole], indent=1))
        # Ansible quotes the playbook in an error, so secrets come from variables, as from a vault.
        secrets = {"marker": MARKER, "token": namespace.config.token}
        (tmp_path / "vault.json").write_text(json.dumps(secrets))
        printed = playbook("play.json", "-e", "@vault.json", ANSIBLE_PIPELINING="1", **env or {}).stdout
        return json.loads(base64.b64decode(re.search(r'"RESULTS (.*)"', printed)[1]))

    return run
