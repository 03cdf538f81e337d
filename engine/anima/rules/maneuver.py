"""Maneuvers: declaring one, gifts of dice, the roll, and the cap of five."""

from msgspec.structs import replace

from engine.anima.model.commands import Give, Maneuver
from engine.anima.model.content import Kind
from engine.anima.model.state import Action, Conflict, Fighter, Play
from engine.anima.rules import conditions, rolls, skills, tokens, turns
from engine.anima.rules.pools import fitting, gain, spend
from engine.core import words
from engine.core.dice.modifiers import Modifier
from engine.core.errors import Late, require
from engine.core.game.offers import Choice, why_not
from engine.core.game.orders import ASK, standing_order
from engine.core.rules.decisions import Decision

MAX_ACTION_DICE = 3
CAP = 5
DICE_FOR_TOKEN = 5
CHARGE_FACE = 6
ROLL, WITHDRAW = "roll", "withdraw"

NARRATION: dict[Kind, str] = {
    "individual": "rattle an individual (not injure)",
    "squad": "scatter a squad (not kill)",
    "swarm": "cut down a swarm’s members freely",
}


def check(conflict: Conflict, command: Maneuver) -> None:
    actor = conflict.fighter(command.who)
    available = conditions.action_dice_on_turn(actor)
    skills.check_skill(actor, command.skill)
    after_poison = " once the poison has taken one" if available < actor.action else ""
    require(available, f"{actor.name} has no action dice{after_poison}. Catch your breath to regain some.")
    require(
        1 <= command.dice <= MAX_ACTION_DICE,
        f"A maneuver takes 1 to {MAX_ACTION_DICE} action dice, not {command.dice}.",
    )
    require(command.dice <= available, f"{actor.name} has only {words.dice(available, 'action')}{after_poison}.")


def pool(
    conflict: Conflict, actor: Fighter, skill: int, dice: int, givers: tuple[str, ...] = ()
) -> tuple[Modifier, ...]:
    return (
        *skills.skill_dice(actor, skill),
        Modifier("action dice", dice),
        *(Modifier(f"gift from {conflict.fighter(giver).name}", 1) for giver in givers),
        *rolls.bonus_dice(conflict, actor, "maneuver"),
    )


def capped(fighter: Fighter) -> bool:
    return not any(power.kind == "passive" and power.does("uncap") for power in fighter.sheet.powers)


def dice_gained(successes: int, cap_applies: bool = True) -> int:
    return min(successes, CAP) if cap_applies else successes


def declare(play: Play, command: Maneuver) -> None:
    """No die leaves a pool until the roll, so that a maneuver can be withdrawn."""
    text = command.text.strip()
    play.set(action=Action(play.next_id(), "maneuver", command.who, "gifts", command.dice, command.skill, text))
    if command.at_once:
        roll(play)
    elif possible_givers(play.state):
        play.tell("declared", "gifts", command.who, skill=play[command.who].sheet.skills[command.skill].name)


def check_gift(conflict: Conflict, command: Give) -> None:
    action, giver = conflict.action, conflict.fighter(command.who)
    if action is None or action.id != command.action or action.stage != "gifts":
        raise Late("Too late: that maneuver is no longer taking gifts.")
    actor = conflict.fighter(action.who)
    require(
        giver.side == actor.side and giver.seat != actor.seat,
        "Only another player on the same side may give a die.",
    )
    require(not giver.summoner, "A gift comes from a player’s own character, not from an eidolon.")
    require(giver.standing, f"{giver.name} is out of the fight.")
    require(giver.id not in action.givers, f"{giver.name} has already given a die.")
    require(giver.action, f"{giver.name} has no action die to give.")


def possible_givers(conflict: Conflict) -> list[Fighter]:
    action = conflict.action
    if action is None or action.stage != "gifts":
        return []
    return [f for f in conflict.standing() if not why_not(check_gift, conflict, Give(who=f.id, action=action.id))]


def may_wait(conflict: Conflict, actor: Fighter) -> bool:
    """Whether a maneuver of theirs would stop for gifts."""
    declared = replace(conflict, action=Action(0, "maneuver", actor.id, "gifts", 1, 0, ""))
    return standing_order(conflict.orders, actor.seat, "gifts") == ASK and bool(possible_givers(declared))


def give(play: Play, command: Give) -> None:
    play.update_action(givers=(*play.action.givers, command.who))
    play.tell("gift", "gifts", command.who, target=play[play.action.who].name)


def roll_question(conflict: Conflict, action: Action) -> list[Decision]:
    actor = conflict.fighter(action.who)
    if not action.givers and not possible_givers(conflict):
        return []
    question = f"Allies may give {actor.name} a die each. Roll when you are ready."
    choices = (Choice(ROLL, "Roll"), Choice(WITHDRAW, "Take it back"))
    return [Decision("gifts", actor.seat, actor.id, question, choices, ROLL)]


def drop_void_pledges(play: Play) -> None:
    """A GM's edit may have taken away dice that were promised to the roll."""
    action = play.action
    if not play[action.who].standing or play[action.who].action < action.dice:
        withdraw(play)
    else:
        play.update_action(givers=tuple(g for g in action.givers if play[g].standing and play[g].action))


def withdraw(play: Play) -> None:
    play.tell("withdrawn", "maneuver", play.action.who)
    play.set(action=None)
    turns.release_turn(play)


def roll(play: Play) -> None:
    action, actor = play.action, play[play.action.who]
    play.update_action(pool=pool(play.state, actor, action.skill, action.dice, action.givers))
    rolls.roll(play, skill=actor.sheet.skills[action.skill].name, text=action.text)
    skills.mark(play, actor.id, action.skill)
    spend(play, actor.id, "action", action.dice)
    for giver in action.givers:
        spend(play, giver, "action", 1)


def resolve(play: Play) -> None:
    action = play.action
    if rolls.successes(action.faces):
        play.update_action(stage="pick")
        return
    gain(play, action.who, "action", action.dice)
    for giver in action.givers:
        gain(play, giver, "action", 1)
    play.confide("maneuver_failed", "maneuver", action.who, dice=action.dice, gifts=len(action.givers))
    play.update_action(stage="reward")


def pick_question(conflict: Conflict, action: Action) -> list[Decision]:
    """Which dice to keep. A choice is named by its number of sixes, and under the cap there is just one."""
    actor = conflict.fighter(action.who)
    sixes = action.faces.count(CHARGE_FACE)
    others = rolls.successes(action.faces) - sixes
    kept = dice_gained(sixes + others, capped(actor))
    splits = range(max(0, kept - others), min(sixes, kept) + 1)

    def worth(charge: int) -> tuple[int, int]:
        # Lose as few dice as possible to a full pool, and then prefer the rarer charge dice.
        fits = fitting(conflict.options, actor, "charge", charge)
        return fits + fitting(conflict.options, actor, "strike", kept - charge), fits

    best = max(splits, key=worth)
    choices = tuple(Choice(str(n), f"{kept - n} strike, {n} charge{' (best)' * (n == best)}") for n in splits)
    question = f"{actor.name} can keep only {CAP} of these dice. Which?"
    return [Decision("pick", actor.seat, actor.id, question, choices, str(best))]


def collect(play: Play, charge: int) -> None:
    action = play.action
    made = rolls.successes(action.faces)
    total = dice_gained(made, capped(play[action.who]))
    strike, charge = gain(play, action.who, "strike", total - charge), gain(play, action.who, "charge", charge)
    lost = total - strike - charge
    play.update_action(stage="reward", gained_strike=strike, gained_charge=charge)
    rule = "cap" if made > CAP else "maneuver"
    play.confide("gained", rule, action.who, strike=strike, charge=charge, over_cap=made - total, lost=lost)
    if total >= DICE_FOR_TOKEN:
        tokens.earn(play, action.who, "maneuver")
