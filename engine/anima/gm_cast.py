"""The GM changes who is in the conflict."""

import re

from msgspec.structs import replace

from engine.anima import changes, eidolons, passions, setup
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
        staying = [ally for ally in play.state.allies(fighter) if ally.summoner != fighter.id]
        require(
            staying or not fighter.standing or play.state.phase == "over",
            f"{fighter.name} is the last one standing on that side. Bring in another first, or end the conflict.",
        )
        eidolons.withdraw_all(play, fighter.id)
        # Nobody is left fearing or loving someone who is not there.
        for other in play.state.fighters:
            if other.focus == fighter.id and play.state.phase != "over":
                play.update(other.id, may_pick=True)
    play.update(fighter.id, place="bench" if change.benched else "field")
    play.tell("gm_bench", "gm", fighter.id, benched=change.benched)
    _enter(play, fighter.id)


def copy(play: Play, change: changes.Copy) -> None:
    original, everyone = play[change.who], play.state.fighters
    require(not original.summoner, "An eidolon is copied with its summoner.")
    bonded = tuple(eidolon.sheet for eidolon in play.state.eidolons(original))
    require(
        len(everyone) + len(bonded) < MOST_CHARACTERS,
        f"A conflict holds at most {MOST_CHARACTERS} characters.",
    )
    stem = re.sub(r" \d+$", "", original.name)[: NAME_LIMIT - 3]
    name = numbered(stem, [fighter.name for fighter in everyone], " ", first=2)
    sheet = replace(original.sheet, name=name, eidolons=bonded, hidden=original.hidden)
    new_id = numbered(sheet.id, [fighter.id for fighter in everyone], first=2)
    play.set(fighters=(*everyone, *setup.enlist(sheet, original.side, play.state.options, new_id)))
    play.tell("gm_copy", "gm", new_id)
    _enter(play, new_id)


def rename(play: Play, change: changes.Rename) -> None:
    fighter, name = play[change.who], " ".join(change.name.split())
    require(name != fighter.name, f"{name} already has that name.")
    require(all(other.name != name for other in play.state.fighters), f"There is already someone called {name}.")
    play.update(fighter.id, sheet=replace(fighter.sheet, name=name))
    unseen = fighter.insiders if fighter.place != "field" else None
    play.log(note("gm_rename", "gm", who=fighter.name, name=name).kept_for(unseen))


def hide(play: Play, change: changes.Hide) -> None:
    fighter = play[change.who]
    require(fighter.side == "foes", "Only an adversary’s numbers can be hidden.")
    play.update(fighter.id, hidden=change.hidden)
    unseen = fighter.insiders if fighter.place != "field" else None
    play.log(note("gm_hide", "hidden", who=fighter.name, hidden=change.hidden).kept_for(unseen))


def _enter(play: Play, who: str) -> None:
    if play.state.phase == "play" and play[who].standing:
        passions.on_entering(play, who)
