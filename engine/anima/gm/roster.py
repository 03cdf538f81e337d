"""The GM changes who is in the conflict."""

from collections.abc import Callable

from msgspec.structs import replace

from engine.anima.data import samples
from engine.anima.model import changes
from engine.anima.model.content import SIDE_NAMES, Sheet, Side
from engine.anima.model.state import FOES_SEAT, Fighter, Play
from engine.anima.rules import eidolons, naming, passions, setup, status
from engine.core.errors import Refusal, require
from engine.core.game.changes import AddOwn, AddPiece
from engine.core.game.events import note
from engine.core.game.viewer import GM_ONLY
from engine.core.rules.naming import NAMES, Label, Labels, Relabelling


def bench(play: Play, change: changes.Bench) -> None:
    fighter = play[change.who]
    require(fighter.place != "gone", "There is no such character in this conflict.")
    require(not fighter.summoner, "An eidolon comes and goes with its summoner.")
    state = "on the bench" if change.benched else "in the conflict"
    require((fighter.place == "bench") != change.benched, f"{fighter.name} is already {state}.")
    if change.benched:
        _withdraw(play, fighter)
    # The players need not be told who is lying in wait for a conflict that has not begun.
    quietly = change.benched and fighter.side == "foes" and play.state.phase == "setup"
    if quietly:
        fighter = _renumber(play, fighter, Labels.hiding)
    elif fighter.offstage:
        fighter = _renumber(play, fighter, Labels.revealing)
    play.update(fighter.id, place="bench" if change.benched else "field")
    play.log(note("gm_bench", "gm", who=fighter.name, benched=change.benched).kept_for(GM_ONLY if quietly else None))
    _enter(play, fighter.id)


def _renumber(play: Play, character: Fighter, moving: Callable[[Labels, str], Relabelling]) -> Fighter:
    """Gives a character and its eidolons their new numbers, and returns the character."""
    bonded = play.state.eidolons(character)
    stems = [NAMES.split(eidolon.name)[0] for eidolon in bonded]
    # Its own Wyrm and Wyrm 2 must not trade names.
    unique = [eidolon for eidolon, stem in zip(bonded, stems, strict=True) if stems.count(stem) == 1]
    places = [play.state.fighters.index(each) for each in (character, *unique)]
    for place in places:
        naming.relabel(play, moving(naming.labels(play.state), play.state.fighters[place].id))
    return play.state.fighters[places[0]]


def add(play: Play, change: AddPiece) -> None:
    sheet = change.content if isinstance(change, AddOwn) else samples.CAST.get(change.kind)
    if sheet is None:
        raise Refusal("There is no such character among the samples.")
    require(change.side in SIDE_NAMES, "There is no such side.")
    require(change.side == "foes" or not change.hidden, "Only an adversary can be hidden.")
    _enlist(play, sheet, "foes" if change.side == "foes" else "party", change.hidden)


def copy(play: Play, change: changes.Copy) -> None:
    original = play[change.who]
    require(not original.summoner, "An eidolon is copied with its summoner.")
    bonded = tuple(eidolon.sheet for eidolon in play.state.eidolons(original))
    _enlist(
        play, replace(original.sheet, eidolons=bonded, hidden=original.hidden), original.side, original.place != "field"
    )


def remove(play: Play, change: changes.Remove) -> None:
    fighter = play[change.who]
    require(not fighter.summoner, "An eidolon comes and goes with its summoner.")
    play.tell("gm_remove", "gm", fighter.id)
    if fighter.place == "field":
        _withdraw(play, fighter)
    for each in (fighter, *play.state.eidolons(fighter)):
        play.update(each.id, place="gone")


def hand_over(play: Play, change: changes.HandOver) -> None:
    fighter, seats = play[change.who], {seat.id: seat.name for seat in status.seats(play.state)}
    require(fighter.side == "foes" and not fighter.summoner, "A player’s character changes hands with its seat.")
    require(change.seat in seats, "There is no such seat.")
    for each in (fighter, *play.state.eidolons(fighter)):
        play.update(each.id, seat=change.seat)
    play.tell("gm_hand_over", "gm", fighter.id, to="" if change.seat == FOES_SEAT else seats[change.seat])


def _enlist(play: Play, sheet: Sheet, side: Side, benched: bool) -> None:
    conflict, hidden = play.state, benched and side == "foes"
    setup.check_room_for(conflict.fighters, sheet)
    held = naming.labels(conflict)
    new_id, name = held.for_newcomer(Label(sheet.id, sheet.name), hidden)
    bonded = tuple(replace(e, name=held.for_newcomer(Label(e.id, e.name), hidden).name) for e in sheet.eidolons)
    newcomers = setup.enlist(replace(sheet, id=new_id, name=name, eidolons=bonded), side, conflict.options)
    naming.relabel(play, held.making_way(Label(each.id, each.name) for each in newcomers))
    play.set(fighters=(*play.state.fighters, *newcomers))
    play.update(new_id, place="bench" if benched else "field")
    play.tell("gm_copy", "gm", new_id)
    _enter(play, new_id)


def rename(play: Play, change: changes.Rename) -> None:
    fighter, name = play[change.who], " ".join(change.name.split())
    require(name != fighter.name, f"{name} already has that name.")
    require(all(other.name != name for other in play.state.fighters), f"There is already someone called {name}.")
    play.tell("gm_rename", "gm", fighter.id, name=name)
    naming.relabel(play, naming.labels(play.state).leaving(fighter.id, keeps_id=True))
    play.update(fighter.id, sheet=replace(fighter.sheet, name=name))


def hide(play: Play, change: changes.Hide) -> None:
    fighter = play[change.who]
    require(fighter.side == "foes", "Only an adversary’s numbers can be hidden.")
    for each in (fighter, *play.state.eidolons(fighter)):
        play.update(each.id, hidden=change.hidden)
    play.tell("gm_hide", "hidden", fighter.id, hidden=change.hidden)


def _enter(play: Play, who: str) -> None:
    if play.state.phase == "play" and play[who].standing:
        passions.on_entering(play, who)


def _withdraw(play: Play, fighter: Fighter) -> None:
    side = play.state.standing(fighter.side)
    require(
        not side or play.state.phase == "over" or any(fighter.id not in (f.id, f.summoner) for f in side),
        f"That would leave nobody standing on {fighter.name}’s side. Bring in another first, or end the conflict.",
    )
    eidolons.withdraw_all(play, fighter.id)
    passions.on_benched(play, fighter.id)
