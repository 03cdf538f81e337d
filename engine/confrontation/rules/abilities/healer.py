"""Healers: the verbs `treat`, in Maintenance, and `cure`, when activated."""

from engine.api import Choice, Decision, Outcome
from engine.confrontation.messages.questions import Question
from engine.confrontation.model.figures import Figure
from engine.confrontation.model.hooks import Verb
from engine.confrontation.model.state import Battle
from engine.confrontation.rules import plain_die, traits
from engine.confrontation.rules.injury import wounds
from engine.confrontation.rules.play import Play
from engine.confrontation.rules.space import contact


def healers(battle: Battle) -> list[Figure]:
    return [figure for figure in battle.standing() if traits.of(battle, figure).doing(Verb.TREAT)]


def questions(battle: Battle, healer_id: str) -> list[Decision]:
    """Whom it treats, if a wounded friend touches it."""
    healer = battle.find(healer_id)
    if healer is None or healer not in healers(battle):
        return []
    patients = [friend for friend in in_reach(battle, healer) if friend.id != healer.id]
    if not patients:
        return []
    worst = max(patients, key=lambda figure: (figure.wound, figure.profile.cost))
    choices = tuple(Choice(figure.id, figure.name) for figure in patients)
    return [Decision("heal", healer.army, healer.id, Question.treat(healer.name), choices, worst.id)]


def treat(play: Play, healer: Figure, patient: Figure) -> None:
    outcome = traits.of(play.state, healer).doing(Verb.TREAT)
    if outcome:
        cure(play, healer, patient, outcome)


def in_reach(battle: Battle, healer: Figure) -> list[Figure]:
    """The wounded among itself and the friends that touch it, the worst first."""
    wounded = (friend for friend in battle.standing(healer.army) if wounds.may_heal(battle, friend))
    near = (friend for friend in wounded if friend.id == healer.id or contact.touch(battle, friend, healer))
    return sorted(near, key=lambda friend: -friend.wound)


def cure(play: Play, healer: Figure, patient: Figure, outcome: Outcome) -> None:
    if plain_die.works(play, healer, outcome.held.name, outcome.amount, "healer", on=patient.name):
        wounds.heal(play, patient.id, 1)
