import pytest

from tests.appconfig.emulator import running


@pytest.fixture(scope="session")
def aws():
    """This run's own AWS emulator. Each call of its `inputs` makes an application that no other test uses."""
    with running() as emulator:
        yield emulator
