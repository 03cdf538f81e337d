"""Scout: the verb `hide`. A figure in hiding is on the table for all to see, unlike one that the GM has hidden."""

from engine.api import Outcome
from engine.confrontation.messages.preparation import Preparing
from engine.confrontation.model import events
from engine.confrontation.model.figures import Figure
from engine.confrontation.model.state import Battle
from engine.confrontation.model.usage import Condition
from engine.confrontation.rules import targeting
from engine.confrontation.rules.play import Play
from engine.confrontation.rules.space import contact

# An enemy this near keeps it from hiding, and finds it.
GAP = 10
_IN_HIDING = Condition("in-hiding", until="battle")


def hide(play: Play, figure: Figure, outcome: Outcome) -> None:
    battle = play.state
    enemies = battle.fighters(battle.other(figure.army).id)
    is_noticed = any(contact.within(figure, each, GAP) or targeting.senses(battle, each, figure) for each in enemies)
    if not (battle.round or is_noticed):
        play.give_condition(figure.id, _IN_HIDING)
        play.log(events.AbilityUsed(figure.name, outcome.held.name, Preparing.hides))


def in_hiding(battle: Battle) -> list[Figure]:
    return [figure for figure in battle.figures if _IN_HIDING in figure.conditions and figure.standing]


def reveal(play: Play, figure_id: str) -> None:
    figure = play[figure_id]
    if _IN_HIDING in figure.conditions:
        play.update(figure_id, conditions=tuple(each for each in figure.conditions if each != _IN_HIDING))
        play.log(events.ScoutFound(figure.name))


def reveal_near(play: Play, finished: list[Figure]) -> None:
    """For enemies whose activations have ended."""
    for figure in in_hiding(play.state):
        if any(each.army != figure.army and contact.within(each, figure, GAP) for each in finished):
            reveal(play, figure.id)
