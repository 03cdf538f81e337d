"""What a unit's token and its sheet both show."""

from engine.api import HouseRules, number_in, remembered
from engine.tactics.data import house_rules
from engine.tactics.model.content import MAX_CLANS
from engine.tactics.model.hooks import Kind
from engine.tactics.model.state import Battle, Clan, TimedCondition, Unit
from engine.tactics.rules import movement
from engine.tactics.rules.unit_traits import full_hp, without_rules


def colour_of(battle: Battle, clan_id: str) -> int:
    return _colours(battle.clans).get(clan_id, 0)


@remembered
def _colours(clans: tuple[Clan, ...]) -> dict[str, int]:
    """A clan beyond the fourth takes a colour that is not in use, or else an ally's."""
    first = clans[:MAX_CLANS]
    later = [clan.id for clan in clans[MAX_CLANS:] if not clan.benched]
    colours = {clan.id: colour for colour, clan in enumerate(first)}
    unused = [colour for colour, clan in enumerate(first) if clan.benched]
    colours.update(zip(later, unused, strict=False))
    for clan in clans[MAX_CLANS:]:
        colours.setdefault(clan.id, next((colours[ally.id] for ally in first if ally.team == clan.team), 0))
    return colours


def unit_value(battle: Battle, unit: Unit) -> dict[str, object]:
    return {
        "unit": unit,
        "number": number_in(unit.name),
        "clan": battle.clan(unit.clan).name,
        "colour": colour_of(battle, unit.clan),
        "hidden": unit in battle.lurkers,
        "active": bool(battle.turn and battle.turn.unit == unit.id),
        "full_hp": full_hp(battle, unit),
        "move": movement.allowance(battle, unit),
        "height": battle.grid.height(unit.tile),
        "reminders": [ability.name for ability in without_rules(battle, unit)],
        "conditions": [_condition(battle.house_rules, timed) for timed in unit.conditions],
    }


def _condition(rules: HouseRules, timed: TimedCondition) -> dict[str, object]:
    return {
        "id": timed.condition,
        "name": house_rules.name(rules, timed.condition),
        "meaning": house_rules.meaning(rules, timed.condition),
        "turns": timed.turns,
        "boon": timed.condition in house_rules.of_kind(rules, Kind.BOON),
    }
