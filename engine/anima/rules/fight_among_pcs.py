"""Laying out and beginning the fight that a challenge has led to."""

from msgspec.structs import replace

from engine.anima.model import events
from engine.anima.model.commands import Begin
from engine.anima.model.party import Challenge
from engine.anima.model.state import Conflict
from engine.anima.rules import next_conflict, setup
from engine.anima.rules.party import carrying, places, records
from engine.anima.rules.play import Play


def begin(play: Play, challenge: Challenge) -> None:
    play.state = _laid_out(play.state, challenge)
    records.update_party(play, challenge=None)
    play.log(events.ConflictOpened(play.state.title, challenge.text))
    carrying.on_beginning(play)
    setup.begin(play, Begin("roll"))


def _laid_out(previous: Conflict, challenge: Challenge) -> Conflict:
    """The challenged change sides with their eidolons, and those who are not in it wait on the bench."""
    sides = (challenge.challengers, challenge.challenged)
    title = " ⚔ ".join(", ".join(previous.fighter(seat).name for seat in side) for side in sides)
    conflict = next_conflict.party_alone(previous, title)
    for character in records.characters(conflict):
        if character.id in challenge.seats or character.place == "field":
            conflict = places.with_sidelined(conflict, character.id, character.id not in challenge.seats)
    fighters = (
        replace(each, side="foes", rival=True) if each.seat in challenge.challenged else each
        for each in conflict.fighters
    )
    return replace(conflict, blurb=challenge.text, fighters=tuple(fighters), among_pcs=True)
