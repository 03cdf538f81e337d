"""The bot: it casts and shoots where that hurts most, picks the fights that favour it, and holds objectives."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import islice
from random import Random

from msgspec.structs import replace

from engine.api import Answer, Command, Offer, RollSpec, chance_to_pass, why_not
from engine.confrontation.bot import fighting, firing, positioning, preparation, procedures, stakes, valuation
from engine.confrontation.model import commands
from engine.confrontation.model.content import MAX_FIGURES
from engine.confrontation.model.hooks import Moment
from engine.confrontation.model.magic import Miracle, Spell
from engine.confrontation.model.state import Battle, Figure
from engine.confrontation.rules import choices, dispatch, victory
from engine.confrontation.rules.activation import actions, impact, movement
from engine.confrontation.rules.magic import gems, invocations, miracles, spells
from engine.confrontation.rules.space import contact

# Each try is a search for a path or a line of sight.
_MAX_TRIED = 4
_MAX_FURTHER_DICE = 3
# In points: what marching is worth, and so what a fight has to beat. Standing about loses the initiative too.
_MARCH, _BOLDNESS = 0.05, 0.3
# A summoned figure is worth this for each point of its ATT, STR, DEF and RES.
_SUMMONED = 0.4
_STUBBORNNESS = 5.0


def choose(battle: Battle, offers: Sequence[Offer], rng: Random) -> Command:
    """The first offer, which answers a question by its default or ends the turn, unless another is worth more."""
    if waiting := _waiting(battle, offers) or preparation.before_the_battle(battle, offers):
        return waiting
    asked = (decision for decision in battle.decisions if decision.choices and decision.seat == offers[0].seat)
    if answer := next(filter(None, (fighting.answer(battle, decision) for decision in asked)), None):
        return answer
    plans = [(worth + rng.random() / 1000, command) for offer in offers for worth, command in _plans(battle, offer)]
    for worth, command in sorted(plans, key=lambda plan: -plan[0])[:_MAX_TRIED]:
        if worth > _MARCH and not (
            why_not(dispatch.check, battle, command) or preparation.springs_own_trap(battle, command)
        ):
            return command
    own_moves = (offer.command for offer in offers if not isinstance(offer.command, commands.HandOver))
    first = next(own_moves, offers[0].command)
    if isinstance(first, commands.OrderCards):
        return replace(first, cards=tuple(sorted(first.cards, key=lambda card: _haste(battle, card))))
    for offer in offers:
        if isinstance(offer.command, commands.Move) and (march := positioning.march(battle, offer.command)):
            return march
    return fighting.place(battle, first) if isinstance(first, commands.PlaceDice) else first


def _waiting(battle: Battle, offers: Sequence[Offer]) -> Answer | None:
    """In the first round whoever moves last gets the charges, so it lets the enemy go first wherever it can."""
    answers = (offer.command for offer in offers if isinstance(offer.command, Answer) and battle.round == 1)
    return next((a for a in answers if a.choice in ("reserve", "refuse", battle.other(offers[0].seat).id)), None)


def _haste(battle: Battle, card: str) -> tuple[bool, float]:
    """Shots come before friends are in the way, and the costliest figures see the most before they move."""
    figures = battle.on_card(card)
    return not any(figure.profile.weapon for figure in figures), max(map(stakes.price, figures), default=0)


def _plans(battle: Battle, offer: Offer) -> Iterator[tuple[float, commands.Stamped]]:
    command = offer.command
    if isinstance(command, commands.UseDoor) and command.door not in battle.open_doors:
        yield 2 * _MARCH, command
    if isinstance(command, commands.Use):
        yield procedures.worth(battle, command), command
    if isinstance(command, commands.Disengage):
        yield _escape(battle, battle.figure(command.figure)), command
    if isinstance(command, commands.Fire):
        yield from firing.plans(battle, command, [each.id for each in offer.params[0].choices])
    if isinstance(command, commands.Move) and command.pace == "walk":
        yield from firing.closing_in(battle, command)
    if not isinstance(command, commands.Cast | commands.Call | commands.Assault):
        return
    me = battle.figure(command.figure)
    # A summoning has no target but its user.
    for target in (
        [me] if offer.params[0].name == "at" else [battle.figure(each.id) for each in offer.params[0].choices]
    ):
        aimed = replace(command, target=target.id)
        if isinstance(aimed, commands.Assault):
            if me.gap(target) <= movement.reach(battle, me, aimed.how, target.altitude) and _may_leave(
                battle, me, target
            ):
                bold = _BOLDNESS * (not (me.profile.weapon or me.profile.magic)) + 0.01 * (aimed.how == "charge")
                bold += _impact(battle, me, target)
                shot, aimed = firing.on_the_way_in(battle, aimed)
                yield valuation.fight(battle, me, target, aimed.how, _backers(battle, me, target)) + bold + shot, aimed
        else:
            yield _invocation(battle, me, aimed, target)


def _backers(battle: Battle, me: Figure, target: Figure) -> list[Figure]:
    """Others in this turn who could still go in after it."""
    others = (
        figure
        for figure in actions.active(battle)
        if figure.id != me.id and not (figure.deeds or contact.opponents(battle, figure))
    )
    near = (each for each in others if each.gap(target) + 2 < movement.reach(battle, each, "engage", target.altitude))
    return list(islice(near, 2))


def _impact(battle: Battle, me: Figure, target: Figure) -> float:
    force = impact.strength(battle, me, me.gap(target))
    return valuation.harm(battle, target, impact.damage_roll(battle, force, target)) if force else 0


def _escape(battle: Battle, me: Figure) -> float:
    """What its present fight is costing, past the point where it is worth losing its attacks to try."""
    return -max(valuation.fight(battle, me, foe, "engage") for foe in contact.opponents(battle, me)) - _STUBBORNNESS


def _may_leave(battle: Battle, me: Figure, target: Figure) -> bool:
    """As the end nears, only a fight at its objective is worth having."""
    if firing.is_at_its_post(battle, me):
        return False
    objective = valuation.best_objective(battle, me) if battle.round + 1 >= battle.rounds else None
    return objective is None or victory.is_at(target, objective, slack=0)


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
            hurt = valuation.harm(battle, figure, invocations.damage_roll(battle, me, known, effect.amount, figure))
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
