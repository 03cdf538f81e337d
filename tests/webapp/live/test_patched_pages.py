"""After any steps, a page that its pushes have patched is the page that would be drawn afresh for its viewer."""

import copy
import re
from random import Random

import msgspec
import pytest

from engine.core.game.viewer import GM
from engine.core.random_play import meddling
from engine.registry import installed_games
from tests.engine.open.test_any_command import any_command
from tests.soaks import sized
from tests.webapp.kit import Duel, Group, next_move, next_seat, sample_with_pieces
from webapp.live.broadcaster import broadcaster_of
from webapp.render.regions import layout, regions
from webapp.render.renderer import PageRenderer
from webapp.tables.log import visible, without_quiet
from webapp.tables.seats import player_seats

STEPS = sized(short=50, long=300)


def span_of(html, element_id):
    """Where the element with this id starts and ends, if it is there."""
    found = html.find(f' id="{element_id}"')
    if found < 0:
        return None
    start, depth = html.rindex("<", 0, found), 0
    name = re.match(r"<(\w+)", html[start:found])[1]
    for tag in re.compile(rf"<(/?){name}\b[^>]*?(/?)>").finditer(html, start):
        depth += -1 if tag[1] else 0 if tag[2] else 1
        if not depth:
            return slice(start, tag.end())
    raise AssertionError(f"{element_id} is never closed")


class OpenPage:
    """Does with its pushes what static/js/table/live.js does."""

    def __init__(self, site, live, browser, path):
        self.site, self.live, self.http, self.token, self.path = site, live, browser.http, browser.token, path
        self.socket = None
        self.load()

    def load(self):
        if self.socket:
            self.socket.disconnect()
        self.html = self.http.get(self.path).text
        self.layout = re.search(r'data-layout="([\w-]+)"', self.html)[1]
        self.log, self.loaded_at, self.pushes = "", self.live.seq, 0
        auth = {"table": self.live.id, "view": self.path.split("/")[3], "csrf": self.token}
        before = self.participants()
        io = self.site.app.extensions["socketio"]
        self.socket = io.test_client(self.site.app, auth=auth, flask_test_client=self.http)
        (self.sid,) = self.participants().keys() - before.keys()
        token = re.search(r'data-drawn="([^"]+)"', self.html)[1]
        self.socket.emit("sync", {"gm_screen": auth["view"] == "gm", "page": token})
        self.piece = next(iter(self.live.game.rules.pieces(self.live.view(GM))), None)
        self.panes = {
            name: self.socket.emit("pane", {"name": name, "form": f"piece={self.piece}"}, callback=True)["text"]
            for name in (("sheet", "overlay") if auth["view"] == "play" and self.piece else ())
        }

    def participants(self):
        broadcaster = broadcaster_of(self.live)
        return broadcaster.participants() if broadcaster else {}

    def take_pushes(self):
        """Says whether the page had to load again."""
        for message in self.socket.get_received():
            push = message["args"][0]
            if push["layout"] != self.layout:
                self.load()
                return True
            self.pushes = push["n"] if push.get("whole") else self.pushes + 1
            assert push["n"] == self.pushes
            for region_id, html in push["regions"].items():
                if span := span_of(self.html, region_id):
                    self.html = self.html[: span.start] + html + self.html[span.stop :]
            self.panes |= {pane["name"]: pane["text"] for pane in push.get("panes", ())}
            if not push.get("whole"):
                self.log += push.get("log", "")
        return False

    def check(self):
        who, renderer = self.participants()[self.sid], self.site.services.renderer
        assert layout(self.live, who) == self.layout
        fresh = drawn_afresh(renderer, self.live, who)
        # Some kinds of page have no place for some regions.
        shown = {region_id: self.html[span] for region_id in fresh if (span := span_of(self.html, region_id))}
        assert shown.keys() & {"board", "sheets"}
        for region_id, html in shown.items():
            assert html == fresh[region_id], f"{self.path} has a stale {region_id} after step {self.live.seq}"
        for name, text in self.panes.items():
            assert text == self.http.get(f"{self.path}/{name}?piece={self.piece}", headers={"HX-Request": "1"}).text

    def check_log(self):
        who, live = self.participants()[self.sid], self.live
        entries = visible(live.store.entries_from(live.id, self.loaded_at + 1, live.seq), who.viewer)
        # Each step is pushed by itself.
        entries = [kept for entry in entries for kept in without_quiet([entry])]
        fresh = "" if who.mode == "handouts" else self.site.services.renderer.entries(live.game.id, entries)
        assert "".join(self.log.split()) == "".join(fresh.split())


def drawn_afresh(renderer, live, who):
    """From a copy of the state, and with none of the HTML that the server has remembered."""
    present = broadcaster_of(live).present()
    live, renderer = copy.copy(live), copy.copy(renderer)
    live.table = live.table.with_game(copy.copy(live.table.game))
    renderer.remembered = {}
    return PageRenderer(renderer, regions(live, who, present)).changes({})


class Steps:
    """Commands of every sort, each with who sends it. The table may refuse some."""

    def __init__(self, people, rng):
        self.people, self.live, self.rng = people, people.live, rng
        self.manager = getattr(people, "gm", people.ana)

    def sorts(self):
        rare = [self.chat, self.seating, self.undo, self.hiding, self.handout, self.scene, self.next_fight]
        own = [self.anything] * 4 if self.live.game.rules.freeform else []
        return [*rare, *own, self.by_hand, self.change, self.change, *[self.move] * 8]

    def player(self):
        return self.rng.choice([self.people.ana, self.people.tom])

    def move(self):
        if not (self.live.status.waiting or self.live.game.rules.freeform):
            yield from self.next_fight()
            return
        seat = next_seat(self.live, self.rng)
        holder = self.live.table.people.players.get(seat)
        sender = {"Ana": self.people.ana, "Tom": self.people.tom}.get(holder, self.manager)
        yield sender, next_move(self.live, self.rng, seat)

    def anything(self):
        """Few of the open table's commands are among its offers."""
        for _ in range(6):
            yield self.manager, msgspec.to_builtins(any_command(self.live.table.game, self.rng))

    def change(self):
        if change := meddling(self.live.game.gm.screen(self.live.view(GM)), self.rng):
            yield from self.agreed(msgspec.to_builtins(change))

    def by_hand(self):
        """Forecasts read an adjustment from outside their arguments."""
        rules = self.live.game.rules
        pieces = list(rules.pieces(self.live.view(GM)))
        if rules.freeform and pieces:
            yield self.manager, {"type": "roll_for", "token": pieces[0], "dice": "d20"}
            yield self.manager, {"type": "roll_again", "seq": self.live.seq}
        for kind in self.rng.sample(list(rules.roll_kinds), min(3, len(rules.roll_kinds))):
            whose = self.rng.choice(pieces)
            yield from self.agreed({"type": "adjust_roll", "whose": whose, "kind": kind, "reason": "Mud", "dice": 1})
        yield from self.agreed({"type": "roll_again", "seq": self.live.seq - self.rng.randint(3, 8)})

    def hiding(self):
        groups = self.live.game.gm.screen(self.live.view(GM)).groups
        switches = [switch for group in groups for row in group.rows for switch in row.secrets]
        for switch in self.rng.sample(switches, min(2, len(switches))):
            yield self.manager, msgspec.to_builtins(switch.change)

    def chat(self):
        yield self.player(), {"type": "say", "text": self.rng.choice(["Hello <b>", "/roll 2d6"])}
        yield self.people.ana, {"type": "say", "text": self.rng.choice(["/w Tom psst", "/w GM psst"])}

    def seating(self):
        seats = [seat.id for seat in player_seats(self.live.table, self.live.game)]
        seat, member = self.rng.choice(seats), self.rng.choice(list(self.people.ids.values()))
        yield from self.agreed({"type": "assign", "seat": seat, "member": member})
        yield self.player(), {"type": self.rng.choice(["sit", "stand", "away"]), "seat": self.rng.choice(seats)}

    def undo(self):
        yield self.player(), {"type": "retract"}
        yield from self.agreed({"type": "undo"})

    def handout(self):
        yield self.manager, {"type": "save_page", "title": f"Letter {self.live.seq}", "text": "*Burn* this."}
        for handout in self.live.table.journal.pages[-1:]:
            to = self.rng.choice(["everyone", *self.people.ids.values()])
            yield self.manager, {"type": "share_page", "page": handout.id, "to": to}
            showing, deleting = {"type": "show_now", "handout": handout.id}, {"type": "delete_page", "page": handout.id}
            yield self.manager, self.rng.choice([showing, deleting])

    def scene(self):
        fight, kind = self.live.table.fight.scene_id, self.rng.choice(["picture", "map"])
        yield self.manager, {"type": "save_scene", "title": "Night", "kind": kind}
        night = f"s{self.live.seq}"
        yield from self.agreed({"type": "show_scene", "scene": night})
        yield self.manager, {"type": "save_scene", "scene": night, "text": f"Night {self.live.seq}"}
        yield self.manager, {"type": "show_scene", "scene": fight}

    def next_fight(self):
        sample, has_gm = self.rng.choice(list(self.live.game.rules.samples)), self.live.table.has_gm
        if self.live.game.rules.freeform:
            sample = sample_with_pieces(self.live.game.id)
        yield from self.agreed({"type": "next_game", "scenario": sample, "end": True, "prepare": has_gm})
        yield self.manager, {"type": "show_scene", "scene": self.live.table.fight.scene_id}

    def agreed(self, change):
        yield self.manager, change
        if proposal := self.live.table.proposals.open:
            yield self.people.tom, {"type": "consent", "proposal": proposal.id, "agree": True}


def play(people, pages, seed):
    rng = Random(seed)
    steps, played = Steps(people, rng), set()
    while people.live.seq < STEPS:
        sorts = steps.sorts()
        for sort in rng.sample(sorts, len(sorts)):
            for browser, command in sort():
                if browser.command(**command).status_code != 204:
                    continue
                played.add(sort.__name__)
                # A page that loads again is seen by the others to leave and arrive.
                while sum(page.take_pushes() for page in pages):
                    pass
                for page in pages:
                    page.check()
    for page in pages:
        page.check_log()
    return played


@pytest.fixture(autouse=True)
def no_waiting(monkeypatch, timers):
    monkeypatch.setattr("webapp.live.allowance.Allowance.wait_for", lambda _self, _key: None)
    dice = Random(0)
    monkeypatch.setattr("webapp.tables.seeds.new_seed", lambda: dice.randbytes(32))


@pytest.mark.parametrize("seed", range(sized(short=1, long=3)))
@pytest.mark.parametrize("ruleset", installed_games())
def test_every_page_at_a_gms_table_stays_as_if_drawn_afresh(site, ruleset, seed):
    group = Group(site, ruleset, scenario=sample_with_pieces(ruleset))
    gm, ana, tom = group.gm, group.ana, group.tom
    views = [(gm, "gm"), (ana, "play"), (tom, "play"), (gm, "display"), (tom, "handouts")]
    pages = [OpenPage(site, group.live, browser, f"/t/{group.live.id}/{view}") for browser, view in views]
    assert play(group, pages, seed) == {sort.__name__ for sort in Steps(group, None).sorts()}


def test_both_pages_of_a_duel_stay_as_if_drawn_afresh(site):
    duel = Duel(site)
    pages = [OpenPage(site, duel.live, browser, browser.path) for browser in (duel.ana, duel.tom)]
    assert play(duel, pages, 0) >= {"move", "change", "chat", "undo"}
