"""The command that uses an ability: when each moment is open, and the procedure for each verb."""

from collections.abc import Callable
from dataclasses import replace as with_fields
from typing import NamedTuple

from engine.api import (
    Late,
    Outcome,
    Refusal,
    require,
    why_not,
)
from engine.confrontation.messages.abilities import RefusedUse
from engine.confrontation.model.commands import Use
from engine.confrontation.model.figures import Figure
from engine.confrontation.model.hooks import Moment, Verb
from engine.confrontation.model.state import Battle
from engine.confrontation.rules import choices, traits
from engine.confrontation.rules.abilities import counters, healer, mutagenic
from engine.confrontation.rules.activation import actions
from engine.confrontation.rules.combat import combat_dice
from engine.confrontation.rules.magic import sacrifices
from engine.confrontation.rules.morale import rallying_cry
from engine.confrontation.rules.play import Play


class Procedure(NamedTuple):
    """For a verb that does more than switch effects on. Each may be used once a round."""

    # The figures that it could be used for. With none, it is closed.
    targets: Callable[[Battle, Figure, Outcome], list[Figure]]
    carry_out: Callable[[Play, Figure, Figure, Outcome], None]
    # For one whose player picks the amount: the most that it may be.
    most: Callable[[Figure, Outcome], int] | None = None
    repeats: bool = False


def _itself(_battle: Battle, figure: Figure, _outcome: Outcome) -> list[Figure]:
    return [figure]


PROCEDURES: dict[str, Procedure] = {
    Verb.RALLY_ALL: Procedure(_itself, rallying_cry.cry),
    Verb.RATION: Procedure(counters.givers, counters.take, repeats=True),
    Verb.MUTATE: Procedure(_itself, mutagenic.mutate),
    Verb.CURE: Procedure(lambda battle, figure, _outcome: healer.in_reach(battle, figure), healer.cure),
    Verb.GIVE_LIFE: Procedure(sacrifices.magicians, sacrifices.give_life),
    Verb.GIVE_BLOOD: Procedure(sacrifices.priests, sacrifices.give_blood, sacrifices.max_levels),
}


def open_moments(battle: Battle, figure: Figure) -> list[Moment]:
    """Nothing is open between a roll's being paid for or thrown, and its result."""
    if not (figure.standing and battle.round) or battle.open or battle.rite or battle.stage == "over":
        return []
    is_ordering = battle.stage == "order" and not battle.army(figure.army).ordered
    fray = battle.fray if battle.fray and figure.id in battle.fray.figures else None
    is_open = {
        Moment.ANY_TIME: True,
        Moment.ROUND_BEGINS: is_ordering,
        Moment.ORDERING_CARDS: is_ordering,
        Moment.ACTIVATED: battle.turn and not why_not(actions.check_active, battle, figure),
        Moment.BESIDE_A_MYSTIC: battle.turn and battle.lead == figure.army,
        Moment.PLACING_DICE: fray and combat_dice.placer(battle) == figure.army,
        Moment.BETWEEN_EXCHANGES: not (fray and fray.exchanging),
    }
    return [moment for moment, holds in is_open.items() if holds]


def options(battle: Battle, figure: Figure) -> list[choices.Option]:
    return choices.options(battle, figure, *open_moments(battle, figure))


def procedures(battle: Battle, figure: Figure, *moments: Moment) -> list[tuple[Outcome, list[Figure]]]:
    """Those that are open now, each with its targets. With `moments`, only those at one of these."""
    held, found = traits.of(battle, figure), []
    for moment in open_moments(battle, figure):
        for outcome in held.choices(moment) if moment in moments or not moments else ():
            is_usable = outcome.do in PROCEDURES and not figure.usage.has_spent(outcome.held.trait.id)
            if is_usable and (targets := PROCEDURES[outcome.do].targets(battle, figure, outcome)):
                found.append((outcome, targets))
    return found


def has_one_left(battle: Battle, figure: Figure) -> bool:
    """Something that it would lose if its activation ended now."""
    if procedures(battle, figure, Moment.ACTIVATED):
        return True
    friends = battle.fighters(figure.army) if figure.profile.magic or figure.profile.faith else ()
    offered = (
        targets for friend in friends for _outcome, targets in procedures(battle, friend, Moment.BESIDE_A_MYSTIC)
    )
    return any(figure in targets for targets in offered)


def may_take_back(option: choices.Option) -> bool:
    """Points that last the round may already have counted in a roll."""
    return bool(option.made) and option.until in ("combat", "standing")


def option_for(battle: Battle, command: Use) -> choices.Option | None:
    found = options(battle, battle.figure(command.figure))
    return next((each for each in found if (each.held.trait.id, each.name) == (command.ability, command.choice)), None)


def procedure_for(battle: Battle, command: Use) -> tuple[Outcome, Figure]:
    """With its target. Raises a `Refusal` unless it is open."""
    figure = battle.figure(command.figure)
    for outcome, targets in procedures(battle, figure):
        if (outcome.held.trait.id, choices.name_of(outcome)) == (command.ability, command.choice):
            target = next((each for each in targets if command.target in ("", each.id)), None)
            if target is None:
                raise Refusal(RefusedUse.wrong_target(outcome.held.name))
            most_of = PROCEDURES[outcome.do].most
            most = most_of(figure, outcome) if most_of else 1
            require(1 <= command.times <= most, RefusedUse.too_many(outcome.held.name, most))
            return with_fields(outcome, amount=command.times) if most_of else outcome, target
    raise Late(RefusedUse.not_open(figure.name))


def check(battle: Battle, command: Use) -> None:
    option = option_for(battle, command)
    if option is None:
        procedure_for(battle, command)
    elif command.times:
        require(command.times <= option.left, RefusedUse.too_many(option.held.name, option.left))
    else:
        require(may_take_back(option), RefusedUse.settled(option.held.name))


def use(play: Play, command: Use) -> None:
    figure = play[command.figure]
    if option := option_for(play.state, command):
        play.state = after_choosing(play.state, figure, option, command.times)
        choices.log(play, figure, option, command.times)
        return
    outcome, target = procedure_for(play.state, command)
    procedure = PROCEDURES[outcome.do]
    procedure.carry_out(play, figure, target, outcome)
    if not procedure.repeats:
        play.spend(figure.id, outcome.held.trait.id)


def after_choosing(battle: Battle, figure: Figure, option: choices.Option, times: int = 1) -> Battle:
    changed = choices.made(figure, option, times)
    return combat_dice.dealt_again(battle.with_figure(changed), changed)
