"""The commands that a planned turn comes to. All of it is worked out on the battle as the unit's clan sees it."""

from itertools import islice

from msgspec.structs import replace

from engine.api import Refusal, require, why_not
from engine.tactics.messages.plans import Planning
from engine.tactics.messages.refusals import Refused
from engine.tactics.model import commands
from engine.tactics.model.commands import LATER, Act, Plan
from engine.tactics.model.grid import Tile, distance, name_of
from engine.tactics.model.state import Battle, Turn, Unit
from engine.tactics.rules import actions, clash_rolls, facing, movement, targeting
from engine.tactics.rules.offers import aiming, positioning

# This bounds the work for a unit with a long Move and a long range.
_MAX_TILES_TRIED = 60


def next_command(battle: Battle, plan: Plan) -> commands.TurnCommand:
    """What the unit does next in this turn, or a `Refusal` that says why the plan cannot go on."""
    unit, turn = battle.unit(plan.unit), battle.turn or Turn(plan.unit)
    require(unit.standing, Refused.knocked_out(unit.name))
    require(not turn.walked, Planning.stopped)
    end = commands.Wait(unit=unit.id, facing=facing.toward_nearest_enemy(battle, unit))
    if plan.do == "wait" or turn.acted:
        return end
    goal = target_tile(battle, plan)
    if plan.do == "move":
        may_move = not turn.moved or (plan.rush and not unit.channel)
        return (_toward(battle, unit, goal, rush=turn.moved) if may_move else None) or end

    require(not unit.channel, Planning.channeling(unit.name))
    action = action_of(battle, plan)
    actions.check_available(battle, action)
    _check_target_stands(battle, action)
    may_move = not turn.moved and plan.approach != "stay"
    in_reach = _tiles_in_reach(battle, action, may_move)
    if not in_reach and plan.approach == "advance":
        return (_toward(battle, unit, goal, rush=False) if may_move else None) or end
    tile = _best_tile(battle, action, in_reach or [unit.tile])
    return action if tile == unit.tile else commands.Move(unit=unit.id, to=name_of(tile))


def target_tile(battle: Battle, plan: Plan) -> Tile:
    require(plan.target, Planning.pick_target)
    require("," in plan.target or battle.find(plan.target), Planning.target_gone)
    return targeting.aimed_tile(battle, plan.target)


def action_of(battle: Battle, plan: Plan) -> Act:
    """With as much of the Swagger that was planned as there is."""
    pool = 0 if plan.charge else battle.clan(battle.unit(plan.unit).clan).swagger
    aim = min(plan.aim, pool) if plan.aim else LATER
    force = min(plan.force, pool - max(0, aim))
    action: Act = commands.Attack(unit=plan.unit, target=plan.target)
    if plan.do == "ability":
        action = commands.UseAbility(unit=plan.unit, target=plan.target, ability=plan.technique, charge=plan.charge)
    elif plan.do == "item":
        action = commands.UseItem(unit=plan.unit, target=plan.target, item=plan.technique)
    return replace(action, risky=plan.risky, aim=aim, force=force)


def from_best_tile(battle: Battle, plan: Plan) -> Battle:
    """The battle with the unit where it would act from, or a `Refusal` if there is no such tile."""
    action = action_of(battle, plan)
    tiles = _tiles_in_reach(battle, action, plan.approach != "stay")
    require(tiles, Planning.out_of_reach)
    return with_unit_on(battle, plan.unit, _best_tile(battle, action, tiles))


def with_unit_on(battle: Battle, unit_id: str, tile: Tile) -> Battle:
    return replace(
        battle, units=tuple(replace(unit, tile=tile) if unit.id == unit_id else unit for unit in battle.units)
    )


def _check_target_stands(battle: Battle, action: Act) -> None:
    target, technique = battle.find(action.target), actions.use_of(battle, action).technique
    if target and not target.standing and technique.affects != "fallen":
        raise Refusal(Refused.knocked_out(target.name))


def _toward(battle: Battle, unit: Unit, goal: Tile, rush: bool) -> commands.Move | None:
    tile = positioning.nearest_tile(battle, unit, [unit.tile, *movement.destinations(battle, unit)], goal)
    return None if tile == unit.tile else (commands.Rush if rush else commands.Move)(unit=unit.id, to=name_of(tile))


def _tiles_in_reach(battle: Battle, action: Act, may_move: bool) -> list[Tile]:
    """Those from which the unit reaches its target, the nearest first."""
    use = actions.use_of(battle, action)
    unit, goal = use.user, targeting.aimed_tile(battle, action.target)
    tiles = [unit.tile, *(movement.destinations(battle, unit) if may_move else ())]
    if action.target != unit.id:
        tiles = [tile for tile in tiles if targeting.in_reach(battle, replace(unit, tile=tile), use.technique, goal)]
    return list(islice(tiles, _MAX_TILES_TRIED))


def _best_tile(battle: Battle, action: Act, tiles: list[Tile]) -> Tile:
    """Where the action does the most good, then has the best chance, and then is furthest from its target."""
    worths, reasons = {}, []
    for tile in tiles:
        moved = with_unit_on(battle, action.unit, tile)
        if reason := why_not(_check_worthwhile, moved, action):
            reasons.append(reason)
        else:
            worths[tile] = _worth(moved, action)
    if not worths:
        raise Refusal(reasons[0])
    return max(worths, key=worths.__getitem__)


def _check_worthwhile(battle: Battle, action: Act) -> None:
    actions.check(battle, action)
    use = actions.use_of(battle, action)
    affected = list(targeting.affected(battle, use.user, use.technique, action.target))
    if use.technique.harmful:
        require(all(battle.hostile(use.user, unit) for unit in affected), Planning.harms_a_friend)
    require(not affected or aiming.good_done(battle, use.user, use.technique, affected) > 0, Planning.no_use)


def _worth(battle: Battle, action: Act) -> tuple[float, int, int]:
    use, clash = actions.use_of(battle, action), actions.preview(battle, action)
    targets = clash_rolls.targets(battle, clash)
    good = aiming.good_done(battle, use.user, use.technique, targets)
    if not use.technique.harmful:
        return good, 0, 0
    chances = sum(clash_rolls.hit_roll(battle, clash, target).bonus for target in targets)
    return good, chances, distance(use.user.tile, targeting.aimed_tile(battle, action.target))
