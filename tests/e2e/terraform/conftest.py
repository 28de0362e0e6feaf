import json

import pytest

from tests.e2e.cli.conftest import background  # noqa: F401
from tests.support.cluster import Command
from tests.support.go import SHARED_CACHE, go_programs

REQUIRED = """terraform {
  required_providers {
    rollproof = { source = "example.com/rollproof/rollproof" }
  }
}
"""


class Workspace:
    """A folder with a configuration, and one of the two tools. It asks no registry."""

    def __init__(self, tool, folder, env):
        self.folder = folder
        (folder / "settings.tfrc").write_text("disable_checkpoint = true\n")
        settings = {"TF_CLI_CONFIG_FILE": str(folder / "settings.tfrc"), "TF_CLI_ARGS": "-no-color"}
        quiet = {"CHECKPOINT_DISABLE": "1", "TF_IN_AUTOMATION": "1", "TF_INPUT": "0"}
        self.command = Command(tool, {**env, **SHARED_CACHE, **settings, **quiet})

    def write(self, text):
        (self.folder / "main.tf").write_text(text if "required_providers" in text else REQUIRED + text)
        if not (self.folder / ".terraform").exists():
            self.run("init", f"-plugin-dir={go_programs('build-terraform') / 'providers'}")

    def set(self, **variables):
        self.command = self.command.with_env(**{f"TF_VAR_{name}": str(it) for name, it in variables.items()})

    def run(self, *args, status=0):
        """What it prints."""
        result = self.command(f"-chdir={self.folder}", *args, status=status)
        return result.stdout + result.stderr

    def apply(self, status=0):
        return self.run("apply", "-auto-approve", status=status)

    def has_changes(self):
        result = self.command(f"-chdir={self.folder}", "plan", "-detailed-exitcode", status=None)
        assert result.returncode in (0, 2), result
        return result.returncode == 2

    def stored(self, type_="rollproof_gate", name="web"):
        file = self.folder / "terraform.tfstate"
        resources = json.loads(file.read_text() or "{}").get("resources", []) if file.exists() else []
        found = [
            it
            for each in resources
            if (each["type"], each["name"]) == (type_, name)
            for it in each["instances"]
        ]
        return found[0]["attributes"] if found else None


@pytest.fixture
def workspace(tool, namespace, tmp_path):
    """The test's cluster is in ~/.kube/config. Each test says with which `tool` it runs."""
    (namespace.home / ".kube").mkdir(exist_ok=True)
    namespace.config.write(namespace.home / ".kube/config")
    return Workspace(tool, tmp_path, namespace.env)
