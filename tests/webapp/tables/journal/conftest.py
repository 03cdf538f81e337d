import pytest

from tests.webapp.kit import Group


@pytest.fixture
def group(site):
    return Group(site)
