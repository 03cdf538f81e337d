"""The bot: it casts and shoots where that hurts most, picks the fights that favour it, and holds objectives."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from random import Random

from msgspec.structs import replace

from engine.api import Command, Offer, RollSpec, chance_to_pass, why_not
from engine.confrontation.bot import (
    assaults,
    card_play,
    fighting,
    firing,
    positioning,
    preparation,
    procedures,
    stakes,
    valuation,
)
from engine.confrontation.model import commands
from engine.confrontation.model.content import MAX_FIGURES
from engine.confrontation.model.figures import Figure
from engine.confrontation.model.hooks import Moment
from engine.confrontation.model.magic import Miracle, Spell
from engine.confrontation.model.state import Battle
from engine.confrontation.rules import choices, dispatch
from engine.confrontation.rules.magic import gems, invocations, miracles, spells
from engine.confrontation.rules.space import contact

# Each try is a search for a path or a line of sight.
_MAX_TRIED = 4
_MAX_FURTHER_DICE = 3
# In points: what marching is worth, and so what anything else has to beat.
_MARCH = 0.05
# A summoned figure is worth this for each point of its ATT, STR, DEF and RES.
_SUMMONED = 0.4


def choose(battle: Battle, offers: Sequence[Offer], rng: Random) -> Command:
    """The first offer, which answers a question by its default or ends the turn, unless another is worth more."""
    if ready := card_play.answer(battle, offers) or preparation.before_the_battle(battle, offers):
        return ready
    asked = (decision for decision in battle.decisions if decision.choices and decision.seat == offers[0].seat)
    if answer := next(filter(None, (fighting.answer(battle, decision) for decision in asked)), None):
        return answer
    if best := best_plan(battle, offers, rng):
        return best
    own_moves = (offer.command for offer in offers if not isinstance(offer.command, commands.HandOver))
    first = next(own_moves, offers[0].command)
    if isinstance(first, commands.OrderCards):
        return card_play.ordered(battle, first)
    for offer in offers:
        if isinstance(offer.command, commands.Move) and (march := positioning.march(battle, offer.command)):
            return march
    return fighting.place(battle, first) if isinstance(first, commands.PlaceDice) else first


def best_plan(battle: Battle, offers: Sequence[Offer], rng: Random) -> Command | None:
    """If any is worth more than marching."""
    planned = (*assaults.plans(battle, offers), *(plan for offer in offers for plan in _plans(battle, offer)))
    return _best_that_works(battle, [(worth + rng.random() / 1000, command) for worth, command in planned])


def _best_that_works(battle: Battle, plans: list[tuple[float, commands.Stamped]]) -> Command | None:
    least, best = _MARCH, None
    for worth, command in sorted(plans, key=lambda plan: -plan[0])[:_MAX_TRIED]:
        if worth <= least:
            break
        if why_not(dispatch.check, battle, command) or preparation.springs_own_trap(battle, command):
            continue
        net = worth - (assaults.cost_of_others_met(battle, command) if isinstance(command, commands.Assault) else 0)
        if net > least:
            least, best = net, command
    return best


def _plans(battle: Battle, offer: Offer) -> Iterator[tuple[float, commands.Stamped]]:
    command = offer.command
    if isinstance(command, commands.UseDoor) and command.door not in battle.open_doors:
        yield 2 * _MARCH, command
    if isinstance(command, commands.Face) and (turn := positioning.turn(battle, command)):
        yield 2 * _MARCH, turn
    if isinstance(command, commands.Use):
        yield procedures.worth(battle, command), command
    if isinstance(command, commands.Disengage):
        yield assaults.escape(battle, command), command
    if isinstance(command, commands.Fire):
        yield from firing.plans(battle, command, [each.id for each in offer.params[0].choices])
    if isinstance(command, commands.Move) and command.pace == "walk":
        yield from positioning.closing_in(battle, command)
    if isinstance(command, commands.Cast | commands.Call):
        me, aim = battle.figure(command.figure), offer.params[0]
        # A summoning has no target but its user.
        for target in [me] if aim.name == "at" else [battle.figure(each.id) for each in aim.choices]:
            yield _invocation(battle, me, replace(command, target=target.id), target)


def _invocation(
    battle: Battle, me: Figure, command: commands.Cast | commands.Call, target: Figure
) -> tuple[float, commands.Stamped]:
    """With as many further dice as bring it to a good chance."""
    known: Spell | Miracle
    test: Callable[[Battle, Figure, int, int], RollSpec]
    if isinstance(command, commands.Cast):
        known = spells.spell_of(me, command.spell)
        test = partial(spells.incantation_test, spell=known)
        spare = len(gems.less(me.gems, known.cost))
    else:
        known, test = miracles.miracle_of(me, command.miracle), miracles.calling_test
        spare = me.faith - known.fervour
    difficulty = invocations.difficulty(battle, me, known, target)
    affordable = range(min(spare, _MAX_FURTHER_DICE) + 1)
    chances = [float(chance_to_pass(test(battle, me, difficulty, 1 + dice))) for dice in affordable]
    further = next((n for n, chance in enumerate(chances) if chance > 0.8), len(chances) - 1)
    reached = invocations.reached(battle, me, known, target) if invocations.in_range(me, known, target) else []
    good = sum(_benefit(battle, me, known, figure) for figure in reached)
    if creature := known.summons:
        good += _SUMMONED * (creature.attack + creature.strength + creature.defence + creature.resilience)
    paid = replace(command, mastery=further) if isinstance(command, commands.Cast) else replace(command, bond=further)
    best, moment = chances[further], Moment.CASTING if isinstance(known, Spell) else Moment.CALLING
    for use in (each.id for boxes in choices.param(battle, me, moment) for each in boxes.choices):
        tried = (*paid.uses, use)
        if why_not(choices.with_uses, battle, me, moment, tried):
            continue
        chance = float(
            chance_to_pass(test(battle, choices.with_uses(battle, me, moment, tried), difficulty, 1 + further))
        )
        if chance > best:
            best, paid = chance, replace(paid, uses=tried)
    return good * best, paid


def _benefit(battle: Battle, me: Figure, known: Spell | Miracle, figure: Figure) -> float:
    is_on_it = any(lasting.name == known.name for lasting in battle.lasting_on(figure))
    if is_on_it or invocations.immunity(battle, me, known, figure):
        return 0
    price, good = stakes.price(figure), 0.0
    busy = 1 if _is_fighting(battle, figure) else 0.3
    for effect in known.effects:
        hurt = 0.0
        if effect.does in ("damage", "poison"):
            hurt = valuation.harm(
                battle, me.army, figure, invocations.damage_roll(battle, me, known, effect.amount, figure)
            )
        good += {
            "damage": -hurt,
            "poison": -hurt,
            "heal": 0.2 * price * min(effect.amount, figure.wound),
            "modify": 0.04 * price * effect.amount * busy,
            "move": -0.02 * price * busy,
            "stun": -0.08 * price * busy * (not figure.stunned),
            "rout": -0.25 * price * (not figure.routed),
            "rally": 0.25 * price * figure.routed,
        }[effect.does]
    if resistance := invocations.resistance(battle, me, figure):
        good *= float(1 - chance_to_pass(resistance))
    return good if figure.army == me.army else -good


# Asked of everyone whom each spell would reach, at each of its targets.
@lru_cache(maxsize=MAX_FIGURES)
def _is_fighting(battle: Battle, figure: Figure) -> bool:
    return bool(contact.opponents(battle, figure))
