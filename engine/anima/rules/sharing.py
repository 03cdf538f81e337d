"""A leader with Leadership shares out the dice of a combined maneuver."""

from msgspec.structs import replace

from engine.anima.messages.combined import Combined, CombinedRefused
from engine.anima.model.commands import HandDice
from engine.anima.model.content import MAX_NUMBER
from engine.anima.model.state import Action, Conflict
from engine.anima.rules import maneuver, pools
from engine.anima.rules.play import Play
from engine.api import Choice, Decision, Late, require

KEEP, EVENLY, FIVES = Choice("keep", Combined.keep), Choice("evenly", Combined.evenly), Choice("fives", Combined.fives)


def question(conflict: Conflict, action: Action) -> list[Decision]:
    strike, charge = maneuver.unshared(action)
    if not (strike or charge) or not maneuver.is_shared(conflict, action):
        return []
    leader = conflict.fighter(action.who)
    choices = (FIVES, EVENLY, KEEP) if strike + charge > maneuver.DICE_FOR_TOKEN else (KEEP, EVENLY)
    return [
        Decision("share", leader.seat, leader.id, Combined.share(leader.name, strike, charge), choices, choices[0].id)
    ]


def check_hand(conflict: Conflict, command: HandDice) -> None:
    action = conflict.action
    if action is None or action.id != command.action or action.stage != "share":
        raise Late(CombinedRefused.not_sharing)
    require(command.who == action.who, CombinedRefused.not_leader(conflict.fighter(action.who).name))
    require(command.to in action.participants[1:], CombinedRefused.not_in(conflict.fighter(command.to).name))
    strike, charge = maneuver.unshared(action)
    within = 0 <= command.strike <= strike and 0 <= command.charge <= charge
    require(within and command.strike + command.charge, CombinedRefused.hand(strike, charge))


def hand(play: Play, command: HandDice) -> None:
    _hand(play, command.to, command.strike, command.charge)


def answer(play: Play, choice: str) -> None:
    """Shares out whatever has not been handed over, and puts all the dice in their pools."""
    if choice != KEEP.id:
        _deal(play, _due(play.action, choice))
    maneuver.collect(play)


def _due(action: Action, choice: str) -> dict[str, int]:
    """How many more dice each participant gets. The leader comes first."""
    held = {part.who: part.strike + part.charge for part in action.parts}
    due = dict.fromkeys(held, 0)
    for _ in range(sum(maneuver.unshared(action))):
        short_of_token = [who for who in held if held[who] < maneuver.DICE_FOR_TOKEN]
        who = short_of_token[0] if choice == FIVES.id and short_of_token else min(held, key=held.__getitem__)
        held[who] += 1
        due[who] += 1
    return due


def _deal(play: Play, due: dict[str, int]) -> None:
    """Each charge die goes to whoever has the most room for it. Strike dice make up the rest."""
    action, rules = play.action, play.state.table_rules
    room = {part.who: pools.fitting(rules, play[part.who], "charge", MAX_NUMBER) - part.charge for part in action.parts}
    charge = dict.fromkeys(due, 0)
    for _ in range(maneuver.unshared(action)[1]):
        who = max((who for who in due if charge[who] < due[who]), key=lambda who: room[who] - charge[who])
        charge[who] += 1
    for part in action.helpers:
        _hand(play, part.who, due[part.who] - charge[part.who], charge[part.who])


def _hand(play: Play, to: str, strike: int, charge: int) -> None:
    helpers = (
        replace(part, strike=part.strike + strike, charge=part.charge + charge) if part.who == to else part
        for part in play.action.helpers
    )
    play.update_action(helpers=tuple(helpers))
