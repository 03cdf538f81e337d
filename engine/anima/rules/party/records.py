"""Finding the party's characters, and writing in their records."""

from typing import Any

from msgspec.structs import replace

from engine.anima.model import events
from engine.anima.model.party import Member
from engine.anima.model.state import Conflict, Fighter
from engine.anima.rules.play import Play


def characters(conflict: Conflict) -> list[Fighter]:
    """The finished player characters, wherever they are."""
    return [fighter for fighter in conflict.fighters if fighter.player_character and fighter.place != "gone"]


def active(conflict: Conflict) -> list[Fighter]:
    return [each for each in characters(conflict) if conflict.party.member(each.id).attendance == "active"]


def current(conflict: Conflict) -> list[Fighter]:
    """Those who are active or absent, and so share in rewards and benefits."""
    return [each for each in characters(conflict) if conflict.party.member(each.id).attendance in ("active", "absent")]


def names(conflict: Conflict) -> dict[str, str]:
    """By seat, unfinished sheets too."""
    drafted = {seat: draft.sheet.name for seat, draft in conflict.party.drafts.items()}
    return {character.id: character.name for character in characters(conflict)} | drafted


def has_history(conflict: Conflict, seat: str) -> bool:
    """Whether a character is more than the ready-made one that a scenario brought."""
    member = replace(conflict.party.member(seat), sidelined=False, attendance="active")
    return member != Member(seat) or any(seed.owner == seat for seed in conflict.party.seeds)


def update(play: Play, seat: str, **changes: Any) -> None:
    party = play.state.party
    play.set(party=party.with_member(replace(party.member(seat), **changes)))


def update_party(play: Play, **changes: Any) -> None:
    play.set(party=replace(play.state.party, **changes))


def lapse_benefits(play: Play) -> None:
    for fighter in play.state.fighters:
        if fighter.benefits:
            play.update(fighter.id, benefits=0)
            play.log(events.BenefitLapsed(fighter.name))


def forget(play: Play, seat: str) -> None:
    """For a character who is no longer at the table. A later one may be given the same seat."""
    party = play.state.party
    scenes = (replace(scene, cast=tuple(each for each in scene.cast if each != seat)) for scene in party.scenes)
    update_party(
        play,
        members=tuple(member for member in party.members if member.seat != seat),
        seeds=tuple(seed for seed in party.seeds if seed.owner != seat),
        challenge=None if party.challenge and seat in party.challenge.seats else party.challenge,
        scenes=tuple(scene for scene in scenes if scene.open or scene.cast),
    )
