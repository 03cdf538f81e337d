"""Units that the GM has hidden. They wait apart from the rest, so that no rule and no view has to skip them."""

from collections.abc import Container, Sequence
from contextlib import suppress

from msgspec.structs import replace

from engine.api import GM_ONLY, Refusal, Revealed, event, new_id, require, without_exposed
from engine.tactics.messages.refusals import BadSetup
from engine.tactics.model.grid import Tile, distance, name_of
from engine.tactics.model.state import Battle, Clash, Unit
from engine.tactics.rules import fog_map, last_clash
from engine.tactics.rules.naming import distinct, label, labels, relabel
from engine.tactics.rules.paths import ANY_JUMP, pathfinder
from engine.tactics.rules.play import Play

_STEPS_IN_ROOM = 12


def take_off(play: Play, unit: Unit) -> None:
    """Removes a unit, and whatever refers to it."""
    battle = play.state
    if battle.find_hidden(unit.id):
        play.set(lurkers=tuple(other for other in battle.lurkers if other.id != unit.id))
        return
    forget(play, unit)
    play.set(units=tuple(other for other in play.state.units if other.id != unit.id))


def forget(play: Play, unit: Unit) -> None:
    """Drops whatever refers to a unit that is leaving the field."""
    battle = play.state

    def aimed_at_its_tile(other: Unit) -> Unit:
        if other.channel and other.channel.target == unit.id:
            return replace(other, channel=replace(other.channel, target=name_of(unit.tile)))
        return other

    play.set(
        units=tuple(map(aimed_at_its_tile, battle.units)),
        taken_back=tuple(other for other in battle.taken_back if other != unit.id),
        turn=None if battle.turn and battle.turn.unit == unit.id else battle.turn,
        clash=_clash_without(battle.clash, unit),
        triggers=tuple(pending for pending in battle.triggers if unit.id not in (pending.unit, pending.attacker)),
        # Before play the stamp would count the pieces that were hidden.
        stamp=battle.stamp + (battle.phase != "deploy" and fog_map.is_public(battle, unit.id)),
        met=tuple(other for other in battle.met if other != unit.id),
        # Another unit may take its id.
        fog=without_exposed(battle.fog, unit.id),
    )
    last_clash.clear_for(play, unit)


def _clash_without(clash: Clash | None, unit: Unit) -> Clash | None:
    if clash is None or clash.user == unit.id:
        return None
    return replace(clash, shots=tuple(shot for shot in clash.shots if shot.target != unit.id))


def hide(play: Play, unit: Unit) -> None:
    changes = labels(play.state).hiding(unit.id) if play.state.phase == "deploy" else {}
    take_off(play, unit)
    play.set(lurkers=(*play.state.lurkers, replace(unit, channel=None, path=())))
    relabel(play, changes)


def reveal(play: Play, hidden: Unit) -> None:
    changes = labels(play.state).revealing(hidden.id)
    relabel(play, changes)
    unit = play[new_id(changes, hidden.id)]
    take_off(play, unit)
    tile = free_tile_near(play.state, unit.tile) if play.state.occupant(unit.tile) else unit.tile
    add_in_view(play, [replace(unit, tile=tile, sheet=replace(unit.sheet, hidden=False))])
    if play.state.fog.on:
        # It may take another number as it comes into sight, and the line about that names it.
        play.log(event(Revealed(unit.name)).kept_for(GM_ONLY))
    else:
        play.log(Revealed(unit.name))
    play.commit_turn()


def add_in_view(play: Play, units: Sequence[Unit]) -> None:
    """Adds units in view. They were named and placed as if nothing were hidden, so hidden units give way."""
    relabel(play, labels(play.state).making_way(map(label, units)))
    play.set(units=(*play.state.units, *units))
    give_way(play, {unit.tile for unit in units})


def give_way(play: Play, tiles: Container[Tile]) -> None:
    """Moves the hidden units off these tiles."""
    for hidden in play.state.lurkers:
        if hidden.tile in tiles:
            # On a full map it stays, and is found.
            with suppress(Refusal):
                play.update(hidden.id, tile=free_tile_near(play.state, hidden.tile, hidden=True))


def with_hidden(battle: Battle, arrivals: Sequence[Unit]) -> Battle:
    """Adds hidden units to a new battle. They take only the ids, names and tiles that the units in view have left."""
    settled = replace(battle, lurkers=())
    for unit in (*battle.lurkers, *arrivals):
        placed = distinct(unit, (*settled.units, *settled.lurkers))
        # On a full map it stays, and is found.
        with suppress(Refusal):
            placed = replace(placed, tile=_hiding_place(settled, unit))
        settled = replace(settled, lurkers=(*settled.lurkers, placed))
    return settled


def _hiding_place(battle: Battle, unit: Unit) -> Tile:
    taken = {other.tile for other in (*battle.units, *battle.lurkers)}
    if battle.clan(unit.clan).gm and unit.tile not in taken:
        return unit.tile
    free = [tile for tile in battle.clan(unit.clan).zone if tile not in taken]
    return free[0] if free else free_tile_near(battle, unit.tile, hidden=True)


def hidden_on_field(battle: Battle) -> list[Unit]:
    return [unit for unit in battle.lurkers if not battle.clan(unit.clan).benched]


def on_board(battle: Battle) -> tuple[Unit, ...]:
    """The units that the board shows. A view holds only the hidden ones that its viewer may know of."""
    return (*battle.fielded(), *hidden_on_field(battle))


def cut_short(battle: Battle, path: Sequence[Tile]) -> tuple[list[Tile], Unit | None]:
    """A path up to the last free tile before the first hidden unit on it, and that unit."""
    hidden = {unit.tile: unit for unit in hidden_on_field(battle)}
    stop = next((n for n, tile in enumerate(path) if tile in hidden and n), len(path))
    walked = list(path[:stop])
    while walked[1:] and battle.occupant(walked[-1]):
        walked.pop()
    return walked, hidden[path[stop]] if stop < len(path) else None


def reveal_found(play: Play) -> None:
    """Reveals whoever has been stood on, and everybody once nobody else is left to take a turn."""
    # A unit can be placed as often as its player likes, which would be a way to search the zone.
    if play.state.phase == "deploy" and not all(clan.deployed or clan.benched for clan in play.state.clans):
        return
    if not play.state.lurkers:
        return
    clans = _clans_that_must_show(play.state)
    while found := [u for u in hidden_on_field(play.state) if u.clan in clans or play.state.occupant(u.tile)]:
        reveal(play, found[0])


def _clans_that_must_show(battle: Battle) -> set[str]:
    """Exploring needs somebody in view to explore with, as a fight needs somebody to take a turn."""
    clans = {clan.id for clan in battle.clans}
    if not battle.fighting():
        return clans
    explorers = clans.difference(fog_map.enemy_clans(battle)) if battle.fog.setting.explores else set()
    return set() if any(unit.clan in explorers for unit in battle.standing()) else explorers


def free_tile_near(battle: Battle, wanted: Tile, hidden: bool = False) -> Tile:
    """Only a unit that is itself `hidden` keeps clear of the hidden ones."""
    in_the_way = (*battle.units, *battle.lurkers) if hidden else battle.units
    taken = {unit.tile for unit in in_the_way if unit.standing}
    if battle.fog.on and battle.grid.passable(wanted):
        # A tile beyond a wall might be in the players' sight.
        room = pathfinder(battle.grid, (), ANY_JUMP, False).search([wanted], _STEPS_IN_ROOM)
        if nearest := next((tile for tile, _way in room if tile not in taken), None):
            return nearest
    free = [tile for tile in battle.grid.passable_tiles() if tile not in taken]
    require(free, BadSetup.no_free_tile)
    return min(free, key=lambda tile: distance(tile, wanted))
