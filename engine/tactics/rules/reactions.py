"""Reactions: what triggers one, and whether it can fire."""

from collections.abc import Iterator

from engine.tactics.model.content import Reaction, Technique
from engine.tactics.model.grid import distance
from engine.tactics.model.state import Battle, Clash, Trigger, Unit
from engine.tactics.rules import targeting


def triggered(battle: Battle, clash: Clash) -> Iterator[Trigger]:
    if clash.reaction or not clash.technique.harmful:
        return
    for unit in battle.enemies(battle.unit(clash.user)):
        if unit.sheet.reaction and _sets_off(battle, clash, unit, unit.sheet.reaction):
            yield Trigger(unit.id, clash.user)


def response(battle: Battle, trigger: Trigger) -> tuple[Reaction, Technique, str] | None:
    """The reaction with its technique and target. One that cannot reach is kept for later in the round."""
    unit, attacker = battle.unit(trigger.unit), battle.unit(trigger.attacker)
    reaction = unit.sheet.reaction
    if reaction is None or unit.reacted or not unit.standing or unit.has("sleep"):
        return None
    technique = reaction.technique or unit.sheet.weapon
    if not technique.harmful:
        return reaction, technique, unit.id
    reaches = attacker.standing and targeting.in_reach(battle, unit, technique, attacker.tile)
    return (reaction, technique, attacker.id) if reaches else None


def _sets_off(battle: Battle, clash: Clash, unit: Unit, reaction: Reaction) -> bool:
    own = next((shot for shot in clash.shots if shot.target == unit.id), None)
    match reaction.trigger:
        case "hit_in_melee":
            return own is not None and own.hit and clash.technique.melee
        case "missed":
            return own is not None and not own.hit
        case "damaged":
            return own is not None and own.amount > 0
        case "ally_hit":
            struck = (battle.unit(shot.target) for shot in clash.shots if shot.hit)
            return any(distance(ally.tile, unit.tile) == 1 and not battle.hostile(ally, unit) for ally in struck)
