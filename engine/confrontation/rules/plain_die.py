"""The roll of the abilities that work on a plain d6 of their rating or more."""

from msgspec.structs import replace

from engine.api import RollSpec, Words, event
from engine.confrontation.model import events
from engine.confrontation.model.figures import Figure
from engine.confrontation.rules.play import Play

# No d6 reaches this.
NEVER = 7
# These have entries of their own in the rules reference.
_OWN_RULE = ("regeneration", "healer", "rise")


def describe(name: Words, needed: int) -> RollSpec:
    return RollSpec(name, keep="highest", target=needed)


def works(play: Play, figure: Figure, name: Words, needed: int, procedure: events.DieProcedure, on: str = "") -> bool:
    """`on` names the figure that it is used on, if that is another."""
    audience, rule = play.insiders(figure.id), procedure if procedure in _OWN_RULE else "abilities"
    rolled = play.roll(describe(name, needed), figure.army, secret=audience is not None, piece=figure.id)
    told = events.AbilityRolled(figure.name, procedure, needed, rolled.passed, on)
    play.log(event(told, rolled.faces, rule=rule).kept_for(audience, event(replace(told, needed=None), rule=rule)))
    return rolled.passed
