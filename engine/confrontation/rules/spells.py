"""Casting a spell, in its nine steps."""

from collections.abc import Iterator
from fractions import Fraction

from engine.confrontation.model.commands import Cast
from engine.confrontation.model.magic import Gems, Spell
from engine.confrontation.model.state import Battle, Figure, Rite
from engine.confrontation.rules import gems, invocations, rolls, stats
from engine.confrontation.rules.play import Play
from engine.core.errors import Refusal, require
from engine.core.game.offers import Choice
from engine.core.rules.decisions import Decision
from engine.core.words import counted

# The magician, "counter" or "absorb", and the gems that it takes.
Opposition = tuple[Figure, str, Gems]


def spell_of(figure: Figure, spell_id: str) -> Spell:
    for spell in gems.magic_of(figure).spells:
        if spell.id == spell_id:
            return spell
    raise Refusal(f"{figure.name} does not know that spell.")


def check_able(battle: Battle, caster: Figure, spell: Spell) -> None:
    invocations.check_able(battle, caster, spell)
    held = gems.in_words(caster.gems)
    require(
        gems.covers(caster.gems, spell.cost),
        f"{spell.name} costs {gems.in_words(spell.cost)}; {caster.name} has {held}.",
    )


def check(battle: Battle, command: Cast) -> None:
    caster = battle.figure(command.figure)
    spell = spell_of(caster, command.spell)
    check_able(battle, caster, spell)
    invocations.check_target(battle, caster, spell, battle.figure(command.target))
    left = len(caster.gems) - len(spell.cost)
    require(
        command.mastery <= left, f"{counted(command.mastery, 'gem')} for mastery; {caster.name} has {left} to spare."
    )


def cast(play: Play, command: Cast) -> None:
    """Steps 1 to 4: the target, the difficulty, the gems and the mastery."""
    caster, target = play[command.figure], play[command.target]
    spell = spell_of(caster, command.spell)
    invocations.begin(play, caster, spell, target)
    rite = Rite(caster.id, spell.id, target.id, invocations.difficulty(play.state, spell, target), 1 + command.mastery)
    extra = gems.spare(gems.less(caster.gems, spell.cost), command.mastery, command.spare)
    gems.pay(play, caster.id, (*spell.cost, *extra))
    play.set(rite=rite)
    told = {"name": spell.name, "target": target.name}
    play.tell("cast", "spells", caster.id, cost=list(spell.cost), mastery=list(extra), **told)


def oppositions(battle: Battle, caster: Figure, spell: Spell) -> Iterator[tuple[str, Opposition]]:
    """Each by the id of its choice."""
    for enemy in invocations.may_oppose(battle, caster, spell):
        absorptions = (gems.absorbing(enemy.gems, spell.cost, darkness_first=first) for first in (False, True))
        ways = [("absorb", paid) for paid in dict.fromkeys(absorptions) if paid]
        ways += [("counter", (element,)) for element in dict.fromkeys(enemy.gems)]
        for number, (how, paid) in enumerate(ways):
            yield f"{how}:{number}:{enemy.id}", (enemy, how, paid)


def question(battle: Battle, rite: Rite) -> Decision:
    """Steps 5 and 6, asked together."""
    caster, target = battle.figure(rite.figure), battle.figure(rite.target)
    spell = spell_of(caster, rite.invocation)
    open_ = dict(oppositions(battle, caster, spell))
    several = len({enemy.id for enemy, _, _ in open_.values()}) > 1
    choices = [
        Choice(key, f"{f'{enemy.name}: ' if several else ''}{how.title()} with {gems.in_words(paid)}")
        for key, (enemy, how, paid) in open_.items()
    ]
    text = f"{caster.name} casts {spell.name} on {target.name}."
    worth_it = invocations.in_range(caster, spell, target) or not battle.measured
    default = choices[0].id if choices and worth_it else "no"
    return Decision("oppose", battle.other(caster.army).id, "", text, (*choices, Choice("no", "Let it be")), default)


def success_chance(battle: Battle, user: Figure, difficulty: int, dice: int, against: Figure | None = None) -> Fraction:
    counter = rolls.bonus(stats.terms(battle, against, "power")) if against else None
    return rolls.contested(rolls.bonus(stats.terms(battle, user, "power")), difficulty, dice, counter)


def resolve(play: Play, rite: Rite, choice: str) -> None:
    """Steps 5 to 9: what the enemy pays, the incantation, the counter test, and measuring."""
    battle, caster = play.state, play[rite.figure]
    spell = spell_of(caster, rite.invocation)
    enemy, how, paid = dict(oppositions(battle, caster, spell)).get(choice, (None, "", ()))
    if enemy:
        gems.pay(play, enemy.id, paid)
        play.tell("opposed", how, enemy.id, how=how, name=spell.name, gems=list(paid))
        if how == "absorb":
            play.clear_stage(f"{enemy.name} absorbs {spell.name}.")
            return
    power, about = stats.terms(battle, caster, "power"), invocations.set_by(spell, play[rite.target])
    trial = rolls.attempt(play, caster, "Incantation", power, rite.difficulty, rite.dice, about)
    rolls.report("invocation", "spells", play, trial, name=spell.name)
    if not trial.passed:
        return
    if enemy:
        counter = rolls.attempt(play, enemy, "Countering", stats.terms(battle, enemy, "power"), trial.total or 0)
        rolls.report("contest", "counter", play, counter, name=spell.name, how=how)
        if counter.passed:
            return
    invocations.take_effect(play, caster, spell, play[rite.target])
