"""A character may be absent, retire or die, and keeps all that they have."""

from engine.anima.model import events
from engine.anima.model import party_commands as c
from engine.anima.model.state import Fighter
from engine.anima.rules import eidolons, passions
from engine.anima.rules.party import places, records, sheets
from engine.anima.rules.play import Play
from engine.api import AttendanceSet, Late, NotYours, SetAttendance, Viewer, _


def set_attendance(play: Play, command: SetAttendance, viewer: Viewer) -> None:
    character, before = sheets.finished(play.state, command.seat), play.state.party.member(command.seat).attendance
    if before == command.attendance:
        raise Late(_("That has been done already."))
    if before == "dead" and not viewer.amends:
        raise NotYours(_("Only the GM can bring back the dead."))
    records.update(play, character.id, attendance=command.attendance)
    play.log(AttendanceSet(character.name, command.attendance))
    if command.attendance != "active":
        leave_conflict(play, character)
    elif character.place == "bench":
        records.update(play, character.id, sidelined=True)


def die(play: Play, command: c.Die) -> None:
    character = sheets.finished(play.state, command.seat)
    if play.state.party.member(character.id).attendance == "dead":
        raise Late(_("That has been done already."))
    records.update(play, character.id, attendance="dead")
    play.log(events.Died(character.name))
    leave_conflict(play, character)


def leave_conflict(play: Play, character: Fighter) -> None:
    """Nobody leaves in the middle of a roll, or as the last one standing. They then stay until the conflict ends."""
    conflict = play.state
    if conflict.phase != "play" or character.place != "field" or conflict.action:
        return
    if any(character.id not in (other.id, other.summoner) for other in conflict.standing(character.side)):
        eidolons.withdraw_all(play, character.id)
        passions.on_benched(play, character.id)
        play.state = places.with_sidelined(play.state, character.id, True)
