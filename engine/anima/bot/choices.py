"""The bot: it builds its pools up, and then spends them where the odds are best."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from engine.anima.bot import combining, goal_worth, worth
from engine.anima.model import commands
from engine.anima.model.content import Power, PowerKind
from engine.anima.model.state import Conflict, Fighter, GoalInPlay
from engine.anima.rules import costs, elements, goals, maneuver, moves, new_goals, rolls, strike, turns, wounds
from engine.anima.rules.offers import menu
from engine.anima.rules.traits import HeldTraits, traits_of
from engine.anima.rules.view import View
from engine.api import Answer, Command, Offer, why_not

# The most characters whose moves are weighed at once, and the most enemies or goals for each.
MAX_CHARACTERS_WEIGHED = 8
_MAX_TARGETS = 4
# With more action dice than this, a maneuver uses as many as it may.
_PLENTY_OF_ACTION_DICE = 6
_LEADING = 0.05


class _Plan(NamedTuple):
    worth: float
    command: Command


def offers_to_weigh(view: View, rng: Random) -> list[Offer]:
    """Every character acts in the round, so a large side loses little by looking at a few each time."""
    fighters = menu.controlled(view)
    if len(fighters) > MAX_CHARACTERS_WEIGHED:
        rng.shuffle(fighters)
        fighters.sort(key=lambda fighter: bool(why_not(turns.check_turn, view.conflict, fighter)))
    offers = menu.menu(view, fighters[:MAX_CHARACTERS_WEIGHED])
    return [offer for offer in offers if not (offer.closed or offer.ahead) and menu.is_open_to_programs(offer)]


def choose(view: View, offers: Sequence[Offer], rng: Random) -> Command:
    """The plan that is worth the most. A little luck breaks ties."""
    plans = (plan for offer in offers for plan in _plans(view.conflict, offer.command))
    return max(plans, key=lambda plan: plan.worth + rng.random() / 100).command


def _plans(conflict: Conflict, command: Command) -> Iterator[_Plan]:
    match command:
        case Answer():
            yield _Plan(worth.of_answer(conflict, command), command)
        case commands.Strike():
            yield _Plan(0, command)
            yield from _strikes(conflict, command)
        case commands.Achieve():
            yield _Plan(0, command)
            yield from _achievements(conflict, command)
        case commands.UsePower():
            yield from _uses(conflict, command)
        case commands.Maneuver():
            yield _maneuver(conflict, command)
        case commands.JoinAction():
            way = combining.best_way_to_join(conflict, command)
            yield _Plan(worth.JOINING, way) if way else _Plan(0, command)
        case commands.AgreeToGoal():
            yield _Plan(worth.ANSWERING_A_PROPOSAL, _answer_to_proposal(conflict, command))
        case commands.StayOut():
            yield _Plan(worth.STAYING_OUT, command)
        case commands.Breathe() | commands.EndTurn() | commands.Begin():
            yield _Plan(worth.MOVING_ON, command)
        case _:
            yield _Plan(worth.ANYTHING_ELSE, command)


def _answer_to_proposal(conflict: Conflict, agreement: commands.AgreeToGoal) -> Command:
    goal = new_goals.proposal_meant(conflict, agreement).goal
    is_fair = goal_worth.is_fair_to(conflict, goal, conflict.fighter(agreement.who))
    return agreement if is_fair else commands.DropProposal(proposal=agreement.proposal)


def _maneuver(conflict: Conflict, offered: commands.Maneuver) -> _Plan:
    actor = conflict.fighter(offered.who)
    bolder = replace(offered, dice=maneuver.MAX_ACTION_DICE)
    can_afford_it = actor.action > _PLENTY_OF_ACTION_DICE and not why_not(moves.check, conflict, bolder)
    command = bolder if can_afford_it else offered
    # A leader goes first, while the others still have their actions.
    if combining.leads_maneuver(conflict, command):
        return _Plan(worth.of_maneuver(actor) + _LEADING, replace(command, combined=True))
    return _Plan(worth.of_maneuver(actor), command)


def _uses(conflict: Conflict, offered: commands.UsePower) -> Iterator[_Plan]:
    yield _Plan(worth.of_power(conflict, offered), offered)
    all_in = replace(offered, pay=conflict.fighter(offered.who).charge)
    if offered.pay and not why_not(moves.check, conflict, all_in):
        yield _Plan(worth.of_power(conflict, all_in), all_in)


def _strikes(conflict: Conflict, offered: commands.Strike) -> Iterator[_Plan]:
    actor = conflict.fighter(offered.who)
    traits, affordable = traits_of(conflict, actor), _affordable(conflict, actor, "strike")
    affordable = [] if _saves_for_a_swarm(conflict, actor) else affordable
    free = elements.on_offer(traits)
    possible = dict.fromkeys(("", *free, *elements.of_powers(traits, affordable)))
    has_spare_token = actor.tokens > turns.extra_cost(offered)
    weakest_first = sorted(conflict.enemies(actor), key=lambda enemy: wounds.boxes_left(conflict.table_rules, enemy))
    for target in weakest_first[:_MAX_TARGETS]:
        exploits = has_spare_token and strike.weakness_of(conflict, target) is not None
        for element in possible:
            best = _strongest(traits.against(target, element), affordable, element, actor.charge)
            chosen = element if element in free else ""
            command = replace(offered, target=target.id, powers=best, weak_spot=exploits, element=chosen)
            if not why_not(moves.check, conflict, command):
                yield _Plan(worth.of_strike(conflict, command), command)


def _saves_for_a_swarm(conflict: Conflict, actor: Fighter) -> bool:
    """Until its first swarm, an unhurt spawner keeps its charge dice. Strike powers would leave it none."""
    can_spawn = any(power.does("spawn") for power in actor.sheet.powers)
    return can_spawn and not actor.wounds and not any(other.spawner == actor.id for other in conflict.fighters)


def _strongest(attacker: HeldTraits, powers: list[Power], element: str, charge: int) -> tuple[str, ...]:
    """The ids of the strike powers to pay for, by the dice that they add. Those that give the element come first."""

    def rank(power: Power) -> tuple[bool, int]:
        dice = attacker.of_power(power).shape("strike", rolls.plain_spec("strike")).count
        return element in elements.of_powers(attacker, [power]), dice

    chosen: list[Power] = []
    for power in sorted(powers, key=rank, reverse=True):
        suits = set(elements.of_powers(attacker, [power])) <= {element}
        if suits and costs.price(attacker, [*chosen, power]) <= charge:
            chosen.append(power)
    return tuple(power.id for power in chosen)


def _achievements(conflict: Conflict, offered: commands.Achieve) -> Iterator[_Plan]:
    actor = conflict.fighter(offered.who)
    first_power = tuple(power.id for power in _affordable(conflict, actor, "achievement")[:1])
    for goal, deny in _best_goals(conflict, actor):
        dice = min(rolls.MAX_STRIKE_DICE, actor.strike, goal.difficulty)
        command = replace(offered, goal=goal.id, dice=dice, powers=first_power, deny=deny)
        if not why_not(moves.check, conflict, command):
            yield _Plan(worth.of_achievement(conflict, command), command)
            if together := combining.of_leading(conflict, command):
                yield _Plan(together, replace(command, combined=True))


def _best_goals(conflict: Conflict, actor: Fighter) -> list[tuple[GoalInPlay, bool]]:
    """Each with whether it is to be denied."""
    worths = {}
    for goal in goals.open_to(conflict, actor.side):
        whose = goals.copy_meant(conflict, goal, actor.id, "")
        worths[goal, False] = goal_worth.of_achieving(conflict, goal, actor, whose)
        worths[goal, True] = goal_worth.of_denying(conflict, goal, actor)
    worthwhile = (aim for aim in worths if worths[aim] > 0)
    return sorted(worthwhile, key=worths.__getitem__, reverse=True)[:_MAX_TARGETS]


def _affordable(conflict: Conflict, actor: Fighter, kind: PowerKind) -> list[Power]:
    known = costs.powers_of(actor, kind)
    return [power for power in known if not why_not(costs.check_can_use, conflict, actor, [power])]
