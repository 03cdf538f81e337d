"""By post, a Tactician gives turns ahead. On each of the clan's goes, the first step whose unit can act is played."""

from msgspec.structs import replace

from engine.api import (
    ASK,
    Late,
    PlanStep,
    Refusal,
    Viewer,
    Words,
    check_room,
    joined,
    plan_followed,
    plan_lapsed,
    plan_of,
    require,
    why_not,
    with_step,
    without_steps,
)
from engine.tactics.messages.plans import Planning, Step
from engine.tactics.messages.refusals import BadAction, Refused
from engine.tactics.model.commands import Plan, TurnCommand, Wait
from engine.tactics.model.state import Battle
from engine.tactics.rules import actions, dispatch, orders, targeting, turns
from engine.tactics.rules.play import Play
from engine.tactics.rules.post import planned_turns
from engine.tactics.rules.view import view_of

MAX_STEPS = 8


def may_plan(battle: Battle, clan: str) -> bool:
    return battle.by_post and not why_not(_check_waiting, battle, clan)


def _check_waiting(battle: Battle, clan: str) -> None:
    """So no step is played by the command that gives it."""
    is_deployed = battle.phase == "deploy" and battle.clan(clan).deployed and not battle.share
    require(is_deployed or battle.phase in ("initiative", "turns"), Planning.not_fighting)
    if battle.phase == "turns" and battle.order[0] == clan:
        raise Late(Planning.own_turn)


def as_on_its_turn(battle: Battle) -> Battle:
    """What a plan is judged on before its turn: the board as it is, with nothing under way."""
    return replace(battle, turn=None, clash=None)


def check(battle: Battle, plan: Plan) -> None:
    unit = battle.unit(plan.unit)
    check_room(len(plan_of(battle.plans, unit.clan).steps), MAX_STEPS, battle.by_post)
    _check_waiting(battle, unit.clan)
    require(unit.standing, Refused.knocked_out(unit.name))
    if plan.do == "wait":
        return
    planned_turns.target_tile(battle, plan)
    if plan.do == "move":
        return
    action = planned_turns.action_of(battle, plan)
    technique = actions.technique_of(unit, action)
    require(actions.uses_left(unit, technique) != 0, BadAction.used_up(technique.name))
    require(not plan.charge or actions.can_charge(action, technique), BadAction.cannot_charge(technique.name))
    actions.check_breaks_arise(technique, replace(action, aim=plan.aim, force=plan.force))
    if technique.area == "one" and battle.find(plan.target):
        targeting.check_affects_someone(battle, unit, technique, plan.target)


def give(play: Play, viewer: Viewer, plan: Plan) -> None:
    step = PlanStep(plan, _in_words(play.state, plan), (plan.unit, plan.target))
    play.set(plans=with_step(play.state.plans, viewer, play[plan.unit].clan, step))


def _in_words(battle: Battle, plan: Plan) -> Words:
    unit = battle.unit(plan.unit)
    if plan.do == "wait":
        return Step.wait(unit.name)
    named, (x, y) = battle.find(plan.target), targeting.aimed_tile(battle, plan.target)
    target = named.name if named else Step.tile(x + 1, y + 1)
    if plan.do == "move":
        return (Step.rush if plan.rush else Step.move)(unit.name, target)
    technique = actions.technique_of(unit, planned_turns.action_of(battle, plan))
    action = (Step.charge if plan.charge else Step.use)(unit.name, technique.name, target)
    swagger = 0 if plan.charge else plan.aim + max(0, plan.force)
    parts = (
        Step.attack(unit.name, target) if plan.do == "attack" else action,
        {"reach": Step.reach, "stay": Step.stay}.get(plan.approach, ""),
        Step.risky if plan.risky else "",
        Step.swagger(swagger) if swagger else "",
    )
    return joined(" ", parts)


def repair(play: Play) -> None:
    """Plans end with the fight, and with play by post."""
    battle = play.state
    if battle.plans and (battle.phase in ("over", "explore") or not battle.by_post):
        play.set(plans=tuple(replace(plan, steps=()) for plan in battle.plans))
    under_way = battle.planned_turn
    if under_way and not (battle.by_post and battle.turn and battle.turn.unit == under_way.move.unit):
        play.set(planned_turn=None)


def begin_turn(play: Play) -> bool:
    """Plays or drops the next step of the clan whose go it is, and says whether there was one."""
    battle, clan = play.state, play.state.order[0]
    plan = plan_of(battle.plans, clan)
    if not plan.steps:
        return False
    able = {unit.id for unit in turns.choosable(battle)}
    standing = {unit.id for unit in battle.standing(clan)}
    step = next((step for step in plan.steps if step.move.unit in able or step.move.unit not in standing), None)
    if step is None:
        return False
    play.set(plans=without_steps(battle.plans, clan, step.__eq__))
    known = view_of(battle, Viewer((clan,))).battle
    if command := _checked(play, known, clan, step):
        play.log(plan_followed(plan, step))
        play.set(planned_turn=step)
        dispatch.carry_out(play, known, command)
    return True


def go_on(play: Play) -> bool:
    """Takes a planned turn one command further. If it cannot go on, the rest of the turn is the Tactician's."""
    battle, step = play.state, play.state.planned_turn
    if step is None or not turns.can_act(battle, play[step.move.unit]):
        return False
    clan = play[step.move.unit].clan
    known = view_of(battle, Viewer((clan,))).battle
    command = _checked(play, known, clan, step)
    if command is None or (isinstance(command, Wait) and orders.holding(battle, clan, "facing", present=False) == ASK):
        play.set(planned_turn=None)
    else:
        dispatch.carry_out(play, known, command)
    return True


def _checked(play: Play, known: Battle, clan: str, step: PlanStep[Plan]) -> TurnCommand | None:
    """The step's next command. With none, the Tactician is told why."""
    try:
        command = planned_turns.next_command(known, step.move)
        dispatch.check(known, command)
    except Refusal as refusal:
        battle = play.state
        play.log(plan_lapsed(plan_of(battle.plans, clan), step, refusal.reason))
        if orders.LAPSE.given(battle.orders, clan, by_post=True) == ASK:
            play.set(plans=without_steps(battle.plans, clan, lambda _step: True))
        return None
    return command
