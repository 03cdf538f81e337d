"""The exact odds of a clash, from the same terms that play rolls against."""

from fractions import Fraction

from engine.core.data import Command
from engine.core.dice.odds import Chart, Forecast, at_least, chart, dice_ways, regroup
from engine.core.rules.decisions import Answer
from engine.core.words import listed
from engine.tactics.model.commands import Act
from engine.tactics.model.state import Battle, Clash, Trigger, Unit
from engine.tactics.rules import actions, breaks, clash_numbers, damage, reactions, suggestions, to_hit


def forecast(battle: Battle, command: Command) -> Forecast | None:
    if isinstance(command, Answer):
        return _of_break(battle, command)
    if not isinstance(command, Act):
        return None
    actions.check(battle, command)
    clash = actions.preview(battle, command)
    return _of_clash(battle, clash, tuple(_remarks(battle, clash)))


def _of_break(battle: Battle, answer: Answer) -> Forecast | None:
    clash = battle.clash
    decision = next((d for d in battle.decisions if d.id == answer.decision), None)
    if (
        not clash
        or not decision
        or clash.stage in ("venom", "done")
        or answer.choice not in (c.id for c in decision.choices)
    ):
        return None
    answered = clash_numbers.spending(clash, clash.stage, decision.seat, int(answer.choice))
    return _of_clash(battle, breaks.projected(battle, answered), ())


def _of_clash(battle: Battle, clash: Clash, remarks: tuple[str, ...]) -> Forecast:
    parts = tuple(_for_target(battle, clash, target) for target in clash_numbers.targets(battle, clash))
    return Forecast("" if parts else "Nobody is there yet", remarks=remarks, parts=parts)


def _for_target(battle: Battle, clash: Clash, target: Unit) -> Forecast:
    technique, count = clash.technique, clash_numbers.dice_count(battle, clash)
    rolled, throws, dice = dice_ways(count, technique.sides), technique.sides**count, f"{count}d{technique.sides}"
    friendly_fire = technique.harmful and not battle.hostile(battle.unit(clash.user), target)
    name = f"{'⚠ Ally: ' * friendly_fire}{target.name} ({target.hp} HP)"
    if target.blank or (technique.harmful and battle.unit(clash.user).blank):
        return Forecast(
            f"{'⚠ Ally: ' * friendly_fire}{target.name}",
            remarks=("The odds are unknown: the GM has hidden some numbers.",),
        )
    if not technique.harmful:
        healing = regroup(rolled, lambda total: min(total, target.sheet.hp - target.hp))
        return Forecast(name, charts=(chart(f"Heals {dice}", healing, throws),) if technique.does == "healing" else ())

    has_hit = clash.stage in ("force", "brace")
    terms = [] if has_hit else clash_numbers.hit_terms(battle, clash, target)
    hit = Fraction(1) if has_hit else Fraction(to_hit.chance(terms), to_hit.DIE)
    chances, felled = [] if has_hit else [("Hit", hit)], Fraction()
    charts: tuple[Chart, ...] = ()
    if technique.does == "damage":
        mitigation = clash_numbers.mitigation(battle, clash, target)
        dealt = regroup(rolled, lambda total: damage.dealt(total, mitigation))
        felled = at_least(dealt, target.hp, throws)
        chances.append(("Knock-out", hit * felled))
        charts = (chart(f"Damage {dice}{f' − {mitigation}' if mitigation else ''}", dealt, throws),)
    if technique.bane:
        rate = Fraction(to_hit.chance(clash_numbers.affliction_terms(clash)), to_hit.DIE)
        chances.append((technique.bane.title(), hit * (1 - felled) * rate))
    return Forecast(name, tuple(terms), charts, tuple(chances))


def _remarks(battle: Battle, clash: Clash) -> list[str]:
    user, targets = battle.unit(clash.user), clash_numbers.targets(battle, clash)
    enemies = [target for target in targets if battle.hostile(user, target)]
    remarks = []
    if clash.charged:
        whose = "its own" if battle.options.channeling == "own" else "anyone’s"
        remarks.append(f"It goes off after 1d6 of {whose} turns. These odds hold if nobody moves.")
    if user.channel:
        remarks.append(f"This cancels the Channeling of {user.channel.ability.name}.")
    if clash.technique.harmful and (friends := [target.name for target in targets if target not in enemies]):
        remarks.append(f"It can hit your own side: {listed(friends)}.")
    if not clash.technique.harmful and targets and not suggestions.good_done(battle, user, clash.technique, targets):
        remarks.append("⚠ Nobody there needs it.")
    for clan in map(battle.clan, dict.fromkeys(enemy.clan for enemy in enemies)):
        if clan.swagger:
            remarks.append(f"{clan.name} can answer with up to {clan.swagger} Swagger.")
    for enemy in enemies:
        found = reactions.response(battle, Trigger(enemy.id, user.id))
        if found and found[0].trigger != "ally_hit" and (clash.technique.melee or found[0].trigger != "hit_in_melee"):
            remarks.append(f"{enemy.name} may react with {found[0].name}.")
    return remarks
