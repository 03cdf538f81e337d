import threading
from contextlib import closing, suppress

import pytest

from tests.hosting.services import eventually
from webapp.storage.bus import Bus
from webapp.storage.database import Database


class Stop(BaseException):
    pass


class Listener:
    def __init__(self):
        self.wanted, self.followed, self.bodies = set(), [], []

    def tables(self):
        if self.wanted is None:
            raise Stop
        return self.wanted

    def following(self, table_id):
        self.followed.append(table_id)

    def heard(self, message):
        self.bodies.append(message.body)


@pytest.fixture
def buses(database_url):
    with closing(Database(database_url)) as database:
        here, listener = Bus(database), Listener()

        def listen():
            with suppress(Stop):
                here.listen(listener)

        thread = threading.Thread(target=listen)
        thread.start()
        yield here, Bus(database), listener
        listener.wanted = None
        thread.join()


def test_a_server_hears_only_the_others_and_only_of_the_tables_that_it_has_now(buses):
    here, there, listener = buses
    for wanted, other in (("a", "b"), ("b", "a")):
        listener.wanted = {wanted}
        eventually(lambda wanted=wanted: wanted in listener.followed)
        here.send(wanted, "step", "its own")
        there.send(other, "step", "another table")
        there.send(wanted, "step", wanted)
        eventually(lambda wanted=wanted: wanted in listener.bodies)
    assert listener.bodies == ["a", "b"]


def test_a_server_is_told_to_catch_up_when_the_database_is_back(buses, postgres):
    _here, there, listener = buses
    listener.wanted = {"a"}
    eventually(lambda: listener.followed == ["a"])
    postgres.stop()
    postgres.start()
    eventually(lambda: listener.followed == ["a", "a"])
    there.send("a", "step", "back")
    eventually(lambda: listener.bodies == ["back"])
