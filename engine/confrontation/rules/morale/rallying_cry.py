"""Rallying Cry: the verb `rally_all`."""

from engine.api import (
    Choice,
    Decision,
    Outcome,
)
from engine.confrontation.messages.abilities import Did
from engine.confrontation.messages.questions import Question, Reply
from engine.confrontation.model import events
from engine.confrontation.model.figures import Figure
from engine.confrontation.model.hooks import Verb
from engine.confrontation.model.state import Battle
from engine.confrontation.model.usage import Condition
from engine.confrontation.rules import traits
from engine.confrontation.rules.abilities import scout
from engine.confrontation.rules.morale import rout
from engine.confrontation.rules.play import Play


def questions(battle: Battle) -> list[Decision]:
    """Before the tests to rally, for each side that has figures in rout. Any other side may use a button instead."""
    asked = []
    for army in battle.armies:
        routed = sum(figure.routed for figure in battle.fighters(army.id))
        if routed and (crier := next(filter(lambda figure: _cry_of(battle, figure), battle.fighters(army.id)), None)):
            answers = (Choice("yes", Reply.cry), Choice("no", Reply.save_it))
            asked.append(Decision("cry", army.id, crier.id, Question.cry(crier.name, routed), answers, "yes"))
    return asked


def decide(play: Play, decision: Decision, choice: str) -> None:
    crier = play[decision.piece]
    if choice == "yes" and (outcome := _cry_of(play.state, crier)):
        cry(play, crier, crier, outcome)
    else:
        _rest_for_the_round(play, crier.army)


def cry(play: Play, crier: Figure, _target: Figure, outcome: Outcome) -> None:
    play.spend(crier.id, outcome.held.trait.id, for_good=True)
    _rest_for_the_round(play, crier.army)
    play.log(events.AbilityUsed(crier.name, outcome.held.name, Did.rallies_all))
    scout.reveal(play, crier.id)
    for friend in play.state.fighters(crier.army):
        play.give_condition(friend.id, Condition("heartened"))
        if friend.routed:
            rout.recover(play, friend.id)


def _cry_of(battle: Battle, figure: Figure) -> Outcome | None:
    outcome = traits.of(battle, figure).doing(Verb.RALLY_ALL)
    return outcome if outcome and not figure.usage.has_spent(outcome.held.trait.id) else None


def _rest_for_the_round(play: Play, army_id: str) -> None:
    for figure in play.state.fighters(army_id):
        if outcome := _cry_of(play.state, figure):
            play.spend(figure.id, outcome.held.trait.id)
