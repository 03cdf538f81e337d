"""Checks a command from the Party page, and sends it to its rule."""

from msgspec.structs import replace

from engine.api import (
    AttendanceSet,
    Audience,
    NotYours,
    PartyChange,
    PartyCommand,
    Rewarded,
    SetAttendance,
    Viewer,
    event,
    require,
)
from engine.tactics.messages.party import BadParty, News
from engine.tactics.model import party_commands as c
from engine.tactics.model.content import Roster
from engine.tactics.model.events import ClanNews
from engine.tactics.model.party import NO_PARTY
from engine.tactics.model.state import Battle
from engine.tactics.rules.party import founding, growth, lineup, settings
from engine.tactics.rules.play import Play


def carry_out(play: Play, viewer: Viewer, command: PartyCommand) -> None:
    before = play.party
    match command:
        case PartyChange():
            if not viewer.amends:
                raise NotYours(BadParty.gm_only)
            settings.apply(play, command)
        case c.FoundClan():
            founding.found(play, viewer, command)
        case c.Enrol():
            viewer.check_controls(command.seat, BadParty.that_clan)
            founding.enrol(play, command.seat)
        case SetAttendance():
            _set_attendance(play, viewer, command)
        case c.ClanCommand():
            viewer.check_controls(command.seat, before.record(command.seat).name)
            _change_clan(play, command)
    if viewer.proposes and not before.records:
        # With no GM, there is nobody to hand the rewards out.
        play.set(party=replace(play.party, numbers=replace(play.party.numbers, rewards="at_once")))
    lineup.follow(play, before)


def check(battle: Battle, command: c.ClanCommand) -> None:
    """Raises what playing it would, for whoever may send it."""
    party = battle.party or NO_PARTY
    if isinstance(command, c.Pick):
        lineup.check_pick(battle, party.record(command.seat), command)
        return
    is_outfitting = isinstance(command, c.Buy | c.Equip | c.Design | c.Dismiss)
    if is_outfitting and (unit := getattr(command, "unit", "")):
        name = party.record(command.seat).member(unit).name
        require(not lineup.is_committed(battle, command.seat, unit), BadParty.in_battle(name))
    growth.changed(party, command)


def _change_clan(play: Play, command: c.ClanCommand) -> None:
    check(play.state, command)
    if isinstance(command, c.Pick):
        lineup.pick(play, command)
        return
    record, news = growth.changed(play.party, command)
    play.keep(record)
    if isinstance(command, c.RaiseTier):
        play.log(Rewarded(record.name, News.rose(record.tier)))
    elif news:
        audience = None if isinstance(command, c.RenameClan) else Audience((record.id,))
        play.log(event(ClanNews(news)).kept_for(audience))


def _set_attendance(play: Play, viewer: Viewer, command: SetAttendance) -> None:
    record = play.party.record(command.seat)
    viewer.check_controls(record.id, record.name)
    if command.attendance != record.attendance:
        play.keep(replace(record, attendance=command.attendance))
        play.log(AttendanceSet(record.name, command.attendance))


def substitute(play: Play, seat: str, roster: Roster) -> None:
    """A player's own clan takes the place of one that has yet to fight."""
    before, record = play.party, play.party.record(seat)
    is_committed = any(lineup.is_committed(play.state, seat, member.id) for member in record.members)
    require(not (record.battles or is_committed), BadParty.established(record.name))
    founding.carry_in(play, seat, roster)
    lineup.follow(play, before)
