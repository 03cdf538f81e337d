"""Calling a miracle, in its six steps."""

from engine.api import Choice, Decision, Modifier, Msg, Refusal, RollSpec, require
from engine.confrontation.messages import names
from engine.confrontation.messages.questions import Question, Reply
from engine.confrontation.messages.refusals import RefusedMagic
from engine.confrontation.messages.rolls import Purpose, Reason
from engine.confrontation.model import events
from engine.confrontation.model.commands import Call
from engine.confrontation.model.figures import Figure
from engine.confrontation.model.geometry import cm, point_named
from engine.confrontation.model.hooks import Moment, Permission, Roll
from engine.confrontation.model.magic import ASPECTS, Faith, Miracle
from engine.confrontation.model.state import Battle, Rite
from engine.confrontation.rules import choices, rolls, traits
from engine.confrontation.rules.magic import invocations, summoning
from engine.confrontation.rules.play import Play
from engine.confrontation.rules.space import contact
from engine.confrontation.rules.stats import Modifiers


def in_combat_penalty(battle: Battle, mystic: Figure) -> Modifiers:
    """A priest or a magician in combat is hindered, unless it is a warrior too."""
    in_combat = contact.opponents(battle, mystic) and not traits.of(battle, mystic).grants(Permission.FIGHT_AS_WARRIOR)
    return (Modifier(Reason.in_combat, -1),) if in_combat else ()


def calling_test(battle: Battle, user: Figure, difficulty: int, dice: int) -> RollSpec:
    return rolls.against(_test(battle, user, Purpose.miracle, Roll.MIRACLE, dice), difficulty)


def censure_test(battle: Battle, priest: Figure) -> RollSpec:
    return _test(battle, priest, Purpose.censure, Roll.CENSURE, 1)


def _test(battle: Battle, priest: Figure, purpose: Msg, kind: Roll, dice: int) -> RollSpec:
    aspects = Modifier(Reason.aspects, sum(getattr(faith_of(priest), aspect) for aspect in ASPECTS))
    spec = rolls.describe_test(battle, priest, purpose, (kind,), (aspects,), dice)
    return rolls.with_terms(spec, *in_combat_penalty(battle, priest))


def faith_of(figure: Figure) -> Faith:
    if figure.profile.faith is None:
        raise Refusal(RefusedMagic.no_priest(figure.name))
    return figure.profile.faith


def miracle_of(figure: Figure, miracle_id: str) -> Miracle:
    for miracle in faith_of(figure).miracles:
        if miracle.id == miracle_id:
            return miracle
    raise Refusal(RefusedMagic.unknown_miracle(figure.name))


def check_able(battle: Battle, priest: Figure, miracle: Miracle) -> None:
    invocations.check_able(battle, priest, miracle)
    for aspect in ASPECTS:
        needed, held = getattr(miracle, aspect), getattr(faith_of(priest), aspect)
        if held < needed:
            raise Refusal(RefusedMagic.lacks_aspect(miracle.name, names.ASPECTS[aspect], needed, priest.name, held))
    if priest.faith < miracle.fervour:
        raise Refusal(RefusedMagic.too_little_faith(miracle.name, miracle.fervour, priest.name, priest.faith))


def check(battle: Battle, command: Call) -> None:
    priest, target = battle.figure(command.figure), battle.figure(command.target)
    miracle = miracle_of(priest, command.miracle)
    check_able(battle, priest, miracle)
    invocations.check_target(battle, priest, miracle, target)
    if battle.measured and not invocations.in_range(priest, miracle, target):
        raise Refusal(RefusedMagic.out_of_range(cm(priest.gap(target)), miracle.name, miracle.range))
    left = priest.faith - miracle.fervour
    require(command.bond <= left, RefusedMagic.too_much_bond(command.bond, priest.name, left))
    choices.with_uses(battle, priest, Moment.CALLING, command.uses)
    summoning.check_place(priest, miracle, command.at)


def call(play: Play, command: Call) -> None:
    """Steps 1 to 4: the target, the difficulty, the fervour and the bond."""
    priest, target = play[command.figure], play[command.target]
    miracle = miracle_of(priest, command.miracle)
    invocations.begin(play, priest, miracle, target)
    choices.take_uses(play, priest.id, Moment.CALLING, command.uses)
    difficulty, at = (
        invocations.difficulty(play.state, priest, miracle, target),
        point_named(command.at) if command.at else None,
    )
    rite = Rite(priest.id, miracle.id, target.id, difficulty, 1 + command.bond, at)
    play.update(priest.id, faith=priest.faith - miracle.fervour - command.bond)
    play.set(rite=rite)
    play.log(events.MiracleCalled(priest.name, miracle.name, target.name, miracle.fervour, command.bond))


def censors(battle: Battle, priest: Figure, miracle: Miracle) -> dict[str, Figure]:
    """Each by the id of its choice."""
    near = invocations.may_oppose(battle, priest, miracle)
    return {f"censure:{enemy.id}": enemy for enemy in near if enemy.profile.faith and enemy.faith >= miracle.fervour}


def question(battle: Battle, rite: Rite) -> Decision:
    """Step 5."""
    priest, target = battle.figure(rite.figure), battle.figure(rite.target)
    miracle = miracle_of(priest, rite.invocation)
    answers = [
        Choice(key, Reply.censure(enemy.name, miracle.fervour))
        for key, enemy in censors(battle, priest, miracle).items()
    ]
    text, default = Question.miracle(priest.name, miracle.name, target.name), answers[0].id if answers else "no"
    return Decision("oppose", battle.other(priest.army).id, "", text, (*answers, Choice("no", Reply.let_be)), default)


def resolve(play: Play, rite: Rite, choice: str) -> None:
    """Step 6, and then the censor's test against its total."""
    battle, priest = play.state, play[rite.figure]
    miracle = miracle_of(priest, rite.invocation)
    censor = censors(battle, priest, miracle).get(choice)
    if censor:
        play.expose(censor)
        play.update(censor.id, faith=censor.faith - miracle.fervour)
        play.log(events.CensurePaid(censor.name, miracle.name, miracle.fervour))
    about = invocations.set_by(miracle, play[rite.target])
    calling = calling_test(battle, priest, rite.difficulty, rite.dice)
    trial = rolls.attempt(play, priest, calling, about, (rite.target,))
    rolls.report(play, trial, events.InvocationRolled, rule="miracles", name=miracle.name)
    if not trial.passed:
        return
    if censor:
        censure = rolls.attempt(play, censor, rolls.against(censure_test(battle, censor), trial.total or 0))
        rolls.report(play, censure, events.OppositionRolled, rule="censure", name=miracle.name, how="censure")
        if censure.passed:
            return
    invocations.take_effect(play, play[priest.id], miracle, play[rite.target], rite.at)
