"""The clash that stays on show. Under fog each team keeps the last one that it saw, as far as it saw it."""

from collections.abc import Container
from functools import reduce
from operator import and_

from msgspec.structs import replace

from engine.api import OMITTED, Mask, Omittable, Viewer, sight_of
from engine.tactics.model.state import Battle, Clash, Unit
from engine.tactics.rules import fog_map
from engine.tactics.rules.play import Play


def record(play: Play) -> None:
    battle, clash = play.state, replace(play.clash, stage="done")
    play.set(clash=None, last_clash=clash, seen_clashes=_with_seen(battle, clash) if battle.fog.on else ())


def attack_on_show(battle: Battle) -> Omittable[Clash]:
    """The one that the next reaction answers."""
    last = battle.last_clash
    if last is None:
        return OMITTED
    return last.provoked_by if last.reaction else replace(last, planned=())


def _with_seen(battle: Battle, clash: Clash) -> tuple[tuple[str, Clash], ...]:
    state, kept = fog_map.map_state(battle), dict(battle.seen_clashes)
    sights = {team.id: sight_of(state, team) for team in state.players}
    parts = {team: (sight.pieces, sight.ground) for team, sight in sights.items()}
    if len(sights) > 1:
        pieces, grounds = zip(*parts.values(), strict=True)
        parts[fog_map.ONLOOKERS] = reduce(and_, pieces), reduce(and_, grounds)
    for team, (units, ground) in parts.items():
        if seen := part_of(clash, units, ground):
            kept[team] = replace(seen, planned=())
    return tuple(kept.items())


def part_of(clash: Clash | None, units: Container[str], ground: Mask) -> Clash | None:
    """What shows of it to those who see these units and this ground."""
    if clash is None or clash.user not in units:
        return None
    shots = tuple(shot for shot in clash.shots if shot.target in units)
    faces = clash.faces if any(shot.hit for shot in shots) else ()
    area = tuple(tile for tile in clash.area if tile in ground)
    attack = part_of(clash.provoked_by or None, units, ground)
    return replace(clash, shots=shots, faces=faces, area=area, provoked_by=attack or OMITTED)


def known_to(battle: Battle, viewer: Viewer) -> Clash | None:
    if not battle.fog.on or viewer.gm:
        return battle.last_clash
    teams = fog_map.teams_of(battle, viewer)
    if any(team.gm for team in teams):
        return battle.last_clash
    return dict(battle.seen_clashes).get(teams[0].id if teams else fog_map.ONLOOKERS)


def clear_for(play: Play, unit: Unit) -> None:
    """After a change to a unit. A team loses its clash only if that unit was in it, and so learns of no other."""

    def is_in(clash: Clash) -> bool:
        if clash.provoked_by and is_in(clash.provoked_by):
            return True
        return clash.user == unit.id or any(shot.target == unit.id for shot in clash.shots)

    kept = tuple((team, clash) for team, clash in play.state.seen_clashes if not is_in(clash))
    play.set(last_clash=None, seen_clashes=kept)
    if play.state.clash and play.clash.provoked_by and is_in(play.clash.provoked_by):
        play.update_clash(provoked_by=OMITTED)
