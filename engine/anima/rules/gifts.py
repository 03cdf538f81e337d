"""Gifts: before a maneuver is rolled, each other player may add one of their own action dice."""

from msgspec.structs import replace

from engine.anima.messages.combined import CombinedRefused
from engine.anima.messages.plans import ByPost
from engine.anima.messages.questions import Question, Reply, Standing
from engine.anima.messages.refusals import Refused
from engine.anima.model import events
from engine.anima.model.commands import Give
from engine.anima.model.state import Action, Conflict, Fighter
from engine.anima.rules.play import Play
from engine.api import ASK, Choice, Decision, Late, OrderKind, require, standing_order, why_not

ROLL, WITHDRAW = "roll", "withdraw"
# By each order, the action dice that a giver must be left with.
_KEPT = {"keep_6": 6, "keep_3": 3, "always": 0}
ORDER = OrderKind(
    "give",
    ByPost.giving,
    (
        Choice(ASK, ByPost.by_hand),
        *(Choice(order, ByPost.keep_dice(kept) if kept else Standing.always) for order, kept in _KEPT.items()),
    ),
    only_by_post=True,
    hint=ByPost.giving_hint,
)


def check(conflict: Conflict, command: Give) -> None:
    action, giver = conflict.action, conflict.fighter(command.who)
    if action is None or action.id != command.action or action.stage != "gifts" or action.kind != "maneuver":
        raise Late(Refused.gifts_closed)
    actor = conflict.fighter(action.who)
    require(giver.side == actor.side and giver.seat != actor.seat, Refused.not_an_ally)
    require(giver.id not in action.participants, CombinedRefused.gift)
    require(not giver.summoner, Refused.gift_from_eidolon)
    require(giver.standing, Refused.out_of_fight(giver.name))
    require(giver.id not in action.givers, Refused.already_gave(giver.name))
    require(giver.action, Refused.nothing_to_give(giver.name))


def possible_givers(conflict: Conflict) -> list[Fighter]:
    action = conflict.action
    if action is None or action.stage != "gifts":
        return []
    allies = conflict.allies(conflict.fighter(action.who))
    return [ally for ally in allies if not why_not(check, conflict, Give(who=ally.id, action=action.id))]


def would_wait(conflict: Conflict, actor: Fighter) -> bool:
    """Whether a maneuver of theirs would stop for gifts."""
    if standing_order(conflict.orders, actor.seat, "gifts") != ASK:
        return False
    declared = replace(conflict, action=Action(0, "maneuver", actor.id, "gifts"))
    return bool(possible_givers(declared))


def give(play: Play, command: Give) -> None:
    play.update_action(givers=(*play.action.givers, command.who))
    play.log_about(command.who, events.DieGiven(play[command.who].name, play[play.action.who].name))


def give_as_ordered(play: Play) -> None:
    """By post, as soon as the maneuver is declared."""
    for giver in possible_givers(play.state) if play.state.by_post else ():
        order = ORDER.given(play.state.orders, giver.seat, by_post=True)
        if order in _KEPT and giver.action > _KEPT[order]:
            play.log_order(giver.id, ORDER, order)
            give(play, Give(who=giver.id, action=play.action.id))


def question(conflict: Conflict, action: Action) -> list[Decision]:
    if not action.givers and not possible_givers(conflict):
        return []
    actor = conflict.fighter(action.who)
    choices = (Choice(ROLL, Reply.roll), Choice(WITHDRAW, Reply.withdraw))
    return [Decision("gifts", actor.seat, actor.id, Question.roll_now(actor.name), choices, ROLL)]
