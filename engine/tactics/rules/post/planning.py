"""By post, while it is not a clan's go, each of its units' buttons plans one of its later turns."""

from collections.abc import Iterator

from msgspec.structs import replace

from engine.api import Choice, Offer, Param, Words
from engine.tactics.messages.offers import FieldLabel, Offered
from engine.tactics.messages.plans import Planning
from engine.tactics.model.commands import LATER, Plan
from engine.tactics.model.content import Technique
from engine.tactics.model.grid import distance
from engine.tactics.model.state import Battle, Unit
from engine.tactics.rules import actions, targeting
from engine.tactics.rules.offers import describe
from engine.tactics.rules.post import planned_turns, plans
from engine.tactics.rules.view import View

# Any other can be picked on the board.
_MAX_TARGETS_LISTED = 8
_APPROACHES = (
    Choice("advance", Planning.advance, Planning.advance_hint),
    Choice("reach", Planning.reach, Planning.reach_hint),
    Choice("stay", Planning.stay),
)


def planners(view: View) -> list[Unit]:
    battle = view.battle
    clans = [clan.id for clan in battle.clans if view.viewer.controls(clan.id) and plans.may_plan(battle, clan.id)]
    return [unit for clan in clans for unit in battle.fighting(clan)]


def menu(view: View, *, with_fields: bool = True) -> Iterator[Offer]:
    for unit in planners(view):
        yield from _offers(view.battle, unit, with_fields)


def offer(view: View, key: str) -> Offer | None:
    units = (unit for unit in planners(view) if key.startswith(f"{unit.id}."))
    return next((each for unit in units for each in _offers(view.battle, unit, True) if each.key == key), None)


def _offers(battle: Battle, unit: Unit, with_fields: bool) -> Iterator[Offer]:
    for key, icon, label, technique, plan in _actions(unit):
        if actions.uses_left(unit, technique) != 0:
            button = _offer(unit, key, icon, label, describe.hint(technique, battle.tier(unit)), plan)
            yield _with_fields(battle, unit, technique, button, plan) if with_fields else button
    move = _offer(unit, "move", "walking-boot", Offered.move, Planning.move_hint, Plan(unit=unit.id, do="move"))
    destination = Param("target", FieldLabel.destination, "one", anywhere=True)
    yield replace(move, params=(destination, Param("rush", Planning.rush, "flag")))
    yield _offer(unit, "wait", "check-mark", Offered.wait, Planning.hint, Plan(unit=unit.id, do="wait"))


def _actions(unit: Unit) -> Iterator[tuple[str, str, Words, Technique, Plan]]:
    yield "attack", "sword-clash", Offered.attack, unit.sheet.weapon, Plan(unit=unit.id, do="attack")
    for ability in unit.sheet.abilities:
        if ability.id in unit.abilities:
            plan = Plan(unit=unit.id, do="ability", technique=ability.id)
            yield f"ability.{ability.id}", "magic-swirl", ability.name, ability, plan
    for item in dict.fromkeys(unit.sheet.items):
        if item.id in unit.items:
            yield f"item.{item.id}", "round-potion", item.name, item, Plan(unit=unit.id, do="item", technique=item.id)


def _offer(unit: Unit, key: str, icon: str, label: Words, hint: Words, plan: Plan) -> Offer:
    label = Planning.button(label)
    return Offer(
        f"{unit.id}.{key}.plan", label, plan, unit.clan, unit.id, hint=hint, icon=icon, confirm=True, ahead=True
    )


def _with_fields(battle: Battle, unit: Unit, technique: Technique, button: Offer, plan: Plan) -> Offer:
    targets = _targets(battle, unit, technique)
    choices = tuple(Choice(target.id, target.name) for target in targets)
    params = [
        Param("target", FieldLabel.target, "one", choices, on_board=True, anywhere=True),
        Param("approach", Planning.approach, "one", _APPROACHES),
    ]
    if actions.can_charge(planned_turns.action_of(battle, plan), technique):
        params.append(Param("charge", FieldLabel.charge, "flag"))
    if technique.harmful:
        params.append(Param("risky", FieldLabel.risky, "flag"))
    params += _swagger_fields(battle.clan(unit.clan).swagger, technique)
    return replace(button, command=replace(plan, target=targets[0].id if targets else ""), params=tuple(params))


def _swagger_fields(pool: int, technique: Technique) -> Iterator[Param]:
    if pool and technique.harmful:
        yield Param("aim", Planning.most_aim, "number", high=pool, unless="charge")
    if pool and technique.does == "damage":
        amounts = (Choice(str(amount), str(amount)) for amount in range(pool + 1))
        choices = (Choice(str(LATER), FieldLabel.as_ordered), *amounts)
        yield Param("force", FieldLabel.force, "one", choices, unless="charge")


def _targets(battle: Battle, unit: Unit, technique: Technique) -> list[Unit]:
    """The nearest first."""
    if not technique.most:
        return [unit]
    affected = (other for other in battle.fielded() if targeting.affects(battle, unit, technique, other))
    meant = [other for other in affected if battle.hostile(unit, other) == technique.harmful]
    return sorted(meant, key=lambda other: distance(other.tile, unit.tile))[:_MAX_TARGETS_LISTED]
