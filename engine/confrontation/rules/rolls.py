"""Tests: a d6 and a characteristic. A 1 fails, and a 6 may be rolled again and added."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import lru_cache
from math import comb
from typing import Any

from msgspec.structs import replace

from engine.confrontation.model.state import Battle, Figure, Trial
from engine.confrontation.rules.play import Play
from engine.core.dice.modifiers import Modifier
from engine.core.game.events import Event
from engine.core.game.offers import Choice
from engine.core.rules.decisions import Decision

Terms = tuple[Modifier, ...]


def bonus(terms: Iterable[Modifier]) -> int:
    return sum(term.amount for term in terms)


def attempt(
    play: Play, figure: Figure, purpose: str, terms: Terms, difficulty: int, dice: int = 1, about: Iterable[Figure] = ()
) -> Trial:
    """A 6 is rolled again for as long as the total falls short. `about` are the others whose numbers count."""
    trial = replace(_first_throw(play, figure.army, figure.id, purpose, terms, dice, about), difficulty=difficulty)
    while 6 in trial.throws[-1] and not trial.passed:
        trial = _again(play, trial)
    return trial


def open_trial(
    play: Play, army_id: str, figure_id: str, purpose: str, terms: Terms, dice: int = 1, about: Iterable[Figure] = ()
) -> None:
    """Starts a test that has no known difficulty, and so may have to ask about a 6."""
    play.set(open=(*play.state.open, _first_throw(play, army_id, figure_id, purpose, terms, dice, about)))


def questions(battle: Battle) -> list[Decision]:
    asked: dict[str, Decision] = {}
    for index, trial in enumerate(battle.open):
        if 6 in trial.throws[-1] and not trial.kept and trial.army not in asked:
            who = battle.figure(trial.figure).name if trial.figure else battle.army(trial.army).name
            text = f"{who} rolls a 6 for {trial.purpose}, making {trial.total}. Roll it again and add? A 1 would fail."
            choices = (Choice("keep", f"Keep {trial.total}"), Choice("again", "Roll it again"))
            asked[trial.army] = Decision("six", trial.army, trial.figure, text, choices, "keep", str(index))
    return list(asked.values())


def decide_six(play: Play, decision: Decision, choice: str) -> None:
    trials, index = list(play.state.open), int(decision.subject)
    trials[index] = _again(play, trials[index]) if choice == "again" else replace(trials[index], kept=True)
    play.set(open=tuple(trials))


def close(play: Play) -> tuple[Trial, ...]:
    trials = play.state.open
    play.set(open=())
    return trials


def better(a: Trial, b: Trial) -> Trial | None:
    """A failure loses to any result. None is a tie, or a double failure."""
    if a.total == b.total:
        return None
    return a if b.total is None or (a.total is not None and a.total > b.total) else b


def report(kind: str, rule: str, play: Play, trial: Trial, *, tells_total: bool = True, **facts: Any) -> None:
    """Whoever may not see the dice reads the total, or else nothing at all."""
    who = play[trial.figure].name if trial.figure else play.state.army(trial.army).name
    throws = [list(throw) for throw in trial.throws]
    told = {"who": who, "total": trial.total, "difficulty": trial.difficulty, "passed": trial.passed, "throws": throws}
    rolled = Modifier("rolled", sum(map(max, throws)))
    full = Event(kind, rule, told | facts, tuple(f for throw in throws for f in throw), (*trial.modifiers, rolled))
    plain = {name: fact for name, fact in full.facts.items() if name not in ("throws", "second_sum")}
    cover = Event(kind, rule, plain | {"difficulty": None}) if tells_total else None
    audience = play.state.insiders(trial)
    play.log(full.kept_for(audience, cover))
    if tells_total or audience is None:
        play.show(trial)


@lru_cache(maxsize=2048)
def scores(dice: int, needed: int) -> Mapping[int | None, Fraction]:
    """What the dice come to when they need this much. None is an outright failure."""
    spread: defaultdict[int | None, Fraction] = defaultdict(Fraction, {None: Fraction(1, 6**dice)})
    for best in range(2, 6):
        spread[best] = Fraction(best**dice - (best - 1) ** dice, 6**dice)
    for sixes in range(1, dice + 1):
        odds = Fraction(comb(dice, sixes) * 5 ** (dice - sixes), 6**dice)
        for more, further in (scores(sixes, needed - 6) if needed > 6 else {0: Fraction(1)}).items():
            spread[None if more is None else 6 + more] += odds * further
    return dict(spread)


def chance(plus: int, difficulty: int, dice: int = 1) -> Fraction:
    needed = difficulty - plus
    return sum((p for score, p in scores(dice, needed).items() if score is not None and score >= needed), Fraction())


def contested(plus: int, difficulty: int, dice: int, opponent: int | None) -> Fraction:
    """The chance to pass, and then not to be matched by an opponent who adds this to one die."""
    if opponent is None:
        return chance(plus, difficulty, dice)
    totals = ((plus + score, p) for score, p in scores(dice, difficulty - plus).items() if score is not None)
    return sum((p * (1 - chance(opponent, total)) for total, p in totals if total >= difficulty), Fraction())


def _first_throw(
    play: Play, army_id: str, figure_id: str, purpose: str, terms: Terms, dice: int, about: Iterable[Figure]
) -> Trial:
    others = tuple(other.id for other in about)
    veiled = play.state.veiled_armies(figure_id, *others)
    return _thrown(play, Trial(army_id, figure_id, purpose, terms, (), about=others, veiled=veiled), dice)


def _again(play: Play, trial: Trial) -> Trial:
    return _thrown(play, trial, trial.throws[-1].count(6))


def _thrown(play: Play, trial: Trial, dice: int) -> Trial:
    secret = play.state.insiders(trial) is not None
    throw = play.dice.roll(dice, 6, roller=trial.army, purpose=trial.purpose, secret=secret)
    return replace(trial, throws=(*trial.throws, throw))
