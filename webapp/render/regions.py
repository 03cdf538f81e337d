"""Cuts a table, as one participant sees it, into regions."""

from collections import defaultdict
from collections.abc import Collection
from typing import Any

from engine.core.contract import Game
from engine.core.game.status import Status
from engine.core.game.ui import Region
from engine.core.game.viewer import Viewer
from engine.core.messages import Words, _
from engine.core.remembering import remembered
from webapp.render import controls, fog, gm_screen, panels, scene_board, shown_pages
from webapp.render.controls import Players
from webapp.tables import adjustments, deadlines, turns, visibility
from webapp.tables.access import Participant
from webapp.tables.awaited import person_of
from webapp.tables.fog import drawings_for
from webapp.tables.games import has_open_scenes
from webapp.tables.live_table import LiveTable
from webapp.tables.parts.journal import Drawing
from webapp.tables.parts.people import Member, People
from webapp.tables.seats import bot_seats
from webapp.tables.table import Table


def regions(
    live: LiveTable, who: Participant, present: Collection[Participant], *, gm_screen_open: bool = True
) -> dict[str, Region]:
    """A region comes before those within it."""
    with_guest, live = live, live.as_shown_to(who)
    table, game, viewer = live.table, live.game, who.viewer
    seen = live.seen_by(viewer)
    view, status = seen.view, turns.status_shown(table, live.own_game, seen.status, viewer)
    present = frozenset(other for other in present if not other.viewer.borrowed)
    in_person, players = turns.without_bots(viewer, _players(table.people, present), bot_seats(table, game))
    banner = _banner(live, who, in_person, status, players)
    banner["covered"] = viewer.gm and panels.covers_a_display(table, present)
    banner["news"] = who.mode != "handouts" and bool(live.news.unread_since(who))
    banner["alerts_paused"] = who.mode in ("gm", "play") and not who.watches and person_of(viewer) in live.paused_alerts
    banner["party"] = "" if who.watches or who.mode == "handouts" else _party_task(live.in_own_game(), viewer)
    is_playing = table.in_play and not (status.over or status.preparing or table.awaits_consent_of(viewer))
    banner["exploring"] = fog.exploring(game, view, viewer) if is_playing and who.mode != "handouts" else None
    banner["of_game"] = game.ui.banner(view) if is_playing and not table.dice.pending else ""
    parts = {
        "heading": heading(table, game, status),
        "banner": Region("table/header/banner.html", banner),
        **panels.for_everyone(live, who, present),
    }
    if who.mode == "handouts":
        sheets = _sheets(live, who, view, _more_for_own_page(with_guest, viewer))
        return parts | {"handouts": shown_pages.in_full(live, viewer)} | sheets
    parts |= _scene(live, who) if table.hides_game_from(viewer) else _game(live, who, view, status, players)
    if who.mode != "display":
        parts |= panels.for_players(live, who)
    if viewer.gm and gm_screen_open:
        parts |= gm_screen.regions(live, seen)
    return parts


def layout(live: LiveTable, who: Participant) -> str:
    """A page loads the scripts of its game or of the scene, and so loads afresh when this changes."""
    if who.mode == "handouts":
        return "game"
    if not live.table.hides_game_from(who.viewer):
        whose = "game-guest" if live.table.has_guest_up else "game"
        return f"{whose}-fog" if fog.is_drawn(live.game, live.view(who.viewer)) else whose
    return "map" if live.table.scene.is_map else "scene"


def heading(table: Table, game: Game, status: Status) -> Region:
    """A freeform game's first sample is an empty table, whose title says nothing once the table has a name."""
    is_blank = game.rules.freeform and status.title == next(iter(game.rules.samples.values())).title
    return Region("table/header/heading.html", (table.title, table.title if is_blank else status.title, status.phase))


def game_regions(game: Game, view: Any, players: Players) -> dict[str, Region]:
    """A game is given its players' names as text, in the language of the page."""
    return game.ui.regions(view, {seat: str(name) for seat, name in players.items()})


@remembered
def drawn_lines(drawings: tuple[Drawing, ...], members: tuple[Member, ...]) -> Region:
    """Each person's lines have a colour of their own, by its number. The GM's is the first."""
    people = ["", *(member.id for member in members)]
    colours = {person: number for number, person in enumerate(people)}
    lines = [(line.id, colours.get(line.person, len(people)), line.points) for line in drawings]
    return Region("table/data.html", ("drawings", lines))


@remembered
def _players(people: People, present: frozenset[Participant]) -> Players:
    # Someone who came by a seat's key plays it while they are here, though they never took it.
    players = {seat: other.name for other in present for seat in other.viewer.seats} | people.players
    if people.host:
        return players
    return {seat: name for seat, name in players.items() if seat not in people.away}


def _banner(
    live: LiveTable, who: Participant, in_person: Viewer, status: Status, players: Players
) -> dict[str, object]:
    """`in_person` is the viewer without the seats that the computer is playing for them."""
    table = live.table
    is_asked = table.awaits_consent_of(who.viewer)
    stand_in = turns.THE_GM if table.has_gm else _("a second player")
    manager = "gm" if table.has_gm else "host"
    offers_replay = status.over and who.mode in ("gm", "play") and not who.viewer.borrowed
    return {
        "own": _("answer a proposal") if is_asked else turns.own_tasks(status, in_person, players),
        "others": turns.others_tasks(status, in_person, players, stand_in),
        "result": status.result,
        "decider": "" if who.manages else manager,
        "stage": "rest" if table.hides_game_from(who.viewer) else table.scene.stage,
        "private": table.fight.scene_id if who.viewer.gm and table.scene.stage == "prepare" else "",
        "is_open": has_open_scenes(live.game),
        "returns": panels.returns(table, who),
        "replay": who.mode if offers_replay else "",
        "deadline": live.autopilot.deadline,
        "by_post": table.post.on,
        "post_deadlines": _deadlines(live, who.viewer) if table.post.deadlines else (),
        "missed": (since := live.missed.since(who)) and f"replay-{who.mode}?since={since}",
    }


def _deadlines(live: LiveTable, viewer: Viewer) -> list[tuple[list[Words], str, int]]:
    """Each with its state and its time, after the names of all who share it."""
    names = defaultdict(list)
    for each in deadlines.shown_to(live.table, viewer):
        names["running" if each.is_running else each.state, each.due].append(
            deadlines.name_of(live.table, live.game, each.person)
        )
    return [(people, state, due) for (state, due), people in names.items()]


def _party_task(live: LiveTable, viewer: Viewer) -> Words:
    return live.game.campaign.task(live.view(viewer))


def _scene(live: LiveTable, who: Participant) -> dict[str, Region]:
    table, parts = live.table, {"board": scene_board.board(live, who)}
    if table.scene.is_map:
        parts["drawings"] = drawn_lines(table.scene.drawings, table.people.members)
        parts["map-tools"] = Region("table/board/map_tools.html", {"ruler": False})
    return parts


def _game(live: LiveTable, who: Participant, view: Any, status: Status, players: Players) -> dict[str, Region]:
    game = live.game
    if game.ui.shows_odds and live.table.dice.adjustments:
        with adjustments.in_the_odds(live.table, game):
            parts = game_regions(game, view, players)
    else:
        parts = game_regions(game, view, players)
    if game.ui.mapped:
        drawings = drawings_for(live.table.journal.drawings, game, view, who.viewer)
        parts["drawings"] = drawn_lines(drawings, live.table.people.members)
    if fog.is_drawn(game, view):
        parts |= fog.regions(live.table, game, view, who.viewer)
    if who.mode == "display":
        parts.pop("game-prompts", None)
        return parts
    tools = game.ui.mapped and {"ruler": bool(game.ui.measure(view, (0, 0), (0, 0)))}
    parts["map-tools"] = Region("table/board/map_tools.html", tools)
    parts |= controls.regions(live, who, view, players, {wait.seat for wait in status.waiting})
    if who.manages:
        parts["next-game"] = Region("table/dock/next_game.html", _next_games(live, who) if status.over else None)
    return parts


def _next_games(live: LiveTable, who: Participant) -> dict[str, object]:
    table, game = live.table, live.game
    samples = game.rules.samples.values()
    return {
        "samples": [(sample.id, sample.title, sample.blurb, sample.id == table.fight.scenario) for sample in samples],
        "recasts": game.ui.mapped,
        "solo": table.people.solo,
        "has_content": game.has_content,
        "campaign": scene_board.after_the_fight(live, who),
    }


def _more_for_own_page(live: LiveTable, viewer: Viewer) -> Region | None:
    """From the game that is being played, even a guest: a hand of cards, say."""
    return None if live.table.hides_game_from(viewer) else live.game.ui.own_page(live.view(viewer))


def _sheets(live: LiveTable, who: Participant, view: Any, more: Region | None) -> dict[str, Region]:
    in_sight = visibility.pieces_in_sight(live.table, live.game, who.viewer)
    own = [piece for piece, seat in in_sight.items() if seat in who.viewer.seats]
    return {
        "sheets": Region("table/panels/sheets.html", {"pieces": own, "more": more}),
        **{f"sheet-{piece}": live.game.ui.sheet(view, piece) for piece in own},
    }
