"""The Maintenance phase, in its five steps, and Time Out."""

from contextlib import suppress

from msgspec.structs import replace

from engine.confrontation.model.content import Talent
from engine.confrontation.model.state import Battle, Figure, Lasting
from engine.confrontation.rules import contact, deployment, gems, mystical, wounds
from engine.confrontation.rules.paths import Field
from engine.confrontation.rules.play import Play
from engine.core.dice.modifiers import Modifier
from engine.core.errors import Refusal
from engine.core.game.events import Event, note
from engine.core.game.offers import Choice
from engine.core.rules.decisions import Decision

RISES_WITH = 2


def begin(play: Play) -> None:
    """Adverse effects, then passive abilities. The healers are next."""
    for figure in play.state.standing():
        if figure.poison:
            play.update(figure.id, poison=0)
            terms = wounds.terms(play.state, (Modifier("STR of the poison", figure.poison),), figure)
            wounds.roll(play, figure.id, terms, cause="poison")
    for figure in play.state.standing():
        if figure.has("regeneration") and figure.wound and _works(play, figure, "regeneration"):
            wounds.heal(play, figure.id, 1)
    play.enter("heal", queue=tuple(figure.id for figure in play.state.standing() if figure.has("healer")))


def questions(battle: Battle) -> list[Decision]:
    if not battle.queue:
        return []
    if battle.stage == "heal":
        return _heal_question(battle, battle.find(battle.queue[0]))
    return [_upkeep_question(battle, spell) for spell in battle.lasting if str(spell.id) == battle.queue[0]]


def advance(play: Play) -> None:
    battle = play.state
    if battle.queue:
        play.set(queue=battle.queue[1:])
    elif battle.stage == "heal":
        play.enter("upkeep", queue=tuple(str(s.id) for s in battle.lasting if s.upkeep and s.rounds != 1))
    else:
        _resurrect(play)
        _reinforce(play)
        play.enter("arrive", lead=battle.tactician)


def decide_heal(play: Play, decision: Decision, choice: str) -> None:
    play.set(queue=play.state.queue[1:])
    if _works(play, play[decision.piece], "healer", on=play[choice].name):
        wounds.heal(play, choice, 1)


def decide_upkeep(play: Play, decision: Decision, choice: str) -> None:
    [spell] = [spell for spell in play.state.lasting if str(spell.id) == decision.subject]
    play.set(queue=play.state.queue[1:])
    if choice == "pay":
        gems.pay(play, spell.caster, spell.upkeep)
        play.tell("upkeep", "upkeep", spell.caster, name=spell.name, gems=list(spell.upkeep))
    else:
        _end(play, spell)


def time_out(play: Play) -> None:
    """What lasted for the round ends with it."""
    for lasting in play.state.lasting:
        if lasting.rounds == 1:
            _end(play, lasting)
    cleared = {"stunned": False, "reeling": False, "deeds": (), "invoked": "", "authority_used": False}
    play.set(
        lasting=tuple(replace(lasting, rounds=max(0, lasting.rounds - 1)) for lasting in play.state.lasting),
        figures=tuple(replace(figure, **cleared) for figure in play.state.figures),
    )


def _works(play: Play, figure: Figure, talent: Talent, **facts: str) -> bool:
    """These abilities work on a plain d6 of their value or more."""
    audience = play.insiders(figure.id)
    faces = play.dice.roll(1, 6, roller=figure.army, purpose=talent.title(), secret=audience is not None)
    needed = figure.rating(talent)
    told = {"who": figure.name, "talent": talent, "needed": needed, "passed": faces[0] >= needed, "on": "", **facts}
    play.log(
        Event("ability", talent, told, faces).kept_for(audience, Event("ability", talent, told | {"needed": None}))
    )
    return faces[0] >= needed


def _heal_question(battle: Battle, healer: Figure | None) -> list[Decision]:
    if healer is None or not healer.standing or healer.routed:
        return []
    patients = [
        f for f in battle.standing(healer.army) if f.wound and f.id != healer.id and contact.touch(battle, f, healer)
    ]
    if not patients:
        return []
    worst = max(patients, key=lambda figure: (figure.wound, figure.profile.cost))
    choices = tuple(Choice(figure.id, figure.name) for figure in patients)
    return [Decision("heal", healer.army, healer.id, f"Whom does {healer.name} treat?", choices, worst.id)]


def _upkeep_question(battle: Battle, spell: Lasting) -> Decision:
    caster = battle.find(spell.caster)
    if caster is None:
        return Decision("upkeep", battle.tactician, "", "", (Choice("drop", "Let it end"),), "drop", str(spell.id))
    able = caster.standing and not caster.routed and gems.covers(caster.gems, spell.upkeep)
    pay = (Choice("pay", f"Pay {gems.in_words(spell.upkeep)}"),) if able and battle.round < battle.rounds else ()
    text, choices = f"Does {caster.name} keep up {spell.name}?", (*pay, Choice("drop", "Let it end"))
    return Decision("upkeep", caster.army, caster.id, text, choices, choices[0].id, str(spell.id))


def _end(play: Play, lasting: Lasting) -> None:
    play.lift(lasting.id, lasting.figures)
    play.log(note("ended", "lasting", name=lasting.name, on=[play[figure].name for figure in lasting.figures]))


def _resurrect(play: Play) -> None:
    for figure in play.state.figures:
        if figure.fate == "fallen":
            at = next(Field(play.state, figure).nearest_free(figure.at), None)
            if at and _works(play, figure, "rise"):
                play.update(figure.id, fate="standing", at=at, trail=(), wound=RISES_WITH, risen=True)
                if figure.profile.structure:
                    play.update(figure.id, wound=0, structure=1)
            else:
                play.update(figure.id, fate="killed")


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
                play.tell_army("arrives", "reinforcements", card.army, card=card.name)
