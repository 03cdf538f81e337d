"""Maneuvers: declaring one, the roll, and the cap of five dice gained."""

from engine.anima.messages.questions import Question, Reply
from engine.anima.messages.refusals import Refused
from engine.anima.messages.terms import Count, Reason
from engine.anima.model import events
from engine.anima.model.commands import Maneuver
from engine.anima.model.hooks import Moment, Permission, Value, Verb
from engine.anima.model.state import Action, Conflict, Fighter
from engine.anima.rules import gifts, pools, rolls, skills, tokens, turns
from engine.anima.rules.play import Play
from engine.anima.rules.traits import HeldTraits, check_allowed, traits_of
from engine.api import OMITTED, Choice, Decision, Modifier, RollSpec, Words, require

MAX_ACTION_DICE = 3
CAP = 5
DICE_FOR_TOKEN = 5


def check(conflict: Conflict, command: Maneuver) -> None:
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
    pool += [Modifier(Reason.gift(conflict.fighter(giver).name), 1) for giver in action.givers]
    return rolls.spec_with_traits("maneuver", pool, traits_of(conflict, actor))


def cap(conflict: Conflict, fighter: Fighter) -> int | None:
    """The most dice that one maneuver can gain. None is no limit."""
    traits = traits_of(conflict, fighter)
    if traits.grants(Permission.PASS_MANEUVER_CAP):
        return None
    return max(0, traits.value(Value.MANEUVER_CAP, CAP))


def dice_gained(successes: int, limit: int | None = CAP) -> int:
    return successes if limit is None else min(successes, limit)


def declared(command: Maneuver, action_id: int = 0) -> Action:
    return Action(action_id, "maneuver", command.who, "gifts", command.dice, command.skill, command.text.strip())


def declare(play: Play, command: Maneuver) -> None:
    """No die leaves a pool until the roll, so that a maneuver can be withdrawn."""
    actor = play[command.who]
    play.set(action=declared(command, play.next_id()))
    if command.at_once:
        roll(play)
    elif gifts.possible_givers(play.state):
        play.log_about(actor.id, events.ManeuverDeclared(actor.name, actor.sheet.skills[command.skill].name))


def drop_void_pledges(play: Play) -> None:
    """A GM's edit may have taken away dice that were promised to the roll."""
    action, actor = play.action, play[play.action.who]
    if not actor.standing or actor.action < action.dice:
        withdraw(play)
        return
    givers = (play[giver] for giver in action.givers)
    play.update_action(givers=tuple(giver.id for giver in givers if giver.standing and giver.action))


def withdraw(play: Play) -> None:
    actor = play[play.action.who]
    play.log_about(actor.id, events.ManeuverWithdrawn(actor.name))
    play.set(action=None)
    turns.release_turn(play)


def roll(play: Play) -> None:
    action, actor = play.action, play[play.action.who]
    facts = events.Rolled(actor.name, "maneuver", skill=actor.sheet.skills[action.skill].name, text=action.text)
    rolls.roll(play, roll_spec(play.state, action), facts)
    skills.mark(play, actor.id, action.skill)
    pools.spend(play, actor.id, "action", action.dice)
    for giver in action.givers:
        pools.spend(play, giver, "action", 1)


def resolve(play: Play) -> None:
    action = play.action
    if rolls.successes(action):
        play.update_action(stage="pick")
        return
    pools.gain(play, action.who, "action", action.dice)
    for giver in action.givers:
        pools.gain(play, giver, "action", 1)
    play.log_numbers(action.who, events.ManeuverFailed(play[action.who].name, action.dice, len(action.givers)))
    play.update_action(stage="reward")


def pick_question(conflict: Conflict, action: Action) -> list[Decision]:
    """Which dice to keep. A choice's id is its number of charge dice, and under the cap there is just one choice."""
    actor, made = conflict.fighter(action.who), rolls.successes(action)
    lowest_six = rolls.lowest_six(rolls.spec_of(action))
    sixes = min(made, sum(face >= lowest_six for face in action.faces))
    kept = dice_gained(made, cap(conflict, actor))
    splits = range(max(0, kept - (made - sixes)), min(sixes, kept) + 1)

    def worth(charge: int) -> tuple[int, int]:
        # Lose as few dice as possible to a full pool, and then prefer the rarer charge dice.
        charge_kept = pools.fitting(conflict.table_rules, actor, "charge", charge)
        strike_kept = pools.fitting(conflict.table_rules, actor, "strike", kept - charge)
        return charge_kept + strike_kept, charge_kept

    best = max(splits, key=worth)
    choices = []
    for charge in splits:
        label = Reply.best_split if charge == best else Reply.split
        choices.append(Choice(str(charge), label(kept - charge, charge)))
    return [Decision("pick", actor.seat, actor.id, Question.pick(actor.name, kept), tuple(choices), str(best))]


def collect(play: Play, charge_picked: int) -> None:
    actor, made = play[play.action.who], rolls.successes(play.action)
    total = dice_gained(made, cap(play.state, actor))
    strike = pools.gain(play, actor.id, "strike", total - charge_picked)
    charge = pools.gain(play, actor.id, "charge", charge_picked)
    play.update_action(stage="reward", gained_strike=strike, gained_charge=charge)

    over_cap = made - total
    unusual_cap = total if over_cap and total != CAP else OMITTED
    gained = events.DiceGained(actor.name, strike, charge, over_cap, total - strike - charge, unusual_cap)
    play.log_numbers(actor.id, gained, "cap" if made > CAP else None)
    if total >= DICE_FOR_TOKEN:
        tokens.earn(play, actor.id, "maneuver")
