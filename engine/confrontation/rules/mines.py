"""The traps and decoys that lie on the table, and the figures that turn them up."""

from itertools import pairwise
from math import ceil, dist

from msgspec.structs import replace

from engine.api import Modifier, Msg
from engine.confrontation.messages.preparation import Preparing
from engine.confrontation.model import events
from engine.confrontation.model.figures import Figure
from engine.confrontation.model.geometry import SLACK, Point, between, off_line
from engine.confrontation.model.state import Battle, Mine
from engine.confrontation.rules.injury import damage, wounds
from engine.confrontation.rules.pathfinding.paths import Path
from engine.confrontation.rules.play import Play

TRIGGER, BLAST = 5, 10
_STEP = 0.1


def gap(figure: Figure, place: Point) -> float:
    return figure.footprint.distance_to(place)


def first_met(battle: Battle, mover: Figure, path: Path, altitude: int = 0) -> tuple[Mine, Path, Path] | None:
    """The first counter that a move comes near, with the path up to there and the rest of it.

    `altitude` is where the move ends. A flier meets only a counter that it lands beside.
    """
    if altitude or mover.altitude:
        landed = replace(mover, at=path[-1])
        beside = (mine for mine in battle.mines if mine.laid and gap(landed, mine.at) <= TRIGGER + SLACK)
        return None if altitude else next(((mine, path, path[-1:]) for mine in beside), None)
    for leg, (a, b) in enumerate(pairwise(path), 1):
        near = [mine for mine in battle.mines if mine.laid and off_line(mine.at, a, b) <= TRIGGER + mover.shape.reach]
        steps = ceil(dist(a, b) / _STEP) if near else 0
        for before, here in pairwise(between(a, b, step / steps) for step in range(steps + 1)) if steps else ():
            for mine in sorted(near, key=lambda each: (dist(here, each.at), each.at)):
                # One that starts beside a counter may still walk away from it.
                is_closing = dist(here, mine.at) < dist(before, mine.at)
                if is_closing and gap(replace(mover, at=here), mine.at) <= TRIGGER + SLACK:
                    return mine, (*path[:leg], here), (here, *path[leg:])
    return None


def warnings(battle: Battle, mover: Figure, path: Path, altitude: int) -> tuple[Msg, ...]:
    """None when declaring first, since that would be a measurement."""
    met = first_met(battle, mover, path, altitude) if battle.mines and battle.measured else None
    if met is None:
        return ()
    is_own_trap = met[0].kind == "trap" and met[0].army == mover.army
    return (Preparing.springs_the_trap if is_own_trap else Preparing.turns_up_a_counter,)


def cross(play: Play, mover: Figure, path: Path, altitude: int) -> Path:
    """Turns up each counter on the way. Returns as much of the path as the mover lives to cover."""
    gone, rest = path[:1], path
    while play.state.mines and (met := first_met(play.state, mover, rest, altitude)):
        mine, reached, rest = met
        gone += reached[1:]
        play.update(mover.id, at=gone[-1], altitude=0)
        _turn_up(play, mover, mine)
        if not play[mover.id].standing:
            return gone
    return path


def _turn_up(play: Play, mover: Figure, mine: Mine) -> None:
    left = list(play.state.mines)
    left.remove(mine)
    play.set(mines=tuple(left))
    play.log(events.MineTurnedUp(mover.name, trap=mine.kind == "trap"))
    caught = play.state.standing() if mine.kind == "trap" else []
    for figure in sorted(caught, key=lambda each: gap(each, mine.at)):
        if not figure.altitude and gap(figure, mine.at) <= BLAST + SLACK:
            roll = damage.describe(play.state, (Modifier(Preparing.trap_strength, mine.strength),), figure, "trap")
            wounds.roll(play, figure.id, roll, cause=Preparing.by_trap)
