"""The GM changes who is in the conflict."""

import re

from msgspec.structs import replace

from engine.anima import changes, eidolons, passions, samples, setup, status
from engine.anima.content import MOST_CHARACTERS, SIDE_NAMES, Sheet, Side
from engine.anima.state import FOES_SEAT, Fighter, Play
from engine.core.data import NAME_LIMIT
from engine.core.errors import Refusal, require
from engine.core.ledger import AddPiece
from engine.core.notes import note
from engine.core.viewer import GM_ONLY
from engine.core.words import numbered
from engine.core.workshop import AddOwn


def bench(play: Play, change: changes.Bench) -> None:
    fighter = play[change.who]
    require(fighter.place != "gone", "There is no such character in this conflict.")
    require(not fighter.summoner, "An eidolon comes and goes with its summoner.")
    state = "on the bench" if change.benched else "in the conflict"
    require((fighter.place == "bench") != change.benched, f"{fighter.name} is already {state}.")
    if change.benched:
        _withdraw(play, fighter)
    play.update(fighter.id, place="bench" if change.benched else "field")
    # The players need not be told who is lying in wait for a conflict that has not begun.
    quietly = play[fighter.id].offstage and play.state.phase == "setup"
    play.log(note("gm_bench", "gm", who=fighter.name, benched=change.benched).kept_for(GM_ONLY if quietly else None))
    _enter(play, fighter.id)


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
    everyone = play.state.fighters
    names, ids = [fighter.name for fighter in everyone], [fighter.id for fighter in everyone]
    require(
        len(everyone) + len(sheet.eidolons) < MOST_CHARACTERS, f"A conflict holds at most {MOST_CHARACTERS} characters."
    )

    def another(like: Sheet) -> Sheet:
        stem = re.sub(r" \d+$", "", like.name)[: NAME_LIMIT - 3]
        return replace(like, name=numbered(stem, names, " ", first=2)) if like.name in names else like

    new_id = numbered(re.sub(r"-\d+$", "", sheet.id), ids, first=2) if sheet.id in ids else sheet.id
    sheet = replace(another(sheet), id=new_id, eidolons=tuple(map(another, sheet.eidolons)))
    play.set(fighters=(*everyone, *setup.enlist(sheet, side, play.state.options)))
    play.update(new_id, place="bench" if benched else "field")
    play.tell("gm_copy", "gm", new_id)
    _enter(play, new_id)


def rename(play: Play, change: changes.Rename) -> None:
    fighter, name = play[change.who], " ".join(change.name.split())
    require(name != fighter.name, f"{name} already has that name.")
    require(all(other.name != name for other in play.state.fighters), f"There is already someone called {name}.")
    play.tell("gm_rename", "gm", fighter.id, name=name)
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
