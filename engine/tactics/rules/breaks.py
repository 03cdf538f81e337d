"""Spending Swagger on the six Breaks within a clash. The seventh, the bid, is in initiative.py."""

from engine.tactics.model.events import SwaggerSpent
from engine.tactics.model.state import Battle, Clash, Moment
from engine.tactics.rules import clash_rolls, orders, swagger
from engine.tactics.rules.play import Play

OFFENSIVE: tuple[Moment, ...] = ("aim", "force", "venom")
DEFENSIVE: tuple[Moment, ...] = ("guard", "brace")


def arises(clash: Clash, moment: Moment) -> bool:
    """Whether the technique has the roll that this Break would change."""
    if moment in ("force", "brace"):
        return clash.technique.does == "damage"
    if moment == "venom":
        return clash.technique.bane is not None
    return clash.technique.harmful


def spend(play: Play, moment: Moment, clan_id: str, amount: int) -> None:
    play.set(clash=clash_rolls.with_spend(play.clash, moment, clan_id, amount))
    if amount:
        swagger.gain(play, clan_id, -amount)
        clan = play.state.clan(clan_id)
        play.log_about(play.clash.user, SwaggerSpent(clan.name, moment, amount, clan.tier))


def projected(battle: Battle, clash: Clash) -> Clash:
    """With the attacker's remaining Breaks spent as set ahead or ordered, as far as the pool goes."""
    clan = battle.clan(battle.unit(clash.user).clan)
    planned = {spend.moment: spend.amount for spend in clash.planned}
    past = {spend.moment for spend in clash.spent}
    if clash.reaction:
        past.add("aim")
    pool = clan.swagger
    if clash.stage not in DEFENSIVE:
        # A forecast of an answer has put it among those spent, though it has not left the pool.
        pool -= sum(spend.amount for spend in clash.spent if spend.moment == clash.stage)
    for moment in OFFENSIVE:
        if moment == "force" and clash.risky and clash.stage in ("aim", "guard"):
            pool = min(swagger.CAP, pool + swagger.FOR_RISKY)
        if moment in past or not arises(clash, moment):
            continue
        if moment in planned:
            amount = min(pool, planned[moment])
        else:
            order = orders.holding(battle, clan.id, moment, present=True)
            amount = orders.at_break(battle, clash, moment, clan.id, order, orders.spare(battle, clan.id, pool))
        clash = clash_rolls.with_spend(clash, moment, clan.id, amount)
        pool -= amount
    return clash
