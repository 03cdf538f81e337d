"""The GM changes who is in the conflict."""

import re

from msgspec.structs import replace

from engine.anima import changes, eidolons, passions, setup
from engine.anima.content import Sheet
from engine.anima.state import Play
from engine.core.data import NAME_LIMIT
from engine.core.errors import require
from engine.core.notes import note
from engine.core.words import numbered

MOST_CHARACTERS = 60


def bench(play: Play, change: changes.Bench) -> None:
    fighter = play[change.who]
    require(not fighter.summoner, "An eidolon comes and goes with its summoner.")
    state = "on the bench" if change.benched else "in the conflict"
    require((fighter.place == "bench") != change.benched, f"{fighter.name} is already {state}.")
    if change.benched:
        side = play.state.standing(fighter.side)
        require(
            not side or play.state.phase == "over" or any(fighter.id not in (f.id, f.summoner) for f in side),
            f"That would leave nobody standing on {fighter.name}’s side. Bring in another first, or end the conflict.",
        )
        eidolons.withdraw_all(play, fighter.id)
        passions.on_benched(play, fighter.id)
    play.update(fighter.id, place="bench" if change.benched else "field")
    play.log(note("gm_bench", "gm", who=fighter.name, benched=change.benched))
    _enter(play, fighter.id)


def copy(play: Play, change: changes.Copy) -> None:
    original, everyone = play[change.who], play.state.fighters
    require(not original.summoner, "An eidolon is copied with its summoner.")
    names = [fighter.name for fighter in everyone]

    def another(sheet: Sheet) -> Sheet:
        return replace(sheet, name=numbered(re.sub(r" \d+$", "", sheet.name)[: NAME_LIMIT - 3], names, " ", first=2))

    bonded = tuple(another(eidolon.sheet) for eidolon in play.state.eidolons(original))
    require(len(everyone) + len(bonded) < MOST_CHARACTERS, f"A conflict holds at most {MOST_CHARACTERS} characters.")
    new_id = numbered(re.sub(r"-\d+$", "", original.id), [fighter.id for fighter in everyone], first=2)
    sheet = replace(another(original.sheet), id=new_id, eidolons=bonded, hidden=original.hidden)
    play.set(fighters=(*everyone, *setup.enlist(sheet, original.side, play.state.options)))
    play.update(new_id, place=original.place)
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
