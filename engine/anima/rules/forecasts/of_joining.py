"""The odds of a combined action, with and without someone who thinks of joining it."""

from msgspec.structs import replace

from engine.anima.messages.combined import Combined
from engine.anima.messages.moves import Remark
from engine.anima.messages.terms import Count
from engine.anima.model.commands import JoinAction
from engine.anima.model.state import Conflict
from engine.anima.rules import achievement, combined, maneuver
from engine.anima.rules.forecasts import of_rolls
from engine.api import Forecast, Words


def with_and_without(conflict: Conflict, command: JoinAction) -> Forecast:
    action = combined.action_meant(conflict, command)
    joined = combined.with_helper(action, command)
    helper, leader = conflict.fighter(command.who).name, conflict.fighter(action.who).name
    with_them, without = of_rolls.of_declared(conflict, joined), of_rolls.of_declared(conflict, action)
    remarks: list[Words] = []
    if action.kind == "maneuver":
        remarks.append(
            (Combined.leader_shares if maneuver.is_shared(conflict, joined) else Combined.leader_keeps)(leader)
        )
    elif charge := achievement.charge_cost(conflict, joined.helpers[-1]):
        remarks.append(Remark.costs(Count.charge_dice(charge)))
    parts = (
        replace(with_them, summary=Combined.with_helper(helper, with_them.summary), modifiers=()),
        replace(without, summary=Combined.without_helper(without.summary), modifiers=()),
    )
    return Forecast("", parts=parts, remarks=tuple(remarks))
