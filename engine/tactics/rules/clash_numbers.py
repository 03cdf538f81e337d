"""The numbers of a clash as it stands, with the Swagger spent on it so far. Play and forecasts both use these."""

from msgspec.structs import replace

from engine.core.dice.modifiers import Modifier
from engine.tactics.model.state import Battle, Clash, Moment, Spend, Unit
from engine.tactics.rules import damage, to_hit


def spent(clash: Clash, moment: Moment, clan: str = "") -> int:
    return sum(spend.amount for spend in clash.spent if spend.moment == moment and clan in ("", spend.clan))


def spending(clash: Clash, moment: Moment, clan: str, amount: int) -> Clash:
    return replace(clash, spent=(*clash.spent, Spend(moment, clan, amount)))


def hit_boost(clash: Clash) -> int:
    return spent(clash, "aim") + spent(clash, "riposte")


def hit_terms(battle: Battle, clash: Clash, target: Unit) -> list[Modifier]:
    boost, guard = hit_boost(clash), spent(clash, "guard", target.clan)
    return to_hit.modifiers(battle, battle.unit(clash.user), target, risky=clash.risky, boost=boost, guard=guard)


def hit_chance(battle: Battle, clash: Clash, target: Unit) -> int:
    return to_hit.chance(hit_terms(battle, clash, target))


def dice_terms(battle: Battle, clash: Clash) -> list[Modifier]:
    user = battle.unit(clash.user)
    return damage.dice(battle, user, clash.technique, charged=clash.charged, boost=spent(clash, "force"))


def dice_count(battle: Battle, clash: Clash) -> int:
    return sum(term.amount for term in dice_terms(battle, clash))


def mitigation_terms(battle: Battle, clash: Clash, target: Unit) -> list[Modifier]:
    return damage.mitigation(battle, target, swagger=spent(clash, "brace", target.clan))


def mitigation(battle: Battle, clash: Clash, target: Unit) -> int:
    return -sum(term.amount for term in mitigation_terms(battle, clash, target))


def affliction_terms(clash: Clash) -> list[Modifier]:
    return to_hit.affliction_terms(clash.technique.rate, spent(clash, "venom"))


def targets(battle: Battle, clash: Clash) -> list[Unit]:
    """Those whom the next roll is about: everyone aimed at, and after To Hit, those who were hit and still stand."""
    before_hit = clash.stage in ("aim", "riposte", "guard")
    units = [battle.unit(shot.target) for shot in clash.shots if before_hit or shot.hit]
    return [unit for unit in units if unit.standing or clash.technique.affects == "fallen"]


def can_be_risky(battle: Battle, clash: Clash) -> bool:
    """Whether there is an enemy to roll against who can still be hit, before the defender has answered."""
    user, unanswered = battle.unit(clash.user), replace(clash, spent=tuple(s for s in clash.spent if s.moment == "aim"))
    return any(battle.hostile(user, t) and hit_chance(battle, unanswered, t) > 0 for t in targets(battle, clash))
