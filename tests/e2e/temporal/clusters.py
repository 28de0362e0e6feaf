"""Many clusters on one control plane.

One spec names one namespace for all clusters. So each token leads to a namespace of its own, under that name.
"""

import http.client
import json
import re
import ssl
import threading
from collections import defaultdict
from contextlib import closing
from http.server import BaseHTTPRequestHandler
from urllib.parse import urlsplit

from tests.support.cluster import poll_until
from tests.support.cluster.front import ROOT, Front, encoded

# As long as a test's namespace, so that one can replace the other even in protobuf.
NAMESPACE = "fleet-of-shop"
TOKEN = "planted-token-7f3a"


class Hold:
    """Keeps the requests that match from the API server, until it is released."""

    def __init__(self, pattern):
        self.pattern, self.reached, self.released = pattern, threading.Event(), threading.Event()

    def wait(self):
        poll_until(self.reached.is_set, f"a request like {self.pattern}")

    def let_others_pass(self):
        self.pattern = None

    def release(self):
        self.released.set()


class Clusters(Front):
    def __init__(self, admin, folder):
        super().__init__(admin.api, folder)
        self.RequestHandlerClass, self.admin = _Relay, admin
        self.upstream_tls = ssl.create_default_context(cadata=admin.config.authority)
        self.namespaces, self.holds = {}, defaultdict(list)
        self.config = folder / "clusters.json"

    def __exit__(self, *_):
        for hold in (it for holds in self.holds.values() for it in holds):
            hold.release()
        for namespace in self.namespaces.values():
            namespace.delete()
        super().__exit__()

    def add(self, *names):
        """Each is a context of the kubeconfig `config`."""
        self.namespaces |= {name: self.admin.create_namespace() for name in names}
        cluster = {"server": self.url, "certificate-authority-data": encoded(ROOT.pem)}
        users = [{"name": it, "user": {"token": f"{TOKEN}.{it}"}} for it in self.namespaces]
        contexts = [{"name": it, "context": {"cluster": "front", "user": it}} for it in self.namespaces]
        config = {"clusters": [{"name": "front", "cluster": cluster}], "users": users, "contexts": contexts}
        self.config.write_text(json.dumps({"apiVersion": "v1", "kind": "Config", **config}))

    def hold(self, name, pattern):
        self.holds[name].append(Hold(pattern))
        return self.holds[name][-1]

    def statuses(self, name):
        """Of each revision of each release."""
        namespace = self.namespaces[name]
        records = namespace.api.get(f"{namespace.path}/secrets?labelSelector=owner%3Dhelm")["items"]
        return [it["metadata"]["labels"]["status"] for it in records]


class _Relay(BaseHTTPRequestHandler):
    def relay(self):
        clusters, name = self.server, self.headers["Authorization"].rpartition(".")[2]
        body = self.rfile.read(int(self.headers["Content-Length"] or 0))
        for hold in clusters.holds[name]:
            if hold.pattern and re.search(hold.pattern, f"{self.command} {self.path}"):
                hold.reached.set()
                hold.released.wait()
        if name not in clusters.namespaces:
            return self.send_error(401)
        config = clusters.namespaces[name].config
        shown, real = NAMESPACE.encode(), config.namespace.encode()
        assert len(shown) == len(real)
        headers = {
            key: self.headers[key] for key in ("Accept", "Content-Type", "User-Agent") if self.headers[key]
        }
        headers["Authorization"] = f"Bearer {config.token}"
        address = urlsplit(config.server).netloc
        with closing(http.client.HTTPSConnection(address, context=clusters.upstream_tls)) as upstream:
            path = self.path.replace(NAMESPACE, config.namespace)
            upstream.request(self.command, path, body.replace(shown, real) or None, headers)
            response = upstream.getresponse()
            self.send_response(response.status)
            self.send_header("Content-Type", response.headers["Content-Type"])
            self.end_headers()
            for part in response if "watch=true" in path else [response.read()]:
                self.wfile.write(part.replace(real, shown))

    do_GET = do_POST = do_PUT = do_PATCH = do_DELETE = relay

    def log_message(self, *_):
        pass
