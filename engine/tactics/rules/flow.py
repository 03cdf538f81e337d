"""The order of a battle: what is asked next, and what happens by itself."""

from engine.core.game.orders import ASK, standing_order
from engine.core.rules.decisions import Decision
from engine.core.rules.flow import Flow
from engine.tactics.model.state import Battle, Play, Turn
from engine.tactics.rules import breaks, channeling, clash, deployment, hiding, initiative, swagger, turns, victory


def _act_on(play: Play, decision: Decision, choice: str) -> None:
    if decision.kind == "bid":
        initiative.bid(play, decision.seat, int(choice))
    elif (moment := play.clash.stage) != "done":
        breaks.spend(play, moment, decision.seat, int(choice))


def _repair(play: Play) -> None:
    if play.state.phase != "over":
        hiding.flush_out(play)
    battle = play.state
    if battle.clash and battle.clash.stage in ("aim", "riposte", "guard") and not play[battle.clash.user].standing:
        play.set(clash=None)
    if battle.phase == "turns":
        # A clan that rolled no Initiative, having nobody standing then, joins the end of the order.
        play.set(order=tuple(dict.fromkeys((*battle.order, *(unit.clan for unit in battle.standing())))))


def _questions(battle: Battle) -> list[Decision]:
    if battle.clash:
        return breaks.questions(battle, battle.clash)
    return initiative.questions(battle) if battle.phase == "initiative" and not victory.by_knockout(battle) else []


def _unasked_answer(battle: Battle, question: Decision) -> str | None:
    """The amount that was set ahead or ordered, as far as it can be paid, or the only one possible."""
    amounts = [int(choice.id) for choice in question.choices]
    planned = [
        spend.amount for spend in (battle.clash.planned if battle.clash else ()) if spend.moment == question.kind
    ]
    wanted = planned[0] if planned else swagger.ordered(battle, question.seat, question.kind)
    if wanted is None and len(amounts) > 1:
        return None
    return str(max(amount for amount in amounts if amount <= (wanted or 0)))


def _advance(play: Play) -> bool:
    """Takes the next step that needs nobody, and says whether there was one."""
    battle = play.state
    if battle.phase == "over" or deployment.undeployed(battle):
        return False
    if battle.clash:
        clash.advance(play)
    elif outcome := victory.by_knockout(battle):
        victory.conclude(play, outcome)
    elif victory.withdraw_leaderless(play):
        pass
    elif battle.phase == "deploy":
        initiative.start_round(play)
    elif battle.phase == "initiative":
        initiative.roll(play)
    elif battle.triggers:
        clash.begin_reaction(play)
    elif battle.turn:
        return _end_turn_if_spent(play, battle.turn)
    elif unit := channeling.due(battle):
        channeling.release(play, unit)
    else:
        return _find_next_turn(play)
    return True


def _end_turn_if_spent(play: Play, turn: Turn) -> bool:
    unit = play[turn.unit]
    if unit.standing and not unit.has("sleep"):
        if not (turn.moved and turn.acted) or standing_order(play.state.orders, unit.clan, "facing") == ASK:
            return False
        play.update(unit.id, facing=turns.watchful_facing(play.state, unit))
    turns.end_turn(play)
    return True


def _find_next_turn(play: Play) -> bool:
    battle = play.state
    if turns.choosable(battle):
        return False
    if sleepers := turns.yet_to_act(battle, battle.order[0]):
        turns.sleep_through(play, sleepers[0])
    elif turns.yet_to_act(battle):
        turns.pass_the_go(play)
    elif outcome := victory.at_end_of_round(battle):
        victory.conclude(play, outcome)
    else:
        initiative.start_round(play)
    return True


FLOW = Flow[Play](_repair, _questions, _unasked_answer, _act_on, _advance)
