"""The GM changes which units are in the battle, where they stand, and what is known of them."""

from msgspec.structs import replace

from engine.api import AddPiece, Audience, Labels, PieceChanges, Refusal, Relabelling, require
from engine.tactics.data import samples
from engine.tactics.messages.refusals import BadChange, BadMove, BadSetup, Refused
from engine.tactics.model.changes import HandOver, Put
from engine.tactics.model.content import MAX_UNITS, UNPLACED, Sheet
from engine.tactics.model.events import GmAdded, GmHandedOver, GmPut
from engine.tactics.model.state import Unit
from engine.tactics.rules import deployment, hiding, last_clash
from engine.tactics.rules.naming import label, labelled, labels, relabel
from engine.tactics.rules.play import Play
from engine.tactics.rules.targeting import aimed_tile


class Roster(PieceChanges[Play]):
    def name(self, play: Play, piece: str) -> str:
        return play[piece].name

    def audience(self, play: Play, piece: str) -> Audience | None:
        return play.witnesses(piece)

    def labels(self, play: Play) -> Labels:
        return labels(play.state)

    def relabel(self, play: Play, changes: Relabelling) -> None:
        relabel(play, changes)

    def set_name(self, play: Play, piece: str, name: str) -> None:
        play.update(piece, sheet=replace(play[piece].sheet, name=name))

    def sample(self, play: Play, change: AddPiece) -> Sheet | None:
        tier = play.state.clan(change.side).tier
        return samples.recruit(change.kind, tier, UNPLACED) if change.kind in samples.ROLES else None

    def add(self, play: Play, content: Sheet, side: str, hidden: bool) -> None:
        clan = play.state.clan(side)
        require(not clan.benched, BadChange.benched(clan.name))
        friends = play.state.standing(clan.id)
        facing = friends[0].facing if friends else "south"
        _add_newcomer(
            play, deployment.fresh_unit(clan.id, facing, replace(content, start=clan.zone[0], hidden=False)), hidden
        )

    def copy(self, play: Play, piece: str) -> None:
        unit = play[piece]
        fresh = deployment.fresh_unit(unit.clan, unit.facing, replace(unit.sheet, start=unit.tile, leader=False))
        _add_newcomer(play, replace(fresh, veiled=unit.veiled), hidden=unit in play.state.lurkers)

    def remove(self, play: Play, piece: str) -> None:
        before = labels(play.state)
        hiding.take_off(play, play[piece])
        relabel(play, before.leaving(piece), before)

    def hide(self, play: Play, piece: str) -> None:
        unit = play[piece]
        require(unit.standing, Refused.knocked_out(unit.name))
        require(len(play.state.lurkers) < MAX_UNITS, BadChange.too_many_hidden(MAX_UNITS))
        hiding.hide(play, unit)

    def reveal(self, play: Play, piece: str) -> None:
        hiding.reveal(play, play[piece])

    def set_numbers_hidden(self, play: Play, piece: str, hidden: bool) -> None:
        unit = play[piece]
        if unit not in play.state.lurkers:
            last_clash.clear_for(play, unit)
        play.update(unit.id, veiled=hidden)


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
    _put_in(play, replace(unit, clan=clan.id, sheet=replace(unit.sheet, group="", hidden=False)), hidden)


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
