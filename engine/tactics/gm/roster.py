"""The GM changes which units are in the battle, where they stand, and what is known of them."""

from typing import ClassVar

from msgspec.structs import replace

from engine.core.data import Change, Reference
from engine.core.errors import Refusal, require
from engine.core.game.changes import AddOwn, AddPiece
from engine.core.game.events import note
from engine.tactics.data import samples
from engine.tactics.model.content import MAX_UNITS
from engine.tactics.model.grid import IMPASSABLE
from engine.tactics.model.state import Play, Unit
from engine.tactics.rules import deployment, hiding
from engine.tactics.rules.naming import label, labelled, labels, relabel
from engine.tactics.rules.targeting import aimed_tile


class UnitChange(Change, frozen=True):
    unit: Reference


class Copy(UnitChange, frozen=True, tag="copy"):
    pass


class Remove(UnitChange, frozen=True, tag="remove"):
    pass


class Put(UnitChange, frozen=True, tag="put"):
    to: Reference


class HandOver(UnitChange, frozen=True, tag="hand_over"):
    clan: Reference


class Hide(UnitChange, frozen=True, tag="hide"):
    hidden: bool = True
    conceals: ClassVar[bool] = True


class Veil(UnitChange, frozen=True, tag="veil"):
    veiled: bool = True
    conceals: ClassVar[bool] = True


CHANGES: tuple[type[Change], ...] = (AddPiece, Copy, Remove, Put, HandOver, Hide, Veil)


def add(play: Play, change: AddPiece) -> None:
    clan = play.state.clan(change.side)
    require(not clan.benched, f"{clan.name} is on the bench.")
    if isinstance(change, AddOwn):
        sheet = replace(change.content, start=clan.zone[0])
    else:
        require(change.kind in samples.ROLES, "There is no such class.")
        sheet = samples.recruit(change.kind, clan.tier, clan.zone[0])
    friend = next(iter(play.state.standing(clan.id)), None)
    _enlist(play, deployment.fresh_unit(clan.id, friend.facing if friend else "south", sheet), change.hidden)


def apply(play: Play, change: UnitChange) -> None:
    battle, unit = play.state, play[change.unit]
    hidden = unit in battle.lurkers
    match change:
        case Copy():
            copy = deployment.fresh_unit(unit.clan, unit.facing, replace(unit.sheet, start=unit.tile, leader=False))
            _enlist(play, replace(copy, veiled=unit.veiled), hidden)
        case Remove():
            play.tell("gm_remove", "gm", unit.id)
            hiding.take_off(play, unit)
            before = labels(battle)
            relabel(play, before.leaving(unit.id), before)
        case Put():
            tile = aimed_tile(battle, change.to)
            require(battle.grid.kind(tile) != IMPASSABLE, "That tile is impassable.")
            for other in (*battle.standing(), *battle.lurkers):
                if other.tile == tile:
                    raise Refusal(f"{other.name} is standing there.")
            play.update(unit.id, tile=tile, path=())
            play.tell("gm_put", "gm", unit.id)
        case HandOver():
            clan = battle.clan(change.clan)
            require(not clan.benched and clan.id != unit.clan, f"{clan.name} cannot take {unit.name}.")
            play.tell("gm_hand_over", "gm", unit.id, clan=clan.name)
            hiding.take_off(play, unit)
            _put_in(play, replace(unit, clan=clan.id), hidden)
        case Hide():
            require(hidden != change.hidden, f"{unit.name} is already {'hidden' if hidden else 'in view'}.")
            require(unit.standing, f"{unit.name} is knocked out.")
            if change.hidden:
                require(len(battle.lurkers) < MAX_UNITS, f"At most {MAX_UNITS} units can be hidden.")
                play.tell("gm_hide", "hidden", unit.id)
            (hiding.hide if change.hidden else hiding.reveal)(play, unit)
        case Veil():
            play.update(unit.id, veiled=change.veiled)
            if not hidden:
                play.set(last_clash=None)
            play.tell("gm_veil", "hidden", unit.id, veiled=change.veiled)


def _enlist(play: Play, unit: Unit, hidden: bool) -> None:
    battle = play.state
    present = len(battle.fielded()) + len(battle.lurkers)
    require(present < MAX_UNITS, f"A battle holds at most {MAX_UNITS} units.")
    unit_id, name = new = labels(battle).for_newcomer(label(unit), hidden)
    unit = replace(labelled(unit, new), tile=hiding.free_tile_near(battle, unit.tile, hidden))
    _put_in(play, unit, hidden)
    play.log(play.secret(note("gm_add", "gm", who=name, clan=play.state.clan(unit.clan).name), unit_id))


def _put_in(play: Play, unit: Unit, hidden: bool) -> None:
    if hidden:
        play.set(lurkers=(*play.state.lurkers, unit))
    else:
        hiding.bring_in(play, [unit])
