"""The roll of the abilities that work on a plain d6 of their rating or more."""

from msgspec.structs import replace

from engine.api import Outcome, RollSpec, event
from engine.confrontation.model import events
from engine.confrontation.model.state import Figure
from engine.confrontation.rules.play import Play


def works(play: Play, figure: Figure, outcome: Outcome, procedure: events.DieProcedure, on: str = "") -> bool:
    """`on` names the figure that it is used on, if that is another."""
    audience = play.insiders(figure.id)
    rolled = play.roll(RollSpec(outcome.held.name, target=outcome.amount), figure.army, secret=audience is not None)
    told = events.AbilityRolled(figure.name, procedure, outcome.amount, rolled.passed, on)
    cover = event(replace(told, needed=None), rule=procedure)
    play.log(event(told, rolled.faces, rule=procedure).kept_for(audience, cover))
    return rolled.passed
