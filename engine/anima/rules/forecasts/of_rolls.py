"""What a roll may bring: dice for a maneuver, wounds for a strike, and the goal for an achievement."""

from functools import lru_cache

from msgspec.structs import replace

from engine.anima.messages.goals import GoalText
from engine.anima.messages.moves import Odds
from engine.anima.messages.terms import Count
from engine.anima.model.state import Action, Conflict
from engine.anima.rules import achievement, defense, maneuver, rerolls, rolls
from engine.api import Chart, Forecast, Modifier, RollSpec, as_adjusted, at_least, chance_to_pass, chart, regroup


def of_roll(conflict: Conflict, action: Action, spec: RollSpec) -> Forecast:
    spec = as_adjusted(spec, action.who)
    dice = Forecast(Count.dice(spec.count), spec.pool)
    if action.kind == "maneuver":
        return _with_dice_gained(dice, spec, maneuver.cap(conflict, action))
    if action.kind == "strike":
        return _with_wounds(dice, conflict, action, spec)
    achieved = achievement.chance(spec, conflict.goal(action.goal))
    successes = chart(Odds.successes, rolls.success_odds(spec))
    return replace(
        dice, charts=(successes,), chances=((GoalText.denial_odds if action.deny else Odds.goal_achieved, achieved),)
    )


def declared_spec(conflict: Conflict, action: Action) -> RollSpec:
    """A maneuver or an achievement that has not been rolled yet, with the gifts and the helpers so far."""
    roll_spec = maneuver.roll_spec if action.kind == "maneuver" else achievement.roll_spec
    return roll_spec(conflict, action)


def of_declared(conflict: Conflict, action: Action) -> Forecast:
    return of_roll(conflict, action, declared_spec(conflict, action))


def of_reroll(conflict: Conflict, action: Action, bonus: tuple[Modifier, ...]) -> Forecast:
    spec = rerolls.roll_spec(action, bonus)
    forecast = of_roll(conflict, action, spec)
    spec = as_adjusted(spec, action.who)
    forecast = replace(forecast, summary=Odds.reroll(spec.count), modifiers=rerolls.terms(spec))
    if action.kind != "maneuver":
        return forecast
    for_a_six = replace(spec, success_from=rolls.lowest_six(spec), modifiers=(), target=1)
    return replace(forecast, chances=(*forecast.chances, (Odds.new_six, chance_to_pass(for_a_six))))


# Every viewer's board shows this while a maneuver waits for gifts.
@lru_cache(maxsize=256)
def _with_dice_gained(forecast: Forecast, spec: RollSpec, cap: int | None) -> Forecast:
    gained = regroup(rolls.success_odds(spec), lambda made: maneuver.dice_gained(made, cap))
    token = at_least(gained, maneuver.DICE_FOR_TOKEN)
    return replace(forecast, charts=(chart(Odds.dice_gained, gained),), chances=((Odds.token, token),))


def _with_wounds(forecast: Forecast, conflict: Conflict, action: Action, spec: RollSpec) -> Forecast:
    actor, successes = conflict.fighter(action.who), rolls.success_odds(spec)
    targets = [target for target in map(conflict.find, action.targets) if target]
    charts, chances = [], []
    for target in targets:
        if target.veiled:
            charts.append(Chart(Odds.hidden_wounds(target.name)))
            continue
        matchup = defense.matchup(conflict, actor, target, action.element)
        wounds = matchup.wound_odds(successes)
        charts.append(chart(Odds.wounds(target.name, matchup.defense), wounds))
        alone = len(targets) == 1
        chances.append((Odds.wound if alone else Odds.wound_whom(target.name), at_least(wounds, 1)))
        chances.append((Odds.defeat if alone else Odds.defeat_whom(target.name), at_least(wounds, matchup.boxes_left)))
    if any(target.veiled for target in targets):
        charts.append(chart(Odds.successes, successes))
    return replace(forecast, charts=tuple(charts), chances=tuple(chances))
