"""A figure comes to the end of its path, with the leaps and the change of altitude that it took."""

from engine.confrontation.messages.abilities import Did
from engine.confrontation.model import events
from engine.confrontation.model.geometry import Path
from engine.confrontation.model.hooks import Value
from engine.confrontation.rules import traits
from engine.confrontation.rules.pathfinding.paths import Pathfinder
from engine.confrontation.rules.play import Play


def arrive(play: Play, finder: Pathfinder, path: Path, facing: float) -> None:
    mover = finder.mover
    play.update(mover.id, at=path[-1], trail=path, facing=facing, altitude=finder.altitude)
    if finder.altitude != mover.altitude:
        play.log(events.AltitudeChanged(mover.name, finder.altitude))
    if leapt := finder.obstacles.leapt(path):
        ability = traits.of(finder.battle, mover).modifiers(Value.LEAPS)[0].reason
        play.update_record(mover.id, leaps=mover.record.leaps + len(leapt))
        play.log_ability(mover, ability, Did.leaps(tuple(obstacle.name for obstacle in leapt)))
