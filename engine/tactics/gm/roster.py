"""The GM changes which units are in the battle, where they stand, and what is known of them."""

from msgspec.structs import replace

from engine.core.errors import Refusal, require
from engine.core.game import refusals as core
from engine.core.game.changes import AddOwn, AddPiece
from engine.core.game.common_events import Hidden, Removed, Renamed
from engine.tactics.data import samples
from engine.tactics.messages.refusals import BadChange, BadMove, BadSetup, Refused
from engine.tactics.model.changes import Copy, HandOver, Hide, Put, Remove, Rename, Veil
from engine.tactics.model.content import MAX_UNITS
from engine.tactics.model.events import GmAdded, GmHandedOver, GmPut, GmVeiled
from engine.tactics.model.state import Unit
from engine.tactics.rules import deployment, hiding
from engine.tactics.rules.naming import label, labelled, labels, relabel
from engine.tactics.rules.play import Play
from engine.tactics.rules.targeting import aimed_tile


def add(play: Play, change: AddPiece) -> None:
    clan = play.state.clan(change.side)
    require(not clan.benched, BadChange.benched(clan.name))
    if isinstance(change, AddOwn):
        sheet = replace(change.content, start=clan.zone[0])
    else:
        require(change.kind in samples.ROLES, BadChange.no_such_class)
        sheet = samples.recruit(change.kind, clan.tier, clan.zone[0])
    friends = play.state.standing(clan.id)
    facing = friends[0].facing if friends else "south"
    _add_newcomer(play, deployment.fresh_unit(clan.id, facing, sheet), change.hidden)


def copy(play: Play, change: Copy) -> None:
    unit = play[change.unit]
    fresh = deployment.fresh_unit(unit.clan, unit.facing, replace(unit.sheet, start=unit.tile, leader=False))
    _add_newcomer(play, replace(fresh, veiled=unit.veiled), hidden=unit in play.state.lurkers)


def remove(play: Play, change: Remove) -> None:
    unit, before = play[change.unit], labels(play.state)
    play.log_about(unit.id, Removed(unit.name), rule="gm")
    hiding.take_off(play, unit)
    relabel(play, before.leaving(unit.id), before)


def rename(play: Play, change: Rename) -> None:
    name = " ".join(change.name.split())
    everyone = (*play.state.units, *play.state.lurkers)
    require(all(unit.name != name for unit in everyone), BadChange.name_taken(name))
    play.log_about(change.unit, Renamed(play[change.unit].name, name), rule="gm")
    relabel(play, labels(play.state).leaving(change.unit, keeps_id=True))
    play.update(change.unit, sheet=replace(play[change.unit].sheet, name=name))


def put(play: Play, change: Put) -> None:
    battle, unit = play.state, play[change.unit]
    tile = aimed_tile(battle, change.to)
    require(battle.grid.passable(tile), BadMove.impassable)
    for other in (*battle.standing(), *battle.lurkers):
        if other.tile == tile:
            raise Refusal(BadMove.occupied(other.name))
    play.update(unit.id, tile=tile, path=())
    play.log_about(unit.id, GmPut(unit.name))


def hand_over(play: Play, change: HandOver) -> None:
    unit, clan = play[change.unit], play.state.clan(change.clan)
    hidden = unit in play.state.lurkers
    require(not clan.benched and clan.id != unit.clan, BadChange.cannot_take(clan.name, unit.name))
    play.log_about(unit.id, GmHandedOver(unit.name, clan.name))
    hiding.take_off(play, unit)
    _put_in(play, replace(unit, clan=clan.id), hidden)


def hide(play: Play, change: Hide) -> None:
    unit = play[change.unit]
    if unit in play.state.lurkers:
        require(not change.hidden, core.Refused.already_hidden(unit.name))
    else:
        require(change.hidden, core.Refused.already_in_view(unit.name))
    require(unit.standing, Refused.knocked_out(unit.name))
    if change.hidden:
        require(len(play.state.lurkers) < MAX_UNITS, BadChange.too_many_hidden(MAX_UNITS))
        play.log_about(unit.id, Hidden(unit.name), rule="hidden")
        hiding.hide(play, unit)
    else:
        hiding.reveal(play, unit)


def hide_numbers(play: Play, change: Veil) -> None:
    unit = play[change.unit]
    if unit not in play.state.lurkers:
        play.set(last_clash=None)
    play.update(unit.id, veiled=change.veiled)
    play.log_about(unit.id, GmVeiled(unit.name, change.veiled))


def _add_newcomer(play: Play, unit: Unit, hidden: bool) -> None:
    battle = play.state
    present = len(battle.fielded()) + len(battle.lurkers)
    require(present < MAX_UNITS, BadSetup.too_many_units(MAX_UNITS))
    named = labelled(unit, labels(battle).for_newcomer(label(unit), hidden))
    placed = replace(named, tile=hiding.free_tile_near(battle, unit.tile, hidden))
    _put_in(play, placed, hidden)
    play.log_about(placed.id, GmAdded(placed.name, battle.clan(unit.clan).name))


def _put_in(play: Play, unit: Unit, hidden: bool) -> None:
    if hidden:
        play.set(lurkers=(*play.state.lurkers, unit))
    else:
        hiding.add_in_view(play, [unit])
