"""Attack, Ability and Item: whether one is open, and setting it going."""

from msgspec.structs import replace

from engine.core.errors import Refusal, require
from engine.tactics.model.commands import Act, UseAbility, UseItem
from engine.tactics.model.content import Technique
from engine.tactics.model.state import LATER, Battle, Clash, Moment, Play, Spend, Unit
from engine.tactics.rules import breaks, channeling, clash, clash_numbers, conditions, swagger, targeting


def uses_left(unit: Unit, technique: Technique) -> int | None:
    """None is no limit. An item has as many uses as there are of it readied."""
    most = unit.items.count(technique.id) if technique in unit.sheet.items else technique.uses or None
    return None if most is None else most - unit.used.count(technique.id)


def technique_of(unit: Unit, command: Act) -> Technique:
    if isinstance(command, UseAbility):
        return _readied(unit, command.ability, unit.sheet.abilities, unit.abilities, "ability")
    if isinstance(command, UseItem):
        return _readied(unit, command.item, unit.sheet.items, unit.items, "item")
    return unit.sheet.weapon


def is_charged(command: Act) -> bool:
    return isinstance(command, UseAbility) and command.charge


def check_available(battle: Battle, command: Act) -> None:
    unit = battle.unit(command.unit)
    technique = technique_of(unit, command)
    require(not (battle.turn and battle.turn.acted), f"{unit.name} has used its Action.")
    require(not (isinstance(command, UseAbility) and unit.has("silence")), f"{unit.name} is under Silence.")
    require(uses_left(unit, technique) != 0, f"{technique.name} is used up for this battle.")


def check(battle: Battle, command: Act) -> None:
    check_available(battle, command)
    unit = battle.unit(command.unit)
    technique = technique_of(unit, command)
    chargeable = isinstance(command, UseAbility) and technique.column
    instead = " You can still charge it at a tile." if chargeable else ""
    near = f", which cannot hit closer than {technique.least} tiles" if technique.least > 1 else ""
    require(
        command.target,
        f"{'No enemy' if technique.harmful else 'Nobody'} is in reach of {technique.name}{near}.{instead}",
    )
    targeting.check_reach(battle, unit, technique, targeting.aimed_tile(battle, command.target))
    if is_charged(command):
        require(chargeable, f"{technique.name} has no dice to raise, so it cannot be charged.")
        require(
            max(command.aim, command.force, command.venom) <= 0, "A charged ability’s Breaks come when it goes off."
        )
    else:
        targeting.check_affects_someone(battle, unit, technique, command.target)
    _check_swagger(battle, unit, technique, command)
    # One that is charged at empty ground is judged when it goes off.
    if command.risky and (aimed := preview(battle, command)).shots:
        require(
            clash_numbers.can_be_risky(battle, aimed),
            "To be Risky, an action needs a chance above 0 of hitting an enemy.",
        )


def _check_swagger(battle: Battle, unit: Unit, technique: Technique, command: Act) -> None:
    require(technique.harmful or (command.aim <= 0 and not command.risky), f"{technique.name} does not roll To Hit.")
    require(technique.does == "damage" or command.force <= 0, f"{technique.name} rolls no damage.")
    require(technique.bane or command.venom <= 0, f"{technique.name} inflicts no bane.")
    clan, aim = battle.clan(unit.clan), max(0, command.aim)
    total = sum(spend.amount for spend in _planned(unit, command))
    # Risky's Swagger arrives after To Hit, in time for the later Breaks.
    require(
        aim <= clan.swagger and total - aim <= min(swagger.CAP, clan.swagger - aim + command.risky),
        f"That takes {total} Swagger, and {clan.name} has {clan.swagger or 'none'}.",
    )


def preview(battle: Battle, command: Act) -> Clash:
    """The clash as it will be if the attacker spends as set or as ordered, and the defenders spend nothing."""
    unit, charged = battle.unit(command.unit), is_charged(command)
    technique = technique_of(unit, command)
    aimed = clash.aimed(battle, unit, technique, command.target, risky=command.risky, charged=charged)
    return breaks.projected(battle, replace(aimed, planned=() if charged else _planned(unit, command)))


def act(play: Play, command: Act) -> None:
    unit = play[command.unit]
    technique = technique_of(unit, command)
    conditions.break_channel(play, unit.id)
    play.update_turn(acted=True, committed=True, strides=())
    if uses_left(unit, technique) is not None:
        play.update(unit.id, used=(*unit.used, technique.id))
    if is_charged(command):
        channeling.begin(play, unit.id, technique, command.target, command.risky)
        return
    aimed = clash.aimed(play.state, unit, technique, command.target, risky=command.risky)
    rule = str(command.__struct_config__.tag)
    names = [play[shot.target].name for shot in aimed.shots]
    play.tell("used", rule, unit.id, technique=technique.name, how=rule, targets=names, risky=command.risky)
    clash.begin(play, aimed, command.target, _planned(unit, command))


def _planned(unit: Unit, command: Act) -> tuple[Spend, ...]:
    amounts: dict[Moment, int] = {"aim": command.aim, "force": command.force, "venom": command.venom}
    return tuple(Spend(moment, unit.clan, amount) for moment, amount in amounts.items() if amount != LATER)


def _readied(unit: Unit, wanted: str, known: tuple[Technique, ...], readied: tuple[str, ...], kind: str) -> Technique:
    for technique in known:
        if technique.id == wanted:
            require(wanted in readied, f"{unit.name} has not readied {technique.name}.")
            return technique
    raise Refusal(f"{unit.name} has no such {kind}.")
