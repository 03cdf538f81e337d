"""What a GM can change, or the players can agree to. The first note of each change says what it is."""

from math import dist
from typing import Annotated, Literal, get_args

from msgspec import Meta
from msgspec.structs import replace

from engine.confrontation import assault, cards, deployment, gems, gm_cast, stats, victory, wounds
from engine.confrontation.geometry import Point, cm, heading, onward, point_named
from engine.confrontation.lore import SHORT, Effect, Element, Stat
from engine.confrontation.paths import Field
from engine.confrontation.play import Play
from engine.confrontation.state import Army, Battle, Figure, Lasting
from engine.core.data import Change, Name, Reference
from engine.core.errors import Late, Refusal, require
from engine.core.ledger import AddPiece
from engine.core.notes import note
from engine.core.words import signed

Shift = Annotated[int, Meta(ge=-99, le=99)]
Rounds = Annotated[int, Meta(ge=1, le=99)]
_STATES = {"routed": "in rout", "stunned": "Stunned", "reeling": "under the charge penalty"}
MOST = 99
State = Literal["routed", "stunned", "reeling"]
Number = Literal["wound", "structure", "poison", "faith"]
NUMBERS: tuple[Number, ...] = get_args(Number)


class Adjust(Change, frozen=True, tag="adjust"):
    figure: Reference
    number: Number
    by: Shift


class AdjustStat(Change, frozen=True, tag="stat"):
    figure: Reference
    stat: Stat | Literal["fear"]
    by: Annotated[float, Meta(ge=-99, le=99)]


class AdjustRefusals(Change, frozen=True, tag="refusals"):
    army: Reference
    by: Shift


class Skip(Change, frozen=True, tag="skip"):
    army: Reference


class AdjustGems(Change, frozen=True, tag="gems"):
    figure: Reference
    element: Element
    by: Shift


class SetState(Change, frozen=True, tag="state"):
    figure: Reference
    state: State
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


CHANGES: tuple[type[Change], ...] = (
    *gm_cast.CHANGES,
    AdjustStat,
    AdjustRefusals,
    Skip,
    Adjust,
    AdjustGems,
    SetState,
    Modify,
    Dispel,
    Put,
    Remove,
    Rename,
    Extend,
    End,
)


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
        case AddPiece():
            gm_cast.add(play, change)
        case gm_cast.CastChange():
            gm_cast.apply(play, change)
        case AdjustRefusals() | Skip():
            _change_army(play, battle.army(change.army), change)
        case Adjust() | AdjustStat() | AdjustGems() | SetState() | Modify() | Dispel() | Remove():
            figure = play[change.figure]
            require(figure.fate not in ("fallen", "killed", "fled"), f"{figure.name} is not on the table.")
            _change_figure(play, figure, change)


def _change_army(play: Play, army: Army, change: AdjustRefusals | Skip) -> None:
    if isinstance(change, AdjustRefusals):
        require(0 <= army.refusals + change.by <= MOST, f"Refusals run from 0 to {MOST}.")
        play.update_army(army.id, refusals=army.refusals + change.by)
        play.log(
            note("gm_number", "gm", who=army.name, number="Refusals", old=army.refusals, new=army.refusals + change.by)
        )
    elif cards.may_skip(play.state, army):
        play.tell_army("gm_skip", "gm", army.id)
        cards.skip(play, army)
    else:
        raise Late(f"It is not the turn of {army.name}.")


def _change_figure(play: Play, figure: Figure, change: Change) -> None:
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
            play.update(figure.id, fate="killed", routed=False, stunned=False, reeling=False, poison=0)
            # One that was never seen must not turn up among the dead.
            if figure.fate == "hidden":
                others = tuple(other for other in play.state.figures if other.id != figure.id)
                play.set(figures=others, lasting=tuple(old for old in play.state.lasting if old.caster != figure.id))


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
    label, old = "FEAR" if change.stat == "fear" else SHORT[change.stat], base_stat(figure, change.stat)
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


def _put(play: Play, figure: Figure, to: str) -> None:
    require(figure.fate not in ("placing", "coming"), f"{figure.name} has yet to be deployed.")
    # Otherwise "there is no room" would tell an opponent where the others are being placed.
    hidden = figure.fate == "hidden"
    require(
        hidden or not deployment.waiting_cards(play.state, figure.army),
        f"{figure.name}’s army is still being deployed.",
    )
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
