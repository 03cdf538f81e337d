"""What the bot would plan if it were a Tactician who is leaving a table by post."""

from random import Random

from msgspec.structs import replace

from engine.api import plan_of
from engine.tactics.bot import choices
from engine.tactics.model import commands
from engine.tactics.model.commands import Plan
from engine.tactics.model.state import Battle, Turn, Unit
from engine.tactics.rules import facing, movement
from engine.tactics.rules.offers import positioning
from engine.tactics.rules.offers.unit_offers import UnitOffers
from engine.tactics.rules.post import planned_turns, planning, plans
from engine.tactics.rules.view import View

STEPS_AHEAD = 3


def next_step(view: View, rng: Random) -> Plan | None:
    """At most one turn for each unit, and first for those that have not acted in this round."""
    battle = plans.as_on_its_turn(view.battle)
    for unit in sorted(planning.planners(view), key=lambda unit: unit.acted):
        steps = plan_of(battle.plans, unit.clan).steps
        is_free = len(steps) < STEPS_AHEAD and all(step.move.unit != unit.id for step in steps)
        if is_free and (plan := _best(battle, unit, rng)):
            return plan
    return None


def _best(battle: Battle, unit: Unit, rng: Random) -> Plan | None:
    """The Action that it would take after its best Move. With none, it goes for the nearest enemy."""
    tile = positioning.best_tile(battle, unit, [unit.tile, *movement.destinations(battle, unit)])
    moved = _after_moving(planned_turns.with_unit_on(battle, unit.id, tile), unit)
    offers = [offer for offer in UnitOffers(moved, moved.unit(unit.id)).on_turn() if not offer.closed]
    action = choices.choose(moved, offers, rng) if offers else None
    if not isinstance(action, commands.Act):
        enemy = facing.nearest_enemy(battle, unit)
        return Plan(unit=unit.id, do="attack", target=enemy.id) if enemy else None
    plan = Plan(unit=unit.id, do="attack", target=action.target, risky=action.risky)
    if isinstance(action, commands.UseAbility):
        return replace(plan, do="ability", technique=action.ability)
    return replace(plan, do="item", technique=action.item) if isinstance(action, commands.UseItem) else plan


def _after_moving(battle: Battle, unit: Unit) -> Battle:
    units = tuple(replace(each, acted=False) if each.id == unit.id else each for each in battle.units)
    return replace(battle, units=units, phase="turns", order=(unit.clan,), turn=Turn(unit.id, moved=True))
