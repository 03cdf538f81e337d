"""War machines and their crews. A machine that no crew serves is taken to come with its own."""

from msgspec.structs import replace

from engine.confrontation.model.figures import EXCLUSIVE_MOVES, Figure
from engine.confrontation.model.geometry import Point, onward
from engine.confrontation.model.hooks import Permission
from engine.confrontation.model.state import Battle
from engine.confrontation.rules import stats, traits
from engine.confrontation.rules.space import contact

# Friends cannot be dropped exactly into contact by pointing, so a crewman this near counts as touching.
REACH = 1


def serves(crewman: Figure, machine: Figure) -> bool:
    return crewman.army == machine.army and crewman.record.serves == machine.profile.name and crewman.id != machine.id


def crew_of(battle: Battle, machine: Figure) -> list[Figure]:
    """The dead are among them."""
    return [figure for figure in battle.figures if serves(figure, machine)]


def machine_of(battle: Battle, crewman: Figure) -> Figure | None:
    """The one on its own card, or else the nearest that it serves."""
    served = (each for each in battle.figures if each.fate in ("standing", "placing") and serves(crewman, each))
    return min(served, key=lambda machine: (machine.card != crewman.card, crewman.gap(machine)), default=None)


def gunner(battle: Battle, shooter: Figure) -> Figure | None:
    """Whose AIM a shot is made with. None for a machine that has no crewman able to fire it."""
    crew = crew_of(battle, shooter)
    if not crew:
        return shooter
    able = (crewman for crewman in crew if _may_fire(battle, crewman, shooter))
    return max(
        able, key=lambda each: stats.value(battle, each, "aim") - traits.wound_penalty(battle, each), default=None
    )


def is_beside(crewman: Figure, machine: Figure, place: Point) -> bool:
    return contact.within(replace(crewman, at=place), machine, REACH)


def behind(crewman: Figure, machine: Figure) -> Point:
    """Where it would least block the machine's sight."""
    return onward(machine.at, machine.facing + 180, machine.shape.half_length + crewman.shape.half_length + REACH / 2)


def _may_fire(battle: Battle, crewman: Figure, machine: Figure) -> bool:
    # A machine with a second shot has already given its gunner the deed.
    busy = {*EXCLUSIVE_MOVES, "run", "flee", "cast", "call", "fire"} - ({"fire"} & set(machine.deeds))
    return (
        crewman.standing
        and contact.within(crewman, machine, REACH)
        and busy.isdisjoint(crewman.deeds)
        and traits.may(battle, crewman, Permission.SHOOT)
        and not contact.opponents(battle, crewman)
    )
