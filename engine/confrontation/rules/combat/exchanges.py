"""The blows of a combat: each side in turn attacks, and the other blocks."""

from fractions import Fraction

from msgspec.structs import replace

from engine.api import Choice, Decision, chance_to_pass
from engine.confrontation.messages.questions import Question, Reply
from engine.confrontation.model import events
from engine.confrontation.model.options import BEFORE_ATTACK_ROLL, DEFENCE_AT_LEAST_ATTACK, DEFENCE_AT_MOST_ATTACK
from engine.confrontation.model.state import Battle, Figure, Fray, Hand, Strike
from engine.confrontation.rules import rolls
from engine.confrontation.rules.abilities import triggers
from engine.confrontation.rules.combat import melee_tests
from engine.confrontation.rules.combat.combat_dice import foes, side
from engine.confrontation.rules.injury import damage
from engine.confrontation.rules.play import Play

SUSTAINED = "sustained"


def questions(battle: Battle, fray: Fray) -> list[Decision]:
    if fray.stage == "aim":
        return [_target_question(battle, fray, figure) for figure in _yet_to_aim(battle, fray)[:1]]
    if fray.stage == "strike" and fray.strikes and not battle.open:
        strike = fray.strikes[0]
        due = strike.roll.passed if strike.roll else _commits_first(battle)
        if due and strike.guard is None:
            return [_block_question(battle, fray, strike)]
    return []


def decide_target(play: Play, decision: Decision, choice: str) -> None:
    play.update_hand(decision.piece, attack=play.fray.hand(decision.piece).attack - 1)
    play.update_fray(strikes=(*play.fray.strikes, Strike(decision.piece, choice)))


def decide_block(play: Play, decision: Decision, choice: str) -> None:
    strike, *rest = play.fray.strikes
    guard = 1 if choice == SUSTAINED else int(choice)
    play.update_hand(decision.piece, defence=play.fray.hand(decision.piece).defence - guard)
    play.update_fray(strikes=(replace(strike, guard=guard, sustained=choice == SUSTAINED), *rest))


def advance(play: Play) -> bool:
    """Takes the next step of the exchanges, and says whether any was left."""
    battle, fray = play.state, play.fray
    if not fray.strikes:
        play.set(open=())
        play.update_fray(stage="aim", lead=battle.other(fray.lead).id)
        return any(hand.attack for hand in fray.hands)
    if fray.stage == "aim":
        play.update_fray(stage="strike")
    elif battle.open:
        _take_attack_rolls(play)
    elif fray.strikes[0].roll is None:
        unrolled = [strike for strike in fray.strikes if strike.roll is None]
        for strike in unrolled[:1] if _commits_first(battle) else unrolled:
            attacker = play[strike.attacker]
            rolls.open_trial(play, attacker.army, attacker.id, melee_tests.attack(battle, attacker))
    else:
        _resolve(play, fray.strikes[0])
    return True


def may_sustain(battle: Battle, hand: Hand) -> bool:
    attack, defence = hand.placed or (0, 0)
    allowed = {DEFENCE_AT_MOST_ATTACK: defence <= attack, DEFENCE_AT_LEAST_ATTACK: defence >= attack}
    return hand.defence == 1 and allowed.get(battle.options.sustained_defence, True)


def block_chance(battle: Battle, strike: Strike, choice: str) -> Fraction:
    """Before the attack is rolled, this is the chance against one that does not fail, with a 6 kept."""
    if choice == "0":
        return Fraction()
    sustained = choice == SUSTAINED
    defence = melee_tests.defence(battle, battle.figure(strike.target), 1 if sustained else int(choice), sustained)
    if strike.roll:
        return chance_to_pass(rolls.against(defence, strike.roll.total or 0))
    return melee_tests.chance_to_block(melee_tests.attack(battle, battle.figure(strike.attacker)), defence)


def _commits_first(battle: Battle) -> bool:
    return battle.options.defence_committed == BEFORE_ATTACK_ROLL


def _unstruck(battle: Battle, fray: Fray, figure: Figure) -> list[Figure]:
    struck = [strike.target for strike in fray.strikes if strike.attacker == figure.id]
    return [enemy for enemy in foes(battle, fray, figure) if enemy.id not in struck]


def _yet_to_aim(battle: Battle, fray: Fray) -> list[Figure]:
    return [
        figure
        for figure in side(battle, fray, fray.lead)
        if fray.hand(figure.id).attack and _unstruck(battle, fray, figure)
    ]


def _target_question(battle: Battle, fray: Fray, figure: Figure) -> Decision:
    """With a die for each opponent, it must attack them all, and there is nothing to ask."""
    targets, left = _unstruck(battle, fray, figure), fray.hand(figure.id).attack
    if left >= len(targets):
        targets = targets[:1]
    best = max(targets, key=lambda enemy: (fray.hand(enemy.id).attack - fray.hand(enemy.id).defence, enemy.wound))
    text = Question.target(figure.name, left, len(targets))
    choices = tuple(Choice(enemy.id, enemy.name) for enemy in targets)
    return Decision("target", figure.army, figure.id, text, choices, best.id)


def _block_question(battle: Battle, fray: Fray, strike: Strike) -> Decision:
    defender, hand = battle.figure(strike.target), fray.hand(strike.target)
    to_come = _attacks_to_come(battle, fray, defender)
    choices = [Choice(str(count), Reply.block(count)) for count in range(1, hand.defence + 1)]
    default = str(max(min(1, hand.defence), hand.defence // to_come))
    if may_sustain(battle, hand):
        choices.append(Choice(SUSTAINED, Reply.sustain, Reply.sustain_hint))
        if to_come > 1 and block_chance(battle, strike, SUSTAINED) >= Fraction(1, 2):
            default = SUSTAINED
    choices.append(Choice("0", Reply.take_blow))
    if to_come == 1 and defender.army in fray.brisk:
        choices = [choice for choice in choices if choice.id == default]
    attacker = battle.figure(strike.attacker)
    if strike.roll:
        text = Question.block_total(attacker.name, defender.name, strike.roll.total or 0)
    else:
        text = Question.block(attacker.name, defender.name)
    return Decision("block", defender.army, defender.id, text, tuple(choices), default)


def _attacks_to_come(battle: Battle, fray: Fray, defender: Figure) -> int:
    """Those aimed at it that have not missed, and its opponents' unspent attack dice."""
    aimed = (strike for strike in fray.strikes if strike.target == defender.id)
    unspent = sum(fray.hand(enemy.id).attack for enemy in foes(battle, fray, defender))
    return unspent + sum(strike.roll is None or strike.roll.passed for strike in aimed)


def _take_attack_rolls(play: Play) -> None:
    trials, strikes = list(rolls.close(play)), []
    for strike in play.fray.strikes:
        trial = next((each for each in trials if each.figure == strike.attacker and strike.roll is None), None)
        if trial:
            trials.remove(trial)
            rolls.report(play, trial, events.AttackRolled, target=play[strike.target].name)
        strikes.append(replace(strike, roll=trial) if trial else strike)
    play.update_fray(strikes=tuple(strikes))


def _resolve(play: Play, strike: Strike) -> None:
    assert strike.roll is not None
    battle, attacker, target = play.state, play[strike.attacker], play[strike.target]
    play.update_fray(strikes=play.fray.strikes[1:])
    stopped = strike.roll.total is None
    if strike.guard and strike.roll.total is not None:
        defence = melee_tests.defence(battle, target, strike.guard, strike.sustained)
        trial = rolls.attempt(play, target, rolls.against(defence, strike.roll.total))
        rule = "sustained" if strike.sustained else "block"
        rolls.report(play, trial, events.BlockRolled, rule=rule, sustained=strike.sustained)
        stopped = trial.passed
    if not stopped:
        triggers.strike(play, attacker, target.id, damage.in_melee(battle, attacker, target), "melee")
    elif strike.sustained:
        play.update_hand(target.id, defence=1)
