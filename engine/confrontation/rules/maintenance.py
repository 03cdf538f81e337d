"""The Maintenance phase, in its five steps, and Time Out."""

from contextlib import suppress

from msgspec.structs import replace

from engine.api import Choice, Decision, Refusal
from engine.confrontation.messages.questions import Question, Reply
from engine.confrontation.model import events
from engine.confrontation.model.figures import Figure
from engine.confrontation.model.hooks import Permission
from engine.confrontation.model.state import Battle, Lasting
from engine.confrontation.rules import choices, deployment, reinforcement, stats, traits
from engine.confrontation.rules.abilities import healer, rise, triggers
from engine.confrontation.rules.injury import wounds
from engine.confrontation.rules.magic import gems, mystical
from engine.confrontation.rules.play import Play


def begin(play: Play) -> None:
    """Adverse effects, then passive abilities. The healers are next."""
    triggers.in_maintenance(play)
    for figure in filter(wounds.is_dying, play.state.standing()):
        wounds.remove(play, figure.id)
    play.enter("heal", queue=tuple(figure.id for figure in healer.healers(play.state)))


def questions(battle: Battle) -> list[Decision]:
    if not battle.queue:
        return []
    if battle.stage == "heal":
        return healer.questions(battle, battle.queue[0])
    return [_upkeep_question(battle, spell) for spell in battle.lasting if str(spell.id) == battle.queue[0]]


def advance(play: Play) -> None:
    battle = play.state
    if battle.queue:
        play.set(queue=battle.queue[1:])
    elif battle.stage == "heal":
        kept_up = (spell for spell in battle.lasting if spell.upkeep and spell.rounds != 1)
        play.enter("upkeep", queue=tuple(str(spell.id) for spell in kept_up))
    else:
        for figure in battle.figures:
            if figure.fate == "fallen":
                rise.try_to_rise(play, figure)
        for army in battle.armies:
            reinforcement.roll_for(play, army.id)
        _reinforce(play)
        play.enter("arrive", lead=battle.tactician)


def decide_heal(play: Play, decision: Decision, choice: str) -> None:
    play.set(queue=play.state.queue[1:])
    healer.treat(play, play[decision.piece], play[choice])


def decide_upkeep(play: Play, decision: Decision, choice: str) -> None:
    [spell] = [spell for spell in play.state.lasting if str(spell.id) == decision.subject]
    play.set(queue=play.state.queue[1:])
    if choice == "pay":
        gems.pay(play, spell.caster, spell.upkeep)
        play.log(events.UpkeepPaid(play[spell.caster].name, spell.name, spell.upkeep))
    else:
        _end(play, spell)


def time_out(play: Play) -> None:
    """What lasted for the round ends with it."""
    for lasting in play.state.lasting:
        if lasting.rounds == 1:
            _end(play, lasting)
    choices.end(play, [figure.id for figure in play.state.figures], "action", "combat", "round")
    play.set(
        lasting=tuple(replace(lasting, rounds=max(0, lasting.rounds - 1)) for lasting in play.state.lasting),
        figures=tuple(map(_rested, play.state.figures)),
    )


def _rested(figure: Figure) -> Figure:
    usage = replace(figure.usage, spent=(), counters=(), mutation=0)
    record = replace(figure.record, charged="", combats=0, has_rolled_damage=False, travelled=0, leaps=0)
    cleared = {"stunned": False, "reeling": False, "deeds": (), "invoked": "", "authority_used": False}
    return replace(figure, usage=usage, record=record, **cleared)


def _upkeep_question(battle: Battle, spell: Lasting) -> Decision:
    caster, drop = battle.find(spell.caster), Choice("drop", Reply.let_end)
    if caster is None:
        return Decision("upkeep", battle.tactician, "", "", (drop,), drop.id, str(spell.id))
    able = caster.standing and traits.may(battle, caster, Permission.CAST) and gems.covers(caster.gems, spell.upkeep)
    answers: tuple[Choice, ...] = (drop,)
    if able and battle.round < battle.rounds:
        answers = (Choice("pay", Reply.pay_upkeep(gems.in_words(spell.upkeep))), drop)
    text = Question.upkeep(caster.name, spell.name)
    return Decision("upkeep", caster.army, caster.id, text, answers, answers[0].id, str(spell.id))


def _end(play: Play, lasting: Lasting) -> None:
    play.lift(lasting.id, lasting.figures)
    play.log(events.EffectEnded(stats.lasting_name(lasting), tuple(play[figure].name for figure in lasting.figures)))


def _reinforce(play: Play) -> None:
    for card in play.state.cards:
        coming = [figure for figure in play.state.figures if figure.card == card.id and figure.fate == "coming"]
        if coming and card.arrives <= play.state.round:
            for figure in coming:
                # With no room on the table, it waits for the next round.
                with suppress(Refusal):
                    play.update(figure.id, fate="placing", at=deployment.suggested_place(play.state, figure))
                    mystical.endow(play, play[figure.id])
            if any(play[figure.id].fate == "placing" for figure in coming):
                play.log(events.Reinforced(play.state.army(card.army).name, card.name))
