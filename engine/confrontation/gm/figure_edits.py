"""The GM changes one figure: its numbers, its states and its place."""

from math import dist

from msgspec.structs import replace

from engine.api import Change, Msg, Refusal, Words, event, require
from engine.confrontation.messages import names
from engine.confrontation.messages.descriptions import Price
from engine.confrontation.messages.gm import RefusedChange
from engine.confrontation.messages.refusals import Refused
from engine.confrontation.model import events
from engine.confrontation.model.changes import (
    MAX_NUMBER,
    Adjust,
    AdjustGems,
    AdjustStat,
    Counter,
    Dispel,
    Modify,
    SetState,
)
from engine.confrontation.model.figures import Figure
from engine.confrontation.model.geometry import Point, cm, point_named
from engine.confrontation.model.magic import Effect
from engine.confrontation.model.state import Lasting
from engine.confrontation.rules import deployment, setup, stats
from engine.confrontation.rules.injury import wound_table
from engine.confrontation.rules.magic import gems
from engine.confrontation.rules.play import Play
from engine.confrontation.rules.space import contact, spots
from engine.confrontation.rules.space.altitude import HIGHEST
from engine.confrontation.rules.space.room import Room

_STATE_NAMES = {
    "routed": names.STATES["in_rout"],
    "stunned": names.STATES["stunned"],
    "reeling": names.STATES["reeling"],
}


def edit(play: Play, figure: Figure, change: Change) -> None:
    match change:
        case Adjust():
            _adjust(play, figure, change)
            if play[figure.id].altitude != figure.altitude:
                _find_room(play, play[figure.id])
        case AdjustStat():
            _adjust_stat(play, figure, change)
        case AdjustGems():
            _adjust_gems(play, figure, change)
        case SetState():
            require(not figure.profile.scenery, RefusedChange.scenery(figure.name))
            play.update(figure.id, **{change.state: change.on})
            play.log_about(figure, events.StateChanged(figure.name, _STATE_NAMES[change.state], change.on))
        case Modify():
            _modify(play, figure, change)
        case Dispel():
            lasting = next((each for each in play.state.lasting_on(figure) if each.name == change.effect), None)
            if lasting is None:
                raise Refusal(RefusedChange.already_ended(figure.name))
            play.lift(lasting.id, [figure.id])
            play.log_about(figure, events.EffectDispelled(figure.name, stats.lasting_name(lasting)))


def _modify(play: Play, figure: Figure, change: Modify) -> None:
    require(figure.standing, Refused.not_on_table(figure.name))
    require(change.by, RefusedChange.no_modifier)
    effect = Effect("modify", change.by, change.stat)
    code = stats.modifier_code(effect)
    lasting = Lasting(play.next_id(), code, "", figure.id, (figure.id,), (effect,), change.rounds)
    play.set(lasting=(*play.state.lasting, lasting))
    play.log(events.ModifierAdded(figure.name, stats.lasting_name(lasting), change.rounds))


def counter_range(figure: Figure, counter: Counter) -> tuple[int, int]:
    """The least that it may be, and the most."""
    structure = figure.profile.structure
    ranges = {
        "wound": (0, 0 if structure else wound_table.LEVELS["critical"]),
        "structure": (min(1, structure), structure),
        "poison": (0, 0 if structure else MAX_NUMBER),
        "faith": (0, MAX_NUMBER if figure.profile.faith else 0),
        "altitude": (0, HIGHEST if figure.standing and (figure.profile.air_move or figure.altitude) else 0),
    }
    return ranges[counter]


def base_stat(figure: Figure, stat: str) -> float:
    return gems.magic_of(figure).power if stat == "power" else float(getattr(figure.profile, stat))


def _adjust(play: Play, figure: Figure, change: Adjust) -> None:
    label, old = names.COUNTERS[change.number], getattr(figure, change.number)
    (least, most), new = counter_range(figure, change.number), old + change.by
    require(least <= new <= most, RefusedChange.counter_range(figure.name, label, least, most))
    play.update(figure.id, **{change.number: new})
    if change.number == "wound":
        _log_number(play, figure, label, names.WOUNDS[old], names.WOUNDS[new])
    else:
        _log_number(play, figure, label, old, new)


def _adjust_gems(play: Play, figure: Figure, change: AdjustGems) -> None:
    old, room = figure.gems.count(change.element), gems.capacity(figure) - len(figure.gems) - figure.gems_owed
    require(-old <= change.by <= room, RefusedChange.gem_range(figure.name, gems.capacity(figure)))
    others = [gem for gem in figure.gems if gem != change.element]
    play.update(figure.id, gems=gems.in_order(others + [change.element] * (old + change.by)))
    _log_number(play, figure, Price.gems_of(names.ELEMENTS[change.element]), old, old + change.by)


def _adjust_stat(play: Play, figure: Figure, change: AdjustStat) -> None:
    label, old = names.STATS[change.stat], base_stat(figure, change.stat)
    new = round(old + change.by, 2)
    require(
        0 <= new <= MAX_NUMBER and (change.stat == "move" or new == int(new)),
        RefusedChange.stat_range(label, MAX_NUMBER),
    )
    if change.stat == "power":
        profile = replace(figure.profile, magic=replace(gems.magic_of(figure), power=int(new)))
        kept = figure.gems[: 2 * int(new)]
        play.update(figure.id, profile=profile, gems=kept, gems_owed=min(figure.gems_owed, 2 * int(new) - len(kept)))
    else:
        play.update(
            figure.id, profile=replace(figure.profile, **{change.stat: new if change.stat == "move" else int(new)})
        )
    _log_number(play, figure, label, f"{old:g}", f"{new:g}")


def _log_number(play: Play, figure: Figure, label: Msg, old: int | Words, new: int | Words) -> None:
    play.confide(figure, event(events.NumberChanged(figure.name, label, old, new)))


def put(play: Play, figure: Figure, to: str) -> None:
    require(figure.fate not in ("placing", "coming"), RefusedChange.not_deployed(figure.name))
    # Otherwise "there is no room" would tell an opponent where the others are being placed.
    hidden = figure.fate == "hidden"
    require(hidden or not deployment.waiting_cards(play.state, figure.army), RefusedChange.army_deploying(figure.name))
    if figure.fate in ("killed", "fled"):
        setup.check_room_for(play.state, 1, returning=True)
    room = Room(play.state, figure)
    wanted = point_named(to) if to else next(room.nearest_free(figure.at), None)
    there = wanted and _put_down(room, wanted)
    if there is None:
        raise Refusal(RefusedChange.no_room(figure.name))
    require(contact.has_slots(play.state, there), RefusedChange.crowded)
    at = there.at
    play.log_about(figure, events.FigurePut(figure.name, not (figure.standing or hidden), cm(dist(figure.at, at))))
    structure = figure.structure or figure.profile.structure
    fate = "hidden" if hidden else "standing"
    play.update(figure.id, at=at, facing=there.facing, trail=(figure.at, at), fate=fate, structure=structure)


def _find_room(play: Play, figure: Figure) -> None:
    """At its new altitude: where it is, or else as near as can be."""
    room = Room(play.state, figure)
    if not (room.fits(figure.at) and contact.has_slots(play.state, figure)):
        at = next(room.nearest_free(figure.at), None)
        if at is None:
            raise Refusal(RefusedChange.no_room(figure.name))
        play.update(figure.id, at=at, trail=(figure.at, at))


def _put_down(room: Room, wanted: Point) -> Figure | None:
    """A base dropped on another is put in contact with it. A square one is turned if it does not fit otherwise."""
    battle, figure = room.battle, room.mover
    held = replace(figure, at=wanted)
    others = (other for other in battle.standing() if other.id != figure.id and contact.overlap(held, other))
    under = min(others, key=held.gap, default=None)
    if under and under.square and under.army != figure.army:
        ways = [spots.arrived(figure, under, spot) for spot in spots.around(battle, figure, under, wanted)]
        ways.sort(key=lambda there: not contact.has_slots(battle, there))
    elif under:
        ways = [replace(held, at=held.footprint.against(under.footprint))]
    else:
        ways = [replace(held, facing=facing) for facing in room.facings(figure.facing)]
    return next((there for there in ways if room.fits(there.at, there.facing)), None)
