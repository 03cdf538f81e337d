"""Whom a table is waiting for, and for what.

A person is named by a member's id, by "seat:" and a seat's id for whoever has its key, or by "gm".
"""

from collections.abc import Collection
from typing import Literal

from engine.core.contract import Game
from engine.core.data import Data
from engine.core.game.viewer import GM, PUBLIC, Viewer
from engine.core.messages import Words, _
from webapp.tables import fog, turns
from webapp.tables.access import GM_ROLE, subjects
from webapp.tables.seats import bot_seats, player_seats
from webapp.tables.table import Table
from webapp.tables.views import seen_by


class Awaited(Data, frozen=True):
    person: str
    what: Literal["move", "dice", "consent", "return"]
    # As their own banner has it, such as "choose an action for Wren".
    task: Words
    # As much of that as anyone at the table may know, which may be nothing.
    public_task: Words
    # For a move or for real dice.
    seats: tuple[str, ...] = ()


def person_of(viewer: Viewer) -> str:
    return viewer.person or GM_ROLE


def viewer_of(table: Table, person: str) -> Viewer | None:
    """None for someone who has left."""
    if person == GM_ROLE:
        return GM if table.has_gm else None
    if seats := subjects([person], "seat"):
        return Viewer(tuple(seats), person=person)
    member = table.people.member(person)
    return Viewer(tuple(sorted(member.seats)), person=person) if member else None


def everyone_awaited(table: Table, game: Game, by_key: Collection[str] = ()) -> list[Awaited]:
    """A seat that no member holds is listed both for its key and for the GM, unless it is among those `by_key`."""
    keys = [f"seat:{seat.id}" for seat in player_seats(table, game) if seat.id not in table.people.players]
    people = (GM_ROLE, *(member.id for member in table.people.members), *keys)
    return [found for person in people if (found := awaited(table, game, person, by_key))]


def awaited(table: Table, game: Game, person: str, by_key: Collection[str] = ()) -> Awaited | None:
    """`game` is the one being played. The seats `by_key` are known to be played by their keys, and not by the GM."""
    viewer = viewer_of(table, person)
    if viewer is None:
        return None
    if table.awaits_consent_of(viewer):
        task = _("answer a proposal")
        return Awaited(person, "consent", task, task)
    if table.in_play and (move := _move(table, game, viewer, by_key)):
        return move
    if _may_let_someone_back(table, viewer):
        task = _("answer a request to come back")
        return Awaited(person, "return", task, task)
    return None


def _move(table: Table, game: Game, viewer: Viewer, by_key: Collection[str]) -> Awaited | None:
    if table.was_proposed_by(viewer):
        return None
    seen, person = seen_by(viewer, table, game), person_of(viewer)
    share = fog.share_in(game, seen.view)
    if share and share.exploring and not (table.dice.pending or seen.status.over or seen.status.preparing):
        if viewer.gm:
            return Awaited(person, "move", _("start the fight, or let it pass"), "") if share.halted else None
        if share.paused or share.halted:
            return None

    people = table.people
    held = {seat: name for seat, name in people.players.items() if seat not in people.away}
    in_person, players = turns.without_bots(viewer, dict.fromkeys(by_key, "") | held, bot_seats(table, game))
    status = turns.status_shown(table, game, seen.status, viewer)
    seats = dict.fromkeys(wait.seat for wait in status.waiting if in_person.runs(wait.seat, players))
    if not seats:
        return None
    public = turns.status_shown(table, game, seen_by(PUBLIC, table, game).status, PUBLIC)
    task, public_task = (turns.own_tasks(each, in_person, players) for each in (status, public))
    return Awaited(person, "dice" if table.dice.pending else "move", task, public_task, tuple(seats))


def _may_let_someone_back(table: Table, viewer: Viewer) -> bool:
    people = table.people
    asked_for = [asked.member for asked in people.returns if not asked.agreed]
    approvers = [member.id for each in asked_for for member in people.approvers(each)]
    return bool(asked_for) if viewer.gm else viewer.person in approvers
