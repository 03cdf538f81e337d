"""Counters that a side shares out each round: the verb `ration`, of Toxic and Mutagenic."""

from math import ceil

from engine.api import (
    Outcome,
)
from engine.confrontation.messages.abilities import Did
from engine.confrontation.model.figures import Figure
from engine.confrontation.model.hooks import Moment, Verb
from engine.confrontation.model.state import Battle
from engine.confrontation.rules import traits
from engine.confrontation.rules.holding import holdings
from engine.confrontation.rules.play import Play

POINTS_A_COUNTER = 100


def share_out(play: Play, army_id: str) -> None:
    """To the costliest figures. Their player may move them while ordering the cards."""
    entitled: dict[str, list[Figure]] = {}
    for figure in play.state.fighters(army_id):
        for outcome in traits.of(play.state, figure).choices(Moment.ORDERING_CARDS):
            if outcome.do == Verb.RATION:
                entitled.setdefault(outcome.held.trait.id, []).append(figure)
    for ability_id, figures in entitled.items():
        count = max(1, ceil(_points_with(play.state, army_id, ability_id) / POINTS_A_COUNTER))
        for figure in sorted(figures, key=lambda figure: -figure.profile.value)[:count]:
            _give(play, figure.id, ability_id)


def givers(battle: Battle, figure: Figure, outcome: Outcome) -> list[Figure]:
    """Those whose counter it could take, the cheapest first."""
    ability_id = outcome.held.trait.id
    if ability_id in figure.usage.counters:
        return []
    holders = (friend for friend in battle.fighters(figure.army) if ability_id in friend.usage.counters)
    return sorted(holders, key=lambda friend: friend.profile.value)


def take(play: Play, figure: Figure, giver: Figure, outcome: Outcome) -> None:
    give_up(play, giver.id, outcome.held.trait.id)
    _give(play, figure.id, outcome.held.trait.id)
    play.log_ability(figure, outcome.held.name, Did.takes_counter)


def give_up(play: Play, figure_id: str, ability_id: str) -> None:
    play.update_usage(figure_id, counters=tuple(each for each in play[figure_id].usage.counters if each != ability_id))


def _give(play: Play, figure_id: str, ability_id: str) -> None:
    play.update_usage(figure_id, counters=(*play[figure_id].usage.counters, ability_id))


def _points_with(battle: Battle, army_id: str, ability_id: str) -> int:
    """Figures in rout count, though they cannot use it."""
    points = 0
    for figure in battle.fighters(army_id):
        abilities = holdings.abilities(traits.books(battle), figure, usable_only=False)
        if any(held.trait.id == ability_id for held in abilities.held):
            points += figure.profile.value
    return points
