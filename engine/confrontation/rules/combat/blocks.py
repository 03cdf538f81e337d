"""Meeting an attack: with how many dice, and whether by a sustained defence or a Counter-attack."""

from fractions import Fraction
from typing import NamedTuple

from msgspec.structs import replace

from engine.api import (
    Choice,
    Decision,
    RollSpec,
    chance_to_pass,
)
from engine.confrontation.messages.questions import Question, Reply
from engine.confrontation.model.figures import Figure
from engine.confrontation.model.frays import Fray, Hand, Strike
from engine.confrontation.model.hooks import Permission, Value
from engine.confrontation.model.options import BEFORE_ATTACK_ROLL, DEFENCE_AT_LEAST_ATTACK, DEFENCE_AT_MOST_ATTACK
from engine.confrontation.model.state import Battle
from engine.confrontation.rules import rolls, traits
from engine.confrontation.rules.combat import melee_tests
from engine.confrontation.rules.combat.combat_dice import foes
from engine.confrontation.rules.play import Play

SUSTAINED, NO_BLOCK = "sustained", "0"
# What goes before a number of dice in an answer. One that starts with `_EACH` holds for the rest of the combat.
_EACH, _COUNTER = "each-", "counter-"
# By how much a defence must beat an attack to strike back.
MARGIN = 2


class Guard(NamedTuple):
    """What an answer to the question means."""

    dice: int
    sustained: bool = False
    countered: bool = False


def guard_of(choice: str) -> Guard:
    if choice == SUSTAINED:
        return Guard(1, sustained=True)
    choice = choice.removeprefix(_EACH)
    return Guard(int(choice.removeprefix(_COUNTER)), countered=choice.startswith(_COUNTER))


def commits_first(battle: Battle, strike: Strike) -> bool:
    """Its target puts dice against it before it is rolled."""
    return battle.options.defence_committed == BEFORE_ATTACK_ROLL or keeps_unused_dice(battle, strike)


def keeps_unused_dice(battle: Battle, strike: Strike) -> bool:
    return bool(traits.of(battle, battle.figure(strike.target)).grants(Permission.DEFEND_EARLY))


def may_sustain(battle: Battle, hand: Hand) -> bool:
    attack, defence = hand.placed or (0, 0)
    allowed = {DEFENCE_AT_MOST_ATTACK: defence <= attack, DEFENCE_AT_LEAST_ATTACK: defence >= attack}
    return hand.defence == 1 and allowed.get(battle.options.sustained_defence, True)


def counter_margin(battle: Battle, defender: Figure) -> int:
    return traits.of(battle, defender).value(Value.COUNTER_MARGIN, MARGIN)


def defence_test(battle: Battle, strike: Strike, guard: Guard) -> RollSpec:
    return melee_tests.defence(battle, battle.figure(strike.target), guard.dice, guard.sustained)


def chance(battle: Battle, strike: Strike, guard: Guard, further_margin: int = 0) -> Fraction:
    """Before the attack is rolled, this is the chance against one that does not fail, with a 6 kept."""
    if not guard.dice:
        return Fraction()
    defence = defence_test(battle, strike, guard)
    margin = counter_margin(battle, battle.figure(strike.target)) if guard.countered else further_margin
    if strike.roll:
        return chance_to_pass(rolls.against(defence, (strike.roll.total or 0) + margin))
    return melee_tests.chance_to_block(melee_tests.attack(battle, battle.figure(strike.attacker)), defence, margin)


def attacks_to_come(battle: Battle, fray: Fray, defender: Figure) -> int:
    """Those aimed at it that have not missed, and its opponents' unspent attack dice."""
    aimed = (strike for strike in fray.strikes if strike.target == defender.id)
    unspent = sum(fray.hand(enemy.id).attack for enemy in foes(battle, fray, defender))
    return unspent + sum(strike.roll is None or strike.roll.passed for strike in aimed)


def question(battle: Battle, fray: Fray, strike: Strike) -> Decision:
    attacker, defender, hand = battle.figure(strike.attacker), battle.figure(strike.target), fray.hand(strike.target)
    to_come, dice = attacks_to_come(battle, fray, defender), hand.defence + hand.free
    share = max(min(1, dice), dice // to_come)
    answers = [Choice(str(count), Reply.block(count)) for count in range(1, dice + 1)]
    may_counter = (
        share and not strike.roll and traits.against(battle, defender, attacker).grants(Permission.COUNTER_ATTACK)
    )
    if may_counter:
        hint = Reply.counter_hint(counter_margin(battle, defender))
        answers += [Choice(f"{_COUNTER}{n}", Reply.counter_attack(n), hint) for n in dict.fromkeys((1, share))]
    if may_sustain(battle, hand):
        answers.append(Choice(SUSTAINED, Reply.sustain, Reply.sustain_hint))
    answers.append(Choice(NO_BLOCK, Reply.take_blow))

    default = _suggestion(battle, strike, share, to_come, [answer.id for answer in answers])
    if hand.manner:
        same = f"{_COUNTER}{share}" if hand.manner == "counter" and may_counter else str(share)
        default = SUSTAINED if default == SUSTAINED else same
    if hand.manner or (defender.army in fray.brisk and hand.sustaining):
        answers = [answer for answer in answers if answer.id == default]
    elif defender.army in fray.brisk and may_counter:
        lasting = _lasting_answers(share, last=share == dice)
        repeated = [answer.id.removeprefix(_EACH) for answer in lasting if share == dice]
        answers = lasting + [answer for answer in answers if to_come > 1 and answer.id not in repeated]
        default = default if default == SUSTAINED else _EACH + default
    elif defender.army in fray.brisk and to_come == 1:
        answers = [answer for answer in answers if answer.id == str(share)]
    if strike.roll:
        text = Question.block_total(attacker.name, defender.name, strike.roll.total or 0)
    else:
        text = Question.block(attacker.name, defender.name)
    return Decision("block", defender.army, defender.id, text, tuple(answers), default)


def decide(play: Play, decision: Decision, choice: str) -> None:
    """An unplaced die is the last to be used, and a sustained defence turns it into an attack die."""
    (strike, *rest), guard, hand = play.fray.strikes, guard_of(choice), play.fray.hand(decision.piece)
    from_free = max(0, guard.dice - hand.defence)
    hand = replace(hand, defence=hand.defence + from_free - guard.dice, free=hand.free - from_free)
    if guard.sustained:
        hand = replace(hand, attack=hand.attack + hand.free, free=0)
    play.update_hand(hand.figure, attack=hand.attack, defence=hand.defence, free=hand.free, sustaining=guard.sustained)
    if choice.startswith(_EACH):
        play.update_hand(hand.figure, manner="counter" if guard.countered else "block")
    guarded = replace(strike, guard=guard.dice, sustained=guard.sustained, countered=guard.countered)
    play.update_fray(strikes=(guarded, *rest))


def _lasting_answers(share: int, *, last: bool) -> list[Choice]:
    """Each attack gets an even share of the dice that are left."""
    return [
        Choice(f"{_EACH}{share}", Reply.block(share) if last else Reply.block_each),
        Choice(f"{_EACH}{_COUNTER}{share}", Reply.counter_attack(share) if last else Reply.counter_each),
    ]


def _suggestion(battle: Battle, strike: Strike, share: int, to_come: int, open_ids: list[str]) -> str:
    """A riskier defence, if it is more likely than not to work. That must not tell of an attacker's hidden numbers."""
    if strike.roll or not battle.figure(strike.attacker).veiled:
        for choice in (*([SUSTAINED] if to_come > 1 else []), f"{_COUNTER}{share}"):
            if choice in open_ids and chance(battle, strike, guard_of(choice)) >= Fraction(1, 2):
                return choice
    return str(share)
