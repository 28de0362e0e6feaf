"""Every ending says what ran."""

import json
import os
import signal
import socket
import threading
from contextlib import contextmanager, suppress
from socketserver import BaseRequestHandler, ThreadingTCPServer
from urllib.parse import urlsplit

import pytest

from tests.e2e.apply.hosts import failures, not_started, statuses
from tests.e2e.cli.support import done, hook_has_started, is_running, script
from tests.support.cluster import poll_until


@contextmanager
def flaky(server, refusals):
    """A way to the API server that drops its first connections."""
    address, left = urlsplit(server), [None] * refusals

    def pump(source, target):
        with suppress(OSError):
            while chunk := source.recv(65536):
                target.sendall(chunk)
            target.shutdown(socket.SHUT_WR)

    class Relay(BaseRequestHandler):
        def handle(self):
            if left:
                return left.pop()
            with socket.create_connection((address.hostname, address.port)) as upstream:
                threading.Thread(target=pump, args=[upstream, self.request], daemon=True).start()
                pump(self.request, upstream)

    with ThreadingTCPServer(("127.0.0.1", 0), Relay) as relay:
        relay.daemon_threads = True
        threading.Thread(target=relay.serve_forever, args=[0.02]).start()
        try:
            yield f"https://127.0.0.1:{relay.server_address[1]}"
        finally:
            relay.shutdown()


@pytest.fixture
def leftover(project):
    """A file for the id of a process that the test must end."""
    path = project.folder / "leftover"
    yield path
    with suppress(FileNotFoundError, ProcessLookupError):
        os.kill(int(path.read_text()), signal.SIGKILL)


def test_neither_an_early_outage_nor_helms_leftovers_stop_it(apply, project, namespace, helm, leftover):
    leaving = script(project.folder / "leaving", f'sleep 900 & echo $! > {leftover}; exec {helm} "$@"')
    project.write({"name": "web"})
    with flaky(namespace.config.server, refusals=4) as url:
        config = project.folder / "config"
        config.write_text(namespace.kubeconfig.read_text().replace(namespace.config.server, url))
        apply = apply.with_env(KUBECONFIG=str(config))
        assert done(apply(helm=leaving)) == [("install", "web")]
    assert "trying again" in apply.progress
    assert is_running(int(leftover.read_text()))


def test_an_error_halfway(apply, project, helm):
    editing = script(project.folder / "editing", f'{helm} "$@" && touch {project.chart}/templates/late.yaml')
    project.write({"name": "db"}, {"name": "web", "needs": ["db"]})
    error = apply(helm=editing, status=2)["error"]
    assert "has changed since" in error["message"]
    assert (done(error), not_started(error)) == ([("install", "db")], ["web"])


def test_a_hangup_lets_helm_wind_up(start, project, namespace):
    project.write({"name": "db", "values": {"hook": "slow-600"}}, {"name": "web", "needs": ["db"]})
    process = start()
    hook_has_started(namespace)
    process.send_signal(signal.SIGHUP)
    result = json.loads(process.communicate()[0])
    assert (result["ready"], result["cancelled"], process.returncode) == (False, True, 129)
    assert (failures(result), not_started(result)) == ({"db": "Interrupted"}, ["web"])
    assert statuses(namespace, "db") == ["failed"]
    assert all(not it["key"].endswith("/web") for it in result["resources"])


def test_a_second_signal_leaves_helm_and_says_so(start, project, leftover):
    told = project.folder / "told"
    stubborn = f"trap 'touch {told}' TERM; echo $$ > {leftover}; while :; do sleep 0.1; done"
    project.write({"name": "db"}, {"name": "web", "needs": ["db"]})
    process = start(helm=script(project.folder / "stubborn", stubborn))
    poll_until(leftover.exists, "Helm to start")
    process.send_signal(signal.SIGINT)
    poll_until(told.exists, "Helm to be told to stop")
    process.send_signal(signal.SIGINT)
    result = json.loads(process.communicate()[0])
    assert (failures(result), not_started(result)) == ({"db": "Unfinished"}, ["web"])
    assert process.returncode == 130


# An AbortSignal fires only once, and a context ends only once.
test_a_second_signal_leaves_helm_and_says_so.hosts = ["cli", "python"]
