"""What a figure gains for the rest of the battle, and the question when its player has to pick."""

from collections.abc import Sequence

from engine.api import (
    Choice,
    Decision,
    Words,
    listed,
)
from engine.confrontation.messages.abilities import Did
from engine.confrontation.messages.questions import Question
from engine.confrontation.model.basics import Ability
from engine.confrontation.model.figures import Figure
from engine.confrontation.model.state import Battle
from engine.confrontation.model.usage import Boon, Condition, Pick
from engine.confrontation.rules import traits
from engine.confrontation.rules.play import Play


def of_abilities(battle: Battle, *abilities: Ability) -> Boon:
    return Boon(listed(traits.title(battle, ability) for ability in abilities), abilities)


def of_conditions(battle: Battle, *condition_ids: str) -> Boon:
    book = traits.books(battle).conditions
    return Boon(listed(book.names[each] for each in condition_ids), conditions=condition_ids)


def offer(play: Play, figure: Figure, ability: Words, boons: Sequence[Boon]) -> None:
    if boons:
        play.set(picks=(*play.state.picks, Pick(figure.id, ability, tuple(boons))))


def questions(battle: Battle) -> list[Decision]:
    pick = battle.picks[0]
    figure = battle.figure(pick.figure)
    answers = tuple(Choice(str(place), boon.label) for place, boon in enumerate(pick.boons))
    return [Decision("pick", figure.army, figure.id, Question.pick(figure.name, pick.ability), answers, "0")]


def decide(play: Play, _decision: Decision, choice: str) -> None:
    pick, *rest = play.state.picks
    play.set(picks=tuple(rest))
    figure, boon = play[pick.figure], pick.boons[int(choice)]
    play.update(figure.id, gained=(*figure.gained, *boon.abilities))
    for condition_id in boon.conditions:
        play.give_condition(figure.id, Condition(condition_id, until="battle"))
    play.log_ability(figure, pick.ability, Did.gains(boon.label))
