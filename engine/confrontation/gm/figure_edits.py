"""The GM changes one figure: its numbers, its states and its place."""

from math import dist

from msgspec.structs import replace

from engine.confrontation.model.changes import (
    MOST,
    STAT_NAMES,
    Adjust,
    AdjustGems,
    AdjustStat,
    Dispel,
    Modify,
    Number,
    Remove,
    SetState,
)
from engine.confrontation.model.geometry import Point, cm, heading, onward, point_named
from engine.confrontation.model.magic import SHORT, Effect
from engine.confrontation.model.state import Battle, Figure, Lasting
from engine.confrontation.rules import assault, deployment, gems, naming, setup, stats, wounds
from engine.confrontation.rules.paths import Field
from engine.confrontation.rules.play import Play
from engine.core.data import Change
from engine.core.errors import Refusal, require
from engine.core.game.events import note
from engine.core.rules.naming import new_id
from engine.core.words import signed

_STATES = {"routed": "in rout", "stunned": "Stunned", "reeling": "under the charge penalty"}


def edit(play: Play, figure: Figure, change: Change) -> None:
    match change:
        case Adjust():
            _adjust(play, figure, change)
        case AdjustStat():
            _adjust_stat(play, figure, change)
        case AdjustGems():
            old, room = figure.gems.count(change.element), gems.capacity(figure) - len(figure.gems) - figure.gems_owed
            require(-old <= change.by <= room, f"{figure.name} holds from 0 to {gems.capacity(figure)} gems.")
            kept = [gem for gem in figure.gems if gem != change.element]
            play.update(figure.id, gems=gems.in_order([*kept, *[change.element] * (old + change.by)]))
            _log_number(play, figure, f"{change.element.title()} gems", old, old + change.by)
        case SetState():
            require(not figure.profile.scenery, f"{figure.name} is scenery.")
            play.update(figure.id, **{change.state: change.on})
            play.tell("gm_state", "gm", figure.id, state=_STATES[change.state], on=change.on)
        case Modify():
            require(figure.standing, f"{figure.name} is not on the table.")
            require(change.by, "A modifier of 0 would change nothing.")
            name, effects = f"{signed(change.by)} {SHORT[change.stat]}", (Effect("modify", change.by, change.stat),)
            lasting = Lasting(play.next_id(), name, "", figure.id, (figure.id,), effects, change.rounds)
            play.set(lasting=(*play.state.lasting, lasting))
            play.tell("gm_modify", "gm", figure.id, name=name, rounds=change.rounds)
        case Dispel():
            named = [lasting for lasting in play.state.lasting_on(figure) if lasting.name == change.effect]
            require(named, f"That is no longer on {figure.name}.")
            play.lift(named[0].id, [figure.id])
            play.tell("gm_dispel", "gm", figure.id, name=change.effect)
        case Remove():
            play.tell("gm_remove", "gm", figure.id)
            # One that was never seen must not turn up among the dead.
            if figure.fate == "hidden":
                _forget(play, figure)
            else:
                play.update(figure.id, fate="killed", routed=False, stunned=False, reeling=False, poison=0)


def _forget(play: Play, hidden: Figure) -> None:
    changes = naming.labels(play.state).leaving(hidden.id)
    naming.relabel(play, changes)
    gone, battle = new_id(changes, hidden.id), play.state
    play.set(
        figures=tuple(figure for figure in battle.figures if figure.id != gone),
        # What it cast while it was in view goes on, as it would if it were still hiding.
        lasting=tuple(replace(old, caster="") if old.caster == gone else old for old in battle.lasting),
    )
    play.set(cards=tuple(play.state.cards_in_view(gm=True)))


def number_range(figure: Figure, number: Number) -> tuple[str, int, int]:
    """Its name, the least that it may be, and the most."""
    machine = figure.profile.structure
    return {
        "wound": ("wound", 0, 0 if machine else wounds.LEVELS["critical"]),
        "structure": ("Structure", min(1, machine), machine),
        "poison": ("poison", 0, 0 if machine else MOST),
        "faith": ("Temporary Faith", 0, MOST if figure.profile.faith else 0),
    }[number]


def base_stat(figure: Figure, stat: str) -> float:
    return gems.magic_of(figure).power if stat == "power" else float(getattr(figure.profile, stat))


def _adjust(play: Play, figure: Figure, change: Adjust) -> None:
    (label, least, most), old = number_range(figure, change.number), getattr(figure, change.number)
    require(least <= old + change.by <= most, f"{figure.name}’s {label} runs from {least} to {most}.")
    play.update(figure.id, **{change.number: old + change.by})
    _log_number(
        play, figure, label, *(stats.WOUNDS[n] if change.number == "wound" else n for n in (old, old + change.by))
    )


def _adjust_stat(play: Play, figure: Figure, change: AdjustStat) -> None:
    label, old = STAT_NAMES[change.stat], base_stat(figure, change.stat)
    new = round(old + change.by, 2)
    require(0 <= new <= MOST and (change.stat == "move" or new == int(new)), f"{label} is a number from 0 to {MOST}.")
    if change.stat == "power":
        profile = replace(figure.profile, magic=replace(gems.magic_of(figure), power=int(new)))
        kept = figure.gems[: 2 * int(new)]
        play.update(figure.id, profile=profile, gems=kept, gems_owed=min(figure.gems_owed, 2 * int(new) - len(kept)))
    else:
        play.update(
            figure.id, profile=replace(figure.profile, **{change.stat: new if change.stat == "move" else int(new)})
        )
    _log_number(play, figure, label, f"{old:g}", f"{new:g}")


def _log_number(play: Play, figure: Figure, label: str, old: object, new: object) -> None:
    play.confide(note("gm_number", "gm", who=figure.name, number=label, old=old, new=new), None, figure.id)


def put(play: Play, figure: Figure, to: str) -> None:
    require(figure.fate not in ("placing", "coming"), f"{figure.name} has yet to be deployed.")
    # Otherwise "there is no room" would tell an opponent where the others are being placed.
    hidden = figure.fate == "hidden"
    require(
        hidden or not deployment.waiting_cards(play.state, figure.army),
        f"{figure.name}’s army is still being deployed.",
    )
    if figure.fate in ("killed", "fled"):
        setup.check_room_for(play.state, 1, returning=True)
    field = Field(play.state, figure)
    at = _against_any_base(play.state, figure, point_named(to)) if to else next(field.nearest_free(figure.at), None)
    if at is None or not field.fits(at):
        raise Refusal(f"There is no room there for {figure.name}.")
    require(assault.uncrowded(play.state, field, at), "That would put more enemies round a base than it allows.")
    play.tell("gm_put", "gm", figure.id, back=not (figure.standing or hidden), cm=cm(dist(figure.at, at)))
    structure = figure.structure or figure.profile.structure
    play.update(figure.id, at=at, trail=(figure.at, at), fate="hidden" if hidden else "standing", structure=structure)


def _against_any_base(battle: Battle, figure: Figure, wanted: Point) -> Point:
    """A base dropped on another is put in contact with it."""
    held = replace(figure, at=wanted)
    under = min((f for f in battle.standing() if f.id != figure.id and held.gap(f) < 0), key=held.gap, default=None)
    return onward(under.at, heading(under.at, wanted), under.radius + figure.radius) if under else wanted
