"""A vortex, which blocks charge powers on both sides until its maker next acts."""

from engine.anima.messages.refusals import Refused
from engine.anima.model import events
from engine.anima.model.state import Conflict, Fighter
from engine.anima.rules.play import Play
from engine.api import Refusal


def check_clear(conflict: Conflict, user: Fighter) -> None:
    """Its own vortex never blocks a character, since it ends as their action begins."""
    for other in conflict.fighters:
        if other.vortex and other.standing and other.id != user.id:
            raise Refusal(Refused.vortex_blocks(other.name))


def unheld(conflict: Conflict) -> Fighter | None:
    """Someone whose vortex must end, as they are out of the fight."""
    return next((fighter for fighter in conflict.fighters if fighter.vortex and not fighter.standing), None)


def switch(play: Play, who: str, on: bool) -> None:
    if play[who].vortex != on:
        play.update(who, vortex=on)
        play.log_about(who, events.VortexChanged(play[who].name, on))
