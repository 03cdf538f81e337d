"""Maneuvers: declaring one, the roll, and the cap of five dice gained."""

from engine.anima.messages.questions import Question, Reply
from engine.anima.messages.refusals import Refused
from engine.anima.messages.terms import Count, Reason
from engine.anima.model import events
from engine.anima.model.commands import Maneuver
from engine.anima.model.hooks import Fact, Moment, Permission, Value, Verb
from engine.anima.model.state import Action, Conflict, Fighter, Part
from engine.anima.rules import gifts, parts, pools, rolls, skills, tokens, turns
from engine.anima.rules.play import Play
from engine.anima.rules.traits import HeldTraits, check_allowed, traits_of
from engine.api import OMITTED, Choice, Decision, Modifier, Omittable, RollSpec, Words, require

MAX_ACTION_DICE = 3
CAP = 5
DICE_FOR_TOKEN = 5


def check(conflict: Conflict, command: Maneuver | Part) -> None:
    actor = conflict.fighter(command.who)
    traits = traits_of(conflict, actor)
    check_allowed(traits, actor, Permission.MANEUVER)
    skills.check_skill(actor, command.skill)
    available = turns.action_dice_on_turn(actor, traits)
    when = _after_losses(actor, traits, available)
    require(available, Refused.no_action_dice(actor.name, when))
    require(1 <= command.dice <= MAX_ACTION_DICE, Refused.maneuver_dice(MAX_ACTION_DICE, command.dice))
    require(command.dice <= available, Refused.few_action_dice(actor.name, Count.action_dice(available), when))


def _after_losses(actor: Fighter, traits: HeldTraits, available: int) -> Words:
    """Explains why fewer dice are available than the card shows."""
    lost = actor.action - available
    if not lost:
        return ""
    poisoned = any(outcome.do == Verb.POISON for outcome in traits.on(Moment.TURN_START))
    return Refused.after_poison if poisoned and lost == 1 else Refused.after_turn_start


def roll_spec(conflict: Conflict, action: Action) -> RollSpec:
    actor = conflict.fighter(action.who)
    pool = skills.skill_dice(conflict, actor, action.skill)
    pool.append(Modifier(Reason.action_dice, action.dice))
    pool += parts.helpers_dice(conflict, action)
    pool += [Modifier(Reason.gift(conflict.fighter(giver).name), 1) for giver in action.givers]
    return rolls.spec_with_traits("maneuver", pool, traits_of(conflict, actor))


def cap(conflict: Conflict, action: Action) -> int | None:
    """The most dice that a maneuver can gain. None is no limit."""
    traits = traits_of(conflict, conflict.fighter(action.who))
    if action.helpers:
        return max(0, traits.given({Fact.PARTICIPANTS: len(action.parts)}).value(Value.COMBINED_CAP, CAP))
    if traits.grants(Permission.PASS_MANEUVER_CAP):
        return None
    return max(0, traits.value(Value.MANEUVER_CAP, CAP))


def dice_gained(successes: int, limit: int | None = CAP) -> int:
    return successes if limit is None else min(successes, limit)


def declared(command: Maneuver, action_id: int = 0) -> Action:
    text, combined = command.text.strip(), command.combined and not command.at_once
    return Action(action_id, "maneuver", command.who, "gifts", command.dice, command.skill, text, combined=combined)


def declare(play: Play, command: Maneuver) -> None:
    """No die leaves a pool until the roll, so that a maneuver can be withdrawn."""
    actor = play[command.who]
    play.set(action=declared(command, play.next_id()))
    if play.action.combined:
        play.log_about(actor.id, events.CombinedDeclared(actor.name))
    elif not command.at_once and gifts.possible_givers(play.state):
        play.log_about(actor.id, events.ManeuverDeclared(actor.name, actor.sheet.skills[command.skill].name))
    gifts.give_as_ordered(play)
    if command.at_once:
        roll(play)


def roll(play: Play) -> None:
    action, actor = play.action, play[play.action.who]
    skill, helpers = actor.sheet.skills[action.skill].name, parts.helpers_names(play.state, action)
    facts = events.Rolled(actor.name, "maneuver", skill=skill, text=action.text, helpers=helpers)
    rolls.roll(play, roll_spec(play.state, action), facts)
    for part in action.parts:
        skills.mark(play, part.who, part.skill)
        pools.spend(play, part.who, "action", part.dice)
    for giver in action.givers:
        pools.spend(play, giver, "action", 1)


def resolve(play: Play) -> None:
    action = play.action
    if rolls.successes(action):
        play.update_action(stage="pick")
        return
    for giver in action.givers:
        pools.gain(play, giver, "action", 1)
    for part in action.parts:
        pools.gain(play, part.who, "action", part.dice)
        returned_gifts = len(action.givers) if part.who == action.who else 0
        play.log_numbers(part.who, events.ManeuverFailed(play[part.who].name, part.dice, returned_gifts))
    play.update_action(stage="reward")


def is_shared(conflict: Conflict, action: Action) -> bool:
    """Whether its leader hands out the dice that it gains, rather than taking them all."""
    return bool(action.helpers and traits_of(conflict, conflict.fighter(action.who)).grants(Permission.SHARE_DICE))


def pick_question(conflict: Conflict, action: Action) -> list[Decision]:
    """Which dice to keep. A choice's id is its number of charge dice, and under the cap there is just one choice."""
    actor, made = conflict.fighter(action.who), rolls.successes(action)
    lowest_six = rolls.lowest_six(rolls.spec_of(action))
    sixes = min(made, sum(face >= lowest_six for face in action.faces))
    kept = dice_gained(made, cap(conflict, action))
    splits = range(max(0, kept - (made - sixes)), min(sixes, kept) + 1)

    receivers = list(map(conflict.fighter, action.participants)) if is_shared(conflict, action) else [actor]

    def fitting(pool: pools.Pool, dice: int) -> int:
        return min(dice, sum(pools.fitting(conflict.table_rules, each, pool, dice) for each in receivers))

    def worth(charge: int) -> tuple[int, int]:
        # Lose as few dice as possible to a full pool, and then prefer the rarer charge dice.
        charge_kept, strike_kept = fitting("charge", charge), fitting("strike", kept - charge)
        return charge_kept + strike_kept, charge_kept

    best = max(splits, key=worth)
    choices = []
    for charge in splits:
        label = Reply.best_split if charge == best else Reply.split
        choices.append(Choice(str(charge), label(kept - charge, charge)))
    return [Decision("pick", actor.seat, actor.id, Question.pick(actor.name, kept), tuple(choices), str(best))]


def keep(play: Play, charge_picked: int) -> None:
    """The dice go to no pool yet, since the leader may share them out."""
    total = dice_gained(rolls.successes(play.action), cap(play.state, play.action))
    play.update_action(stage="share", gained_strike=total - charge_picked, gained_charge=charge_picked)


def unshared(action: Action) -> tuple[int, int]:
    """The strike dice and the charge dice that no helper has been handed."""
    strike = action.gained_strike - sum(part.strike for part in action.helpers)
    return strike, action.gained_charge - sum(part.charge for part in action.helpers)


def collect(play: Play) -> None:
    action, made = play.action, rolls.successes(play.action)
    total = action.gained_strike + action.gained_charge
    over_cap = made - total
    unusual_cap = total if over_cap and total != CAP else OMITTED
    gains = [_receive(play, action.who, *unshared(action), over_cap, unusual_cap, "cap" if made > CAP else None)]
    for part in action.helpers:
        if part.strike or part.charge:
            gains.append(_receive(play, part.who, part.strike, part.charge, 0, OMITTED, "combined"))
    strike, charge = map(sum, zip(*gains, strict=True))
    play.update_action(stage="reward", gained_strike=strike, gained_charge=charge)


def _receive(
    play: Play, who: str, strike_due: int, charge_due: int, over_cap: int, limit: Omittable[int], rule: str | None
) -> tuple[int, int]:
    """Returns the strike dice and the charge dice that there was room for."""
    strike, charge = pools.gain(play, who, "strike", strike_due), pools.gain(play, who, "charge", charge_due)
    due = strike_due + charge_due
    play.log_numbers(
        who, events.DiceGained(play[who].name, strike, charge, over_cap, due - strike - charge, limit), rule
    )
    if due >= DICE_FOR_TOKEN:
        tokens.earn(play, who, "maneuver")
    return strike, charge
