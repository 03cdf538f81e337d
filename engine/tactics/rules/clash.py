"""Resolving a technique: To Hit, damage or healing, and banes or boons, each after its Breaks."""

from msgspec.structs import replace

from engine.core.dice.modifiers import Modifier
from engine.core.game.events import Event, note
from engine.tactics.model.content import Technique
from engine.tactics.model.grid import facing_toward
from engine.tactics.model.state import Battle, Clash, Play, Shot, Spend, Unit, insiders_of
from engine.tactics.rules import clash_numbers, conditions, damage, reactions, swagger, targeting, to_hit


def aimed(
    battle: Battle, user: Unit, technique: Technique, target: str, *, risky: bool = False, charged: bool = False
) -> Clash:
    area = targeting.area(battle, user, technique, targeting.aimed_tile(battle, target))
    shots = tuple(Shot(unit.id) for unit in targeting.affected(battle, user, technique, target))
    return Clash(0, user.id, technique, shots, area=tuple(area), risky=risky, charged=charged)


def begin(play: Play, clash: Clash, target: str, planned: tuple[Spend, ...] = ()) -> None:
    face(play, clash.user, target)
    play.set(clash=replace(clash, id=play.next_id(), planned=planned))


def begin_reaction(play: Play) -> None:
    trigger, *later = play.state.triggers
    play.set(triggers=tuple(later))
    if found := reactions.response(play.state, trigger):
        reaction, technique, target = found
        play.update(trigger.unit, reacted=True)
        play.tell("reacted", "reactions", trigger.unit, reaction=reaction.name)
        begin(
            play,
            replace(aimed(play.state, play[trigger.unit], technique, target), stage="riposte", reaction=True),
            target,
        )


def face(play: Play, unit_id: str, target: str) -> None:
    unit = play[unit_id]
    play.update(unit_id, facing=facing_toward(unit.tile, targeting.aimed_tile(play.state, target), unit.facing))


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
            _leave_conditions(play)
            triggers = (*play.state.triggers, *reactions.triggered(play.state, play.clash))
            play.set(last_clash=replace(play.clash, stage="done"), clash=None, triggers=triggers)


def _roll_to_hit(play: Play) -> None:
    clash, user = play.clash, play[play.clash.user]
    earns = clash.risky and clash_numbers.can_be_risky(play.state, clash)
    shots = []
    for target in clash_numbers.targets(play.state, clash):
        if not clash.technique.harmful:
            shots.append(Shot(target.id, hit=True))
            continue
        terms = clash_numbers.hit_terms(play.state, clash, target)
        chance, audience = to_hit.chance(terms), insiders_of(user, target)
        [roll] = play.dice.roll(1, to_hit.DIE, roller=user.clan, purpose="to hit", secret=audience is not None)
        shots.append(Shot(target.id, chance, roll, roll <= chance))
        facts = {"target": target.name, "chance": chance, "roll": roll, "hit": roll <= chance}
        told = Event("to_hit", "to-hit", {**facts, "side": to_hit.side_struck(user.tile, target)}, (), tuple(terms))
        play.log(told.kept_for(audience, note("veiled_hit", "hidden", target=target.name, hit=roll <= chance)))
    play.update_clash(shots=tuple(shots))
    landed = any(shot.hit and play.state.hostile(user, play[shot.target]) for shot in shots)
    if earns and (landed or not play.state.options.risky_needs_hit):
        clan = play.state.clan(user.clan)
        swagger.gain(play, clan.id, 1)
        play.log(note("swagger_earned", "risky", clan=clan.name, full=clan.swagger == swagger.CAP))


def _roll_amount(play: Play) -> None:
    clash, targets = play.clash, clash_numbers.targets(play.state, play.clash)
    technique = clash.technique
    if technique.does == "nothing" or not targets:
        return
    count = clash_numbers.dice_count(play.state, clash)
    faces = play.dice.roll(count, technique.sides, roller=play[clash.user].clan, purpose=technique.does)
    facts = {"does": technique.does, "dice": count, "sides": technique.sides, "total": sum(faces)}
    play.log(Event("rolled", "damage", facts, faces, tuple(clash_numbers.dice_terms(play.state, clash))))
    apply = _damage if technique.does == "damage" else _heal
    amounts = {target.id: apply(play, target, sum(faces)) for target in targets}
    play.update_clash(faces=faces, shots=tuple(replace(s, amount=amounts.get(s.target, 0)) for s in clash.shots))


def _damage(play: Play, target: Unit, rolled: int) -> int:
    dealt = damage.dealt(rolled, clash_numbers.mitigation(play.state, play.clash, target))
    terms = (Modifier("rolled", rolled), *clash_numbers.mitigation_terms(play.state, play.clash, target))
    lost = min(dealt, target.hp)
    facts = {"who": target.name, "amount": dealt, "lost": lost, "left": target.hp - lost}
    told = Event("damaged", "damage", facts, (), terms)
    play.confide(told, note("veiled_hp", "hidden", who=target.name, gains=False, some=bool(dealt)), target)
    conditions.hurt(play, target.id, dealt)
    return dealt


def _heal(play: Play, target: Unit, rolled: int) -> int:
    if not target.standing and play.state.occupant(target.tile):
        play.tell("cannot_rise", "knock-out", target.id)
        return 0
    healed = conditions.heal(play, target.id, rolled)
    rule = "damage" if target.standing else "knock-out"
    told = note("healed", rule, who=target.name, amount=healed, revived=not target.standing)
    play.confide(told, note("veiled_hp", "hidden", who=target.name, gains=True, some=bool(healed)), target)
    return healed


def _leave_conditions(play: Play) -> None:
    clash, technique = play.clash, play.clash.technique
    for target in (unit for unit in clash_numbers.targets(play.state, clash) if unit.standing):
        if technique.cures:
            conditions.cure(play, target.id)
        if technique.boon:
            conditions.give(play, target.id, technique.boon, technique.turns)
        if technique.bane:
            terms = clash_numbers.affliction_terms(clash)
            rate = to_hit.chance(terms)
            [roll] = play.dice.roll(1, to_hit.DIE, roller=play[clash.user].clan, purpose="affliction")
            facts = {"who": target.name, "bane": technique.bane, "chance": rate, "roll": roll, "took": roll <= rate}
            play.log(Event("affliction", "banes", facts, (), tuple(terms)))
            if roll <= rate:
                conditions.give(play, target.id, technique.bane, technique.turns)
