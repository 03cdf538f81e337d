"""What figures declare before Initiative, such as a War Fury."""

from engine.api import (
    Choice,
    Decision,
)
from engine.confrontation.messages.questions import Question, Reply
from engine.confrontation.model.figures import Figure
from engine.confrontation.model.frays import Fray
from engine.confrontation.model.hooks import Moment, Permission
from engine.confrontation.model.state import Battle
from engine.confrontation.rules import choices, traits
from engine.confrontation.rules.combat import melee_tests
from engine.confrontation.rules.combat.combat_dice import foes
from engine.confrontation.rules.play import Play


def questions(battle: Battle, fray: Fray) -> list[Decision]:
    """One figure at a time, and the loser of the Tactical roll first."""
    figures = sorted(map(battle.figure, fray.figures), key=lambda figure: figure.army == battle.tactician)
    for figure in figures:
        if figure.id not in fray.declined and (options := open_to(battle, figure)):
            answers = (*(Choice(key, option.title) for key, option in options.items()), Choice("no", Reply.nothing))
            default = next((key for key, each in options.items() if _is_sensible(battle, fray, figure, each)), "no")
            return [Decision("declare", figure.army, figure.id, Question.declare(figure.name), answers, default)]
    return []


def open_to(battle: Battle, figure: Figure) -> dict[str, choices.Option]:
    """Each by the id of its answer."""
    options = choices.options(battle, figure, Moment.BEFORE_INITIATIVE)
    return {f"{option.held.trait.id}.{option.name}": option for option in options if option.left}


def decide(play: Play, decision: Decision, choice: str) -> None:
    figure = play[decision.piece]
    if option := open_to(play.state, figure).get(choice):
        play.put(choices.made(figure, option))
        choices.log(play, figure, option, 1)
    else:
        play.update_fray(declined=(*play.fray.declined, figure.id))


def _is_sensible(battle: Battle, fray: Fray, figure: Figure, option: choices.Option) -> bool:
    """Giving up its defence is sensible only if that would mostly fail."""
    if traits.may(battle, choices.made(figure, option), Permission.DEFEND):
        return True
    best_attack = max(melee_tests.attack(battle, enemy).bonus for enemy in foes(battle, fray, figure))
    return best_attack >= melee_tests.defence(battle, figure).bonus
