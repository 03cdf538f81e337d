"""The offers of a combined action: joining it, leaving it, and handing out its dice."""

from collections.abc import Iterator

from engine.anima.messages.combined import Combined
from engine.anima.messages.moves import Label
from engine.anima.model.commands import Act, HandDice, JoinAction, LeaveAction, StayOut
from engine.anima.model.state import Action, Conflict, Fighter
from engine.anima.rules import combined, costs, maneuver, skills
from engine.anima.rules.offers import fields
from engine.anima.rules.traits import traits_of
from engine.api import Decision, Offer, Param, Viewer, Words


def invitation(conflict: Conflict, action: Action) -> Words:
    leader = conflict.fighter(action.who).name
    if action.kind == "maneuver":
        return Combined.invitation(leader)
    return Combined.invitation_to_goal(leader, conflict.goal(action.goal).name)


def offers(conflict: Conflict, viewer: Viewer) -> Iterator[Offer]:
    action = combined.gathering(conflict)
    if action is None:
        return
    leader, asked = conflict.fighter(action.who), invitation(conflict, action)
    own = [ally for ally in combined.possible_helpers(conflict, action) if viewer.controls(ally.seat)]
    for ally in own:
        label = Combined.join(ally.name) if viewer.gm or len(own) > 1 else Combined.join_oneself
        yield _join(conflict, action, ally, label, asked)
        # Whoever plays the leader simply rolls.
        if not viewer.controls(leader.seat):
            yield _button(ally, "stay_out", Combined.stay_out(ally.name), StayOut(who=ally.id, action=action.id), asked)
    for helper in map(conflict.fighter, action.participants[1:]):
        if viewer.controls(helper.seat):
            leave = LeaveAction(who=helper.id, action=action.id)
            yield _button(helper, "leave", Combined.leave(helper.name), leave, Combined.waiting(leader.name))


def _button(fighter: Fighter, key: str, label: Words, command: Act, question: Words) -> Offer:
    return Offer(f"{fighter.id}.{key}", label, command, fighter.seat, fighter.id, question=question)


def suggested(conflict: Conflict, action: Action, ally: Fighter) -> JoinAction:
    most = _dice_field(conflict, action, ally).high
    dice = min(most, 2) if action.kind == "maneuver" else most
    return JoinAction(who=ally.id, action=action.id, skill=skills.best_skill(ally), dice=dice)


def _dice_field(conflict: Conflict, action: Action, ally: Fighter) -> Param:
    return (
        fields.action_dice(ally, traits_of(conflict, ally)) if action.kind == "maneuver" else fields.strike_dice(ally)
    )


def _join(conflict: Conflict, action: Action, ally: Fighter, label: Words, asked: Words) -> Offer:
    params = [fields.skill(ally), _dice_field(conflict, action, ally)]
    if combined.may_use_powers(conflict, action):
        params += fields.powers("powers", Label.powers, traits_of(conflict, ally), costs.powers_of(ally, "achievement"))
    return Offer(
        key=f"{ally.id}.join",
        label=label,
        command=suggested(conflict, action, ally),
        seat=ally.seat,
        piece=ally.id,
        params=tuple(params),
        hint=Combined.join_hint,
        question=asked,
        confirm=True,
    )


def handing(conflict: Conflict, action: Action, decision: Decision) -> Offer:
    strike, charge = maneuver.unshared(action)
    helpers = list(map(conflict.fighter, action.participants[1:]))
    params = [fields.character("to", Combined.receiver, helpers)]
    if strike:
        params.append(Param("strike", Label.strike_dice, "number", high=strike))
    if charge:
        params.append(Param("charge", Label.charge_dice, "number", high=charge))
    command = HandDice(
        who=action.who, action=action.id, to=helpers[0].id, strike=min(strike, 1), charge=int(not strike)
    )
    return Offer(
        key=f"{action.who}.hand",
        label=Combined.hand,
        command=command,
        seat=decision.seat,
        piece=action.who,
        params=tuple(params),
        question=decision.question,
        confirm=True,
    )
