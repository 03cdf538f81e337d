from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.hosting.services import eventually


@pytest.fixture
def pair(serve, database_url):
    """Both start at once on an empty database, and so race to make its tables."""
    with ThreadPoolExecutor() as pool:
        servers = list(pool.map(lambda _: serve("--database-url", database_url), range(2)))
    assert sum(bool(server.host_key) for server in servers) == 1
    return servers


def test_steps_presence_and_pings_reach_the_other_servers_players_who_outlive_its_death(pair):
    here = pair[0].table("tactics")
    there = here.on(pair[1])
    with there.listen("second") as tom, here.listen("first") as ana:
        eventually(lambda: "Clan Heron" in tom.region("presence") and "Clan Adder" in ana.region("presence"))
        here.do("first", type="say", text="/gm Only for the GM")
        here.do("first", type="say", text="Hello over there")
        eventually(lambda: "Hello over there" in tom.log)
        assert "Only for the GM" not in tom.log
        ana.client.emit("gesture", {"kind": "ping", "points": [[2, 3]]})
        assert eventually(lambda: tom.gestures)[0]["name"] == "Clan Heron"
        pair[0].kill()
        eventually(lambda: "Clan Heron" not in tom.region("presence"))
        there.do("first", type="say", text="I have moved")
        eventually(lambda: "I have moved" in tom.log)


def test_racing_commands_are_each_played_once_and_in_one_order(pair):
    here = pair[0].table()
    tables = [here, here.on(pair[1])]
    with ThreadPoolExecutor(6) as pool:
        # Each id goes to both servers.
        replies = list(
            pool.map(lambda n: tables[n % 2].post("gm", f"id {n // 2}", type="say", text="/roll d6"), range(60))
        )
        moves = list(pool.map(lambda table: table.post("wren", type="breathe", who="wren").status_code, tables))
    seqs = [reply.json()["seq"] for reply in replies]
    assert (seqs[::2], sorted(seqs[::2])) == (seqs[1::2], list(range(2, 32)))
    assert sorted(moves) == [200, 422]
    assert tables[0].get() == tables[1].get()


def test_bots_finish_a_game_that_both_servers_hold_and_make_each_move_once(pair):
    here = pair[0].table("tactics")
    there = here.on(pair[1])
    with here.listen("display") as near, there.listen("display") as far:
        there.do("gm", type="pace", pace="instant")
        for seat in ("first", "second"):
            here.do("gm", type="bot", seat=seat)
        eventually(lambda: there.get(before=0)["over"], 120)
        eventually(lambda: "seed of the dice" in near.log and "seed of the dice" in far.log)
        assert near.log.replace("\n", "") == far.log.replace("\n", "")
        assert far.log.count("seed of the dice") == 1
    assert here.get() == there.get()


def test_a_lost_database_refuses_commands_and_both_servers_carry_on_when_it_is_back(pair, postgres):
    here = pair[0].table()
    with here.on(pair[1]).listen("wren") as far:
        postgres.stop()
        try:
            refused = here.post("gm", "again", type="say", text="Anyone there?")
        finally:
            postgres.start()
        assert (refused.status_code, "not saved" in refused.json()["error"]) == (503, True)
        assert here.post("gm", "again", type="say", text="Anyone there?").json() == {"seq": 2}
        eventually(lambda: "Anyone there?" in far.log)
