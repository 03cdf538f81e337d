"""What must always hold, and what is secret, stated apart from the rules for the conformance suite."""

from collections.abc import Iterator
from random import Random

from msgspec.structs import replace

from engine.anima.model.content import Skill
from engine.anima.model.state import Conflict, Fighter
from engine.anima.rules.pools import POOLS, cap, held
from engine.core.game.viewer import Viewer


def faults(conflict: Conflict) -> Iterator[str]:
    for fighter in conflict.fighters:
        yield from (f"{fighter.name}: {rule}" for rule, holds in _fighter_rules(conflict, fighter) if not holds)
    ids = [fighter.id for fighter in conflict.fighters]
    rules = {
        "ids are unique": len(ids) == len(set(ids)),
        "the round limit holds": conflict.round <= conflict.round_limit,
        "an action waits for a decision": not conflict.action or conflict.decisions,
        "an action belongs to the turn": not conflict.action
        or (conflict.turn and conflict.turn.who == conflict.action.who),
        "only a finished conflict has an outcome": conflict.action
        or (conflict.phase == "over") == bool(conflict.outcome),
        "no question has one answer": all(len(decision.choices) > 1 for decision in conflict.decisions),
    }
    yield from (rule for rule, holds in rules.items() if not holds)


def _fighter_rules(conflict: Conflict, fighter: Fighter) -> Iterator[tuple[str, bool]]:
    for pool in POOLS:
        limit = cap(conflict.options, fighter, pool)
        yield f"the {pool} pool is within bounds", 0 <= held(fighter, pool) <= (limit or held(fighter, pool))
    yield "tokens are not negative", fighter.tokens >= 0
    yield "wounds fit their boxes", 0 <= fighter.wounds <= fighter.sheet.wound_boxes
    yield "defeat is the last box filled", fighter.defeated == (fighter.wounds == fighter.sheet.wound_boxes)
    yield "no condition stacks", len(set(fighter.conditions)) == len(fighter.conditions)
    yield "poison ends with the Action Pool", fighter.action > 0 or "poisoned" not in fighter.conditions
    yield "one eidolon at a time", sum(eidolon.standing for eidolon in conflict.eidolons(fighter)) <= 1
    yield "three marks are cleared", len(fighter.marked_skills) < 3 or bool(conflict.action)


def vary_secrets(conflict: Conflict, viewer: Viewer, rng: Random) -> Conflict:
    def varied(fighter: Fighter) -> Fighter:
        offstage = fighter.side == "foes" and fighter.place != "field"
        if viewer.controls(fighter.seat) or not (fighter.hidden or offstage):
            return fighter
        sheet = replace(
            fighter.sheet,
            name="Someone else" if offstage else fighter.name,
            defense=rng.randint(1, 9),
            wound_boxes=fighter.sheet.wound_boxes + rng.randint(1, 3),
            skills=tuple(Skill(skill.name, rng.randint(1, 9)) for skill in fighter.sheet.skills),
            powers=fighter.sheet.powers[1:],
            traits=(*fighter.sheet.traits, "Another"),
            passion=None,
            action_cap=rng.randint(1, 9),
        )
        numbers = {name: rng.randint(0, 9) for name in (*POOLS, "tokens", "combo", "defense_shift")}
        return replace(fighter, sheet=sheet, marked_skills=(), marked_traits=(), **numbers)

    return replace(
        conflict,
        fighters=tuple(map(varied, conflict.fighters)),
        orders=tuple(order for order in conflict.orders if viewer.controls(order.seat)),
    )
