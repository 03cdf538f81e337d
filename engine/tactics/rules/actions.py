"""Attack, Ability and Item: whether one is open, and setting it going."""

from msgspec.structs import replace

from engine.api import Message, Refusal, Words, event, joined, require
from engine.tactics.messages.refusals import BadAction, BadTarget
from engine.tactics.model.commands import LATER, Act, UseAbility, UseItem
from engine.tactics.model.content import Technique
from engine.tactics.model.events import Obstructed, Used
from engine.tactics.model.hooks import Permission
from engine.tactics.model.state import Battle, Clash, Moment, Spend, Unit
from engine.tactics.rules import breaks, channeling, clash, clash_rolls, conditions, sight, sighting, swagger, targeting
from engine.tactics.rules.play import Play
from engine.tactics.rules.unit_traits import Use, check_allowed


def uses_left(unit: Unit, technique: Technique) -> int | None:
    """None is no limit. An item has as many uses as there are of it readied."""
    used = unit.used.count(technique.id)
    if technique in unit.sheet.items:
        return unit.items.count(technique.id) - used
    return technique.uses - used if technique.uses else None


def technique_of(unit: Unit, command: Act) -> Technique:
    if isinstance(command, UseAbility):
        return _readied(unit, command.ability, unit.sheet.abilities, unit.abilities, BadAction.no_such_ability)
    if isinstance(command, UseItem):
        return _readied(unit, command.item, unit.sheet.items, unit.items, BadAction.no_such_item)
    return unit.sheet.weapon


def _readied(
    unit: Unit, wanted: str, known: tuple[Technique, ...], readied: tuple[str, ...], unknown: Message[str]
) -> Technique:
    technique = next((technique for technique in known if technique.id == wanted), None)
    if technique is None:
        raise Refusal(unknown(unit.name))
    if wanted not in readied:
        raise Refusal(BadAction.not_readied(unit.name, technique.name))
    return technique


def use_of(battle: Battle, command: Act) -> Use:
    unit = battle.unit(command.unit)
    charged = isinstance(command, UseAbility) and command.charge
    return Use(unit, technique_of(unit, command), risky=command.risky, charged=charged)


def can_charge(command: Act, technique: Technique) -> bool:
    return isinstance(command, UseAbility) and technique.column is not None


def check_available(battle: Battle, command: Act) -> Use:
    """Whatever it is aimed at."""
    use = use_of(battle, command)
    if battle.turn and battle.turn.acted:
        raise Refusal(BadAction.has_acted(use.user.name))
    check_allowed(battle, use.user, _permission(command), use)
    if uses_left(use.user, use.technique) == 0:
        raise Refusal(BadAction.used_up(use.technique.name))
    return use


def _permission(command: Act) -> Permission:
    if isinstance(command, UseAbility):
        return Permission.USE_ABILITY
    return Permission.USE_ITEM if isinstance(command, UseItem) else Permission.ATTACK


def check(battle: Battle, command: Act) -> None:
    use = check_available(battle, command)
    unit, technique = use.user, use.technique
    if not command.target:
        raise Refusal(_why_no_target(command, technique))
    if reason := targeting.why_out_of_reach(battle, unit, technique, targeting.aimed_tile(battle, command.target)):
        raise Refusal(reason)
    if use.charged:
        require(can_charge(command, technique), BadAction.cannot_charge(technique.name))
        require(max(command.aim, command.force, command.venom) <= 0, BadAction.breaks_come_later)
        check_allowed(battle, unit, Permission.CHANNEL, use)
    elif technique.area == "one" or not (battle.share and battle.share.hides):
        targeting.check_affects_someone(battle, unit, technique, command.target)
    check_breaks_arise(technique, command)
    _check_pool(battle, unit, command)
    # One that is charged at empty ground is judged when it goes off.
    if command.risky and (aimed := preview(battle, command)).shots:
        require(clash_rolls.can_be_risky(battle, aimed), BadAction.no_risk)


def _why_no_target(command: Act, technique: Technique) -> Words:
    if technique.least > 1:
        too_close = BadTarget.no_enemy_far_enough if technique.harmful else BadTarget.nobody_far_enough
        reason = too_close(technique.name, technique.least)
    else:
        reason = BadTarget.no_enemy(technique.name) if technique.harmful else BadTarget.nobody(technique.name)
    return joined(" ", (reason, BadTarget.charge_instead)) if can_charge(command, technique) else reason


def check_breaks_arise(technique: Technique, command: Act) -> None:
    if (command.aim > 0 or command.risky) and not technique.harmful:
        raise Refusal(BadAction.no_to_hit(technique.name))
    if command.force > 0 and technique.does != "damage":
        raise Refusal(BadAction.no_damage(technique.name))
    if command.venom > 0 and not technique.bane:
        raise Refusal(BadAction.no_bane(technique.name))


def _check_pool(battle: Battle, unit: Unit, command: Act) -> None:
    clan = battle.clan(unit.clan)
    total = sum(spend.amount for spend in _planned(unit, command))
    on_to_hit = max(0, command.aim)
    # Risky's Swagger arrives after To Hit, in time for the later Breaks.
    earned = swagger.FOR_RISKY if command.risky else 0
    left_after_to_hit = min(swagger.CAP, clan.swagger - on_to_hit + earned)
    if on_to_hit <= clan.swagger and total - on_to_hit <= left_after_to_hit:
        return
    if clan.swagger:
        raise Refusal(BadAction.too_little_swagger(total, clan.name, clan.swagger))
    raise Refusal(BadAction.no_swagger(total, clan.name))


def _planned(unit: Unit, command: Act) -> tuple[Spend, ...]:
    amounts: dict[Moment, int] = {"aim": command.aim, "force": command.force, "venom": command.venom}
    return tuple(Spend(moment, unit.clan, amount) for moment, amount in amounts.items() if amount != LATER)


def preview(battle: Battle, command: Act) -> Clash:
    """The clash as it will be if the attacker spends as set or as ordered, and the defenders spend nothing."""
    use = use_of(battle, command)
    planned = () if use.charged else _planned(use.user, command)
    return breaks.projected(battle, replace(clash.aimed(battle, use, command.target), planned=planned))


def act(play: Play, command: Act) -> None:
    conditions.break_channel(play, command.unit)
    use = use_of(play.state, command)
    unit, technique = use.user, use.technique
    if play.state.turn:
        play.update_turn(acted=True, committed=True, strides=())
    if uses_left(unit, technique) is not None:
        play.update(unit.id, used=(*unit.used, technique.id))
    if use.charged:
        channeling.begin(play, use, command.target)
        return
    if play.state.fog.on and sight.obstacle(play.state, unit.tile, targeting.aimed_tile(play.state, command.target)):
        play.log_about(unit.id, Obstructed(unit.name))
        return
    aimed = sighting.expose(play, clash.aimed(play.state, use, command.target))
    who, how = play[aimed.user].name, str(command.__struct_config__.tag)
    play.log_clash(aimed, lambda targets: event(Used(who, technique.name, how, targets, command.risky), rule=how))
    clash.begin(play, aimed, command.target, _planned(unit, command))
