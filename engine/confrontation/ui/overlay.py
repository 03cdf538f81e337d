"""What the board draws over the table: for a selected figure, and for a command."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Literal

from msgspec.structs import replace

from engine.api import Command, Data, Refusal, Words, _, joined, n_, p_, why_not
from engine.confrontation.messages.forecasts import Summary
from engine.confrontation.messages.offers import ALTITUDES
from engine.confrontation.model import commands
from engine.confrontation.model.figures import Figure
from engine.confrontation.model.geometry import Point, cm, point_named
from engine.confrontation.model.magic import Invocation
from engine.confrontation.model.state import Battle
from engine.confrontation.rules import ambush, dispatch, mines, suggestions
from engine.confrontation.rules.activation import artillery, assault, movement, shooting
from engine.confrontation.rules.combat import frays
from engine.confrontation.rules.magic import invocations, miracles, mystical, spells
from engine.confrontation.rules.morale import leadership
from engine.confrontation.rules.pathfinding.paths import Path
from engine.confrontation.rules.preparation import infiltration, minelaying
from engine.confrontation.rules.view import View, is_on_show
from engine.confrontation.ui.outlines import outline_round

_MOVE_NAMES = {
    "walk": _("Walk"), "run": _("Run"), "cover": _("Under cover"), "pursue": _("Pursue"), "charge": _("Charge"),
    "engage": _("Engage"),
}  # fmt: skip
_PACE_RINGS = {"walk": _("walk"), "run": p_("noun", "run"), "pursue": p_("noun", "pursue")}
_RANGE_RINGS = (_("short"), _("medium"), _("long"))


RingKind = Literal["move", "range", "aura", "area", "target", "believer"]
# Half the length of a square base, half its width, and its facing.
Box = tuple[float, float, float]


class Ring(Data, frozen=True, omit_defaults=True):
    kind: RingKind
    at: Point
    radius: float
    label: Words = ""
    # Round a square base, the radius is measured from its edge.
    box: Box | None = None


class Stance(Data, frozen=True, omit_defaults=True):
    at: Point
    # From its centre to its front.
    radius: float
    facing: float
    # Half the width of a square base.
    across: float = 0


class Overlay(Data, frozen=True, omit_defaults=True):
    rings: tuple[Ring, ...] = ()
    # Whose sight is drawn, and where a base would come to stand.
    arc: Stance | None = None
    ghost: Stance | None = None
    # The selected figure may turn.
    turns: bool = False
    path: Path = ()
    waypoints: Path = ()
    # From a shooter or a caster to its target.
    line: Path = ()
    # The pairs that fight, while a split is being changed.
    pairs: tuple[str, ...] | None = None
    # Round the combats that those pairs make.
    outlines: tuple[list[Point], ...] | None = None
    # A click on the ground picks a place for the open form.
    picks_ground: bool = False
    label: Words = ""
    problem: Words = ""


def _for_split(battle: Battle, command: commands.Split) -> Overlay:
    touching = [pair for pair in frays.contacts(battle) if {"+".join(pair), "+".join(pair[::-1])} & set(command.pairs)]
    return Overlay(pairs=command.pairs, outlines=tuple(outline_round(battle, each) for each in frays.groups(touching)))


def overlay(view: View, piece: str, command: Command | None) -> Overlay | None:
    battle = ambush.as_if_revealed(view.battle, piece)
    if isinstance(command, commands.Split):
        return _for_split(battle, command)
    figure = battle.find(piece)
    if figure is None or not is_on_show(view, figure):
        return None
    if isinstance(command, commands.FigureCommand):
        return for_command(battle, figure, command)
    turn = commands.Face(figure=figure.id, toward="-1,-1")
    # A stray touch on the handle must not reveal a hidden figure.
    turns = battle is view.battle and view.viewer.controls(figure.army) and not why_not(dispatch.check, battle, turn)
    rings = (
        *_move_rings(battle, figure, figure.altitude),
        *_weapon_rings(battle, figure),
        *_aura_rings(battle, figure),
    )
    return Overlay(rings, _stance(figure), turns=turns)


def for_command(battle: Battle, figure: Figure, command: commands.FigureCommand) -> Overlay:
    drawn = Overlay(arc=_stance(figure))
    with suppress(Refusal):
        match command:
            case commands.Place():
                drawn = Overlay(ghost=_stance(replace(figure, at=point_named(command.to))))
            case commands.LayMine():
                drawn = _laying(battle, figure, point_named(command.to))
            case commands.Infiltrate():
                drawn = _infiltrating(battle, figure, command)
            case commands.Face():
                facing = movement.facing_toward(battle, figure, movement.looked_at(battle, command.toward))
                turned = _stance(replace(figure, facing=facing))
                drawn = Overlay(arc=turned, ghost=turned if figure.square else None)
            case commands.Move() | commands.Assault():
                drawn = _for_move(battle, figure, command)
            case commands.Fire():
                drawn = _shooting(battle, figure, command)
            case commands.Cast():
                drawn = _invoking(battle, figure, spells.spell_of(figure, command.spell), command.target)
            case commands.Call():
                drawn = _invoking(battle, figure, miracles.miracle_of(figure, command.miracle), command.target)
    aims_anywhere = isinstance(command, commands.Fire) and artillery.strikes_a_zone(figure)
    picks_ground = aims_anywhere or isinstance(command, commands.LayMine)
    return replace(drawn, picks_ground=picks_ground, problem=why_not(dispatch.check, battle, command))


def _for_move(battle: Battle, figure: Figure, command: commands.Move | commands.Assault) -> Overlay:
    finder, waypoints = movement.finder_for(battle, command), tuple(map(point_named, command.via))
    rings = tuple(_move_rings(battle, figure, finder.altitude))
    how = command.pace if isinstance(command, commands.Move) else command.how
    try:
        path = movement.plan(battle, command) if isinstance(command, commands.Move) else assault.plan(battle, command)
    except Refusal:
        wanted = point_named(command.to) if command.to else figure.at
        return Overlay(rings, ghost=_stance(replace(figure, at=wanted)), waypoints=waypoints)
    if isinstance(command, commands.Assault):
        there = assault.arrived(battle, figure, battle.figure(command.target), path)
    else:
        facing = finder.facing_after(path, movement.wanted_facing(battle, command, path[-1]))
        there = replace(figure, at=path[-1], facing=figure.facing if facing is None else facing)
    length = Summary.length(cm(finder.cost(path)), movement.limit(battle, figure, how, finder.altitude))
    label = joined(" ", (_MOVE_NAMES[how], length if battle.measured else ""))
    if finder.cost_of_levels:
        label = joined(" · ", (label, ALTITUDES[finder.altitude]))
    return Overlay(rings, ghost=_stance(there), path=path, waypoints=waypoints, label=label)


def _laying(battle: Battle, layer: Figure, place: Point) -> Overlay:
    reach = _ring("range", minelaying.machine_of(battle, layer), minelaying.REACH, "")
    return Overlay((reach, Ring("area", place, mines.BLAST), Ring("target", place, 0.5)))


def _infiltrating(battle: Battle, figure: Figure, command: commands.Infiltrate) -> Overlay:
    rings, waypoints = tuple(_move_rings(battle, figure, 0)), tuple(map(point_named, command.via))
    path = () if why_not(infiltration.plan, battle, command) else infiltration.plan(battle, command)
    return Overlay(rings, ghost=_stance(replace(figure, at=point_named(command.to))), path=path, waypoints=waypoints)


def _shooting(battle: Battle, shooter: Figure, command: commands.Fire) -> Overlay:
    """Artillery marks those that a hit could strike, and any other weapon those that it could be aimed at."""
    weapon, target = shooting.weapon_of(shooter), shooting.aimed_at(battle, shooter, command.target)
    rings, end = list(_weapon_rings(battle, shooter)), target.at
    if not (weapon.artillery and battle.measured):
        rings += _marked(list(suggestions.shot_targets(battle, shooter)))
    elif weapon.zone:
        zone = artillery.ZONES[weapon.artillery]
        rings.append(Ring("area", target.at, zone))
        rings.append(Ring("move", target.at, zone + shooting.scatter(shooter, target), _("a miss")))
        rings += _marked([figure for figure, _lost in artillery.in_zone(battle, weapon, target.at, target.altitude)])
    else:
        end = artillery.line_end(shooter, weapon, target)
        rings += _marked([target, *(figure for figure, _lost in artillery.in_line(battle, shooter, weapon, target))])
    return Overlay(tuple(rings), _stance(shooter), line=(shooter.at, end))


def _invoking(battle: Battle, user: Figure, known: Invocation, target_id: str) -> Overlay:
    target, rings = battle.figure(target_id), []
    if battle.measured:
        if known.range:
            rings.append(_round("range", user, known.range, _("{cm} cm", cm=known.range)))
        if known.area:
            rings.append(_round("area", target, known.area))
    rings += _marked(invocations.reached(battle, user, known, target) if battle.measured else [target])
    return Overlay(tuple(rings), _stance(user), line=(user.at, target.at))


def _stance(figure: Figure) -> Stance:
    return Stance(figure.at, figure.shape.half_length, figure.facing, figure.radius if figure.square else 0)


def _round(kind: RingKind, figure: Figure, reach: float = 0, label: Words = "") -> Ring:
    """This far from the edge of its base."""
    if figure.square:
        return Ring(kind, figure.at, reach, label, (figure.shape.half_length, figure.radius, figure.facing))
    return Ring(kind, figure.at, figure.radius + reach, label)


def _ring(kind: RingKind, figure: Figure, reach: float, name: Words) -> Ring:
    return _round(kind, figure, reach, joined(" ", (name, f"{reach:g}")))


def _marked(figures: Sequence[Figure]) -> list[Ring]:
    return [_round("target", figure) for figure in figures]


def _move_rings(battle: Battle, figure: Figure, altitude: int) -> Iterator[Ring]:
    """To the far edge of the base. A figure whose turn it is shows only the paces still open to it."""
    if figure in infiltration.waiting(battle):
        yield from [_ring("move", figure, infiltration.allowance(figure), "")] if battle.measured else []
        return
    acting = bool(battle.turn and figure.card in battle.turn.cards)
    paces: tuple[commands.Pace, ...] = (
        ("walk", "run") if why_not(movement.check_able, battle, figure, "pursue") else ("pursue",)
    )
    for pace in paces if battle.measured else ():
        most = movement.reach(battle, figure, pace, altitude)
        if most > 0 and not (acting and why_not(movement.check_able, battle, figure, pace)):
            yield Ring(
                "move", figure.at, figure.shape.half_length + most, joined(" ", (_PACE_RINGS[pace], f"{most:g}"))
            )


def _weapon_rings(battle: Battle, figure: Figure) -> Iterator[Ring]:
    if figure.profile.weapon and battle.measured:
        for name, reach in zip(_RANGE_RINGS, figure.profile.weapon.ranges, strict=True):
            yield _ring("range", figure, reach, name)


def _aura_rings(battle: Battle, figure: Figure) -> Iterator[Ring]:
    if not battle.measured or figure.blank:
        return
    for name, reach in leadership.auras(battle, figure):
        if reach:
            yield _ring("aura", figure, reach, name)
    if figure.profile.faith:
        believers = mystical.believers(battle, figure)
        label = n_("aura: {n} believer", "aura: {n} believers", len(believers))
        yield _round("aura", figure, mystical.aura(battle, figure), label)
        yield from (_round("believer", believer) for believer in believers)
