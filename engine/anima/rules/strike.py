"""Strikes: the roll, and the wounds that it gives."""

from msgspec.structs import replace

from engine.anima.data.traits import WEAKNESSES, offering
from engine.anima.messages.refusals import Refused
from engine.anima.messages.terms import ELEMENTS, Reason
from engine.anima.model import events
from engine.anima.model.commands import Strike
from engine.anima.model.hooks import ChoicePoint, ChoiceVerb, Permission, Value
from engine.anima.model.state import Action, Blow, Conflict, Fighter
from engine.anima.rules import costs, defense, descriptions, elements, moments, pools, rolls, tokens, turns, wounds
from engine.anima.rules.play import Play
from engine.anima.rules.traits import check_allowed, traits_of
from engine.api import OMITTED, Modifier, Outcome, Refusal, RollSpec, either, event, require


def targets_of(command: Strike) -> tuple[str, ...]:
    return (command.target, command.second) if command.second else (command.target,)


def weakness_of(conflict: Conflict, target: Fighter) -> Outcome | None:
    """What an attacker can spend a token on, for more dice. Of several, the one that gives the most."""
    openings = traits_of(conflict, target).choices(ChoicePoint.TARGETED)
    return max(openings, key=lambda opening: opening.amount, default=None)


def token_cost(command: Strike) -> int:
    for_second = tokens.SECOND_TARGET if command.second else 0
    for_weakness = tokens.EXPLOIT_WEAKNESS if command.weak_spot else 0
    return for_second + for_weakness


def charge_cost(conflict: Conflict, command: Strike) -> int:
    actor = conflict.fighter(command.who)
    return costs.price(traits_of(conflict, actor), costs.chosen_powers(actor, "strike", command.powers))


def check(conflict: Conflict, command: Strike) -> None:
    actor = conflict.fighter(command.who)
    check_allowed(traits_of(conflict, actor), actor, Permission.STRIKE)
    rolls.check_strike_dice(actor, command.dice)
    for target in map(conflict.fighter, targets_of(command)):
        require(target.side != actor.side, Refused.not_an_enemy(target.name))
        require(target.standing, Refused.out_of_fight(target.name))
    require(command.second != command.target, Refused.same_target)
    first = conflict.fighter(command.target)
    if command.weak_spot and not weakness_of(conflict, first):
        names = [WEAKNESSES.names[weakness] for weakness in offering(WEAKNESSES, ChoiceVerb.EXPLOIT)]
        raise Refusal(Refused.no_weakness(first.name, either(names)))
    costs.check_can_use(conflict, actor, costs.chosen_powers(actor, "strike", command.powers))
    elements.of_strike(conflict, command)
    tokens.check_can_pay(actor, token_cost(command) + turns.extra_cost(command))


def roll_spec(conflict: Conflict, command: Strike) -> RollSpec:
    """With two targets there is still one roll, so the bonuses follow the first."""
    actor, target = conflict.fighter(command.who), conflict.fighter(command.target)
    pool = [Modifier(Reason.strike_dice, command.dice)]
    if command.weak_spot and (weakness := weakness_of(conflict, target)):
        pool.append(Modifier(weakness.held.name, weakness.amount))
    if actor.combo:
        pool.append(Modifier(Reason.combo, actor.combo))
    powers = costs.chosen_powers(actor, "strike", command.powers)
    element = elements.of_strike(conflict, command)
    spec = rolls.spec_with_traits("strike", pool, traits_of(conflict, actor).against(target, element), powers)
    from_target = traits_of(conflict, target).against(actor, element).modifiers(Value.DICE_AGAINST, spec.count)
    return replace(spec, pool=(*spec.pool, *from_target))


def begin(play: Play, command: Strike) -> None:
    actor, target, targets = play[command.who], play[command.target], targets_of(command)
    paid, spec = charge_cost(play.state, command), roll_spec(play.state, command)
    weakness = weakness_of(play.state, target) if command.weak_spot else None
    action = Action(play.next_id(), "strike", actor.id, "reroll", command.dice, targets=targets, charge_paid=paid)
    element = elements.of_strike(play.state, command)
    play.set(action=replace(action, element=element))

    pools.spend(play, actor.id, "strike", command.dice)
    pools.spend(play, actor.id, "charge", paid)
    tokens.pay(play, actor.id, token_cost(command))
    play.update(actor.id, combo=0, may_describe=False)
    if weakness:
        play.log_about(actor.id, events.WeaknessExploited(actor.name, target.name), weakness.held.trait.id)
    if command.second:
        play.log_about(actor.id, events.TwoTargets(actor.name))

    names = tuple(play[who].name for who in targets)
    by_hand = costs.by_hand(play.state.house_rules, costs.chosen_powers(actor, "strike", command.powers))
    named = ELEMENTS[element] if element else OMITTED
    facts = events.Rolled(actor.name, "strike", targets=names, by_hand=by_hand, element=named)
    rolls.roll(play, spec, facts, _successes_to_wound(play.state, play.action))
    moments.on_strike_aimed(play, actor.id, targets)


def _successes_to_wound(conflict: Conflict, action: Action) -> int | None:
    """None if a target's Defense is hidden."""
    actor, targets = conflict.fighter(action.who), list(map(conflict.fighter, action.targets))
    if any(target.insiders for target in targets):
        return None
    return min(defense.matchup(conflict, actor, target, action.element).defense for target in targets)


def resolve(play: Play) -> None:
    action, actor = play.action, play[play.action.who]
    standing = [play[who] for who in action.targets if play[who].standing]
    weighed = [_weigh_against(play, target) for target in standing]
    blows = tuple(blow for blow in weighed if blow.wounds)
    if not blows:
        pools.gain(play, actor.id, "strike", action.dice)
        play.log_numbers(actor.id, events.DiceReturned(actor.name, action.dice), "strike")
        moments.on_failure(play, actor.id, action.charge_paid)
    descriptions.invite(play, action)
    play.update_action(stage="cover", blows=blows)


def _weigh_against(play: Play, target: Fighter) -> Blow:
    made = rolls.successes(play.action)
    matchup = defense.matchup(play.state, play[play.action.who], target, play.action.element)
    cover = events.Against(target.name, made, matchup.wounds(made))
    changes = matchup.wound_terms(made) or OMITTED
    full = event(replace(cover, defense=matchup.defense, changes=changes), modifiers=matchup.terms)
    play.log(full.kept_for(target.insiders, event(cover)))
    return Blow(target.id, cover.wounds)


def could_wound_more(conflict: Conflict, action: Action) -> bool:
    """Whether a reroll could matter. Against a hidden defense the roller cannot know, and so is asked."""
    actor = conflict.fighter(action.who)
    made, most = rolls.successes(action), rolls.most_successes(conflict, action)
    for target in map(conflict.fighter, action.targets):
        matchup = defense.matchup(conflict, actor, target, action.element)
        if target.hidden or matchup.wounds(made) < matchup.wounds_marked(most):
            return True
    return False


def land_blow(play: Play, victim: str) -> None:
    """Marks the first of the wounds that are due, on the target or on whoever stepped in."""
    action = play.action
    marked = wounds.wound(play, victim, action.blows[0].wounds, action.who) if play[victim].standing else 0
    play.update_action(blows=action.blows[1:], declined=(), wounds=action.wounds + marked)
    if not marked:
        return
    moments.on_strike_wounds(play, action.who, victim, marked)
    if play[victim].defeated:
        play.update_action(felled=(*action.felled, victim))
        moments.on_defeat_by_strike(play, action.who)


def easiest_target(conflict: Conflict, actor: Fighter) -> Fighter:
    return min(conflict.enemies(actor), key=lambda enemy: _toughness(conflict, actor, enemy), default=actor)


def _toughness(conflict: Conflict, actor: Fighter, enemy: Fighter) -> tuple[bool, int]:
    """The successes that it would take to defeat this enemy. Those with hidden numbers rank last."""
    matchup = defense.matchup(conflict, actor, enemy)
    return enemy.veiled, matchup.defense * matchup.boxes_left
