"""Eidolons: calling one, and sending it away."""

from engine.anima.model.commands import Dismiss
from engine.anima.model.state import Conflict, Fighter, Play
from engine.anima.rules import passions, turns
from engine.core.errors import require


def present(conflict: Conflict, summoner: Fighter) -> Fighter | None:
    return next((eidolon for eidolon in conflict.eidolons(summoner) if eidolon.standing), None)


def check_call(conflict: Conflict, summoner: Fighter, eidolon: Fighter) -> None:
    require(eidolon.summoner == summoner.id, f"{eidolon.name} is not bonded to {summoner.name}.")
    require(not eidolon.defeated, f"{eidolon.name} is defeated, and cannot be called until healed.")
    if out := present(conflict, summoner):
        require(False, f"One eidolon at a time: {out.name} is already here.")


def call(play: Play, who: str) -> None:
    # A fallen eidolon stays in sight, where it can be revived, only until another takes its place.
    withdraw_all(play, play[who].summoner)
    play.update(who, place="field", turn="done")
    play.tell("summoned", "eidolons", who, last=play.state.last_round)
    passions.on_entering(play, who)


def send_away(play: Play, who: str) -> None:
    play.tell("sent_away", "eidolons", who)
    play.update(who, place="away")


def withdraw_all(play: Play, summoner: str) -> None:
    for eidolon in play.state.eidolons(play[summoner]):
        if eidolon.place == "field":
            send_away(play, eidolon.id)


def check_dismiss(conflict: Conflict, command: Dismiss) -> None:
    summoner = conflict.fighter(command.who)
    require(present(conflict, summoner), f"{summoner.name} has no eidolon here to dismiss.")
    require(
        not turns.has_acted(conflict, summoner),
        "An eidolon is dismissed at the start of the turn, before acting.",
    )


def dismiss(play: Play, command: Dismiss) -> None:
    withdraw_all(play, command.who)
