"""Which part of the Party page is shown, and the values that it is drawn from."""

from collections.abc import Mapping
from typing import Any

import msgspec

from engine.api import Data, Region, Viewer, captions, listed, why_not
from engine.tactics.data import classes
from engine.tactics.model.party import NO_PARTY, Member, Party, Record
from engine.tactics.model.state import Battle
from engine.tactics.rules.party import aftermath, founding, lineup, members, store
from engine.tactics.rules.view import View
from engine.tactics.ui.party.choices import ClanChoices, numbers_of

_TABS = ("units", "shop", "recruits", "clan")


def page(view: View, players: Mapping[str, str], asked: Mapping[str, str]) -> Region:
    """A player starts at their own clan, and anyone else at the list of clans."""
    battle, viewer = view.battle, view.viewer
    party = battle.party or NO_PARTY
    if asked.get("page") == "numbers":
        return Region("tactics/party/numbers.html", _numbers(party, viewer))
    own = (each.id for each in party.records if each.id in viewer.seats and each.attendance != "retired")
    record = party.find(asked.get("clan") or next(own, ""))
    if asked.get("page") == "clans" or record is None or not viewer.controls(record.id):
        return Region("tactics/party/clans.html", _clans(view, party, players, "secret" in asked))
    choices = ClanChoices(battle, party, record)
    heading = {"record": record, "amends": viewer.amends}
    if member := next((each for each in record.members if each.id == asked.get("unit")), None):
        return Region("tactics/party/unit.html", heading | _unit(party, record, member, choices))
    tab = asked["tab"] if asked.get("tab") in _TABS else _TABS[0]
    picking = lineup.is_picking(battle, record.id) and "secret" not in asked
    is_unbegun = battle.phase == "none" or (battle.phase == "deploy" and "secret" not in asked)
    heading |= {"tab": tab, "due": _due(record), "picking": picking, "replaceable": is_unbegun and not record.battles}
    value = heading | _tab(battle, party, record, tab, picking)
    return Region("tactics/party/clan.html", value)


def _clans(view: View, party: Party, players: Mapping[str, str], is_secret: bool) -> dict[str, Any]:
    battle, viewer = view.battle, view.viewer
    one_offs = [clan for clan in battle.clans if viewer.controls(clan.id) and not is_secret]
    return {
        "amends": viewer.amends,
        "clans": [
            {"record": each, "player": players.get(each.id, ""), "open": viewer.controls(each.id), "due": _due(each)}
            for each in party.records
        ],
        "may_found": not why_not(founding.check_may_found, party, viewer),
        "suggested": founding.suggestion(party)[0],
        "roles": classes.ready_made_roles(party.numbers.starting_units),
        "classes": [(role, sheet.blurb) for role, sheet in classes.CLASSES.items()],
        "to_enrol": [
            (clan.id, clan.name) for clan in one_offs if not why_not(founding.check_enrol, battle, party, clan.id)
        ],
    }


def _due(record: Record) -> dict[str, Any] | None:
    if record.due is None:
        return None
    return {"seat": record.id, "reward": record.due, "words": listed(aftermath.in_words(record.due))}


def _tab(battle: Battle, party: Party, record: Record, tab: str, picking: bool) -> dict[str, Any]:
    choices = ClanChoices(battle, party, record)
    if tab == "shop":
        return {"shop": list(choices.shop()), "sales": list(choices.sales())}
    if tab == "recruits":
        return {"recruits": list(choices.recruits()), "max_units": party.numbers.max_units}
    if tab == "clan":
        return {}
    return {
        "tier": choices.tier(),
        "places": (len(lineup.fielded(battle, record)), battle.clan(record.id).places),
        "units": [
            {
                "member": member,
                "sheet": members.sheet(party, record, member),
                "can_learn": any(not each.closed for each in choices.learning(member)) and member.has_fought,
                "healing": choices.healing(member),
                "pick": choices.pick(member) if picking else None,
            }
            for member in record.members
        ],
    }


def _unit(party: Party, record: Record, member: Member, choices: ClanChoices) -> dict[str, Any]:
    sheet, place = members.sheet(party, record, member), record.members.index(member)
    return {
        "member": member,
        "emblem": sheet.emblem,
        "summary": numbers_of(sheet, record.tier),
        "numbers": party.numbers,
        "next": record.members[(place + 1) % len(record.members)],
        "healing": choices.healing(member),
        "readying": list(choices.readying(member)),
        "learning": list(choices.learning(member)),
        "carried": list(choices.carried(member)),
        "to_carry": list(choices.to_carry(member)) if len(member.items) < party.numbers.readied_items else [],
        "classes": list(choices.other_classes(member)),
        "dismissal": choices.dismissal(member),
    }


def _numbers(party: Party, viewer: Viewer) -> dict[str, Any]:
    return {
        "amends": viewer.amends,
        "numbers": _fields(party.numbers),
        "classes": [(role, _fields(members.class_numbers(party, role))) for role in classes.CLASSES],
        "prices": [(item, classes.ITEMS[item].name, store.price(party, item)) for item in classes.PRICES],
    }


def _fields(numbers: Data) -> list[dict[str, Any]]:
    """Its numbers and choices, as the macro for a table option takes them."""
    shape, titles = msgspec.inspect.type_info(type(numbers)), captions(type(numbers))
    assert isinstance(shape, msgspec.inspect.StructType)
    return [
        {
            "name": f"numbers.{field.name}",
            "title": titles[field.name].title,
            "description": titles[field.name].description,
            "bounds": (field.type.ge, field.type.le) if isinstance(field.type, msgspec.inspect.IntType) else None,
            "choices": dict(titles[field.name].values),
            "value": getattr(numbers, field.name),
        }
        for field in shape.fields
        if field.name != "role"
    ]
