"""One way to apply through each host. The packages run in small programs that behave as the command does."""

import json
import re
import sys
from dataclasses import dataclass
from pathlib import Path

from tests.e2e.cli.support import MARKER, Project
from tests.support.cluster import Command
from tests.support.go import go_programs

HERE = Path(__file__).parent


def flags(options):
    for name, value in options.items():
        flag = "--" + re.sub("[A-Z]", lambda capital: "-" + capital[0].lower(), name)
        for each in value if isinstance(value, list) else [value]:
            yield flag if each is True else f"{flag}={each}"


@dataclass
class Applier:
    """Call it with the options as JavaScript names them. It gives the result, or `{"error": ...}`."""

    host: str
    command: Command
    project: Project
    helm: str

    @classmethod
    def of(cls, host, rollproof, project, helm):
        programs = {"cli": rollproof.program, "js": "node", "python": sys.executable}
        program = go_programs() / "scenarios" if host == "go" else programs[host]
        return cls(host, Command(program, rollproof.env), project, helm)

    def with_env(self, **env):
        return Applier(self.host, self.command.with_env(**env), self.project, self.helm)

    def arguments(self, options):
        options = {"helm": self.helm, **options}
        if self.host == "cli":
            return ["apply", "-f", self.project.spec, "-o", "json", *flags(options)]
        script = {"js": [HERE / "deploy.js"], "python": [HERE / "deploy.py"], "go": []}[self.host]
        return [*script, self.project.spec, json.dumps(options, default=str)]

    def __call__(self, status=0, **options):
        result = self.command(*self.arguments(options), status=status)
        assert MARKER not in result.stdout + result.stderr
        self.progress = result.stderr
        return result.json()


def not_started(result):
    return [it["name"] for it in result["notStarted"]]


def failures(result):
    return {it["name"]: it["failure"]["reason"] for it in result["actions"] if "failure" in it}


def statuses(namespace, name):
    """The status of each revision of a release, oldest first."""
    records = namespace.kubectl("get", "secrets", "-l", f"owner=helm,name={name}", "-o", "json").json()
    labels = [it["metadata"]["labels"] for it in records["items"]]
    return [it["status"] for it in sorted(labels, key=lambda it: int(it["version"]))]
