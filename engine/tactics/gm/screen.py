"""Every unit, as the GM screen lists it."""

from engine.api import (
    Button,
    Choice,
    GmScreen,
    Group,
    HouseRules,
    Row,
    ScreenNumber,
    Switch,
    _,
    remembered,
    secrecy_switches,
)
from engine.tactics.data import house_rules, samples
from engine.tactics.gm import unit_state
from engine.tactics.messages.terms import Term
from engine.tactics.model import changes
from engine.tactics.model.hooks import Kind
from engine.tactics.model.state import Battle, Clan, Unit
from engine.tactics.rules import swagger
from engine.tactics.rules.unit_traits import full_hp

_SHORT_NAMES = {"hp": _("Max"), "accuracy": _("Acc."), "mitigation": _("Mitig.")}
_KINDS = tuple(Choice(role, role) for role in samples.ROLES)


def screen(battle: Battle) -> GmScreen:
    clans = [clan for clan in battle.clans if not clan.benched]
    sides = tuple(Choice(clan.id, clan.name) for clan in clans)
    skippable = unit_state.skippable(battle)
    return GmScreen(
        tuple(_group(battle, clan, sides) for clan in clans),
        kinds=_KINDS,
        sides=sides[::-1],
        skips=tuple(Button(_("Skip {who}", who=unit.name), changes.Skip(unit.id)) for unit in skippable),
    )


def _group(battle: Battle, clan: Clan, sides: tuple[Choice, ...]) -> Group:
    units = [unit for unit in (*battle.units, *battle.lurkers) if unit.clan == clan.id]
    # By name, so that a row stays where it is when its unit is hidden or revealed.
    units.sort(key=lambda unit: unit.name)
    rows = tuple(_row(battle.house_rules, unit, full_hp(battle, unit), unit in battle.lurkers, sides) for unit in units)
    pool = ScreenNumber("swagger", Term.swagger, clan.swagger, 0, swagger.CAP, changes.AdjustSwagger(clan.id, 0))
    return Group(clan.id, clan.name, rows, (pool,))


@remembered
def _row(rules: HouseRules, unit: Unit, most_hp: int, hidden: bool, sides: tuple[Choice, ...]) -> Row:
    # A hidden unit cannot be knocked out.
    hp = ScreenNumber("hp", Term.hp, unit.hp, 1 if hidden else 0, most_hp, changes.AdjustHp(unit.id, 0))
    hide, hide_numbers = changes.Hide(unit.id, not hidden), changes.HideNumbers(unit.id, not unit.veiled)
    other_sides = (side for side in sides if side.id != unit.clan)
    return Row(
        unit.id,
        unit.name,
        unit.sheet.emblem,
        numbers=(hp, *(_stat(unit, stat) for stat in unit_state.STAT_NAMES)),
        conditions=tuple(_condition(rules, unit, each) for each in house_rules.of_kind(rules, Kind.BANE, Kind.BOON)),
        secrets=secrecy_switches(hidden, hide, unit.veiled, hide_numbers),
        deeds=(Button(_("Copy"), changes.Copy(unit.id)), Button(_("Remove"), changes.Remove(unit.id))),
        handovers=tuple(Button(side.label, changes.HandOver(unit.id, side.id)) for side in other_sides),
        state="" if unit.standing else _("knocked out"),
        put=changes.Put(unit.id, ""),
    )


def _stat(unit: Unit, stat: changes.Stat) -> ScreenNumber:
    least, most = unit_state.stat_bounds(stat)
    label, short = unit_state.STAT_NAMES[stat], _SHORT_NAMES.get(stat, "")
    change = changes.AdjustStat(unit.id, stat, 0)
    return ScreenNumber(f"stat-{stat}", label, getattr(unit.sheet, stat), least, most, change, short)


def _condition(rules: HouseRules, unit: Unit, condition: str) -> Switch:
    change = changes.SetCondition(unit.id, condition, on=not unit.has(condition))
    return Switch(
        house_rules.name(rules, condition), unit.has(condition), change, house_rules.meaning(rules, condition)
    )
