"""Who of the party goes into a conflict, and who waits on the bench."""

from msgspec.structs import replace

from engine.anima.messages.refusals import Refused
from engine.anima.model.state import Conflict, Fighter
from engine.anima.rules.party import records
from engine.anima.rules.play import Play
from engine.api import _, require


def may_fight(conflict: Conflict, character: Fighter) -> bool:
    # The board of a finished conflict goes on showing those who fell in it.
    is_fit = not character.defeated or (conflict.phase == "over" and character.place == "field")
    return is_fit and conflict.party.member(character.id).attendance == "active"


def with_places(conflict: Conflict) -> Conflict:
    """Once a conflict has begun, it is the GM who brings people in."""
    if conflict.phase == "play":
        return conflict
    for character in records.characters(conflict):
        if not may_fight(conflict, character):
            if character.place == "field":
                conflict = with_sidelined(conflict, character.id, True)
        elif conflict.party.member(character.id).sidelined:
            conflict = with_sidelined(conflict, character.id, False)
    return conflict


def with_sidelined(conflict: Conflict, who: str, sidelined: bool) -> Conflict:
    moved = replace(conflict.fighter(who), place="bench" if sidelined else "field")
    return replace(
        conflict,
        fighters=tuple(moved if fighter.id == who else fighter for fighter in conflict.fighters),
        party=conflict.party.with_member(replace(conflict.party.member(who), sidelined=sidelined)),
    )


def on_brought_in(play: Play, character: Fighter) -> None:
    """The GM takes a player character off the bench."""
    member = play.state.party.member(character.id)
    has_not_consented = play.state.among_pcs and play.state.phase == "play" and member.sidelined
    require(not has_not_consented, _("{who}’s player has not agreed to this fight.", who=character.name))
    fell_in_this_conflict = play.state.phase != "setup" and not member.sidelined
    require(not character.defeated or fell_in_this_conflict, Refused.needs_healing(character.name))
    if member.sidelined or member.attendance != "active":
        records.update(play, character.id, sidelined=False, attendance="active")
