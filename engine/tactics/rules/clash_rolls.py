"""The rolls of a clash as it stands, with the Swagger spent so far. Play, forecasts and the bot all read these."""

from msgspec.structs import replace

from engine.api import RollSpec
from engine.tactics.model.state import Battle, Clash, Moment, Spend, Unit
from engine.tactics.rules import conditions, damage, dice, to_hit
from engine.tactics.rules.unit_traits import Use


def spent(clash: Clash, moment: Moment, clan: str = "") -> int:
    return sum(spend.amount for spend in clash.spent if spend.moment == moment and clan in ("", spend.clan))


def spent_to_hit(clash: Clash) -> int:
    return spent(clash, "aim") + spent(clash, "riposte")


def with_spend(clash: Clash, moment: Moment, clan: str, amount: int) -> Clash:
    return replace(clash, spent=(*clash.spent, Spend(moment, clan, amount)))


def use_of(battle: Battle, clash: Clash, target: Unit | None = None) -> Use:
    return Use(battle.unit(clash.user), clash.technique, target, clash.risky, clash.charged, clash.reaction)


def hit_roll(battle: Battle, clash: Clash, target: Unit) -> RollSpec:
    guard = spent(clash, "guard", target.clan)
    return to_hit.roll(battle, use_of(battle, clash), target, boost=spent_to_hit(clash), guard=guard)


def hit_percent(battle: Battle, clash: Clash, target: Unit) -> int:
    return dice.percent(hit_roll(battle, clash, target))


def amount_roll(battle: Battle, clash: Clash) -> RollSpec:
    """For damage or healing."""
    return damage.roll(battle, use_of(battle, clash), boost=spent(clash, "force"))


def protection(battle: Battle, clash: Clash, target: Unit) -> damage.Protection:
    return damage.protection(battle, use_of(battle, clash), target, swagger=spent(clash, "brace", target.clan))


def recovery(battle: Battle, clash: Clash, target: Unit) -> damage.Recovery:
    return damage.recovery(battle, target, use_of(battle, clash))


def affliction_roll(battle: Battle, clash: Clash, target: Unit) -> RollSpec:
    return conditions.affliction_roll(battle, use_of(battle, clash), target, boost=spent(clash, "venom"))


def before_to_hit(clash: Clash) -> bool:
    return clash.stage in ("aim", "riposte", "guard")


def targets(battle: Battle, clash: Clash) -> list[Unit]:
    """Those whom the next roll is about: everyone aimed at, and after To Hit, those who were hit and still stand."""
    units = [battle.unit(shot.target) for shot in clash.shots if shot.hit or before_to_hit(clash)]
    return [unit for unit in units if unit.standing or clash.technique.affects == "fallen"]


def can_be_risky(battle: Battle, clash: Clash) -> bool:
    """Whether there is an enemy to roll against who can still be hit, before the defender has answered."""
    user = battle.unit(clash.user)
    unanswered = replace(clash, spent=tuple(spend for spend in clash.spent if spend.moment == "aim"))
    enemies = (target for target in targets(battle, clash) if battle.hostile(user, target))
    return any(hit_percent(battle, unanswered, enemy) > 0 for enemy in enemies)
