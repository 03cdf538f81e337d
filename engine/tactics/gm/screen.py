"""Every unit, as the GM screen lists it."""

from functools import lru_cache

from engine.core.game.gm_screen import Button, GmScreen, Group, Row, ScreenNumber, Switch, secrets
from engine.core.game.offers import Choice
from engine.tactics.data import samples
from engine.tactics.gm import overrides, roster
from engine.tactics.model.state import Battle, Clan, Unit
from engine.tactics.rules import conditions, swagger, turns

_SHORT = {"hp": "Max", "accuracy": "Acc.", "mitigation": "Mitig."}


def ledger(battle: Battle) -> GmScreen:
    clans = [clan for clan in battle.clans if not clan.benched]
    due = [battle.unit(battle.turn.unit)] if battle.turn else turns.choosable(battle)
    return GmScreen(
        tuple(_group(battle, clan, clans) for clan in clans),
        kinds=tuple(Choice(role, role) for role in samples.ROLES),
        sides=tuple(Choice(clan.id, clan.name) for clan in reversed(clans)),
        skips=tuple(Button(f"Skip {unit.name}", overrides.Skip(unit.id)) for unit in due),
    )


def _group(battle: Battle, clan: Clan, clans: list[Clan]) -> Group:
    # By name, so that a row stays where it is when its unit is hidden or revealed.
    units = sorted((u for u in (*battle.units, *battle.lurkers) if u.clan == clan.id), key=lambda unit: unit.name)
    names = tuple((each.id, each.name) for each in clans)
    pool = ScreenNumber("swagger", "Swagger", clan.swagger, 0, swagger.CAP, overrides.AdjustSwagger(clan.id, 0))
    return Group(clan.id, clan.name, tuple(_row(unit, unit in battle.lurkers, names) for unit in units), (pool,))


# A step changes few of them.
@lru_cache(maxsize=2048)
def _row(unit: Unit, hidden: bool, clans: tuple[tuple[str, str], ...]) -> Row:
    numbers = [ScreenNumber("hp", "HP", unit.hp, int(hidden), unit.sheet.hp, overrides.AdjustHp(unit.id, 0))]
    for stat, label in overrides.STAT_NAMES.items():
        change = overrides.AdjustStat(unit.id, stat, 0)
        numbers.append(
            ScreenNumber(
                f"stat-{stat}",
                label,
                getattr(unit.sheet, stat),
                int(stat == "hp"),
                overrides.MOST,
                change,
                _SHORT.get(stat, ""),
            )
        )
    states = tuple(
        Switch(name.title(), unit.has(name), overrides.SetCondition(unit.id, name, not unit.has(name)), meaning)
        for name, meaning in conditions.MEANINGS.items()
    )
    return Row(
        unit.id, unit.name, unit.sheet.emblem, tuple(numbers), states,
        secrets=secrets(hidden, roster.Hide(unit.id, not hidden), unit.veiled, roster.Veil(unit.id, not unit.veiled)),
        deeds=(Button("Copy", roster.Copy(unit.id)), Button("Remove", roster.Remove(unit.id))),
        handovers=tuple(Button(name, roster.HandOver(unit.id, clan)) for clan, name in clans if clan != unit.clan),
        state="" if unit.standing else "knocked out",
        put=roster.Put(unit.id, ""),
    )  # fmt: skip
