import pytest

from tests.hosting.services import Postgres, Running


@pytest.fixture
def serve(tmp_path):
    """Starts real servers on one data folder, and checks that none of them crashed in a request."""
    started = []

    def start(*arguments, folder=tmp_path, **more):
        started.append(Running(folder, *arguments, **more))
        return started[-1]

    yield start
    for server in started:
        server.kill()
    assert [server.errors() for server in started if "Traceback" in server.errors()] == []


@pytest.fixture
def database_url(postgres):
    return postgres.new_database()


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as running:
        yield running
