"""Casting a spell, in its nine steps."""

from typing import Literal, NamedTuple

from engine.api import Choice, Decision, Refusal, RollSpec, about, event, require
from engine.confrontation.messages.questions import Question, Reply
from engine.confrontation.messages.refusals import RefusedMagic
from engine.confrontation.messages.rolls import Purpose
from engine.confrontation.messages.status import Progress
from engine.confrontation.model import events
from engine.confrontation.model.commands import Cast
from engine.confrontation.model.figures import Figure
from engine.confrontation.model.geometry import point_named
from engine.confrontation.model.hooks import Moment, Roll
from engine.confrontation.model.magic import Gems, Spell
from engine.confrontation.model.state import Battle, Rite
from engine.confrontation.rules import choices, rolls, stats
from engine.confrontation.rules.magic import gems, invocations, summoning
from engine.confrontation.rules.play import Play


class Opposition(NamedTuple):
    """One way in which an enemy magician could oppose a spell."""

    magician: Figure
    how: Literal["counter", "absorb"]
    gems: Gems


def spell_of(figure: Figure, spell_id: str) -> Spell:
    for spell in gems.magic_of(figure).spells:
        if spell.id == spell_id:
            return spell
    raise Refusal(RefusedMagic.unknown_spell(figure.name))


def check_able(battle: Battle, caster: Figure, spell: Spell) -> None:
    invocations.check_able(battle, caster, spell)
    if not gems.covers(caster.gems, spell.cost):
        cost, held = gems.in_words(spell.cost), gems.in_words(caster.gems)
        raise Refusal(RefusedMagic.too_few_gems(spell.name, cost, caster.name, held))


def check(battle: Battle, command: Cast) -> None:
    caster = battle.figure(command.figure)
    spell = spell_of(caster, command.spell)
    check_able(battle, caster, spell)
    invocations.check_target(battle, caster, spell, battle.figure(command.target))
    left = len(caster.gems) - len(spell.cost)
    require(command.mastery <= left, RefusedMagic.too_much_mastery(command.mastery, caster.name, left))
    choices.with_uses(battle, caster, Moment.CASTING, command.uses)
    summoning.check_place(caster, spell, command.at)


def cast(play: Play, command: Cast) -> None:
    """Steps 1 to 4: the target, the difficulty, the gems and the mastery."""
    caster, target = play[command.figure], play[command.target]
    spell = spell_of(caster, command.spell)
    invocations.begin(play, caster, spell, target)
    choices.take_uses(play, caster.id, Moment.CASTING, command.uses)
    difficulty = invocations.difficulty(play.state, caster, spell, target)
    at = point_named(command.at) if command.at else None
    rite = Rite(caster.id, spell.id, target.id, difficulty, 1 + command.mastery, at)
    extra = gems.spare(gems.less(caster.gems, spell.cost), command.mastery, command.spare)
    gems.pay(play, caster.id, (*spell.cost, *extra))
    play.set(rite=rite)
    play.log(events.SpellCast(caster.name, spell.name, target.name, spell.cost, extra))


def oppositions(battle: Battle, caster: Figure, spell: Spell) -> dict[str, Opposition]:
    """Each by the id of its choice."""
    found = {}
    for enemy in invocations.may_oppose(battle, caster, spell):
        absorptions = (gems.absorbing(enemy.gems, spell.cost, darkness_first=first) for first in (False, True))
        ways = [Opposition(enemy, "absorb", paid) for paid in dict.fromkeys(absorptions) if paid]
        ways += [Opposition(enemy, "counter", (element,)) for element in dict.fromkeys(enemy.gems)]
        for number, way in enumerate(ways):
            found[f"{way.how}:{number}:{enemy.id}"] = way
    return found


def question(battle: Battle, rite: Rite) -> Decision:
    """Steps 5 and 6, asked together."""
    caster, target = battle.figure(rite.figure), battle.figure(rite.target)
    spell = spell_of(caster, rite.invocation)
    ways = oppositions(battle, caster, spell)
    several = len({way.magician.id for way in ways.values()}) > 1
    answers = []
    for key, way in ways.items():
        label = (Reply.absorb if way.how == "absorb" else Reply.counter)(gems.in_words(way.gems))
        answers.append(Choice(key, Reply.by_magician(way.magician.name, label) if several else label))
    worth_it = invocations.in_range(caster, spell, target) or not battle.measured
    default = answers[0].id if answers and worth_it else "no"
    text = Question.spell(caster.name, spell.name, target.name)
    return Decision("oppose", battle.other(caster.army).id, "", text, (*answers, Choice("no", Reply.let_be)), default)


def incantation_test(battle: Battle, user: Figure, difficulty: int, dice: int, spell: Spell) -> RollSpec:
    terms, facts = stats.terms(battle, user, "power"), about(invocations.sole_element(spell))
    return rolls.describe_test(battle, user, Purpose.incantation, (Roll.INCANTATION,), terms, dice, difficulty, **facts)


def counter_test(battle: Battle, magician: Figure) -> RollSpec:
    terms = stats.terms(battle, magician, "power")
    return rolls.describe_test(battle, magician, Purpose.counter, (Roll.COUNTER,), terms)


def resolve(play: Play, rite: Rite, choice: str) -> None:
    """Steps 5 to 9: what the enemy pays, the incantation, the counter test, and measuring."""
    battle, caster = play.state, play[rite.figure]
    spell = spell_of(caster, rite.invocation)
    opposition = oppositions(battle, caster, spell).get(choice)
    if opposition:
        enemy, how, paid = opposition
        play.expose(enemy)
        gems.pay(play, enemy.id, paid)
        play.log(event(events.SpellOpposed(enemy.name, spell.name, how, paid), rule=how))
        if how == "absorb":
            play.clear_dice(Progress.absorbed(enemy.name, spell.name))
            return
    setters = invocations.set_by(spell, play[rite.target])
    incantation = incantation_test(battle, caster, rite.difficulty, rite.dice, spell)
    trial = rolls.attempt(play, caster, incantation, setters, (rite.target,))
    rolls.report(play, trial, events.InvocationRolled, name=spell.name)
    if not trial.passed:
        return
    if opposition:
        spec = rolls.against(counter_test(battle, opposition.magician), trial.total or 0)
        counter = rolls.attempt(play, opposition.magician, spec)
        rolls.report(play, counter, events.OppositionRolled, name=spell.name, how="counter")
        if counter.passed:
            return
    invocations.take_effect(play, play[caster.id], spell, play[rite.target], rite.at)
