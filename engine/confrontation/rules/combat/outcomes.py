"""What follows an attack roll: the block, a blow in return, and the damage or a Feint."""

from msgspec.structs import replace

from engine.api import (
    OMITTED,
    Choice,
    Decision,
    HeldTrait,
)
from engine.confrontation.messages.abilities import Did
from engine.confrontation.messages.questions import Question, Reply
from engine.confrontation.model import events
from engine.confrontation.model.frays import Fray, Strike
from engine.confrontation.model.hooks import Permission
from engine.confrontation.model.state import Battle
from engine.confrontation.rules import choices, rolls, traits
from engine.confrontation.rules.abilities import triggers
from engine.confrontation.rules.combat import blocks
from engine.confrontation.rules.injury import damage
from engine.confrontation.rules.injury.damage import Damage
from engine.confrontation.rules.play import Play

_NEVER = "never"


def blow(battle: Battle, strike: Strike) -> Damage:
    return damage.in_melee(battle, battle.figure(strike.attacker), battle.figure(strike.target), paired=strike.paired)


def striking_back(battle: Battle, strike: Strike) -> HeldTrait | None:
    """The trait by which a block that wins by enough attacks back, with nothing declared."""
    defender, attacker = battle.figure(strike.target), battle.figure(strike.attacker)
    return traits.against(battle, defender, attacker).grants(Permission.STRIKE_BACK)


def resolve(play: Play, strike: Strike) -> None:
    assert strike.roll is not None
    if strike.roll.total is None:
        _miss(play, strike)
    elif not (strike.guard and _is_blocked(play, strike, strike.roll.total)):
        _land(play, strike)


def question(battle: Battle, fray: Fray, strike: Strike) -> Decision:
    attacker, target = battle.figure(strike.attacker), battle.figure(strike.target)
    if strike.result == "missed":
        # With no attack left to block, there is nothing to keep the die for.
        answers = [Choice("attack", Reply.attack_now)]
        if blocks.attacks_to_come(battle, fray, target):
            answers.append(Choice("no", Reply.keep_die))
        text = Question.trade(attacker.name, target.name)
        return Decision("trade", target.army, target.id, text, tuple(answers), "attack")
    hand = fray.hand(target.id)
    answers = [Choice("no", Reply.roll_damage)]
    if attacker.army in fray.brisk:
        answers.insert(0, Choice(_NEVER, Reply.always_roll_damage))
    if hand.attack:
        answers.append(Choice("attack", Reply.take_attack_die))
    if hand.defence:
        answers.append(Choice("defence", Reply.take_defence_die))
    text = Question.feint(attacker.name, target.name)
    return Decision("feint", attacker.army, attacker.id, text, tuple(answers), answers[0].id)


def decide_trade(play: Play, _decision: Decision, choice: str) -> None:
    strike = play.fray.strikes[0]
    answering = striking_back(play.state, strike) if choice == "attack" else None
    _give_back(play, strike, (strike.guard or 0) - bool(answering))
    _finish(play, strike, answering)


def decide_feint(play: Play, _decision: Decision, choice: str) -> None:
    strike = play.fray.strikes[0]
    attacker, target, hand = play[strike.attacker], play[strike.target], play.fray.hand(strike.target)
    feint = _feint(play.state, strike)
    if choice == _NEVER:
        play.update_hand(attacker.id, feintless=True)
    if choice in ("no", _NEVER) or feint is None:
        _wound(play, strike)
        return
    play.update_hand(target.id, **{choice: getattr(hand, choice) - 1})
    taken = Did.takes_attack_die if choice == "attack" else Did.takes_defence_die
    play.log(events.AbilityUsed(attacker.name, feint.name, taken(target.name)))
    _finish(play, strike)


def _miss(play: Play, strike: Strike) -> None:
    battle = play.state
    if strike.countered:
        _finish(play, strike, _countering(battle, strike))
    elif strike.guard and not strike.sustained and striking_back(battle, strike):
        play.update_fray(strikes=(replace(strike, result="missed"), *play.fray.strikes[1:]))
    else:
        if strike.sustained or blocks.keeps_unused_dice(battle, strike):
            _give_back(play, strike, strike.guard or 0)
        _finish(play, strike)


def _is_blocked(play: Play, strike: Strike, total: int) -> bool:
    """If it is, this also finishes the strike."""
    battle, target = play.state, play[strike.target]
    spec = blocks.defence_test(battle, strike, blocks.Guard(strike.guard or 0, strike.sustained))
    margin = blocks.counter_margin(battle, target) if strike.countered else 0
    trial = rolls.attempt(play, target, rolls.against(spec, total + margin), at=(strike.attacker,))
    rule = "sustained" if strike.sustained else "block"
    countered = strike.countered or OMITTED
    rolls.report(play, trial, events.BlockRolled, rule=rule, sustained=strike.sustained, countered=countered)
    if not trial.passed:
        return False
    answering = None
    if strike.sustained:
        _give_back(play, strike, 1)
    elif strike.countered:
        answering = _countering(battle, strike)
    elif (trial.total or 0) >= total + blocks.MARGIN:
        answering = striking_back(battle, strike)
    _finish(play, strike, answering)
    return True


def _land(play: Play, strike: Strike) -> None:
    theirs = play.fray.hand(strike.target)
    if (
        (theirs.attack or theirs.defence)
        and _feint(play.state, strike)
        and not play.fray.hand(strike.attacker).feintless
    ):
        play.update_fray(strikes=(replace(strike, result="landed"), *play.fray.strikes[1:]))
    else:
        _wound(play, strike)


def _wound(play: Play, strike: Strike) -> None:
    triggers.strike(play, play[strike.attacker], strike.target, blow(play.state, strike), "melee")
    _finish(play, strike)


def _finish(play: Play, strike: Strike, answering: HeldTrait | None = None) -> None:
    """`answering` is the trait by which the defender attacks back at once."""
    attacker, defender, rest = play[strike.attacker], play[strike.target], play.fray.strikes[1:]
    choices.spend_on_attack(play, attacker.id)
    if attacker.record.charged == defender.id:
        play.update_record(attacker.id, charged="")
    if answering and traits.may(play.state, defender, Permission.ATTACK):
        play.log(events.AbilityUsed(defender.name, answering.name, Did.attacks_back(attacker.name)))
        rest = (Strike(defender.id, attacker.id), *rest)
    play.update_fray(strikes=rest)


def _give_back(play: Play, strike: Strike, dice: int) -> None:
    play.update_hand(strike.target, defence=play.fray.hand(strike.target).defence + dice)


def _countering(battle: Battle, strike: Strike) -> HeldTrait | None:
    return traits.of(battle, battle.figure(strike.target)).grants(Permission.COUNTER_ATTACK)


def _feint(battle: Battle, strike: Strike) -> HeldTrait | None:
    return traits.against(battle, battle.figure(strike.attacker), battle.figure(strike.target)).grants(Permission.FEINT)
