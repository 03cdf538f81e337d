"""Resolving a technique: To Hit, damage or healing, and banes or boons, each after its Breaks."""

from msgspec.structs import replace

from engine.api import Modifier, Rolled, RollSpec, event
from engine.tactics.messages.terms import Reason
from engine.tactics.model import events
from engine.tactics.model.state import Battle, Clash, Shot, Spend, Unit
from engine.tactics.rules import (
    clash_rolls,
    conditions,
    dice,
    effects,
    facing,
    fog_map,
    last_clash,
    reactions,
    sighting,
    swagger,
    targeting,
)
from engine.tactics.rules.play import Play, insiders_of
from engine.tactics.rules.unit_traits import Terms, Use


def aimed(battle: Battle, use: Use, target: str) -> Clash:
    """A clash that has not begun. `target` is a unit's id or a tile's name."""
    user, technique = use.user, use.technique
    area = targeting.area(battle, user, technique, targeting.aimed_tile(battle, target))
    shots = tuple(Shot(unit.id) for unit in targeting.affected(battle, user, technique, target))
    return Clash(
        0,
        user.id,
        technique,
        shots,
        stage="riposte" if use.reaction else "aim",
        area=tuple(area),
        risky=use.risky,
        charged=use.charged,
        reaction=use.reaction,
    )


def begin(play: Play, clash: Clash, target: str, planned: tuple[Spend, ...] = ()) -> None:
    face(play, clash.user, target)
    clash_id = play.next_id() if fog_map.is_public(play.state, clash.user) else play.state.serial
    play.set(clash=replace(clash, id=clash_id, planned=planned))


def begin_reaction(play: Play) -> None:
    pending, *later = play.state.triggers
    play.set(triggers=tuple(later))
    response = reactions.response(play.state, pending)
    if response is None:
        return
    play.update(pending.unit, reacted=True)
    unit = play[pending.unit]
    clash = sighting.expose(play, aimed(play.state, Use(unit, response.technique, reaction=True), response.target))
    play.log_about(clash.user, events.Reacted(play[clash.user].name, response.name))
    begin(play, replace(clash, provoked_by=last_clash.attack_on_show(play.state)), response.target)


def face(play: Play, unit_id: str, target: str) -> None:
    unit, tile = play[unit_id], targeting.aimed_tile(play.state, target)
    play.update(unit_id, facing=facing.toward(unit.tile, tile, unit.facing))


def advance(play: Play) -> None:
    """Goes on from a moment at which nobody has anything left to spend."""
    match play.clash.stage:
        case "aim" | "riposte":
            play.update_clash(stage="guard")
        case "guard":
            _roll_to_hit(play)
            play.update_clash(stage="force")
        case "force":
            play.update_clash(stage="brace")
        case "brace":
            _roll_amount(play)
            play.update_clash(stage="venom")
        case _:
            # Traits respond first, so that a condition does not respond to the hit that brought it.
            reactions.respond_to(play, play.clash)
            _leave_conditions(play)
            last_clash.record(play)


def _roll_to_hit(play: Play) -> None:
    battle, clash = play.state, play.clash
    targets = clash_rolls.targets(battle, clash)
    if not clash.technique.harmful:
        play.update_clash(shots=tuple(Shot(target.id, hit=True) for target in targets))
        return
    shots = tuple(_shoot(play, target) for target in targets)
    play.update_clash(shots=shots)
    if clash.risky and clash_rolls.can_be_risky(battle, sighting.as_aimed(battle, clash)):
        _reward_risk(play, sighting.as_aimed(battle, play.clash).shots)


def _roll_against(play: Play, spec: RollSpec, targets: list[Unit], secret: bool = False) -> Rolled:
    """The victim's side rolls for an attacker that cannot see it, so that real dice do not give it away."""
    user = play[play.clash.user]
    if any(fog_map.may_know(play.state, user.clan, target.id) for target in targets):
        secret = secret or not fog_map.is_public(play.state, user.id)
        return play.roll(spec, user.clan, secret=secret, piece=user.id, against=tuple(each.id for each in targets))
    return play.roll(spec, targets[0].clan, secret=True)


def _shoot(play: Play, target: Unit) -> Shot:
    user = play[play.clash.user]
    spec, audience = clash_rolls.hit_roll(play.state, play.clash, target), insiders_of(user, target)
    rolled = _roll_against(play, spec, [target], secret=audience is not None)
    die, chance = dice.kept_die(rolled), dice.highest_success(rolled.spec)
    side = facing.side_struck(user.tile, target)
    facts = events.ToHitRolled(target.name, chance, die.face, rolled.passed, side, die.sides)
    cover = event(events.SecretHit(target.name, rolled.passed)) if audience else None
    play.log_seen(event(facts, die.faces, rolled.spec.modifiers).kept_for(audience, cover), user.id, target.id)
    return Shot(target.id, chance, die.face, rolled.passed)


def _reward_risk(play: Play, shots: tuple[Shot, ...]) -> None:
    battle, user = play.state, play[play.clash.user]
    hit_an_enemy = any(shot.hit and battle.hostile(user, play[shot.target]) for shot in shots)
    if hit_an_enemy or not battle.options.risky_needs_hit:
        clan = battle.clan(user.clan)
        swagger.gain(play, clan.id, swagger.FOR_RISKY)
        play.log_about(user.id, events.SwaggerEarned(clan.name, full=clan.swagger == swagger.CAP))


def _roll_amount(play: Play) -> None:
    clash, does = play.clash, play.clash.technique.does
    targets = clash_rolls.targets(play.state, clash)
    if does == "nothing" or not targets:
        return
    rolled = _roll_against(play, clash_rolls.amount_roll(play.state, clash), targets)
    spec = rolled.spec
    told = event(events.AmountRolled(does, spec.count, spec.sides, rolled.score), rolled.faces, spec.pool)
    struck = replace(clash, shots=tuple(Shot(target.id) for target in targets))
    play.log_clash(struck, lambda seen: told if seen else None)
    apply = _damage if does == "damage" else _heal
    amounts = {target.id: apply(play, target, rolled) for target in targets}
    shots = tuple(replace(shot, amount=amounts.get(shot.target, 0)) for shot in clash.shots)
    play.update_clash(faces=rolled.faces, shots=shots)


def _damage(play: Play, target: Unit, rolled: Rolled) -> int:
    protection, total = clash_rolls.protection(play.state, play.clash, target), dice.amount_of(rolled)
    dealt = protection.dealt(total)
    lost = min(dealt, target.hp)
    facts = events.Damaged(target.name, dealt, left=target.hp - lost, lost=lost)
    happened = event(facts, modifiers=_arithmetic(rolled, protection.arithmetic(total)))
    play.log_numbers(target, happened, events.SecretHpChange(target.name, gains=False, some=bool(dealt)))
    effects.hurt(play, target.id, dealt)
    return dealt


def _heal(play: Play, target: Unit, rolled: Rolled) -> int:
    if not target.standing and play.state.occupant(target.tile):
        play.log_about(target.id, events.CannotRise(target.name))
        return 0
    recovery, total = clash_rolls.recovery(play.state, play.clash, target), dice.amount_of(rolled)
    healed = recovery.healed(total)
    effects.heal(play, target.id, healed)
    terms = _arithmetic(rolled, recovery.arithmetic(total))
    facts = events.Healed(target.name, healed, revived=not target.standing)
    # A sum of one term explains nothing.
    happened = event(facts, modifiers=terms if len(terms) > 1 else (), rule=None if target.standing else "knock-out")
    play.log_numbers(target, happened, events.SecretHpChange(target.name, gains=True, some=bool(healed)))
    return healed


def _arithmetic(rolled: Rolled, at_target: Terms) -> Terms:
    return (Modifier(Reason.rolled, rolled.score), *rolled.spec.modifiers, *at_target)


def _leave_conditions(play: Play) -> None:
    technique = play.clash.technique
    for target in clash_rolls.targets(play.state, play.clash):
        if not target.standing:
            continue
        if technique.cures:
            conditions.cure(play, target.id)
        if technique.boon:
            conditions.give(play, target.id, technique.boon, technique.turns)
        if technique.bane and _takes_hold(play, target, technique.bane):
            conditions.give(play, target.id, technique.bane, technique.turns)


def _takes_hold(play: Play, target: Unit, bane: str) -> bool:
    rolled = _roll_against(play, clash_rolls.affliction_roll(play.state, play.clash, target), [target])
    spec, die = rolled.spec, dice.kept_die(rolled)
    facts = events.AfflictionRolled(target.name, bane, dice.highest_success(spec), die.face, rolled.passed, die.sides)
    play.log_seen(event(facts, die.faces, spec.modifiers), target.id)
    return rolled.passed
