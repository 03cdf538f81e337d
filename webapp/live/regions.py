"""Cuts a table, as one standpoint sees it, into regions."""

from collections.abc import Collection
from typing import Any

from engine.core.contract import Region, Status
from engine.core.viewer import Viewer
from webapp.live import controls, panels, screen
from webapp.tables import bots, consent, handouts, turns
from webapp.tables.access import Standpoint
from webapp.tables.request import player_seats
from webapp.tables.room import Room
from webapp.tables.table import Table


def regions(
    room: Room, who: Standpoint, present: Collection[Standpoint], *, screened: bool = True
) -> dict[str, Region]:
    """A region comes before those within it. `screened` is false while the GM screen is closed."""
    table, rules, view = room.table, room.rules, room.view(who.viewer)
    present = [other for other in present if not other.viewer.borrowed]
    # Someone who came by a seat's key plays it while they are here, though they never took it.
    players = {seat: other.name for other in present for seat in other.viewer.seats} | table.players
    if not table.host:
        players = {seat: name for seat, name in players.items() if seat not in table.away}
    hands, players = turns.without_bots(who.viewer, players, bots.seats(table, rules))
    real, curtained = rules.status(view), table.curtained(who.viewer)
    status = turns.status_shown(table, real, who.viewer)
    covered = {"covered": who.viewer.gm and panels.covers_a_display(table, present)}
    parts = {
        "heading": Region("parts/heading.html", (table.title, status.title, status.phase)),
        "banner": Region("parts/banner.html", _banner(room, who, hands, status, players) | covered),
        **panels.for_everyone(room, who, view, present),
    }
    if who.mode == "handouts":
        return parts | panels.handouts_for(table, who) | _sheets(room, who, view)
    parts |= _scene(room) if curtained else _game(room, who, view, status, players)
    if who.mode != "display":
        parts |= panels.for_players(room, who, view)
    return parts | (screen.regions(room, view, real) if who.viewer.gm and screened else {})


def layout(room: Room, who: Standpoint) -> str:
    """A page loads the scripts of its game or of the scene, and so loads afresh when this changes."""
    return "scene" if room.table.curtained(who.viewer) and who.mode != "handouts" else "game"


def drawn_lines(table: Table) -> Region:
    people = ["", *(member.id for member in table.members)]
    lines = [(d.id, people.index(d.person) if d.person in people else len(people), d.points) for d in table.drawings]
    return Region("parts/data.html", ("drawings", lines))


def _banner(room: Room, who: Standpoint, hands: Viewer, status: Status, players: dict[str, str]) -> dict[str, object]:
    """`hands` is the viewer without the seats that the computer is playing for them."""
    table = room.table
    asked = consent.is_asked(table, who.member)
    return {
        "own": "answer a proposal" if asked else turns.own_tasks(status, hands, players),
        "others": turns.others_tasks(status, hands, players, "a second player" if table.host else "the GM"),
        "result": status.result,
        "decider": "" if who.manages else "host" if table.host else "GM",
        "stage": "rest" if table.curtained(who.viewer) else table.stage,
        "gm": who.viewer.gm,
        "returns": panels.returns(table, who),
        "replay": status.over and who.mode in ("gm", "play") and not who.viewer.borrowed and who.mode,
        "deadline": room.autopilot.clock.deadline,
    }


def _scene(room: Room) -> dict[str, Region]:
    table = room.table
    party = [(seat, table.players[seat.id]) for seat in player_seats(table, room.rules) if seat.id in table.players]
    return {
        "board": Region("parts/scene.html", {"text": table.scene_text, "picture": table.scene_picture, "party": party})
    }


def _game(room: Room, who: Standpoint, view: Any, status: Status, players: dict[str, str]) -> dict[str, Region]:
    table, rules = room.table, room.rules
    parts = rules.regions(view, players)
    if rules.mapped:
        parts["drawings"] = drawn_lines(table)
    if who.mode == "display":
        parts.pop("game-prompts", None)
        return parts
    parts["map-tools"] = Region(
        "parts/map_tools.html", rules.mapped and {"ruler": bool(rules.measure(view, (0, 0), (0, 0)))}
    )
    parts |= controls.regions(room, who, view, players, {wait.seat for wait in status.waiting})
    if who.manages:
        samples = [(s.id, s.title, s.blurb, s.id == table.scenario) for s in rules.samples.values()]
        choices = {"samples": samples, "recasts": rules.mapped, "solo": table.solo}
        parts["next-game"] = Region("parts/next_game.html", choices if status.over else None)
    return parts


def _sheets(room: Room, who: Standpoint, view: Any) -> dict[str, Region]:
    in_sight = handouts.pieces_in_sight(room.table, room.rules, who.viewer)
    own = [piece for piece, seat in in_sight.items() if seat in who.viewer.seats]
    return {
        "sheets": Region("parts/sheets.html", own),
        **{f"sheet-{piece}": room.rules.sheet(view, piece) for piece in own},
    }
