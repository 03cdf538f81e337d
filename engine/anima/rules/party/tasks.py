"""What waits for a viewer on the party's page."""

from collections.abc import Iterator

from engine.anima.model.state import Conflict, Fighter
from engine.anima.rules.party import advancement, benefits, creation, places, records, sheets
from engine.api import Viewer, Words, _, why_not


def first_task(conflict: Conflict, viewer: Viewer) -> Words:
    return next(_of_gm(conflict) if viewer.gm else _of_player(conflict, viewer), "")


def _of_gm(conflict: Conflict) -> Iterator[Words]:
    party = conflict.party
    if party.challenge and not party.challenge.unanswered:
        yield _("start the fight that the players have agreed on")
    if conflict.phase == "play":
        for member in party.members:
            if (
                member.sidelined
                and not conflict.among_pcs
                and places.may_fight(conflict, character := conflict.fighter(member.seat))
            ):
                yield _("bring {who} in", who=character.name)
    elif party.open_scene:
        yield _("close the character scene when it ends")
    elif party.scenes:
        yield _("a player asks for a scene")


def _of_player(conflict: Conflict, viewer: Viewer) -> Iterator[Words]:
    party = conflict.party
    for seat, draft in party.drafts.items():
        if seat in viewer.seats:
            yield _("finish {who}", who=draft.sheet.name)
    if party.challenge and not set(party.challenge.unanswered).isdisjoint(viewer.seats):
        yield _("answer a challenge")
    if viewer.person and not viewer.seats and (party.made or not records.characters(conflict)):
        yield _("make a character")
    if conflict.phase == "play":
        return
    for character in records.current(conflict):
        if character.id in viewer.seats:
            yield from _of_character(conflict, character)


def _of_character(conflict: Conflict, character: Fighter) -> Iterator[Words]:
    if benefits.waiting(conflict, character):
        yield _("take a benefit")
    if not why_not(advancement.check_may_spend, conflict, character):
        yield _("spend a pick")
    if any(creation.unfilled(conflict, sheets.sheet_of(conflict, character.id))):
        yield _("choose a weapon effect or an eidolon")
    if scene := conflict.party.open_scene:
        yield _("a character scene is on") if character.id in scene.cast else _("join the character scene")
