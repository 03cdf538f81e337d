"""A plain way to play: build the pools up, then spend them where the forecast is best."""

from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from engine.anima import commands as c
from engine.anima import costs, forecast, powers, rolls
from engine.anima.view import View
from engine.core.data import Command
from engine.core.decisions import Answer
from engine.core.offers import Offer

_FAILURES_WORTH_A_TRAIT = 3


def choose(view: View, offers: Sequence[Offer], rng: Random) -> Command:
    best = max(offers, key=lambda offer: _worth(view, offer.command) + rng.random() / 100)
    return _strengthened(view, best.command)


def _strengthened(view: View, command: Command) -> Command:
    if isinstance(command, c.Strike):
        actor = view.conflict.fighter(command.who)
        affordable = [p for p in costs.powers_of(actor, "strike") if costs.price(actor, [p]) <= actor.charge]
        return replace(command, powers=tuple(power.id for power in affordable[:1]))
    return command


def _worth(view: View, command: Command) -> float:
    conflict = view.conflict
    match command:
        case Answer():
            return _answer_worth(view, command)
        case c.Strike() | c.Achieve():
            odds = forecast.forecast(view, _strengthened(view, command))
            chance = float(odds.chances[0][1]) if odds and odds.chances else command.dice / rolls.MOST_STRIKE_DICE
            return chance * (0.8 if command.dice >= 4 else 0.5)
        case c.UsePower():
            use = powers.plan(conflict, command)
            useful = use.power.does("wound") or not powers.wasted_on(conflict, command, use)
            return 0.35 + use.cost / 14 if useful else 0
        case c.Maneuver():
            return 0.5
        case c.Breathe() | c.EndTurn() | c.Begin():
            return 0.4
    return 0.1


def _answer_worth(view: View, answer: Answer) -> float:
    decision = next(d for d in view.conflict.decisions if d.id == answer.decision)
    action = view.conflict.action
    if decision.kind == "reroll" and action and answer.choice != rolls.KEEP:
        return 3 if rolls.failures(action.faces) >= _FAILURES_WORTH_A_TRAIT else 0
    return 2 if answer.choice == decision.default else 0
