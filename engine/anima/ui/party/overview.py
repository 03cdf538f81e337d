"""The whole party at a glance, with the setting, the seeds and the character scenes."""

from collections.abc import Mapping

from msgspec.structs import replace

from engine.anima.data.traits import PASSIONS
from engine.anima.model.party import Challenge, Seed, SeedKind
from engine.anima.model.state import Conflict, Fighter
from engine.anima.rules import pools, wounds
from engine.anima.rules.party import (
    advancement,
    benefits,
    challenges,
    creation,
    equipment,
    places,
    records,
    seeds,
    sheets,
)
from engine.anima.rules.view import View
from engine.anima.ui.party import listings
from engine.anima.ui.party.listings import Row
from engine.api import Region, capitalised, remembered, why_not


def region(view: View, players: Mapping[str, str]) -> Region:
    conflict, viewer, party = view.conflict, view.viewer, view.conflict.party
    names = records.names(conflict)
    cards = sorted(
        _cards(_party_alone(conflict)), key=lambda card: (card["has_left"], card["seat"] not in viewer.seats)
    )
    # The GM acts for those who have no player.
    own = {each.id: each.name for each in records.current(conflict) if viewer.runs(each.id, players)}
    value = {
        "gm": viewer.gm,
        "amends": viewer.amends,
        "seats": viewer.seats,
        "may_make": viewer.gm or (bool(viewer.person) and not set(viewer.seats) & party.drafts.keys()),
        "in_conflict": conflict.phase == "play",
        "players": dict(players),
        "cards": cards,
        "own": own,
        "setting": party.setting,
        "seeds": {kind: _open_seeds(conflict, kind) for kind in ("setting", "group")},
        "settled": sum(seed.state != "open" for seed in party.seeds),
        "scenes": [(scene, [names[seat] for seat in scene.cast if seat in names]) for scene in party.scenes],
        "options": conflict.options,
        "challenge": party.challenge and _challenge(party.challenge, names, viewer.seats),
        "fighters": {each.id: each.name for each in challenges.able(conflict)},
    }
    return Region("anima/party/overview.html", value)


def _challenge(challenge: Challenge, names: Mapping[str, str], own: tuple[str, ...]) -> Row:
    return {
        "challengers": [names[seat] for seat in challenge.challengers],
        "challenged": [names[seat] for seat in challenge.challenged],
        "waiting": [names[seat] for seat in challenge.unanswered],
        "text": challenge.text,
        "own": [(seat, names[seat], seat in challenge.unanswered) for seat in challenge.seats if seat in own],
    }


def _party_alone(conflict: Conflict) -> Conflict:
    """The same for every viewer, so that they share the work on the cards."""
    seats = records.names(conflict)
    ours = tuple(fighter for fighter in conflict.fighters if (fighter.summoner or fighter.id) in seats)
    return replace(conflict, fighters=ours, goals=(), turn=None, action=None, last_action=None, decisions=(), orders=())


@remembered
def _cards(conflict: Conflict) -> list[Row]:
    cards = []
    for seat in records.names(conflict):
        member = conflict.party.member(seat)
        card = {
            "seat": seat,
            "attendance": member.attendance,
            "has_left": member.attendance in ("retired", "dead"),
            "drafting": bool(member.draft),
            "sheet": sheet_in_full(conflict, seat),
            "seeds": _open_seeds(conflict, "character", seat),
        }
        if member.draft:
            cards.append(card | {"missing": [each.todo for each in creation.missing(conflict, member.draft)]})
        else:
            cards.append(card | _state(conflict, conflict.fighter(seat)))
    return cards


def _state(conflict: Conflict, character: Fighter) -> Row:
    member, rules = conflict.party.member(character.id), conflict.table_rules
    return {
        "wounds": (character.wounds, wounds.boxes(rules, character)),
        "action": (character.action, pools.cap(rules, character, "action")),
        "charge": (character.charge, pools.cap(rules, character, "charge")),
        "spent_traits": [
            trait for place, trait in enumerate(character.sheet.traits) if place not in character.marked_traits
        ],
        "defeated": character.defeated,
        "waits_on_bench": character.place == "bench" and places.may_fight(conflict, character),
        "count": advancement.count(conflict, character),
        "picks": member.picks,
        "named": [power.name for power in advancement.named_powers(conflict, character.id)],
        "waits": why_not(advancement.check_may_spend, conflict, character) if member.picks else "",
        "unfilled": list(creation.unfilled(conflict, sheets.sheet_of(conflict, character.id))),
        "benefits": benefits.waiting(conflict, character),
        "is_smith": equipment.is_smith(conflict, character),
    }


def sheet_in_full(conflict: Conflict, seat: str) -> Row:
    sheet, member = sheets.sheet_of(conflict, seat), conflict.party.member(seat)
    skills = member.draft.skills if member.draft else [skill.name for skill in sheet.skills]
    return {
        "name": sheet.name,
        "emblem": sheet.emblem,
        "concept": sheet.blurb,
        "story": member.story,
        "passion": PASSIONS.names[sheet.passion] if sheet.passion else "",
        "about": records.names(conflict).get(sheet.loves) or sheet.nemesis_faction,
        "traits": list(filter(None, member.draft.traits if member.draft else sheet.traits)),
        "skills": [(name, skill.rating) for name, skill in zip(skills, sheet.skills, strict=True) if name],
        "powers": [listings.describe(conflict, power) for power in sheet.powers],
        "weapon": sheet.weapon and (sheet.weapon.name, list(map(equipment.effect_name, sheet.weapon.effects))),
        "eidolons": [listings.eidolon(each) for each in sheet.eidolons],
    }


def _open_seeds(conflict: Conflict, kind: SeedKind, owner: str = "") -> list[Seed]:
    """There is one at most, unless an undo has opened an older one again."""
    return [seed for seed in conflict.party.seeds if (seed.kind, seed.owner, seed.state) == (kind, owner, "open")]


def settled_seeds(conflict: Conflict) -> Region:
    settled = [seed for seed in reversed(conflict.party.seeds) if seed.state != "open"]
    return Region("anima/party/seeds.html", [(capitalised(seeds.name_of(conflict, seed)), seed) for seed in settled])
