import pytest

from .clusters import Clusters
from .fleet import Fleet
from .server import running


@pytest.fixture(scope="module")
def temporal():
    with running() as server:
        yield server


@pytest.fixture
def clusters(cluster, tmp_path):
    with Clusters(cluster, tmp_path) as started:
        yield started


@pytest.fixture
def fleet(temporal, clusters, tmp_path, monkeypatch):
    # The Helm of a worker in this process inherits these.
    for name, value in clusters.admin.env.items():
        monkeypatch.setenv(name, value)
    made = Fleet(temporal, clusters, tmp_path)
    yield made
    # pytest shows this if the test has failed.
    print(*(log.read_text() for log in made.processes.folder.glob("*.log")))
    made.processes.close()
