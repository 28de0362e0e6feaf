import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tests.support.cluster import Command
from tests.support.cluster.commands import isolated_environment

from .cases import written

# `-d` counts writable memory, and not the address space that V8 and wasmtime only reserve.
CAPPED = 'ulimit -d {kibibytes} && ulimit -t 120 && exec "$@"'


@pytest.fixture(scope="module")
def capped(tmp_path_factory):
    """Runs a program with the given memory limit, and two minutes of CPU time."""
    shell = Command("sh", isolated_environment(tmp_path_factory.mktemp("home")))

    def run(*command, stdin="", gibibytes=2, cwd=None, **env):
        script = CAPPED.format(kibibytes=gibibytes << 20)
        return shell.with_env(**env)("-c", script, "sh", *command, stdin=stdin, status=None, cwd=cwd)

    return run


@pytest.fixture
def kubeconfig_of(tmp_path):
    """Serves one reply to everything, on loopback."""

    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        wbufsize = -1

        def do_GET(self):
            body = json.dumps(self.server.reply).encode()
            self.send_response(200)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:

        def serving(reply):
            server.reply = reply
            cluster = {"name": "test", "cluster": {"server": f"http://127.0.0.1:{server.server_port}"}}
            context = {"name": "test", "context": {"cluster": "test"}}
            config = {"current-context": "test", "clusters": [cluster], "contexts": [context]}
            return written(config, tmp_path / "kubeconfig")

        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield serving
        server.shutdown()
