from contextlib import closing

import pytest

from webapp.storage.database import Database
from webapp.storage.store import Entry, Record, Store


@pytest.fixture(params=["sqlite", "postgresql"])
def stores(request, tmp_path):
    """Of two processes that share the table "a", and its key "key"."""
    url = f"sqlite:///{tmp_path}/db" if request.param == "sqlite" else request.getfixturevalue("database_url")
    with closing(Database(url)) as here, closing(Database(url)) as there:
        store = Store(here)
        store.create("a", b"seed", Record(Entry(1, 0, "", ()), "", None, (), []), "{}")
        store.access.add_keys("a", {"key": "display"})
        yield store.access, Store(there).access


def test_a_key_or_role_that_another_process_withdraws_is_dead_at_once(stores):
    here, there = stores
    here.add_role("person", "a", "display", "key")
    assert (here.key("key"), here.roles("person", "a")) == (("a", "display"), ("display",))
    assert here.current_roles("key", "a") == here.current_roles("person", "a") == ("display",)
    there.withdraw_keys("a", "display", sparing="")
    assert (here.key("key"), here.roles("person", "a")) == (None, ())
    assert here.current_roles("key", "a") == here.current_roles("person", "a") == ()


def test_a_key_has_its_one_role_at_its_own_table_and_a_person_has_the_newest_first(stores):
    access, _ = stores
    access.add_role("key", "a", "notes:old")
    for role in ("invite", "seat:wren", "gm"):
        access.add_role("person", "a", role)
    assert (access.current_roles("key", "a"), access.current_roles("key", "b")) == (("display",), ())
    assert access.current_roles("person", "a") == ("gm", "seat:wren", "invite")
