"""Two tables that differ only in hidden things give a player the same bytes, whenever that player joins.

Any game whose GM can hide a piece takes part, and so does any page of a table that takes a GET.
"""

import json
import re
from random import Random
from types import SimpleNamespace

import msgspec
import pytest

from engine.core.game.viewer import GM
from engine.registry import installed_games
from tests.webapp.kit import Browser, next_move, picture, pushes
from webapp.tables import access
from webapp.tables.request import player_seats


def hideable(live, hidden):
    rows = (row for group in live.game.gm.screen(live.view(GM)).groups for row in group.rows)
    return {row.id: row.secrets[0].change for row in rows if row.secrets and row.secrets[0].on == hidden}


class Twin:
    """With `secretive`, the GM hides things. Without, the GM takes as many steps, and only rewrites a private page."""

    def __init__(self, site, game, secretive):
        self.site, self.game, self.secretive = site, game, secretive
        self.live = site.services.registry.create(game, "", {}, from_form=True)
        self.gm, self.ana, self.rng = Browser(site), Browser(site), Random(0)
        self.gm.open(f"/join/{self.key('gm')}")
        self.gm.do(type="handout", title="Plans", text="None yet.")
        ledger = game.gm.screen(self.live.view(GM))
        self.piece = {"kind": ledger.kinds[0].id, "side": ledger.sides[0].id}
        self.seat = next(s.id for s in player_seats(self.live.table, game) if s.id != self.piece["side"])

    def key(self, role):
        return access.mint(self.site.services.store, self.live.id, role)[0]

    def secretly(self, command):
        if self.secretive:
            self.gm.do(**command())
        else:
            self.gm.do(type="handout", handout=2, title="Plans", text=f"Step {self.live.seq}")

    def add_in_view_and_hide(self):
        for _ in range(2):
            known = hideable(self.live, hidden=False)
            self.secretly(lambda: {"type": "add", **self.piece})
            hide = [change for piece, change in hideable(self.live, hidden=False).items() if piece not in known]
            self.secretly(lambda hide=hide: msgspec.to_builtins(hide[0]))

    def keep_secrets(self):
        self.secretly(lambda: {"type": "add", "hidden": True, **self.piece})
        self.secretly(lambda: {"type": "add", "hidden": True, **self.piece})
        self.secretly(lambda: {"type": "undo"})
        self.secretly(lambda: {"type": "say", "text": "/gmroll 5d20 # ambush"})
        self.secretly(lambda: {"type": "handout", "title": "Ambush", "picture": self.gm.upload(picture()).text})
        self.secretly(lambda: {"type": "restore_point", "name": "Before the ambush"})

    def join(self):
        self.ana.join(self.key("invite"), "Ana", self.seat)
        self.socket = self.ana.listen()

    def play(self, steps):
        while self.live.status.preparing:
            self.gm.do(**msgspec.to_builtins(self.game.rules.offers(self.live.view(GM))[0].command))
        for _ in range(steps):
            self.gm.do(**next_move(self.live, self.rng))
        self.gm.do(type="say", text="/roll 3d6")

    def fetched(self, pieces):
        table, urls, got = self.live.id, self.site.app.url_map.bind("localhost"), {"pushes": pushes(self.socket)}
        queries = [{"q": "ambush", "before": 999, "seq": 1}, *({"piece": piece, "seq": 1} for piece in pieces)]
        for rule in self.site.app.url_map.iter_rules():
            if "table_id" not in rule.arguments or "GET" not in rule.methods or "name" in rule.arguments:
                continue
            asked = queries if rule.endpoint.endswith(("sheet", "overlay")) else queries[:1]
            if rule.endpoint == "replays.frame":
                asked = [{"seq": seq} for seq in range(1, self.live.seq + 1)]
            for view in ("play", "display") if len(rule.arguments) > 1 and len(asked) == 1 else ("play",):
                values = {name: table if name == "table_id" else view for name in rule.arguments}
                for query in asked:
                    headers = {"Authorization": f"Bearer {self.key(f'seat:{self.seat}')}"}
                    with self.ana.http.get(
                        urls.build(rule.endpoint, values), query_string=query, headers=headers
                    ) as reply:
                        got[f"{rule.endpoint} {view} {query}"] = (reply.status_code, reply.text)
        return {name: self.anonymous(json.dumps(value)) for name, value in got.items()}

    def anonymous(self, text):
        text = text.replace(self.live.id, "TABLE").replace(self.live.table.members[0].id, "ANA")
        return re.sub(r'(csrf\S*" value=|data-csrf=)\\"[^"]+"', "", text)


def joins_first(twin):
    twin.join()
    twin.keep_secrets()
    twin.play(4)
    twin.keep_secrets()
    twin.play(2)


def joins_after_the_gm_has_prepared(twin):
    twin.add_in_view_and_hide()
    twin.keep_secrets()
    twin.join()
    twin.gm.do(type="add", **twin.piece)
    twin.play(4)


def joins_in_the_middle_of_play(twin):
    twin.keep_secrets()
    twin.play(3)
    twin.keep_secrets()
    twin.join()
    twin.play(2)


def is_there_while_the_next_fight_is_prepared(twin):
    twin.join()
    twin.play(2)
    twin.gm.do(type="next_game", scenario=twin.live.table.scenario, end=True, prepare=True)
    twin.add_in_view_and_hide()
    twin.keep_secrets()
    twin.gm.do(type="stage", stage="play")
    twin.play(2)


@pytest.mark.parametrize(
    "evening",
    [
        joins_first,
        joins_after_the_gm_has_prepared,
        joins_in_the_middle_of_play,
        is_there_while_the_next_fight_is_prepared,
    ],
    ids=lambda evening: evening.__name__,
)
@pytest.mark.parametrize("game", installed_games().values(), ids=lambda game: game.id)
def test_nothing_that_a_player_can_fetch_tells_of_hidden_things(site, monkeypatch, game, evening):
    monkeypatch.setattr("webapp.tables.seeds.new_seed", lambda: b"twins")
    monkeypatch.setattr("webapp.storage.store.time", SimpleNamespace(time_ns=lambda: 10**18))
    plain, secretive = Twin(site, game, False), Twin(site, game, True)
    evening(plain), evening(secretive)
    pieces = hideable(secretive.live, hidden=True)
    assert len(pieces) > len(hideable(plain.live, hidden=True))

    expected, found = plain.fetched(pieces), secretive.fetched(pieces)
    served = {name.split()[0] for name, reply in found.items() if reply.startswith("[200")}
    assert served >= {"table.page", "table.log", "api.table", "replays.page", "replays.frame", "replays.battle_report"}
    for name, reply in found.items():
        # In pieces, since pytest would take minutes to compare two whole pages.
        for start in range(0, max(len(reply), len(expected[name])), 200):
            assert reply[start : start + 200] == expected[name][start : start + 200], name
