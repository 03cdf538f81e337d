"""What a viewer may know. Everything is copied in by name, so a new field is secret until it is listed."""

from collections.abc import Iterator

from msgspec.structs import replace

from engine.anima.model.content import Sheet, Skill, Weapon
from engine.anima.model.party import Challenge, CharacterScene, Draft, Member, Party, Seed, Setting, Story
from engine.anima.model.state import (
    Action,
    Blow,
    Conflict,
    Fighter,
    GoalInPlay,
    Outcome,
    Part,
    PastStrike,
    Proposal,
    Turn,
)
from engine.anima.rules import orders
from engine.api import (
    PRIVATE,
    BaseView,
    Decision,
    Modifier,
    Omittable,
    Order,
    RollSpec,
    Viewer,
    own_decision,
    own_order,
    plans_known_to,
    showing,
)

_sheet = showing(
    Sheet,
    "id name skills emblem blurb kind defense wound_boxes action strike charge action_cap charge_cap traits passion "
    "loves nemesis nemesis_faction faction weaknesses powers weapon level hidden by_level bond_boxes bound_to "
    "threat",
)
_fighter = showing(
    Fighter,
    "id side seat summoner place action strike charge tokens wounds defeated defense_shift combo conditions "
    "marked_skills marked_traits disarmed focus may_pick entered turn stamp may_describe glorious benefits seasoned "
    "hidden actions_used has_struck vortex spawner starred_traits rival",
    sheet=_sheet,
    undescribed=showing(PastStrike, "action round targets"),
)
_whole_action = showing(
    Action,
    "id kind who stage dice skill text givers targets goal charge_paid pool faces rerolls thrown declined felled "
    "gained_strike gained_charge wounds achieved altered_spec element powers whose deny combined",
    helpers=showing(Part, "who skill dice powers charge_paid strike charge"),
    blows=showing(Blow, "target wounds"),
)
_whole_goal = showing(
    GoalInPlay,
    "id name difficulty story side after effects foes_after each undo_difficulty undo_name standing settled reversal "
    "undoes undoes_for ruling",
)
_proposal = showing(Proposal, "id seat who agreed", goal=_whole_goal)
_member = showing(
    Member,
    "seat attendance sidelined starting picks named method slots modules given_slots given_bonds may_exchange refit "
    "spare_weapon spare_eidolons paid_seeds",
    draft=showing(Draft, "sheet traits skills"),
    story=showing(Story, "mark background links"),
)
_party = showing(
    Party,
    "made powers eidolons",
    setting=showing(Setting, "world mood limits"),
    seeds=showing(Seed, "id kind text owner state outcome"),
    members=_member,
    challenge=showing(Challenge, "challengers challenged agreed text"),
    scenes=showing(CharacterScene, "id text cast open"),
)
_turn = showing(Turn, "who acted committed strained")
_outcome = showing(Outcome, "winner reason")
# A sheet must have a skill. No page shows this one.
_PLACEHOLDER_SKILL = Skill("Hidden", 0)


class View(BaseView, frozen=True):
    """The conflict has the same shape as the real one, so that the rules can check a command against it."""

    conflict: Conflict


def view_of(conflict: Conflict, viewer: Viewer) -> View:
    # The viewer may not know the numbers of the secret characters, or even that the unseen ones exist.
    secret = {fighter.id for fighter in conflict.fighters if _is_secret(fighter, viewer)}
    unseen = {fighter.id for fighter in conflict.fighters if fighter.id in secret and fighter.place != "field"}
    shown = [fighter for fighter in conflict.fighters if fighter.id not in unseen and fighter.place != "gone"]
    shown = [_without_ties(fighter, unseen) for fighter in shown] if unseen else shown
    goals = [goal.without(unseen) for goal in conflict.goals] if unseen else conflict.goals
    turn = conflict.turn and _turn(conflict.turn)
    known = Conflict(
        title=conflict.title,
        blurb=conflict.blurb,
        options=conflict.options,
        house_rules=conflict.house_rules,
        fighters=tuple(_veiled(fighter) if fighter.id in secret else _in_full(fighter, unseen) for fighter in shown),
        goals=tuple(map(_whole_goal, goals)),
        round_limit=conflict.round_limit,
        darkness=conflict.darkness,
        gate_until=conflict.gate_until,
        achieved=conflict.achieved,
        denied=conflict.denied,
        among_pcs=conflict.among_pcs,
        proposals=tuple(_proposal(replace(each, goal=each.goal.without(unseen))) for each in conflict.proposals),
        overarching=conflict.overarching,
        starting_conditions=tuple(each for each in conflict.starting_conditions if each.whom not in unseen),
        phase=conflict.phase,
        round=conflict.round,
        opener=conflict.opener,
        side=conflict.side,
        turn=Turn(turn.who, turn.acted) if turn and turn.who in secret else turn,
        action=_action(conflict.action and (conflict.action.without(unseen) or conflict.action), secret, unseen),
        last_action=_action(conflict.last_action and conflict.last_action.without(unseen), secret, unseen),
        decisions=tuple(_decision(decision, viewer, secret) for decision in conflict.decisions),
        by_post=conflict.by_post,
        orders=tuple(_orders(conflict, viewer)),
        plans=plans_known_to(conflict.plans, viewer),
        outcome=conflict.outcome and _outcome(conflict.outcome),
        scene=conflict.scene,
        party=_party(conflict.party),
    )
    return View(viewer, known)


def _orders(conflict: Conflict, viewer: Viewer) -> Iterator[Order]:
    """By post, a GM is not shown the orders that players gave."""
    own = () if viewer.borrowed else viewer.seats
    private = [seat for seat in conflict.private_orders if conflict.by_post and seat not in own]
    yield from (own_order(each) for each in conflict.orders if viewer.controls(each.seat) and each.seat not in private)
    yield from (Order(seat, kind.id, PRIVATE) for seat in private if viewer.controls(seat) for kind in orders.KINDS)


def _is_secret(fighter: Fighter, viewer: Viewer) -> bool:
    insiders = fighter.insiders
    return insiders is not None and not insiders.admits(viewer)


def _without_ties(fighter: Fighter, unseen: set[str]) -> Fighter:
    if fighter.sheet.bound_to in unseen:
        fighter = replace(fighter, sheet=replace(fighter.sheet, bound_to=""))
    return replace(fighter, spawner="") if fighter.spawner in unseen else fighter


def _in_full(fighter: Fighter, unseen: set[str]) -> Fighter:
    return _fighter(replace(fighter, focus="") if fighter.focus in unseen else fighter)


def _veiled(fighter: Fighter) -> Fighter:
    sheet = fighter.sheet
    return Fighter(
        id=fighter.id,
        sheet=Sheet(
            id=sheet.id,
            name=sheet.name,
            skills=(_PLACEHOLDER_SKILL,),
            emblem=sheet.emblem,
            blurb=sheet.blurb,
            kind=sheet.kind,
            defense=0,
            wound_boxes=0,
            faction=sheet.faction,
            weaknesses=sheet.weaknesses,
            weapon=Weapon(sheet.weapon.name) if sheet.weapon else None,
            level=sheet.level,
            bound_to=sheet.bound_to,
        ),
        side=fighter.side,
        seat=fighter.seat,
        summoner=fighter.summoner,
        wounds=fighter.wounds,
        defeated=fighter.defeated,
        conditions=fighter.conditions,
        disarmed=fighter.disarmed,
        turn=fighter.turn,
        vortex=fighter.vortex,
        hidden=True,
        veiled=True,
    )


def _action(action: Action | None, secret: set[str], unseen: set[str]) -> Action | None:
    if action is None:
        return None
    action = _whole_action(action)
    if secret.isdisjoint(action.participants):
        return action
    helpers = tuple(Part(part.who) for part in action.helpers if part.who not in unseen)
    if action.kind == "maneuver":
        return Action(action.id, action.kind, action.who, "done", text=action.text, helpers=helpers, veiled=True)
    return Action(
        action.id, action.kind, action.who, action.stage,
        targets=action.targets, goal=action.goal, faces=action.faces, rerolls=action.rerolls,
        thrown=action.thrown, blows=action.blows, wounds=action.wounds, achieved=action.achieved,
        altered_spec=_without_reasons(action.altered_spec), element=action.element,
        whose="" if action.whose in unseen else action.whose, deny=action.deny, helpers=helpers, veiled=True,
    )  # fmt: skip


def _without_reasons(spec: Omittable[RollSpec]) -> Omittable[RollSpec]:
    """Enough to count the successes, without the names of a hidden character's traits."""
    return replace(spec, modifiers=(Modifier("", spec.bonus),)) if isinstance(spec, RollSpec) else spec


def _decision(decision: Decision, viewer: Viewer, secret: set[str]) -> Decision:
    if viewer.controls(decision.seat):
        return own_decision(decision)
    if decision.piece in secret:
        return Decision("hidden", decision.seat, "", "", (), "", id=decision.id)
    return Decision(decision.kind, decision.seat, decision.piece, "", (), "", id=decision.id)
