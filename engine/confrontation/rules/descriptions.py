"""Spells and miracles in a player's words."""

from collections.abc import Sequence
from functools import lru_cache

from engine.api import Msg, Words, joined, listed, signed
from engine.confrontation.messages import names
from engine.confrontation.messages.descriptions import TARGETS, Description, Does, Price
from engine.confrontation.model.magic import ASPECTS, Effect, Invocation, Miracle, Spell
from engine.confrontation.rules.magic import gems


def effect(what: Effect) -> Msg:
    match what.does:
        case "damage":
            return Does.damage(what.amount)
        case "heal":
            return Does.heal(what.amount)
        case "modify":
            return Does.modify(signed(what.amount), names.STATS[what.stat])
        case "move":
            return Does.push(what.amount) if what.amount > 0 else Does.pull(-what.amount)
        case "poison":
            return Does.poison(what.amount)
        case "stun":
            return Does.stun
        case "rout":
            return Does.rout
        case "rally":
            return Does.rally


def effects(each: Sequence[Effect]) -> Words:
    return listed(map(effect, each)) if each else ""


def cost(known: Spell | Miracle) -> Msg:
    return gems.in_words(known.cost) if isinstance(known, Spell) else Price.faith(known.fervour)


def aspects(miracle: Miracle) -> Words:
    levels = {aspect: getattr(miracle, aspect) for aspect in ASPECTS}
    needed = [Price.aspect(names.ASPECTS[aspect], level) for aspect, level in levels.items() if level]
    return listed(needed) if needed else ""


@lru_cache(maxsize=512)
def invocation(known: Spell | Miracle) -> Words:
    stated = known.difficulty
    difficulty = stated if isinstance(stated, int) else Description.targets_stat(names.STATS[stated])
    whole = Description.whole(_targets(known), _what_it_does(known), difficulty)
    return joined(" ", (whole, Description.frequency(known.frequency))) if known.frequency > 1 else whole


def _targets(known: Invocation) -> Words:
    targets: Words = TARGETS[known.target]
    if known.target != "self":
        targets = Description.within(targets, known.range)
    return Description.with_area(targets, known.area) if known.area else targets


def _what_it_does(known: Spell | Miracle) -> Words:
    instant = effects([each for each in known.effects if each.does != "modify"])
    lasting = effects([each for each in known.effects if each.does == "modify"]) if known.effects else Does.by_hand
    if known.summons:
        instant, lasting = joined("; ", (Does.summon(known.summons.name), instant)), lasting if known.effects else ""
    if lasting and known.duration:
        lasting = Description.for_rounds(lasting, known.duration)
    whole = joined("; ", (instant, lasting))
    if isinstance(known, Spell) and known.upkeep:
        return Description.with_upkeep(whole, gems.in_words(known.upkeep))
    return whole
