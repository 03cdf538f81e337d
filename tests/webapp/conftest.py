import pytest

from tests.webapp.kit import Site


@pytest.fixture
def site(tmp_path):
    site = Site(tmp_path)
    yield site
    site.database.close()


@pytest.fixture
def table(site):
    return site.table()
