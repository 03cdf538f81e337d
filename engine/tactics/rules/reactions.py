"""What an attack sets off in the units around it, and whether a reaction that it triggers can fire."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.tactics.model.content import Technique
from engine.tactics.model.grid import distance
from engine.tactics.model.hooks import Occasion, Permission, Verb
from engine.tactics.model.state import Battle, Clash, PendingReaction, Unit
from engine.tactics.rules import clash_rolls, effects, targeting
from engine.tactics.rules.play import Play
from engine.tactics.rules.unit_traits import Use, may_have_traits, traits_of


class Response(NamedTuple):
    """A reaction that can fire."""

    name: str
    technique: Technique
    target: str


def respond_to(play: Play, clash: Clash) -> None:
    """Tells each unit's traits what an attack has done. A reaction's trigger is one of those traits."""
    if not clash.technique.harmful:
        return
    battle = play.state
    struck = [battle.unit(shot.target) for shot in clash.shots if shot.hit]
    for unit in battle.standing():
        if unit.sheet.reaction or may_have_traits(battle, unit):
            for occasion, target in _occasions(battle, clash, unit, struck):
                effects.happen(play, unit.id, occasion, clash_rolls.use_of(battle, clash, target))


def _occasions(battle: Battle, clash: Clash, unit: Unit, struck: list[Unit]) -> Iterator[tuple[Occasion, Unit]]:
    """What the clash was for this unit, each with the target that it concerns."""
    if unit.id == clash.user:
        yield from ((Occasion.LANDS_HIT, target) for target in struck if battle.hostile(unit, target))
    if shot := next((shot for shot in clash.shots if shot.target == unit.id), None):
        yield Occasion.HIT if shot.hit else Occasion.MISSED, unit
        if shot.amount and clash.technique.does == "damage":
            yield Occasion.DAMAGED, unit
    neighbours = (target for target in struck if distance(target.tile, unit.tile) == 1)
    if ally := next((target for target in neighbours if not battle.hostile(target, unit)), None):
        yield Occasion.ALLY_HIT, ally


def response(battle: Battle, pending: PendingReaction) -> Response | None:
    """A reaction that cannot reach is kept for later in the round."""
    unit, attacker = battle.unit(pending.unit), battle.unit(pending.attacker)
    reaction = unit.sheet.reaction
    if reaction is None or unit.reacted or not unit.standing:
        return None
    technique = reaction.technique or unit.sheet.weapon
    if traits_of(battle, unit, Use(unit, technique, reaction=True)).forbids(Permission.REACT):
        return None
    if not technique.harmful:
        return Response(reaction.name, technique, unit.id)
    if attacker.standing and targeting.in_reach(battle, unit, technique, attacker.tile):
        return Response(reaction.name, technique, attacker.id)
    return None


def possible_response(battle: Battle, clash: Clash, target: Unit) -> Response | None:
    """How a target might react, whether it is hit or missed."""
    traits = traits_of(battle, target, clash_rolls.use_of(battle, clash, target), with_trigger=True)
    outcomes = (*traits.on(Occasion.HIT), *traits.on(Occasion.MISSED), *traits.on(Occasion.DAMAGED))
    if any(outcome.do == Verb.REACT for outcome in outcomes):
        return response(battle, PendingReaction(target.id, clash.user))
    return None
