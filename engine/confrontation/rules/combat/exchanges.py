"""The blows of a combat: each side in turn attacks, and the other blocks."""

from itertools import takewhile

from msgspec.structs import replace

from engine.api import (
    OMITTED,
    Choice,
    Decision,
    HeldTrait,
)
from engine.confrontation.messages.questions import Question, Reply
from engine.confrontation.model import events
from engine.confrontation.model.figures import Figure
from engine.confrontation.model.frays import Fray, Strike
from engine.confrontation.model.hooks import Permission
from engine.confrontation.model.state import Battle
from engine.confrontation.rules import rolls, traits
from engine.confrontation.rules.combat import blocks, melee_tests, outcomes
from engine.confrontation.rules.combat.combat_dice import foes, side
from engine.confrontation.rules.play import Play

# After a target's id, for an attack with one die by a figure that could spend two.
_UNPAIRED = ":plain"


def questions(battle: Battle, fray: Fray) -> list[Decision]:
    if fray.stage == "aim":
        aiming = [_target_question(battle, fray, figure) for figure in _yet_to_aim(battle, fray)[:1]]
        return aiming or [_free_die_question(battle, fray, figure) for figure in _holding_a_die(battle, fray)[:1]]
    if fray.stage == "strike" and fray.strikes and not battle.open:
        strike = fray.strikes[0]
        if strike.result:
            return [outcomes.question(battle, fray, strike)]
        due = strike.roll.passed if strike.roll else blocks.commits_first(battle, strike)
        if due and strike.guard is None:
            return [blocks.question(battle, fray, strike)]
    return []


def decide_target(play: Play, decision: Decision, choice: str) -> None:
    figure, hand = play[decision.piece], play.fray.hand(decision.piece)
    paired = bool(_pairing(play.state, play.fray, figure)) and not choice.endswith(_UNPAIRED)
    play.update_hand(figure.id, attack=hand.attack - (2 if paired else 1))
    play.update_fray(strikes=(*play.fray.strikes, Strike(figure.id, choice.removesuffix(_UNPAIRED), paired=paired)))


def decide_free_die(play: Play, decision: Decision, choice: str) -> None:
    if choice == "no":
        play.update_fray(declined=(*play.fray.declined, decision.piece))
    else:
        play.update_hand(decision.piece, attack=play.fray.hand(decision.piece).attack + 1, free=0)


def advance(play: Play) -> bool:
    """Takes the next step of the exchanges, and says whether any was left."""
    battle, fray = play.state, play.fray
    if not fray.strikes:
        play.set(open=())
        play.update_fray(stage="aim", lead=battle.other(fray.lead).id, declined=(), exchanging=False)
        return any(hand.attack or hand.free for hand in fray.hands)
    if fray.stage == "aim":
        play.update_fray(stage="strike")
    elif battle.open:
        _take_attack_rolls(play)
    elif fray.strikes[0].roll is None:
        _roll_attacks(play)
    else:
        outcomes.resolve(play, fray.strikes[0])
    return True


def _unstruck(battle: Battle, fray: Fray, figure: Figure) -> list[Figure]:
    struck = [strike.target for strike in fray.strikes if strike.attacker == figure.id]
    return [enemy for enemy in foes(battle, fray, figure) if enemy.id not in struck]


def _yet_to_aim(battle: Battle, fray: Fray) -> list[Figure]:
    attackers = (figure for figure in side(battle, fray, fray.lead) if fray.hand(figure.id).attack)
    return [figure for figure in attackers if _unstruck(battle, fray, figure)]


def _holding_a_die(battle: Battle, fray: Fray) -> list[Figure]:
    """Those that have an opponent left to attack in this exchange, and only an unplaced die to do it with."""
    holders = (figure for figure in side(battle, fray, fray.lead) if fray.hand(figure.id).free)
    return [figure for figure in holders if figure.id not in fray.declined and _unstruck(battle, fray, figure)]


def _free_die_question(battle: Battle, fray: Fray, figure: Figure) -> Decision:
    """With no attack left to block, there is nothing to keep it for."""
    answers = [Choice("attack", Reply.attack_now)]
    to_come = blocks.attacks_to_come(battle, fray, figure)
    if to_come:
        answers.append(Choice("no", Reply.keep_die))
    default = "no" if to_come > fray.hand(figure.id).defence else "attack"
    return Decision("free-die", figure.army, figure.id, Question.free_die(figure.name), tuple(answers), default)


def _target_question(battle: Battle, fray: Fray, figure: Figure) -> Decision:
    """With an attack for each opponent, it must attack them all, and there is nothing to ask."""
    targets, left = _unstruck(battle, fray, figure), fray.hand(figure.id).attack
    pairing = _pairing(battle, fray, figure)
    if left >= len(targets) and not pairing:
        targets = targets[:1]
    best = max(targets, key=lambda enemy: (fray.hand(enemy.id).attack - fray.hand(enemy.id).defence, enemy.wound))
    text = Question.target(figure.name, left, len(targets))
    answers = tuple(Choice(enemy.id, enemy.name) for enemy in targets)
    # Its player declared one such attack. Any further one is a choice, as is which comes first among several opponents.
    attacks = (fray.hand(figure.id).placed or (0, 0))[0]
    if pairing and (attacks > 3 or (attacks == 3 and targets[1:])):
        answers = tuple(Choice(enemy.id, Reply.paired(enemy.name, pairing.name)) for enemy in targets)
        answers += tuple(Choice(enemy.id + _UNPAIRED, Reply.unpaired(enemy.name)) for enemy in targets)
        text = text if targets[1:] else Question.pairing(figure.name, left)
    return Decision("target", figure.army, figure.id, text, answers, best.id)


def _pairing(battle: Battle, fray: Fray, figure: Figure) -> HeldTrait | None:
    """The trait by which its next attack may take two dice."""
    return traits.of(battle, figure).grants(Permission.PAIR_ATTACK_DICE) if fray.hand(figure.id).attack > 1 else None


def _roll_attacks(play: Play) -> None:
    """Several at once, up to the first whose target must commit its dice beforehand."""
    first, *rest = play.fray.strikes
    with_it = takewhile(lambda strike: not (strike.roll or blocks.commits_first(play.state, strike)), rest)
    for strike in (first, *([] if blocks.commits_first(play.state, first) else with_it)):
        attacker = play[strike.attacker]
        spec = melee_tests.attack(play.state, attacker)
        rolls.open_trial(play, attacker.army, attacker.id, spec, at=(strike.target,))
    play.update_fray(exchanging=True)


def _take_attack_rolls(play: Play) -> None:
    trials, strikes = list(rolls.close(play)), []
    for strike in play.fray.strikes:
        trial = next((each for each in trials if each.figure == strike.attacker and strike.roll is None), None)
        if trial:
            trials.remove(trial)
            target, paired = play[strike.target].name, strike.paired or OMITTED
            rolls.report(play, trial, events.AttackRolled, target=target, paired=paired)
        strikes.append(replace(strike, roll=trial) if trial else strike)
    play.update_fray(strikes=tuple(strikes))
