"""Every character, as the GM screen lists it."""

from msgspec.structs import replace

from engine.anima.data import house_rules, samples
from engine.anima.data.tables import TEMPLATE_KINDS, TEMPLATES
from engine.anima.data.traits import CONDITIONS
from engine.anima.messages.terms import NUMBERS, SIDE_TITLES_IF
from engine.anima.model import changes
from engine.anima.model.content import MAX_NUMBER
from engine.anima.model.state import FOES_SEAT, Conflict, Fighter, TableRules
from engine.anima.model.trait_ids import CONDITION_IDS
from engine.anima.rules import numbers, status, turns
from engine.api import (
    Button,
    Choice,
    GiveTrait,
    GmScreen,
    Group,
    Row,
    ScreenNumber,
    Seat,
    Switch,
    Words,
    _,
    remembered,
    secrecy_switches,
)

_SHORT_LABELS = {
    "action": _("Action"),
    "strike": _("Strike"),
    "charge": _("Charge"),
    "tokens": _("Tokens"),
    "wounds": _("Wounds"),
    "defense": _("Defense"),
    "wound_boxes": _("Max wd."),
    "action_cap": _("Max act."),
    "charge_cap": _("Max ch."),
}
_KINDS = (
    *(Choice(kind, _("{name} (template)", name=TEMPLATES.names[each])) for kind, each in TEMPLATE_KINDS.items()),
    *(Choice(sheet.id, sheet.name) for sheet in samples.CAST.values()),
)


def gm_screen(conflict: Conflict) -> GmScreen:
    seats = status.seats(conflict)
    groups = []
    for side, title in SIDE_TITLES_IF[conflict.among_pcs].items():
        rows = (_row(conflict.table_rules, seats, fighter) for fighter in conflict.fighters if fighter.side == side)
        groups.append(Group(side, title, tuple(rows)))
    sides = tuple(Choice(group.id, group.name) for group in reversed(groups))
    skips = (Button(_("Skip {who}", who=fighter.name), changes.Skip(fighter.id)) for fighter in turns.due(conflict))
    return GmScreen(tuple(groups), _KINDS, sides, tuple(skips))


@remembered
def _row(rules: TableRules, seats: tuple[Seat, ...], fighter: Fighter) -> Row:
    who, benched = fighter.id, fighter.place == "bench"
    row = Row(
        who,
        fighter.name,
        fighter.sheet.emblem,
        _numbers(rules, fighter),
        _conditions(rules, fighter),
        state=_state(fighter),
    )
    if fighter.summoner:
        return row
    buttons = (Button(_("Copy"), changes.Copy(who)), Button(_("Remove"), changes.Remove(who)))
    bench = changes.Bench(who, not benched)
    if fighter.of_the_party:
        return replace(row, deeds=(*buttons, Button(_("Bring in") if benched else _("Bench"), bench)))
    return replace(
        row,
        deeds=buttons,
        secrets=secrecy_switches(benched, bench, fighter.hidden, changes.HideNumbers(who, not fighter.hidden)),
        handovers=tuple(_handover(who, seat) for seat in seats if seat.id != fighter.seat),
    )


def _numbers(rules: TableRules, fighter: Fighter) -> tuple[ScreenNumber, ...]:
    found = []
    for number, (low, now, high) in numbers.ranges(rules, fighter).items():
        adjust = changes.Adjust(fighter.id, number, 0)
        found.append(ScreenNumber(number, NUMBERS[number], now, low, high, adjust, _SHORT_LABELS[number]))
    for place, skill in enumerate(fighter.sheet.skills):
        adjust_skill = changes.AdjustSkill(fighter.id, place, 0)
        found.append(ScreenNumber(f"skill-{place}", skill.name, skill.rating, 0, MAX_NUMBER, adjust_skill))
    return tuple(found)


def _conditions(rules: TableRules, fighter: Fighter) -> tuple[Switch, ...]:
    switches, book = [], house_rules.books(rules.house_rules)[house_rules.OF_CONDITIONS]
    for condition in CONDITION_IDS:
        on = condition in fighter.conditions
        change = changes.SetCondition(fighter.id, condition, not on)
        switches.append(Switch(book.names[condition], on, change, book.text(condition)))
    for own in (condition for condition in book if condition not in CONDITIONS):
        on = own in fighter.conditions
        given = GiveTrait(fighter.id, house_rules.OF_CONDITIONS, own, not on)
        switches.append(Switch(book.names[own], on, given, book.text(own)))
    return tuple(switches)


def _handover(who: str, seat: Seat) -> Button:
    label = _("The GM") if seat.id == FOES_SEAT else _("{who}’s player", who=seat.name)
    return Button(label, changes.HandOver(who, seat.id))


def _state(fighter: Fighter) -> Words:
    if fighter.defeated:
        return _("defeated")
    if fighter.place == "bench" and fighter.of_the_party:
        return _("benched")
    return _("not called") if fighter.place == "away" else ""
