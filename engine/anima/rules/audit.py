"""What must always hold, and what is secret, stated apart from the rules for the conformance suite."""

from collections.abc import Iterator
from random import Random

from msgspec.structs import replace

from engine.anima.data import house_rules
from engine.anima.model.content import Skill
from engine.anima.model.hooks import Moment, Verb, about
from engine.anima.model.state import Conflict, Fighter
from engine.anima.model.trait_ids import IN_DARKNESS
from engine.anima.rules import pools, skills, wounds
from engine.anima.rules.party import records
from engine.anima.rules.traits import lasting_traits_of
from engine.api import Viewer


def faults(conflict: Conflict) -> Iterator[str]:
    """For a developer to read, and so not translated."""
    for fighter in conflict.fighters:
        for rule, holds in _fighter_rules(conflict, fighter):
            if not holds:
                yield f"{fighter.name}: {rule}"
    yield from (rule for rule, holds in _conflict_rules(conflict) if not holds)


def _conflict_rules(conflict: Conflict) -> Iterator[tuple[str, bool]]:
    ids = [fighter.id for fighter in conflict.fighters]
    yield "ids are unique", len(ids) == len(set(ids))
    seats = [member.seat for member in conflict.party.members]
    yield (
        "each record is of one character",
        len(seats) == len(set(seats)) and set(seats) <= set(records.names(conflict)),
    )
    yield "an unfinished sheet is in no conflict", not set(ids) & set(conflict.party.drafts)
    yield (
        "a seed's owner is in the party",
        {seed.owner for seed in conflict.party.seeds} <= {"", *records.names(conflict)},
    )
    for member in conflict.party.members:
        yield "named picks are among the picks", len(member.named) <= member.picks
    yield "the round limit holds", conflict.round <= conflict.round_limit
    if action := conflict.action:
        yield "an action waits for a decision", bool(conflict.decisions)
        yield "an action belongs to the turn", conflict.turn is not None and conflict.turn.who == action.who
    else:
        yield "only a finished conflict has an outcome", (conflict.phase == "over") == bool(conflict.outcome)
    yield "no question has one answer", all(len(decision.choices) > 1 for decision in conflict.decisions)


def _fighter_rules(conflict: Conflict, fighter: Fighter) -> Iterator[tuple[str, bool]]:
    for pool in pools.POOLS:
        dice = pools.held(fighter, pool)
        yield (
            f"the {pool} pool is within bounds",
            0 <= dice == pools.within_cap(conflict.table_rules, fighter, pool, dice),
        )
    boxes = wounds.boxes(conflict.table_rules, fighter)
    yield "tokens are not negative", fighter.tokens >= 0
    yield "wounds fit their boxes", 0 <= fighter.wounds <= boxes
    yield "defeat is the last box filled", fighter.defeated == (fighter.wounds == boxes)
    yield "no condition stacks", len(set(fighter.conditions)) == len(fighter.conditions)
    known = house_rules.books(conflict.house_rules)[house_rules.OF_CONDITIONS]
    yield "its conditions exist", all(each in known and known[each].kind != IN_DARKNESS for each in fighter.conditions)
    # A house rule may be made, or come to apply, when the pool is already empty.
    if not (fighter.action or conflict.house_rules):
        due = {outcome.do for outcome in lasting_traits_of(conflict.table_rules, fighter).on(Moment.ACTION_POOL_EMPTY)}
        own = set(fighter.conditions) - set(conflict.overarching)
        lingering = any(about(Verb.LIFT, condition) in due for condition in own)
        yield "a condition that ends with the Action Pool has ended", not lingering
    yield "one eidolon at a time", sum(eidolon.standing for eidolon in conflict.eidolons(fighter)) <= 1
    if conflict.phase == "play" and not conflict.action:
        yield "a vortex ends with its maker", fighter.standing or not fighter.vortex
    yield "three marks are cleared", len(fighter.marked_skills) < skills.SKILLS_FOR_REWARD or bool(conflict.action)


def vary_secrets(conflict: Conflict, viewer: Viewer, rng: Random) -> Conflict:
    def varied(fighter: Fighter) -> Fighter:
        out_of_sight = fighter.side == "foes" and not fighter.rival and fighter.place != "field"
        if viewer.controls(fighter.seat) or not (fighter.hidden or out_of_sight):
            return fighter
        sheet = replace(
            fighter.sheet,
            name="Someone else" if out_of_sight else fighter.name,
            defense=rng.randint(1, 9),
            wound_boxes=fighter.sheet.wound_boxes + rng.randint(1, 3),
            skills=tuple(Skill(skill.name, rng.randint(1, 9)) for skill in fighter.sheet.skills),
            powers=fighter.sheet.powers[1:],
            traits=(*fighter.sheet.traits, "Another"),
            passion=None,
            action_cap=rng.randint(1, 9),
        )
        numbers = {name: rng.randint(0, 9) for name in (*pools.POOLS, "tokens", "combo", "defense_shift")}
        return replace(fighter, sheet=sheet, marked_skills=(), marked_traits=(), **numbers)

    return replace(
        conflict,
        fighters=tuple(map(varied, conflict.fighters)),
        orders=tuple(order for order in conflict.orders if viewer.controls(order.seat)),
        plans=tuple(plan for plan in conflict.plans if viewer.controls(plan.seat)),
        present="",
    )
