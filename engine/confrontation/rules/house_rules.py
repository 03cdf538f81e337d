"""Keeps the figures true to the table's house rules, once those have changed."""

from engine.confrontation.rules import traits
from engine.confrontation.rules.play import Play


def repair(play: Play) -> None:
    """An ability whose rule has gone stays as a reminder, and a condition goes with its rule."""
    book = traits.books(play.state).conditions
    for figure in play.state.figures:
        if any(condition.id not in book for condition in figure.conditions):
            play.update(figure.id, conditions=tuple(each for each in figure.conditions if each.id in book))
