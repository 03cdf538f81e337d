"""Healers: the verb `treat`."""

from engine.api import Choice, Decision
from engine.confrontation.messages.questions import Question
from engine.confrontation.model.hooks import Verb
from engine.confrontation.model.state import Battle, Figure
from engine.confrontation.rules import traits
from engine.confrontation.rules.abilities import plain_die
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
    wounded = (friend for friend in battle.standing(healer.army) if friend.wound and friend.id != healer.id)
    patients = [friend for friend in wounded if contact.touch(battle, friend, healer)]
    if not patients:
        return []
    worst = max(patients, key=lambda figure: (figure.wound, figure.profile.cost))
    choices = tuple(Choice(figure.id, figure.name) for figure in patients)
    return [Decision("heal", healer.army, healer.id, Question.treat(healer.name), choices, worst.id)]


def treat(play: Play, healer: Figure, patient: Figure) -> None:
    outcome = traits.of(play.state, healer).doing(Verb.TREAT)
    if outcome and plain_die.works(play, healer, outcome, "healer", on=patient.name):
        wounds.heal(play, patient.id, 1)
