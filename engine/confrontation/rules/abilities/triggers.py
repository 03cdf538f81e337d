"""The events that traits act on, and the procedure for each of their verbs."""

from collections.abc import Callable

from engine.api import Outcome
from engine.confrontation.model.hooks import Trigger, Verb
from engine.confrontation.model.state import Figure
from engine.confrontation.rules import traits
from engine.confrontation.rules.abilities import poison, regeneration
from engine.confrontation.rules.injury import damage, wounds
from engine.confrontation.rules.injury.damage import Damage
from engine.confrontation.rules.injury.wound_table import LEVELS
from engine.confrontation.rules.play import Play

Procedure = Callable[[Play, Figure, Outcome], None]

# Each is given the figure that was wounded.
_ON_WOUNDING: dict[str, Procedure] = {Verb.POISON: poison.pass_on}
# In the order of the phase: adverse effects, and then passive abilities.
_IN_MAINTENANCE: dict[Verb, Procedure] = {Verb.SUFFER_POISON: poison.suffer, Verb.REGENERATE: regeneration.regenerate}


def strike(play: Play, striker: Figure, target_id: str, roll: Damage, source: damage.Source) -> None:
    """A blow or a shot lands: its damage roll, and whatever the striker's traits add to a wound."""
    result = wounds.roll(play, target_id, roll, striker)
    if LEVELS[result]:
        for outcome in traits.of(play.state, striker).on(Trigger.WOUNDS_ANOTHER, **damage.facts_of(source)):
            _ON_WOUNDING[outcome.do](play, play[target_id], outcome)


def in_maintenance(play: Play) -> None:
    for verb, procedure in _IN_MAINTENANCE.items():
        for figure in play.state.standing():
            if outcome := traits.of(play.state, figure).doing(verb):
                procedure(play, figure, outcome)
