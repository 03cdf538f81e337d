"""What the bot gains by an ability that is a procedure of its own, such as a Cure, in points."""

from engine.api import chance_to_pass
from engine.confrontation.bot import stakes
from engine.confrontation.model.commands import Use
from engine.confrontation.model.hooks import Verb
from engine.confrontation.model.state import Battle
from engine.confrontation.rules import plain_die, uses
from engine.confrontation.rules.magic import gems, invocations

# A gem or a point of faith, to a figure that has too few for anything that it knows.
_POWER = 4
# The share of a figure that a level of wounds is taken as.
_A_LEVEL = 0.15


def worth(battle: Battle, command: Use) -> float:
    if uses.option_for(battle, command):
        return 0
    user, (outcome, target) = battle.figure(command.figure), uses.procedure_for(battle, command)
    is_short = not any(invocations.can_pay(target, known) for known in invocations.known_to(target))
    power = _POWER if is_short and invocations.known_to(target) and not target.deeds else 0
    match outcome.do:
        case Verb.MUTATE:
            return 1
        case Verb.CURE:
            return float(chance_to_pass(plain_die.describe("", outcome.amount))) * _A_LEVEL * stakes.price(target)
        case Verb.GIVE_LIFE:
            return power * min(outcome.amount, gems.room(battle, target)) - stakes.of(battle, user.army, user)[0]
        case Verb.GIVE_BLOOD:
            return power - _A_LEVEL * (1 + 2 * user.wound) * stakes.of(battle, user.army, user)[0]
    return 0
