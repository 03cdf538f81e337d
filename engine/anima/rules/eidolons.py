"""Eidolons: calling one, and sending it away."""

from msgspec.structs import replace

from engine.anima.messages.refusals import Refused
from engine.anima.model import events
from engine.anima.model.commands import Dismiss
from engine.anima.model.state import Conflict, Fighter
from engine.anima.rules import builds, moments, numbers, turns
from engine.anima.rules.play import Play
from engine.api import Refusal, require


def present(conflict: Conflict, summoner: Fighter) -> Fighter | None:
    return next((eidolon for eidolon in conflict.eidolons(summoner) if eidolon.standing), None)


def check_call(conflict: Conflict, summoner: Fighter, eidolon: Fighter) -> None:
    require(eidolon.summoner == summoner.id, Refused.not_bonded(eidolon.name, summoner.name))
    require(not eidolon.defeated, Refused.eidolon_defeated(eidolon.name))
    if already_here := present(conflict, summoner):
        raise Refusal(Refused.one_eidolon(already_here.name))


def call(play: Play, who: str) -> None:
    # A fallen eidolon stays in sight, where it can be revived, only until another takes its place.
    withdraw_all(play, play[who].summoner)
    play.update(who, place="field", turn="done")
    play.log_about(who, events.Summoned(play[who].name, play.state.last_round))
    moments.on_entering(play, who)


def send_away(play: Play, who: str) -> None:
    play.log_about(who, events.SentAway(play[who].name))
    play.update(who, place="away")


def withdraw_all(play: Play, summoner: str) -> None:
    for eidolon in play.state.eidolons(play[summoner]):
        if eidolon.place == "field":
            send_away(play, eidolon.id)


def stranded(conflict: Conflict) -> Fighter | None:
    """One that is still here though its summoner is defeated."""
    called = (fighter for fighter in conflict.fighters if fighter.summoner and fighter.standing)
    return next((eidolon for eidolon in called if conflict.fighter(eidolon.summoner).defeated), None)


def follow_summoners(play: Play) -> None:
    """Gives each eidolon the wound boxes that its summoner's powers now give it."""
    for eidolon in play.state.fighters:
        if not eidolon.summoner:
            continue
        boxes = builds.bond_boxes(play.state.house_rules, play[eidolon.summoner].sheet, eidolon.sheet)
        if boxes != eidolon.sheet.bond_boxes:
            play.update(eidolon.id, sheet=replace(eidolon.sheet, bond_boxes=boxes))
            numbers.keep_in_bounds(play, eidolon.id)


def check_dismiss(conflict: Conflict, command: Dismiss) -> None:
    summoner = conflict.fighter(command.who)
    require(present(conflict, summoner), Refused.nothing_to_dismiss(summoner.name))
    require(not turns.has_acted(conflict, summoner), Refused.dismissed_late)


def dismiss(play: Play, command: Dismiss) -> None:
    withdraw_all(play, command.who)
