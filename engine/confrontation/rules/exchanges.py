"""The blows of a combat: each side in turn attacks, and the other blocks."""

from fractions import Fraction

from msgspec.structs import replace

from engine.confrontation.model.state import Battle, Figure, Fray, Hand, Strike
from engine.confrontation.rules import rolls, stats, wounds
from engine.confrontation.rules.combat import foes, side
from engine.confrontation.rules.play import Play
from engine.confrontation.rules.rolls import Terms
from engine.core.dice.modifiers import Modifier
from engine.core.game.offers import Choice
from engine.core.rules.decisions import Decision
from engine.core.words import dice

SUSTAINED = "sustained"
SUSTAINED_PENALTY = -2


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
            rolls.open_trial(play, attacker.army, attacker.id, "Attack", stats.terms(battle, attacker, "attack"))
    else:
        _resolve(play, fray.strikes[0])
    return True


def may_sustain(battle: Battle, hand: Hand) -> bool:
    attack, defence = hand.placed or (0, 0)
    allowed = {"defence at most attack": defence <= attack, "defence at least attack": defence >= attack}
    return hand.defence == 1 and allowed.get(battle.options.sustained_defence, True)


def block_terms(battle: Battle, defender: Figure, sustained: bool) -> Terms:
    penalty = (Modifier("sustained", SUSTAINED_PENALTY),) if sustained else ()
    return (*stats.terms(battle, defender, "defence"), *penalty)


def block_chance(battle: Battle, strike: Strike, choice: str) -> Fraction:
    """Before the attack is rolled, this is the chance against one that does not fail, with a 6 kept."""
    if choice == "0":
        return Fraction()
    plus = rolls.bonus(block_terms(battle, battle.figure(strike.target), choice == SUSTAINED))
    attack = rolls.bonus(stats.terms(battle, battle.figure(strike.attacker), "attack"))
    totals = [strike.roll.total or 0] if strike.roll else [attack + face for face in range(2, 7)]
    count = 1 if choice == SUSTAINED else int(choice)
    return sum((rolls.chance(plus, total, count) for total in totals), Fraction()) / len(totals)


def _commits_first(battle: Battle) -> bool:
    return battle.options.defence_committed == "before the attack roll"


def _unstruck(battle: Battle, fray: Fray, figure: Figure) -> list[Figure]:
    struck = [strike.target for strike in fray.strikes if strike.attacker == figure.id]
    return [enemy for enemy in foes(battle, fray, figure) if enemy.id not in struck]


def _yet_to_aim(battle: Battle, fray: Fray) -> list[Figure]:
    return [f for f in side(battle, fray, fray.lead) if fray.hand(f.id).attack and _unstruck(battle, fray, f)]


def _target_question(battle: Battle, fray: Fray, figure: Figure) -> Decision:
    """With a die for each opponent, it must attack them all, and there is nothing to ask."""
    targets, left = _unstruck(battle, fray, figure), fray.hand(figure.id).attack
    if left >= len(targets):
        targets = targets[:1]
    best = max(targets, key=lambda enemy: (fray.hand(enemy.id).attack - fray.hand(enemy.id).defence, enemy.wound))
    text = f"{figure.name} has {dice(left, 'attack')} for {len(targets)} opponents. Whom does it attack?"
    choices = tuple(Choice(enemy.id, enemy.name) for enemy in targets)
    return Decision("target", figure.army, figure.id, text, choices, best.id)


def _block_question(battle: Battle, fray: Fray, strike: Strike) -> Decision:
    defender, hand = battle.figure(strike.target), fray.hand(strike.target)
    choices = [Choice(str(count), f"Block with {dice(count)}") for count in range(1, hand.defence + 1)]
    if may_sustain(battle, hand):
        choices.append(
            Choice(SUSTAINED, "Sustained defence", "at −2, but a success keeps the die for the next attack.")
        )
    to_come = sum(other.target == defender.id and not (other.roll and not other.roll.passed) for other in fray.strikes)
    to_come += sum(fray.hand(enemy.id).attack for enemy in foes(battle, fray, defender))
    default = str(max(min(1, hand.defence), hand.defence // to_come))
    if to_come > 1 and may_sustain(battle, hand) and block_chance(battle, strike, SUSTAINED) >= Fraction(1, 2):
        default = SUSTAINED
    with_total = f" with {strike.roll.total}" if strike.roll else ""
    text = f"{battle.figure(strike.attacker).name} attacks {defender.name}{with_total}."
    choices.append(Choice("0", "Take the blow"))
    if to_come == 1 and defender.army in fray.brisk:
        choices = [choice for choice in choices if choice.id == default]
    return Decision("block", defender.army, defender.id, text, tuple(choices), default)


def _take_attack_rolls(play: Play) -> None:
    trials, strikes = list(rolls.close(play)), []
    for strike in play.fray.strikes:
        trial = next((t for t in trials if t.figure == strike.attacker and strike.roll is None), None)
        if trial:
            trials.remove(trial)
            rolls.report("attack", "attack", play, trial, target=play[strike.target].name)
        strikes.append(replace(strike, roll=trial) if trial else strike)
    play.update_fray(strikes=tuple(strikes))


def _resolve(play: Play, strike: Strike) -> None:
    assert strike.roll is not None
    battle, attacker, target = play.state, play[strike.attacker], play[strike.target]
    play.update_fray(strikes=play.fray.strikes[1:])
    stopped = strike.roll.total is None
    if strike.guard and strike.roll.total is not None:
        terms = block_terms(battle, target, strike.sustained)
        trial = rolls.attempt(play, target, "Defence", terms, strike.roll.total, strike.guard)
        rolls.report("block", "sustained" if strike.sustained else "block", play, trial, sustained=strike.sustained)
        stopped = trial.passed
    if not stopped:
        wounds.roll(play, target.id, wounds.melee_terms(battle, attacker, target), attacker)
    elif strike.sustained:
        play.update_hand(target.id, defence=1)
