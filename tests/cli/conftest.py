import pytest

from tests.cli.support import Project


@pytest.fixture
def project(request, tmp_path):
    name = request.getfixturevalue("namespace").name if "namespace" in request.fixturenames else "offline"
    return Project(tmp_path, name)


@pytest.fixture
def background():
    """Starts commands, and kills what is left of them after the test."""
    started = []

    def start(command, *args):
        started.append(command.start(*args))
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.communicate()
