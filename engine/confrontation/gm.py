"""What a GM can change, or the players can agree to. The first note of each change says what it is."""

from math import dist
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from engine.confrontation import assault, deployment, gems, stats, victory, wounds
from engine.confrontation.geometry import Point, cm, heading, onward, point_named
from engine.confrontation.lore import SHORT, Effect, Element, Stat
from engine.confrontation.paths import Field
from engine.confrontation.play import Play
from engine.confrontation.state import Battle, Figure, Lasting
from engine.core.data import Change, Name, Reference
from engine.core.errors import Late, Refusal, require
from engine.core.notes import note
from engine.core.words import signed

Shift = Annotated[int, Meta(ge=-99, le=99)]
Rounds = Annotated[int, Meta(ge=1, le=99)]
_STATES = {"routed": "in rout", "stunned": "Stunned", "reeling": "under the charge penalty"}
_MOST = 99


class Adjust(Change, frozen=True, tag="adjust"):
    figure: Reference
    number: Literal["wound", "structure", "poison", "faith"]
    by: Shift


class AdjustGems(Change, frozen=True, tag="gems"):
    figure: Reference
    element: Element
    by: Shift


class SetState(Change, frozen=True, tag="state"):
    figure: Reference
    state: Literal["routed", "stunned", "reeling"]
    on: bool = True


class Modify(Change, frozen=True, tag="modify"):
    figure: Reference
    stat: Stat
    by: Shift
    rounds: Rounds = 1


class Dispel(Change, frozen=True, tag="dispel"):
    figure: Reference
    effect: Name


class Put(Change, frozen=True, tag="put"):
    figure: Reference
    # Left out, a figure that was lost comes back near where it last stood.
    to: Reference = ""


class Remove(Change, frozen=True, tag="remove"):
    figure: Reference


class Rename(Change, frozen=True, tag="rename"):
    figure: Reference
    name: Name


class Extend(Change, frozen=True, tag="extend"):
    rounds: Rounds = 1


class End(Change, frozen=True, tag="end"):
    # With none, a draw.
    winner: Reference = ""


CHANGES: tuple[type[Change], ...] = (Adjust, AdjustGems, SetState, Modify, Dispel, Put, Remove, Rename, Extend, End)


def apply(play: Play, change: Change) -> None:
    battle = play.state
    if battle.stage == "over":
        raise Late("The battle is over.")
    match change:
        case Put():
            _put(play, play[change.figure], change.to)
        case Rename():
            name = " ".join(change.name.split())
            require(all(figure.name != name for figure in battle.figures), f"There is already a figure called {name}.")
            play.tell("gm_rename", "gm", change.figure, name=name)
            play.update(change.figure, name=name)
        case Extend():
            play.set(rounds=battle.rounds + change.rounds)
            play.log(note("gm_extend", "victory", rounds=play.state.rounds))
        case End():
            victory.conclude(play, change.winner and battle.army(change.winner).id)
        case Adjust() | AdjustGems() | SetState() | Modify() | Dispel() | Remove():
            figure = play[change.figure]
            require(figure.standing, f"{figure.name} is not on the table.")
            _change_figure(play, figure, change)


def _change_figure(play: Play, figure: Figure, change: Change) -> None:
    match change:
        case Adjust():
            _adjust(play, figure, change)
        case AdjustGems():
            old, room = figure.gems.count(change.element), gems.capacity(figure) - len(figure.gems) - figure.gems_owed
            require(-old <= change.by <= room, f"{figure.name} holds from 0 to {gems.capacity(figure)} gems.")
            kept = [gem for gem in figure.gems if gem != change.element]
            play.update(figure.id, gems=gems.in_order([*kept, *[change.element] * (old + change.by)]))
            play.tell(
                "gm_number", "gm", figure.id, number=f"{change.element.title()} gems", old=old, new=old + change.by
            )
        case SetState():
            require(not figure.profile.scenery, f"{figure.name} is scenery.")
            play.update(figure.id, **{change.state: change.on})
            play.tell("gm_state", "gm", figure.id, state=_STATES[change.state], on=change.on)
        case Modify():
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
            play.update(figure.id, fate="killed", routed=False, stunned=False, reeling=False, poison=0)


def _adjust(play: Play, figure: Figure, change: Adjust) -> None:
    machine = figure.profile.structure
    label, least, most = {
        "wound": ("wound", 0, 0 if machine else wounds.LEVELS["critical"]),
        "structure": ("Structure", min(1, machine), machine),
        "poison": ("poison", 0, 0 if machine else _MOST),
        "faith": ("Temporary Faith", 0, _MOST if figure.profile.faith else 0),
    }[change.number]
    old = getattr(figure, change.number)
    require(least <= old + change.by <= most, f"{figure.name}’s {label} runs from {least} to {most}.")
    play.update(figure.id, **{change.number: old + change.by})
    before, after = (stats.WOUNDS[n] if change.number == "wound" else n for n in (old, old + change.by))
    play.tell("gm_number", "gm", figure.id, number=label, old=before, new=after)


def _put(play: Play, figure: Figure, to: str) -> None:
    require(figure.fate not in ("placing", "coming"), f"{figure.name} has yet to be deployed.")
    # Otherwise "there is no room" would tell an opponent where the others are being placed.
    require(not deployment.waiting_cards(play.state, figure.army), f"{figure.name}’s army is still being deployed.")
    field = Field(play.state, figure)
    at = _against_any_base(play.state, figure, point_named(to)) if to else next(field.nearest_free(figure.at), None)
    if at is None or not field.fits(at):
        raise Refusal(f"There is no room there for {figure.name}.")
    require(assault.uncrowded(play.state, field, at), "That would put more enemies round a base than it allows.")
    play.tell("gm_put", "gm", figure.id, back=not figure.standing, cm=cm(dist(figure.at, at)))
    structure = figure.structure or figure.profile.structure
    play.update(figure.id, at=at, trail=(figure.at, at), fate="standing", structure=structure)


def _against_any_base(battle: Battle, figure: Figure, wanted: Point) -> Point:
    """A base dropped on another is put in contact with it."""
    held = replace(figure, at=wanted)
    under = min((f for f in battle.standing() if f.id != figure.id and held.gap(f) < 0), key=held.gap, default=None)
    return onward(under.at, heading(under.at, wanted), under.radius + figure.radius) if under else wanted
