"""Two tables that differ only in hidden things give a player the same bytes, whenever that player joins.

Any game whose GM can hide a piece takes part, and so does any page of a table that takes a GET.
"""

import json
import re
from random import Random

import msgspec
import pytest

from engine.core.game.viewer import GM
from engine.core.vision.state import FogSetting
from engine.registry import installed_games
from tests.webapp.files.test_exports import document, exported
from tests.webapp.kit import Browser, Duel, next_move, picture, pushes, sample_with_pieces
from webapp.tables import access
from webapp.tables.seats import player_seats

GAMES = list(installed_games().values())
# Fog would cover for a hidden token that was not kept secret. It has a conformance test of its own.
OPEN_SAMPLE = msgspec.structs.replace(installed_games()["open"].rules.samples["cellar"], fog=FogSetting())
CONVERTED = picture(format="WEBP")


def hideable(live, hidden):
    rows = (row for group in live.game.gm.screen(live.view(GM)).groups for row in group.rows)
    return {row.id: row.secrets[0].change for row in rows if row.secrets and row.secrets[0].on == hidden}


class Twin:
    """With `secretive`, the GM hides things. Without, the GM takes as many steps, and only rewrites a private page."""

    def __init__(self, site, game, secretive):
        self.site, self.game, self.secretive = site, game, secretive
        self.live = site.services.registry.create(game, OPEN_SAMPLE if game.id == "open" else "", {}, from_form=True)
        self.gm, self.ana, self.rng = Browser(site), Browser(site), Random(0)
        self.gm.open(f"/join/{self.key('gm')}")
        self.gm.do(type="save_page", title="Plans", text="None yet.")
        # A picture's name is the hash of its bytes, so a player can ask for one that they only suspect.
        self.pictures = [site.services.store.pictures.add(CONVERTED)]
        screen = game.gm.screen(self.live.view(GM))
        self.piece = {"kind": screen.kinds[0].id, "side": screen.sides[0].id}
        self.seat = next(s.id for s in player_seats(self.live.table, game) if s.id != self.piece["side"])

    def key(self, role):
        return access.mint(self.site.services.store, self.live.id, role)[0]

    def upload(self):
        return self.site.services.store.pictures.give(self.live.id, self.pictures[0])

    def secretly(self, command):
        if self.secretive:
            self.gm.do(**command())
        else:
            self.gm.do(type="save_page", page=2, title="Plans", text=f"Step {self.live.seq}")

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
        self.secretly(lambda: {"type": "save_page", "title": "Ambush", "picture": self.upload()})
        self.secretly(lambda: {"type": "restore_point", "name": "Before the ambush"})

    def prepare_scenes(self):
        made = f"s{self.live.seq + 1}"
        words = {"title": "Ambush", "folder": "Ambushes", "text": "An ambush.", "notes": "The ambush fails."}
        self.secretly(lambda: {"type": "save_scene", "kind": "map", "picture": self.upload(), **words})
        self.secretly(lambda: {"type": "copy_scene", "scene": made})
        self.secretly(lambda: {"type": "save_scene", "sample": list(self.game.rules.samples)[-1], **words})
        self.secretly(lambda: {"type": "move_scene", "scene": made, "by": 1})
        self.secretly(lambda: {"type": "delete_scene", "scene": made})

    def hide_numbers(self):
        """Of every piece that is not the player's. Returns their rows on the GM screen."""
        owners = self.game.rules.owners(self.live.view(GM))
        groups = self.game.gm.screen(self.live.view(GM)).groups
        rows = [row for group in groups for row in group.rows if row.secrets and owners.get(row.id) != self.seat]
        for row in rows:
            self.gm.do(**msgspec.to_builtins(row.secrets[1].change))
        return rows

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
        queries = [{"q": "ambush", "before": 999, "seq": 1, "tab": "cards", "rows": "Ambush"}]
        queries += [{"piece": piece, "tokens": piece, "seq": 1} for piece in pieces]
        for rule in self.site.app.url_map.iter_rules():
            if "table_id" not in rule.arguments or "GET" not in rule.methods or "name" in rule.arguments:
                continue
            asked = queries if rule.endpoint.endswith(("sheet", "overlay", "menu")) else queries[:1]
            if rule.endpoint == "replays.frame":
                asked = [{"seq": seq} for seq in range(1, self.live.seq + 1)]
            for view in ("play", "display") if len(rule.arguments) > 1 and len(asked) == 1 else ("play",):
                known = {"table_id": table, "page_id": self.live.table.journal.pages[-1].id}
                values = {name: known.get(name, view) for name in rule.arguments}
                for query in asked:
                    headers = {"Authorization": f"Bearer {self.key(f'seat:{self.seat}')}"}
                    with self.ana.http.get(
                        urls.build(rule.endpoint, values), query_string=query, headers=headers
                    ) as reply:
                        got[f"{rule.endpoint} {view} {query}"] = (reply.status_code, reply.text)
        for name in self.pictures:
            got[f"picture {name}"] = self.ana.fetch(name).status_code
        return {name: self.anonymous(json.dumps(value)) for name, value in got.items()}

    def anonymous(self, text):
        text = text.replace(self.live.id, "TABLE").replace(self.live.table.people.members[0].id, "ANA")
        return re.sub(r'(csrf\S*" value=|data-csrf=|data-drawn=)\\"[^"]+"', "", text)


def joins_first(twin):
    twin.join()
    twin.keep_secrets()
    twin.play(4)
    twin.keep_secrets()
    twin.play(2)


def is_there_while_scenes_are_prepared(twin):
    twin.prepare_scenes()
    twin.join()
    twin.prepare_scenes()
    twin.keep_secrets()
    twin.play(2)
    twin.gm.do(type="save_scene", title="The inn", text="Warm.")
    twin.gm.do(type="show_scene", scene=f"s{twin.live.seq}")
    twin.prepare_scenes()
    twin.gm.do(type="show_scene", scene="f1")


def joins_after_the_gm_has_prepared(twin):
    twin.add_in_view_and_hide()
    twin.keep_secrets()
    twin.join()
    twin.gm.do(type="add", **twin.piece)
    twin.play(4)


def joins_after_the_gm_has_tried_the_display_and_prepared(twin):
    twin.gm.http.get(f"/join/{twin.key('display')}", follow_redirects=True)
    joins_after_the_gm_has_prepared(twin)


def joins_in_the_middle_of_play(twin):
    twin.keep_secrets()
    twin.play(3)
    twin.keep_secrets()
    twin.join()
    twin.play(2)


def is_there_while_the_next_fight_is_prepared(twin):
    twin.join()
    twin.play(2)
    twin.gm.do(type="next_game", scenario=sample_with_pieces(twin.game.id), end=True, prepare=True)
    if twin.game.id == "open":
        twin.gm.do(type="fog", mode="off")
    twin.add_in_view_and_hide()
    twin.keep_secrets()
    twin.gm.do(type="show_scene", scene=twin.live.table.fight.scene_id)
    twin.play(2)


@pytest.mark.parametrize(
    "evening",
    [
        joins_first,
        is_there_while_scenes_are_prepared,
        joins_after_the_gm_has_prepared,
        joins_after_the_gm_has_tried_the_display_and_prepared,
        joins_in_the_middle_of_play,
        is_there_while_the_next_fight_is_prepared,
    ],
    ids=lambda evening: evening.__name__,
)
@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.id)
def test_nothing_that_a_player_can_fetch_tells_of_hidden_things(site, frozen, game, evening):
    plain, secretive = Twin(site, game, False), Twin(site, game, True)
    evening(plain), evening(secretive)
    pieces = hideable(secretive.live, hidden=True)
    assert len(pieces) > len(hideable(plain.live, hidden=True))

    expected, found = plain.fetched(pieces), secretive.fetched(pieces)
    served = {name.split()[0] for name, reply in found.items() if reply.startswith("[200")}
    assert served >= {"table.page", "table.log", "api.table", "replays.page", "replays.frame", "replays.battle_report"}
    assert found[f"picture {secretive.pictures[0]}"] == "404"
    assert secretive.gm.fetch(secretive.pictures[0]).status_code == 200
    assert_same(found, expected)


def assert_same(found, expected):
    for name, reply in found.items():
        # In pieces, since pytest would take minutes to compare two whole pages.
        for start in range(0, max(len(reply), len(expected[name])), 200):
            assert reply[start : start + 200] == expected[name][start : start + 200], name


@pytest.mark.parametrize("game", [game for game in GAMES if game.id != "open"], ids=lambda game: game.id)
def test_nothing_tells_of_a_change_to_a_hidden_number(site, frozen, game):
    plain, secretive = Twin(site, game, False), Twin(site, game, True)
    for twin in (plain, secretive):
        twin.join()
        twin.play(2)
        row = twin.hide_numbers()[-1]
        number = next(n for n in row.numbers if str(n.label) in ("Base defense", "RES", "Evade"))
        to = number.value - 1 if number.value > number.low else number.value + 1
        change = msgspec.to_builtins(number.change) | {"by": int(to - number.value)}
        twin.secretly(lambda change=change: change)
    assert plain.live.view(GM) != secretive.live.view(GM)
    assert_same(secretive.fetched([row.id]), plain.fetched([row.id]))


def test_nothing_tells_of_an_open_tables_hidden_numbers_notes_marks_turns_or_tables(site, frozen):
    plain, secretive = (Twin(site, installed_games()["open"], secretive) for secretive in (False, True))
    for twin in (plain, secretive):
        twin.join()
        ids = {name: piece for piece, name in twin.game.rules.pieces(twin.live.view(GM)).items()}
        own, friend, crab = ids["Marrec"], ids["Ysolde"], ids["Sluice crab"]
        twin.gm.do(type="join_order", tokens=[own, crab])
        twin.gm.do(type="next_turn")
        for command in (
            {"type": "adjust_number", "tokens": [crab], "name": "HP", "by": -9},
            {"type": "put_number", "tokens": [own], "name": "Curse", "value": 2, "look": "counter", "shown": "gm"},
            {"type": "put_number", "tokens": [friend], "name": "AC", "value": 19},
            {"type": "edit_tokens", "tokens": [friend, crab], "notes": "Knows of the ambush."},
            {"type": "put_roll", "token": crab, "name": "Ambush", "dice": "3d6"},
            {"type": "roll_for", "token": crab, "name": "Ambush", "secret": True},
            {"type": "aura", "tokens": [crab], "radius": 15, "shown": "gm"},
            {"type": "put_mark", "shape": "text", "at": [4, 4], "text": "Ambush", "hidden": True},
            {"type": "add_entry", "name": "Ambush", "value": 99, "hidden": True},
            {"type": "write_table", "name": "Ambush", "text": "Wolves\nBandits"},
            {"type": "roll_table", "table": "Ambush", "secret": True},
        ):
            twin.secretly(lambda command=command: command)
        twin.gm.do(type="roll_for", token=own, name="Sword")
    assert_same(secretive.fetched([own, friend, crab]), plain.fetched([own, friend, crab]))


def test_nothing_tells_which_card_another_player_holds(site, frozen):
    twins = [Twin(site, installed_games()["open"], secretive) for secretive in (False, True)]
    for twin in twins:
        twin.join()
        suit = "Cups" if twin.secretive else "Swords"
        twin.gm.do(type="write_deck", name="Fate", text=f"Ace of {suit}\nTwo of {suit}")
        twin.gm.do(type="deal", deck="Fate", seats=["blue"])
    expected, found = (twin.fetched([]) for twin in twins)
    assert any(name.startswith("table.tab play") and "Fate" in reply for name, reply in found.items())
    assert_same(found, expected)


def test_what_the_gm_tried_on_an_open_table_before_anyone_came_is_in_no_players_log_or_replay(site):
    twin = Twin(site, installed_games()["open"], secretive=True)
    twin.gm.do(type="add_token", name="Tarrasque")
    twin.gm.do(type="remove_tokens", tokens=[twin.live.table.game.tokens[-1].id])
    twin.join()
    assert "Tarrasque" in twin.gm.page()
    assert [name for name, reply in twin.fetched([]).items() if "Tarrasque" in reply] == []


def seal_cards(twin):
    while not (offer := next((o for o in opponents_offers(twin) if hasattr(o.command, "cards")), None)):
        twin.gm.do(**next_move(twin.live, twin.rng))
    cards = offer.command.cards
    twin.gm.do(**msgspec.to_builtins(offer.command) | {"cards": cards[::-1] if twin.secretive else cards})


def seal_bid(twin):
    for side in twin.game.gm.screen(twin.live.view(GM)).groups:
        twin.gm.do(**msgspec.to_builtins(side.numbers[0].change) | {"by": 2})
    while not any(decision.kind == "bid" for decision in twin.live.table.game.decisions):
        twin.gm.do(**next_move(twin.live, twin.rng))
    bids = [offer for offer in opponents_offers(twin) if offer.question]
    twin.gm.do(**msgspec.to_builtins(bids[1 if twin.secretive else 0].command))


def opponents_offers(twin):
    return [offer for offer in twin.game.rules.offers(twin.live.view(GM)) if offer.seat != twin.seat]


@pytest.mark.parametrize(("ruleset", "seal"), [("confrontation", seal_cards), ("tactics", seal_bid)])
def test_nothing_tells_of_an_opponents_sealed_cards_or_bid(site, frozen, ruleset, seal):
    plain, secretive = (Twin(site, installed_games()[ruleset], secretive) for secretive in (False, True))
    for twin in (plain, secretive):
        twin.join()
        seal(twin)
    assert plain.live.table.game != secretive.live.table.game
    assert_same(secretive.fetched([]), plain.fetched([]))


def test_a_players_export_tells_nothing_of_the_others_whispers_notes_or_secret_rolls(site, frozen):
    files = []
    for secret, dice in (("xyzzy", "d20"), ("plugh plugh", "5d6")):
        duel, cy = Duel(site), Browser(site)
        cy.join(duel.invite, "Cy")
        duel.tom.do(type="say", text=f"/w Cy {secret}")
        duel.tom.do(type="say", text=f"/gmroll {dice} # {secret}")
        duel.tom.ask("notes", text=secret)
        duel.ana.do(type="export")
        duel.tom.do(type="consent", proposal=1, agree=True)
        text = json.dumps(document(exported(duel.ana)))
        for member in duel.live.table.people.members:
            text = text.replace(member.id, member.name)
        files.append({"export": text})
    assert_same(*files)
