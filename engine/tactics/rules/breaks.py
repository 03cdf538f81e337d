"""The six Break actions within a clash. The seventh, the bid, is in initiative.py."""

from collections.abc import Callable

from engine.core.game.events import note
from engine.core.game.offers import Choice
from engine.core.rules.decisions import Decision
from engine.core.words import listed, signed
from engine.tactics.model.state import Battle, Clash, Moment, Play, Unit
from engine.tactics.rules import clash_numbers, swagger, to_hit

OFFENSIVE: tuple[Moment, ...] = ("aim", "force", "venom")
DEFENSIVE: tuple[Moment, ...] = ("guard", "brace")


def questions(battle: Battle, clash: Clash) -> list[Decision]:
    """One for each Tactician who may spend at this moment. What they spend counts for all of their targets."""
    user, moment, targets = battle.unit(clash.user), clash.stage, clash_numbers.targets(battle, clash)
    if moment == "done" or not targets or not _arises(clash, moment):
        return []
    clans = dict.fromkeys(t.clan for t in targets if battle.hostile(user, t)) if moment in DEFENSIVE else [user.clan]
    settled = {spend.clan for spend in clash.spent if spend.moment == moment}
    return [
        _question(battle, clash, moment, clan, [t for t in targets if moment not in DEFENSIVE or t.clan == clan])
        for clan in clans
        if clan not in settled
    ]


def spend(play: Play, moment: Moment, clan: str, amount: int) -> None:
    play.set(clash=clash_numbers.spending(play.clash, moment, clan, amount))
    if amount:
        swagger.gain(play, clan, -amount)
        spender = play.state.clan(clan)
        play.log(note("broke", "breaks", clan=spender.name, moment=moment, amount=amount, tier=spender.tier))


def projected(battle: Battle, clash: Clash) -> Clash:
    """With the attacker's remaining Breaks spent as set ahead or ordered, as far as the pool goes."""
    clan = battle.unit(clash.user).clan
    left, planned = battle.clan(clan).swagger, {spend.moment: spend.amount for spend in clash.planned}
    paid = {spend.moment for spend in clash.spent}
    if clash.stage not in DEFENSIVE:
        # A forecast of an answer has put it among those spent, though it has not left the pool.
        left -= sum(spend.amount for spend in clash.spent if spend.moment == clash.stage)
    for moment in OFFENSIVE:
        if moment == "force" and clash.risky and clash.stage in ("aim", "guard"):
            left = min(swagger.CAP, left + 1)
        if moment not in paid and _arises(clash, moment) and not (moment == "aim" and clash.reaction):
            amount = min(left, planned.get(moment, swagger.ordered(battle, clan, moment) or 0))
            clash, left = clash_numbers.spending(clash, moment, clan, amount), left - amount
    return clash


def _arises(clash: Clash, moment: Moment) -> bool:
    technique = clash.technique
    if moment in ("force", "brace"):
        return technique.does == "damage"
    return technique.bane is not None if moment == "venom" else technique.harmful


def _question(battle: Battle, clash: Clash, moment: Moment, clan: str, targets: list[Unit]) -> Decision:
    user, technique = battle.unit(clash.user), clash.technique
    deed, whom = f"{user.name}’s {technique.name}", listed(target.name for target in targets)
    offense = clash_numbers.spent(clash, "force") if moment == "brace" else clash_numbers.hit_boost(clash)
    backed = f", with {offense} Swagger behind it" if offense else ""

    def chances(trial: Clash) -> str:
        if any(unit.veiled and unit.clan != clan for unit in (user, *targets)):
            shift = to_hit.PER_SWAGGER * clash_numbers.spent(trial, moment, clan)
            return f"{signed(-shift if moment == 'guard' else shift)}%"
        return " / ".join(f"{clash_numbers.hit_chance(battle, trial, target)}%" for target in targets)

    def dice(trial: Clash) -> str:
        return f"{clash_numbers.dice_count(battle, trial)}d{technique.sides}"

    def mitigations(trial: Clash) -> str:
        return " / ".join(f"−{clash_numbers.mitigation(battle, trial, target)}" for target in targets)

    def rate(trial: Clash) -> str:
        return f"{to_hit.chance(clash_numbers.affliction_terms(trial))}%"

    wordings: dict[Moment, tuple[str, Callable[[Clash], str]]] = {
        "aim": (f"{deed} is going off at {whom}. Spend Swagger to hit?", chances),
        "riposte": (f"{user.name} reacts against {whom}. Spend Swagger to hit?", chances),
        "guard": (f"{user.name} aims {technique.name} at {whom}{backed}. Spend Swagger to lower its chance?", chances),
        "force": (f"{user.name} hits {whom}. Spend Swagger for more dice?", dice),
        "brace": (f"{user.name} hits {whom} for {dice(clash)}{backed}. Spend Swagger on Mitigation?", mitigations),
        "venom": (f"{deed} may inflict {str(technique.bane).title()} on {whom}. Spend Swagger on the chance?", rate),
    }
    question, result = wordings[moment]
    results = [result(clash_numbers.spending(clash, moment, clan, n)) for n in range(battle.clan(clan).swagger + 1)]
    if moment in ("guard", "venom"):
        # Nobody answers these, so an amount that changes nothing more is no real choice.
        useful = [n for n, shown in enumerate(results) if n == 0 or shown != results[n - 1]]
    else:
        useful = list(range(len(results)))
    choices = tuple(Choice(str(n), f"{n or 'None'}: {results[n]}") for n in useful)
    return Decision(moment, clan, "", question, choices, "0", subject=str(clash.id))
