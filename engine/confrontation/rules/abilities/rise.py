"""Rising from the dead: the verb `rise`. A figure that may do so lies "fallen" until Maintenance."""

from engine.confrontation.model.figures import Figure
from engine.confrontation.model.hooks import Verb
from engine.confrontation.rules import plain_die, traits
from engine.confrontation.rules.pathfinding.paths import Pathfinder
from engine.confrontation.rules.play import Play

WOUND_ON_RISING = 2


def try_to_rise(play: Play, figure: Figure) -> None:
    outcome = traits.of(play.state, figure).doing(Verb.RISE)
    at = next(Pathfinder(play.state, figure).nearest_free(figure.at), None)
    if not (at and outcome and plain_die.works(play, figure, outcome.held.name, outcome.amount, "rise")):
        play.update(figure.id, fate="killed")
        return
    play.update(figure.id, fate="standing", at=at, trail=(), wound=WOUND_ON_RISING, risen=True)
    if figure.profile.structure:
        play.update(figure.id, wound=0, structure=1)
