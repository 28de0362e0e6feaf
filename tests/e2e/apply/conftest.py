"""Every scenario runs through each host and with both Helms. `ROLLPROOF_ALL_PAIRS=1` runs all pairs."""

import functools
import http.server
import os
import threading
import zlib

import pytest

from tests.e2e.apply.hosts import Applier
from tests.e2e.cli.conftest import background, helm, project  # noqa: F401
from tests.hosts.js.conftest import builder, built  # noqa: F401
from tests.support.go import SHARED_CACHE

HOSTS, HELMS = ["cli", "js", "python", "go"], ["helm3", "helm"]
# To save time, Go usually runs only the files in which the host has most to do.
IN_GO = ("test_endings", "test_dry_run")


def pytest_generate_tests(metafunc):
    if "apply" not in metafunc.fixturenames:
        return
    hosts, is_all = getattr(metafunc.function, "hosts", HOSTS), os.environ.get("ROLLPROOF_ALL_PAIRS")
    # The Go package has no adapter for AWS.
    if "aws" in metafunc.fixturenames or not (is_all or metafunc.module.__name__.endswith(IN_GO)):
        hosts = [host for host in hosts if host != "go"]
    pairs = [(host, name) for host in hosts for name in HELMS]
    if not is_all:
        turn = zlib.crc32(metafunc.function.__name__.encode())
        pairs = [(host, HELMS[(turn + at) % 2]) for at, host in enumerate(hosts)]
    metafunc.parametrize(
        ("host", "helm"), pairs, ids=[f"{host}-{name.ljust(5, '4')}" for host, name in pairs]
    )


@pytest.fixture
def apply(request, host, helm, rollproof, namespace, project):  # noqa: F811
    applier = Applier.of(host, rollproof, project, helm)
    if host == "js":
        request.getfixturevalue("built")
    if host == "python":
        from tests.hosts.python import SITE

        return applier.with_env(PYTHONPATH=str(SITE))
    return applier.with_env(**SHARED_CACHE) if host == "go" else applier


@pytest.fixture
def start(apply, background):  # noqa: F811
    """Starts an apply in the background."""
    return lambda **options: background(apply.command, *apply.arguments(options))


@pytest.fixture
def repository(project, namespace):  # noqa: F811
    """Publishes the project's chart under a version, and gives the repository's URL."""
    folder = project.folder / "repository"
    handler = functools.partial(QuietFiles, directory=folder)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()

        def publish(version):
            namespace.helm("package", project.chart, "--version", version, "-d", folder)
            namespace.helm("repo", "index", folder)
            return f"http://127.0.0.1:{server.server_port}"

        yield publish
        server.shutdown()


class QuietFiles(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass
