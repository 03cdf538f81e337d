"""What a Tactician is asked at a Break, with what each amount of Swagger would buy."""

from engine.api import Choice, Decision, Words, listed, signed
from engine.tactics.data import traits
from engine.tactics.messages.offers import Asked
from engine.tactics.model.state import Battle, Clash, Moment, Unit
from engine.tactics.rules import breaks, clash_rolls, dice, sighting, to_hit


def questions(battle: Battle, clash: Clash) -> list[Decision]:
    """One for each Tactician who may spend at this moment. What they spend counts for all of their targets."""
    clash = sighting.as_aimed(battle, clash)
    moment, targets = clash.stage, clash_rolls.targets(battle, clash)
    if moment == "done" or not targets or not breaks.arises(clash, moment):
        return []
    user = battle.unit(clash.user)
    targets_by_clan: dict[str, list[Unit]] = {}
    if moment in breaks.DEFENSIVE:
        for target in targets:
            if battle.hostile(user, target):
                targets_by_clan.setdefault(target.clan, []).append(target)
    else:
        targets_by_clan[user.clan] = targets
    settled = {spend.clan for spend in clash.spent if spend.moment == moment}
    return [
        _decision(battle, clash, moment, clan, units) for clan, units in targets_by_clan.items() if clan not in settled
    ]


def _decision(battle: Battle, clash: Clash, moment: Moment, clan: str, targets: list[Unit]) -> Decision:
    choices, previous = [], ""
    for amount in range(battle.clan(clan).swagger + 1):
        result = _result(battle, clash_rolls.with_spend(clash, moment, clan, amount), moment, clan, targets)
        # Nobody answers these two, so an amount that changes nothing more is no real choice.
        if result != previous or moment not in ("guard", "venom"):
            choices.append(Choice(str(amount), Asked.spend(amount, result) if amount else Asked.spend_nothing(result)))
        previous = result
    question = _question(battle, clash, moment, targets)
    return Decision(moment, clan, "", question, tuple(choices), default="0", subject=str(clash.id))


def _question(battle: Battle, clash: Clash, moment: Moment, targets: list[Unit]) -> Words:
    who, technique = battle.unit(clash.user).name, clash.technique.name
    names = listed(target.name for target in targets)
    match moment:
        case "aim":
            return Asked.aim(who, technique, names)
        case "riposte":
            return Asked.riposte(who, names)
        case "guard":
            boost = clash_rolls.spent_to_hit(clash)
            return Asked.guard_boosted(who, technique, names, boost) if boost else Asked.guard(who, technique, names)
        case "force":
            return Asked.force(who, names)
        case "brace":
            boost, roll = clash_rolls.spent(clash, "force"), dice.written(clash_rolls.amount_roll(battle, clash))
            return Asked.brace_boosted(who, names, roll, boost) if boost else Asked.brace(who, names, roll)
        case "venom":
            return Asked.venom(who, technique, traits.name(clash.technique.bane or ""), names)


def _result(battle: Battle, trial: Clash, moment: Moment, clan: str, targets: list[Unit]) -> str:
    """In numbers alone, one for each target."""
    match moment:
        case "force":
            return dice.written(clash_rolls.amount_roll(battle, trial))
        case "brace":
            mitigations = (clash_rolls.protection(battle, trial, target).mitigation for target in targets)
            return " / ".join(f"−{amount}" if amount >= 0 else f"+{-amount}" for amount in mitigations)
        case "venom":
            rates = [dice.percent(clash_rolls.affliction_roll(battle, trial, target)) for target in targets]
            return _percentages(rates if len(set(rates)) > 1 else rates[:1])
        case _:
            return _hit_chances(battle, trial, moment, clan, targets)


def _hit_chances(battle: Battle, trial: Clash, moment: Moment, clan: str, targets: list[Unit]) -> str:
    """Where the chance would give another clan's hidden numbers away, only the change in it is shown."""
    if any(unit.veiled and unit.clan != clan for unit in (battle.unit(trial.user), *targets)):
        change = to_hit.PER_SWAGGER * clash_rolls.spent(trial, moment, clan)
        return f"{signed(-change if moment == 'guard' else change)}%"
    return _percentages([clash_rolls.hit_percent(battle, trial, target) for target in targets])


def _percentages(chances: list[int]) -> str:
    return " / ".join(f"{chance}%" for chance in chances)
