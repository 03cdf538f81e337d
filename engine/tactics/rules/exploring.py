"""Exploring: free moves with no turn order, and passing into a fight and back."""

from itertools import pairwise

from msgspec.structs import replace

from engine.api import (
    FogRefused,
    Refusal,
    Viewer,
    check_exploring,
    let_pass,
    require,
    resume_exploring,
    start_fight,
)
from engine.tactics.messages.refusals import BadTurn, Refused
from engine.tactics.model import commands
from engine.tactics.model.grid import Tile, distance
from engine.tactics.model.state import Battle, Clan, Outcome, Unit
from engine.tactics.rules import (
    actions,
    doors,
    fog_map,
    following,
    groups,
    initiative,
    movement,
    searching,
    sighting,
    victory,
)
from engine.tactics.rules.play import Play
from engine.tactics.rules.view import view_of

# So many free moves in a row that find no new ground end the battle.
MAX_IDLE_MOVES = 300
# How often one "Explore on" picks new ground to head for.
_LEGS = 3
# A search that has nothing unknown left keeps to one goal for this many moves.
_MOVES_PER_PATROL = 8


def without_deployment(battle: Battle) -> Battle:
    """Units that explore can walk to wherever their players want them."""
    if not battle.fog.setting.explores:
        return battle
    return replace(battle, clans=tuple(replace(clan, deployed=True) for clan in battle.clans))


def begin(play: Play) -> None:
    """After deployment comes exploring, or the first round."""
    fog = play.state.fog
    if fog.setting.explores:
        play.set(phase="explore", fog=replace(fog, exploring=True))
        return
    if fog.on:
        groups.make_wait(play)
        sighting.look_around(play)
    initiative.start_round(play)


def advance(play: Play) -> bool:
    """Takes the next step that needs nobody, and says whether there was one."""
    battle = play.state
    if not battle.fog.exploring:
        play.set(idle_moves=0)
        initiative.start_round(play)
    elif _rivals_have_met(battle):
        sighting.adopt(play, start_fight(fog_map.map_state(battle)))
    elif battle.idle_moves >= MAX_IDLE_MOVES:
        victory.conclude(play, Outcome(None, "search"))
    else:
        return False
    return True


def _rivals_have_met(battle: Battle) -> bool:
    sights = fog_map.seen_by_players(battle)
    seats = {seat for team in sights for seat in team.seats}
    units = [unit for unit in battle.standing() if unit.clan in seats]
    return any(unit.id in seen and unit.clan not in team.seats for team, seen in sights.items() for unit in units)


def resume(play: Play) -> bool:
    """Once no enemy is left in the fight. Banes, boons and Charging end with it."""
    battle = play.state
    if not battle.fog.setting.explores or battle.round >= battle.round_limit or battle.triggers:
        return False
    found = resume_exploring(fog_map.map_state(battle))
    if found is None:
        return False
    units = tuple(replace(unit, acted=False, reacted=False, conditions=(), channel=None) for unit in battle.units)
    play.set(phase="explore", units=units, turn=None, order=(), bids=(), taken_back=(), told_of_unseen=())
    sighting.adopt(play, found)
    return True


def explorers(battle: Battle) -> list[Clan]:
    """The players' clans that can move. The GM's allies explore if no player's clan can."""
    enemies = fog_map.enemy_clans(battle)
    clans = [clan for clan in battle.clans if clan.id not in enemies and not clan.benched]
    # Rivals cannot see whether the other's units still stand.
    has_rivals = len({clan.team for clan in clans}) > 1
    able = [clan for clan in clans if has_rivals or battle.standing(clan.id) or not battle.units_of(clan.id)]
    return [clan for clan in able if not clan.gm] or able


def check_free(battle: Battle, command: commands.TurnCommand) -> None:
    """These checks take a view's battle."""
    unit = battle.unit(command.unit)
    require(_needs_no_turn(battle, command), BadTurn.exploring)
    require(unit.standing, Refused.knocked_out(unit.name))
    _check_may_move(battle)


def _needs_no_turn(battle: Battle, command: commands.TurnCommand) -> bool:
    if isinstance(command, commands.UseAbility | commands.UseItem):
        use = actions.use_of(battle, command)
        return not (use.technique.harmful or use.charged)
    return isinstance(command, commands.Move | commands.UseDoor) and not isinstance(command, commands.Rush)


def _check_may_move(battle: Battle) -> None:
    if battle.phase != "explore" or battle.share is None:
        raise Refusal(FogRefused.not_exploring)
    check_exploring(battle.share)


def check(battle: Battle, command: commands.ExploringCommand) -> None:
    if isinstance(command, commands.ExploreOn | commands.Follow):
        _check_may_move(battle)
        require(not (battle.share and battle.share.halted), FogRefused.halted)
        if isinstance(command, commands.Follow):
            following.check(battle, command)
        return
    require(battle.phase == "explore", FogRefused.not_exploring)
    require(command.clan in fog_map.enemy_clans(battle), BadTurn.not_the_enemy)
    in_sight = battle.fog.sighted or (isinstance(command, commands.Engage) and battle.fog.passed)
    require(in_sight, FogRefused.nobody_sighted)


def carry_out(play: Play, command: commands.ExploringCommand) -> None:
    if isinstance(command, commands.ExploreOn):
        before = play.state
        _explore_on(play, command.clan)
        count_move(play, before)
    elif isinstance(command, commands.Follow):
        following.carry_out(play, command)
    else:
        decide = start_fight if isinstance(command, commands.Engage) else let_pass
        sighting.adopt(play, decide(fog_map.map_state(play.state)))


def count_move(play: Play, before: Battle) -> None:
    sighting.look_around(play)
    found_ground = any(each.ground != before.fog.memory(each.team).ground for each in play.state.fog.teams)
    play.set(idle_moves=0 if found_ground else before.idle_moves + 1)


def _explore_on(play: Play, clan_id: str) -> None:
    """It goes by what the clan knows, even if the GM asks for it."""
    for _ in range(_LEGS):
        known = view_of(play.state, Viewer((clan_id,))).battle
        units = [unit for unit in known.standing(clan_id) if movement.allowance(known, unit)]
        if not units:
            return
        route = searching.route(known, units[0], play.state.idle_moves // _MOVES_PER_PATROL)
        # Whoever is furthest along it leads.
        leader = max((unit for unit in units if unit.tile in route), key=lambda unit: route.index(unit.tile))
        goes_on = _lead(play, known, leader, route[route.index(leader.tile) :])
        if play.state.fog.sighted:
            return
        _follow(play, clan_id, leader.id, [unit.id for unit in units if unit is not leader])
        if play.state.fog.sighted or not goes_on:
            return


def _lead(play: Play, known: Battle, leader: Unit, route: list[Tile]) -> bool:
    """Opens the door in front of it, or walks as far as the next one. Says whether it has done either."""
    path = route[:1]
    for here, onward in pairwise(route[: movement.FREE_MOVE + 1]):
        if known.grid.barred(here, onward, known.open_doors):
            break
        path.append(onward)
    if path[1:]:
        movement.go(play, leader.id, path)
        return play[leader.id].tile != leader.tile
    ahead = set(known.grid.doors_beside(leader.tile)) & set(known.grid.doors_beside(route[1])) if route[1:] else set()
    if ahead:
        doors.use(play, known, commands.UseDoor(unit=leader.id, door=min(ahead)))
        sighting.look_around(play)
    return bool(ahead)


def _follow(play: Play, clan_id: str, leader_id: str, followers: list[str]) -> None:
    for unit_id in followers[: following.MAX_FOLLOWERS]:
        if play.state.fog.sighted or distance(play[unit_id].tile, play[leader_id].tile) <= 1:
            continue
        known = view_of(play.state, Viewer((clan_id,))).battle
        path = searching.way_to(known, known.unit(unit_id), {play[leader_id].tile})[: movement.FREE_MOVE + 1]
        if path[1:]:
            movement.go(play, unit_id, path)
