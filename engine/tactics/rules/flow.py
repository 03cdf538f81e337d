"""The order of a battle: what is asked next, and what happens by itself."""

from engine.api import ASK, Decision, Flow, Viewer
from engine.tactics.model.state import Battle, Turn
from engine.tactics.rules import (
    answers_ahead,
    break_questions,
    breaks,
    channeling,
    clash,
    clash_rolls,
    conditions,
    deployment,
    exploring,
    facing,
    groups,
    hiding,
    initiative,
    orders,
    sighting,
    turns,
    victory,
)
from engine.tactics.rules.play import Play
from engine.tactics.rules.post import plans
from engine.tactics.rules.unit_traits import may_have_traits
from engine.tactics.rules.view import view_of


def _repair(play: Play) -> None:
    """Sets right what the last change has left impossible."""
    if play.state.phase != "over":
        hiding.reveal_found(play)
        if play.state.fog.exploring:
            groups.make_wait(play)
        sighting.look_around(play)
    for unit in play.state.fielded():
        if may_have_traits(play.state, unit):
            conditions.enforce(play, unit)
    plans.repair(play)
    battle = play.state
    if battle.clash and clash_rolls.before_to_hit(battle.clash) and not play[battle.clash.user].standing:
        play.set(clash=None)
    if battle.phase == "turns":
        # A clan that rolled no Initiative, having nobody standing then, joins the end of the order.
        standing_clans = (unit.clan for unit in battle.fighting())
        play.set(order=tuple(dict.fromkeys((*battle.order, *standing_clans))))


def _questions(battle: Battle) -> list[Decision]:
    if battle.clash:
        return break_questions.questions(battle, battle.clash)
    if battle.phase == "initiative" and not victory.by_knockout(battle):
        return initiative.questions(battle)
    return []


def _act_on(play: Play, decision: Decision, choice: str) -> None:
    if decision.kind == "bid":
        initiative.bid(play, decision.seat, int(choice))
    elif (moment := play.clash.stage) != "done":
        breaks.spend(play, moment, decision.seat, int(choice))


def _advance(play: Play) -> bool:
    """Takes the next step that needs nobody, and says whether there was one."""
    battle = play.state
    if battle.phase in ("none", "over") or deployment.undeployed(battle):
        return False
    if battle.clash:
        clash.advance(play)
    elif outcome := victory.by_knockout(battle):
        victory.conclude(play, outcome)
    elif leaderless := victory.leaderless_units(battle):
        victory.withdraw(play, leaderless)
    elif battle.phase == "deploy":
        exploring.begin(play)
    elif battle.phase == "explore":
        return exploring.advance(play)
    elif exploring.resume(play):
        return True
    elif battle.phase == "initiative":
        initiative.set_order(play)
    elif battle.triggers:
        clash.begin_reaction(play)
    elif battle.turn:
        return plans.go_on(play) or _end_turn_if_spent(play, battle.turn)
    elif unit := channeling.due(battle):
        channeling.release(play, unit)
    else:
        return _find_next_turn(play)
    return True


def _end_turn_if_spent(play: Play, turn: Turn) -> bool:
    """A unit that has moved and acted still picks its facing, unless a standing order does that."""
    battle, unit = play.state, play[turn.unit]
    if turns.can_act(battle, unit):
        order = orders.holding(battle, unit.clan, "facing", present=unit.clan == battle.present)
        if not (turn.moved and turn.acted) or order == ASK:
            return False
        play.update(unit.id, facing=facing.toward_nearest_enemy(_as_seen_by(battle, unit.clan), unit))
    turns.end_turn(play)
    return True


def _as_seen_by(battle: Battle, clan_id: str) -> Battle:
    return view_of(battle, Viewer((clan_id,))).battle if battle.fog.on else battle


def _find_next_turn(play: Play) -> bool:
    battle = play.state
    if turns.choosable(battle):
        return plans.begin_turn(play)
    if unable := turns.yet_to_act(battle, battle.order[0]):
        turns.lose_turn(play, unable[0])
    elif turns.yet_to_act(battle):
        turns.pass_the_go(play)
    elif outcome := victory.at_end_of_round(battle):
        victory.conclude(play, outcome)
    else:
        initiative.start_round(play)
    return True


FLOW = Flow[Play](_repair, _questions, answers_ahead.answer, _act_on, _advance, answers_ahead.report)
