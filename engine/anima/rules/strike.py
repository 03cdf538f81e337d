"""Strikes: the roll, the wounds, and an ally stepping in."""

from engine.anima.model.commands import Describe, Strike
from engine.anima.model.content import WEAK_SPOT
from engine.anima.model.state import Action, Blow, Conflict, Fighter, PastStrike, Play
from engine.anima.rules import conditions, costs, passions, rolls, tokens, turns
from engine.anima.rules.pools import gain, spend
from engine.anima.rules.wounds import wound
from engine.core.dice.modifiers import Modifier
from engine.core.errors import Late, require
from engine.core.game.events import Event, note
from engine.core.game.offers import Choice
from engine.core.rules.decisions import Decision
from engine.core.words import counted

STEP_IN, STAND_BY = "step_in", "stand_by"
# For each character. A description that is half typed can still be told after the next strike or two.
MAX_UNDESCRIBED = 3


def wounds_from(successes: int, defense: int) -> int:
    return successes // max(1, defense)


def targets_of(command: Strike) -> tuple[str, ...]:
    return (command.target, command.second) if command.second else (command.target,)


def token_cost(command: Strike) -> int:
    return tokens.SECOND_TARGET * bool(command.second) + tokens.WEAK_SPOT * command.weak_spot


def charge_cost(actor: Fighter, command: Strike) -> int:
    return costs.price(actor, costs.chosen_powers(actor, "strike", command.powers))


def check(conflict: Conflict, command: Strike) -> None:
    actor = conflict.fighter(command.who)
    rolls.check_strike_dice(actor, command.dice)
    for target in map(conflict.fighter, targets_of(command)):
        require(target.side != actor.side, f"A strike is aimed at an enemy, and {target.name} is not one.")
        require(target.standing, f"{target.name} is out of the fight.")
    require(command.second != command.target, "The second target must be another enemy.")
    first = conflict.fighter(command.target)
    require(not command.weak_spot or WEAK_SPOT in first.sheet.weaknesses, f"{first.name} has no Weak Spot.")
    costs.check_can_pay(actor, charge_cost(actor, command))
    tokens.check_can_pay(actor, token_cost(command) + turns.extra_cost(command))


def pool(conflict: Conflict, command: Strike) -> tuple[Modifier, ...]:
    """With two targets there is still one roll, so the bonuses follow the first."""
    actor = conflict.fighter(command.who)
    powers = costs.chosen_powers(actor, "strike", command.powers)
    return (
        Modifier("strike dice", command.dice),
        *([Modifier(WEAK_SPOT, tokens.WEAK_SPOT_DICE)] if command.weak_spot else []),
        *([Modifier("combo", actor.combo)] if actor.combo else []),
        *rolls.bonus_dice(conflict, actor, "strike", powers, conflict.fighter(command.target).sheet.kind),
    )


def begin(play: Play, command: Strike) -> None:
    who, targets = command.who, targets_of(command)
    paid, dice = charge_cost(play[who], command), pool(play.state, command)
    play.set(
        action=Action(
            play.next_id(),
            "strike",
            who,
            "reroll",
            command.dice,
            targets=targets,
            charge_paid=paid,
            pool=dice,
        )
    )
    spend(play, who, "strike", command.dice)
    spend(play, who, "charge", paid)
    tokens.pay(play, who, token_cost(command))
    play.update(who, combo=0, may_describe=False)
    if command.weak_spot:
        play.tell("weak_spot", "weak-spot", who, target=play[command.target].name)
    if command.second:
        play.tell("two_targets", "two-targets", who)
    powers = costs.chosen_powers(play[who], "strike", command.powers)
    rolls.roll(play, targets=[play[target].name for target in targets], by_hand=costs.by_hand(powers))
    passions.on_strike_aimed(play, who, targets)


def resolve(play: Play) -> None:
    action, actor = play.action, play[play.action.who]
    made = rolls.successes(action.faces)
    blows = []
    for target in (play[target] for target in action.targets if play[target].standing):
        defense = conditions.defense(target, actor)
        wounds = wounds_from(made, defense)
        blows += [Blow(target.id, wounds)] if wounds else []
        facts = {"target": target.name, "successes": made, "wounds": wounds}
        sums = tuple(conditions.defense_modifiers(target, actor))
        full = Event("against", "strike", {**facts, "defense": defense}, modifiers=sums)
        play.log(full.kept_for(target.insiders, note("against", "strike", **facts)))
    if not blows:
        gain(play, actor.id, "strike", action.dice)
        play.confide("dice_returned", "strike", actor.id, dice=action.dice)
        passions.on_failure(play, actor.id, action.charge_paid)
    past = PastStrike(action.id, play.state.round, tuple(play[target].name for target in action.targets))
    play.update(actor.id, may_describe=True, undescribed=(*actor.undescribed, past)[-MAX_UNDESCRIBED:])
    play.update_action(stage="cover", blows=tuple(blows))


def could_wound_more(conflict: Conflict, action: Action) -> bool:
    """Whether a reroll could matter. Against a hidden defense the roller cannot know, and so is asked."""
    actor, made = conflict.fighter(action.who), rolls.successes(action.faces)
    for target in map(conflict.fighter, action.targets):
        defense, boxes = conditions.defense(target, actor), target.sheet.wound_boxes - target.wounds
        if target.hidden or wounds_from(made, defense) < min(boxes, wounds_from(len(action.faces), defense)):
            return True
    return False


def cover_questions(conflict: Conflict, action: Action) -> list[Decision]:
    if not action.blows or not (target := conflict.fighter(action.blows[0].target)).standing:
        return []
    hurt = f"{target.name} is about to take {counted(action.blows[0].wounds, 'wound')}."
    choices = (Choice(STEP_IN, f"Step in ({tokens.STEP_IN} tokens)"), Choice(STAND_BY, "Stay back"))
    return [
        Decision("cover", ally.seat, ally.id, f"{hurt} Does {ally.name} step in?", choices, STAND_BY, target.id)
        for ally in conflict.allies(target)
        if ally.tokens >= tokens.STEP_IN and ally.id not in action.declined
    ]


def answer_cover(play: Play, ally: str, choice: str) -> None:
    if choice == STAND_BY:
        play.update_action(declined=(*play.action.declined, ally))
        return
    tokens.pay(play, ally, tokens.STEP_IN)
    play.tell("stepped_in", "step-in", ally, target=play[play.action.blows[0].target].name)
    land_blow(play, ally)


def land_blow(play: Play, victim: str) -> None:
    action = play.action
    marked = wound(play, victim, action.blows[0].wounds, action.who) if play[victim].standing else 0
    play.update_action(blows=action.blows[1:], declined=(), wounds=action.wounds + marked)
    if marked and (weapon := play[action.who].weapon):
        for effect in weapon.effects:
            if effect.inflicts:
                conditions.inflict(play, victim, effect.inflicts)
    if marked and play[victim].defeated:
        play.update_action(felled=(*action.felled, victim))
        passions.on_defeat_by_strike(play, action.who)


def current_strike(fighter: Fighter) -> PastStrike | None:
    """The one that its player is being asked to describe."""
    return fighter.undescribed[-1] if fighter.may_describe and fighter.undescribed else None


def _strike_meant(fighter: Fighter, command: Describe) -> PastStrike | None:
    if command.strike is None:
        return current_strike(fighter)
    return next((past for past in fighter.undescribed if past.action == command.strike), None)


def check_description(conflict: Conflict, command: Describe) -> None:
    fighter = conflict.fighter(command.who)
    if command.strike is None and not fighter.may_describe:
        raise Late(f"{fighter.name} has no strike waiting to be described.")
    if command.strike is not None and not _strike_meant(fighter, command):
        raise Late(f"That strike by {fighter.name} is no longer waiting to be described.")


def describe(play: Play, command: Describe) -> None:
    fighter = play[command.who]
    meant = _strike_meant(fighter, command)
    earlier = meant if meant != current_strike(fighter) else None
    play.update(
        fighter.id,
        may_describe=fighter.may_describe and earlier is not None,
        undescribed=tuple(past for past in fighter.undescribed if past != meant),
    )
    if text := command.text.strip():
        which = {"targets": list(earlier.targets), "round": earlier.round} if earlier else {}
        play.tell("described", "strike", fighter.id, text=text, **which)
