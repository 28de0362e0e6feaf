"""A cluster in memory, whose Helm makes Deployments that are ready at once."""

import base64
import copy
import gzip
import json
from itertools import pairwise
from urllib.parse import urlsplit

from tests.hosts.python.support import DEPLOYMENT


def write_spec(folder):
    release = {"name": "web", "chart": "oci://charts.example.com/web", "version": "1.0.0", "crds": "skip"}
    head = {"apiVersion": "rollproof/v1", "kind": "Installation", "metadata": {"name": "shop"}}
    spec = folder / "simulated.json"
    spec.write_text(json.dumps({**head, "spec": {"namespace": "default", "releases": [release]}}))
    return spec


class Simulated:
    """A `kubernetes` callback. In a broken cluster, every Deployment is past its progress deadline."""

    def __init__(self, workloads, *, is_broken=False):
        self.workloads, self.is_broken = workloads, is_broken
        self.objects = {"secrets": [], "deployments": []}

    def __call__(self, request):
        *_, before, last = urlsplit(request["path"]).path.split("/")
        if before not in self.objects:
            return {"status": 200, "body": {"kind": "List", "items": self.objects.get(last, [])}}
        found = [it for it in self.objects[before] if it["metadata"]["name"] == last]
        return {"status": 200, "body": found[0]} if found else {"status": 404, "body": b""}

    def helm(self, request, interrupted):
        args = request["args"]
        given = [it for flag, value in pairwise(args) if flag == "--labels" for it in value.split(",")]
        labels = {"owner": "helm", "name": "web", "status": "deployed", "version": "1"}
        labels |= dict(it.split("=") for it in given)
        deployments = [self._deployment(f"web-{index}") for index in range(self.workloads)]
        record = {
            "name": "web",
            "namespace": "default",
            "version": 1,
            "info": {"status": "deployed"},
            "chart": {"metadata": {"name": "web", "version": "1.0.0"}},
            "config": json.loads(request["stdin"] or "{}"),
            "manifest": "\n---\n".join(json.dumps({**it, "status": None}) for it in deployments),
        }
        payload = base64.b64encode(base64.b64encode(gzip.compress(json.dumps(record).encode()))).decode()
        names = {"name": "sh.helm.release.v1.web.v1", "namespace": "default", "uid": "r-1"}
        secret = {"apiVersion": "v1", "kind": "Secret", "type": "helm.sh/release.v1"}
        secret |= {
            "metadata": {**names, "resourceVersion": "1", "labels": labels},
            "data": {"release": payload},
        }
        self.objects = {"secrets": [secret], "deployments": deployments}
        return {"exitCode": 0, "stderr": ""}

    def _deployment(self, name):
        deployment = copy.deepcopy(DEPLOYMENT)
        deployment["metadata"] |= {"name": name, "uid": name}
        if self.is_broken:
            stalled = {"type": "Progressing", "status": "False", "reason": "ProgressDeadlineExceeded"}
            deployment["status"] |= {"readyReplicas": 0, "availableReplicas": 0, "conditions": [stalled]}
        return deployment
