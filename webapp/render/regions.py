"""Cuts a table, as one standpoint sees it, into regions."""

from collections.abc import Collection
from typing import Any

from engine.core.game.status import Status
from engine.core.game.ui import Region
from engine.core.game.viewer import Viewer
from webapp.render import controls, gm_screen, panels
from webapp.tables import bots, consent, handouts, turns
from webapp.tables.access import Participant
from webapp.tables.live_table import LiveTable
from webapp.tables.request import player_seats
from webapp.tables.table import Table


def regions(
    live: LiveTable, who: Participant, present: Collection[Participant], *, screened: bool = True
) -> dict[str, Region]:
    """A region comes before those within it. `screened` is false while the GM screen is closed."""
    table, game, view = live.table, live.game, live.view(who.viewer)
    present = [other for other in present if not other.viewer.borrowed]
    # Someone who came by a seat's key plays it while they are here, though they never took it.
    players = {seat: other.name for other in present for seat in other.viewer.seats} | table.players
    if not table.host:
        players = {seat: name for seat, name in players.items() if seat not in table.away}
    hands, players = turns.without_bots(who.viewer, players, bots.seats(table, game))
    real, curtained = game.rules.status(view), table.curtained(who.viewer)
    status = turns.status_shown(table, real, who.viewer)
    covered = {"covered": who.viewer.gm and panels.covers_a_display(table, present)}
    parts = {
        "heading": Region("table/header/heading.html", (table.title, status.title, status.phase)),
        "banner": Region("table/header/banner.html", _banner(live, who, hands, status, players) | covered),
        **panels.for_everyone(live, who, view, present),
    }
    if who.mode == "handouts":
        return parts | panels.handouts_for(table, who) | _sheets(live, who, view)
    parts |= _scene(live) if curtained else _game(live, who, view, status, players)
    if who.mode != "display":
        parts |= panels.for_players(live, who, view)
    return parts | (gm_screen.regions(live, view, real) if who.viewer.gm and screened else {})


def layout(live: LiveTable, who: Participant) -> str:
    """A page loads the scripts of its game or of the scene, and so loads afresh when this changes."""
    return "scene" if live.table.curtained(who.viewer) and who.mode != "handouts" else "game"


def drawn_lines(table: Table) -> Region:
    people = ["", *(member.id for member in table.members)]
    lines = [(d.id, people.index(d.person) if d.person in people else len(people), d.points) for d in table.drawings]
    return Region("table/data.html", ("drawings", lines))


def _banner(
    live: LiveTable, who: Participant, hands: Viewer, status: Status, players: dict[str, str]
) -> dict[str, object]:
    """`hands` is the viewer without the seats that the computer is playing for them."""
    table = live.table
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
        "deadline": live.autopilot.clock.deadline,
    }


def _scene(live: LiveTable) -> dict[str, Region]:
    table = live.table
    party = [(seat, table.players[seat.id]) for seat in player_seats(table, live.game) if seat.id in table.players]
    return {
        "board": Region(
            "table/board/scene.html", {"text": table.scene_text, "picture": table.scene_picture, "party": party}
        )
    }


def _game(live: LiveTable, who: Participant, view: Any, status: Status, players: dict[str, str]) -> dict[str, Region]:
    table, game = live.table, live.game
    parts = game.ui.regions(view, players)
    if game.ui.mapped:
        parts["drawings"] = drawn_lines(table)
    if who.mode == "display":
        parts.pop("game-prompts", None)
        return parts
    parts["map-tools"] = Region(
        "table/board/map_tools.html", game.ui.mapped and {"ruler": bool(game.ui.measure(view, (0, 0), (0, 0)))}
    )
    parts |= controls.regions(live, who, view, players, {wait.seat for wait in status.waiting})
    if who.manages:
        samples = [(s.id, s.title, s.blurb, s.id == table.scenario) for s in game.rules.samples.values()]
        choices = {"samples": samples, "recasts": game.ui.mapped, "solo": table.solo, "has_content": game.has_content}
        parts["next-game"] = Region("table/dock/next_game.html", choices if status.over else None)
    return parts


def _sheets(live: LiveTable, who: Participant, view: Any) -> dict[str, Region]:
    in_sight = handouts.pieces_in_sight(live.table, live.game, who.viewer)
    own = [piece for piece, seat in in_sight.items() if seat in who.viewer.seats]
    return {
        "sheets": Region("table/panels/sheets.html", own),
        **{f"sheet-{piece}": live.game.ui.sheet(view, piece) for piece in own},
    }
