"""What a test on the real control plane works with: clusters, specs, real Helm and workers."""

import base64
import json
import shutil
import sys

from temporalio.worker import Replayer

from tests.e2e.cli.support import Project, script
from tests.hosts.python import SITE
from tests.support.cluster.processes import Processes

from .clusters import NAMESPACE, TOKEN
from .server import decoded

# isort: split
from rollproof.kubernetes import from_kubeconfig
from rollproof.temporal import Cluster, RolloutWorkflow

PASSWORD, VALUE = "planted-password-7f3a", "planted-value-7f3a"
# Helm writes its pending record, and then the chart's objects.
BEFORE_THE_RECORD, WHILE_PENDING = "POST .*/secrets", "(POST|PATCH) .*/configmaps"


class Fleet:
    def __init__(self, temporal, clusters, folder):
        self.temporal, self.clusters, self.folder = temporal, clusters, folder
        self.processes = Processes()
        self.specs = {}
        (folder / "bin").mkdir()
        (folder / "helms").touch()
        note = f"""echo $$ $(grep -o '{TOKEN}[.a-z]*' "$KUBECONFIG") $1 >> {folder}/helms"""
        self.helm = script(folder / "bin/helm", f'{note}\nexec {shutil.which("helm")} "$@"')

    def spec(self, name, tag="", readiness=None, **release):
        """One release, with a value and a secret that must stay out of Temporal."""
        folder = self.folder / name
        shutil.rmtree(folder, ignore_errors=True)
        secret = {"secretValues": [{"path": "password", "file": "password"}]}
        release = {"name": "web", "values": {"tag": tag, "note": VALUE}, **secret, **release}
        project = Project(folder, NAMESPACE)
        (folder / "password").write_text(PASSWORD)
        self.specs[name] = project.write(release, installation="fleet", readiness=readiness or {})
        return self.specs[name]

    def connect(self, name):
        return Cluster(from_kubeconfig(self.clusters.config, context=name, helm=self.helm))

    def helms(self, cluster):
        """The process id of each Helm that has run against it."""
        lines = map(str.split, (self.folder / "helms").read_text().splitlines())
        return [int(pid) for pid, token, _ in lines if token == f"{TOKEN}.{cluster}"]

    def start_worker(self, program, *args):
        env = {**self.clusters.admin.env, "KUBECONFIG": self.clusters.config, "PYTHONPATH": SITE}
        env |= {"PATH": f"{self.helm.parent}:{env['PATH']}", "TMPDIR": self.folder}
        settings = [f"{name}={value}" for name, value in env.items()]
        command = [sys.executable, "-B", str(program), self.temporal.address, *args]
        self.processes.start("worker", ["env", *settings, *command])

    def check_history(self, handle):
        """It replays in the sandbox, and holds no secret."""
        history = self.temporal.history(handle)

        async def replay():
            await Replayer(workflows=[RolloutWorkflow]).replay_workflow(history)

        self.temporal.run(replay())
        assert leaks(decoded(history.to_json())) == []


def leaks(recorded):
    """Which markers it holds, as they are or as a Secret would hold them."""
    text = json.dumps(recorded)
    return [
        it
        for it in (PASSWORD, VALUE, TOKEN)
        if it in text or base64.b64encode(it.encode()).decode()[:-4] in text
    ]
