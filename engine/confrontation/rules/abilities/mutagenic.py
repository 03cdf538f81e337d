"""Mutagenic: the verb `mutate`, which rolls for the points that the ability's other choices spend."""

from engine.api import (
    Modifier,
    Outcome,
    RollSpec,
)
from engine.confrontation.messages.abilities import Did
from engine.confrontation.model.figures import Figure
from engine.confrontation.rules.abilities import counters
from engine.confrontation.rules.play import Play


def describe(outcome: Outcome) -> RollSpec:
    return RollSpec(outcome.held.name, keep="highest", fails_up_to=1, modifiers=(Modifier("", outcome.amount),))


def mutate(play: Play, figure: Figure, _target: Figure, outcome: Outcome) -> None:
    rolled = play.roll(describe(outcome), figure.army, secret=figure.veiled, piece=figure.id)
    points = max(0, rolled.total or 0)
    counters.give_up(play, figure.id, outcome.held.trait.id)
    play.update_usage(figure.id, mutation=points)
    play.log_ability(figure, outcome.held.name, Did.points(points) if points else Did.nothing, rolled.faces)
