"""Tests: a d6 and a characteristic. A 1 fails, and a 6 may be rolled again and added.

Each chapter describes its tests with `describe_test`. Throwing them, their odds and the bot all read that `RollSpec`.
"""

from collections.abc import Iterable
from fractions import Fraction
from typing import Any

from msgspec.structs import replace

from engine.api import (
    OMITTED,
    OTHER_ROLLS,
    Choice,
    Decision,
    Modifier,
    RollKind,
    RollSpec,
    Words,
    as_adjusted,
    chance_to_pass,
    event,
    totals,
    with_more_dice,
)
from engine.confrontation.messages.questions import Question, Reply
from engine.confrontation.messages.rolls import Purpose, Reason
from engine.confrontation.model import events
from engine.confrontation.model.figures import Figure
from engine.confrontation.model.hooks import Permission, Roll
from engine.confrontation.model.state import Battle
from engine.confrontation.model.trials import PLAIN_TEST, Trial
from engine.confrontation.rules import choices, traits
from engine.confrontation.rules.play import Play
from engine.confrontation.rules.stats import Modifiers

KINDS = {
    "initiative": RollKind(Purpose.initiative),
    "attack": RollKind(Purpose.attack),
    "defence": RollKind(Purpose.defence),
    "aim": RollKind(Purpose.aim),
    "damage": RollKind(Purpose.damage),
    "courage": RollKind(Purpose.courage),
    "discipline": RollKind(Purpose.discipline),
    "rally": RollKind(Purpose.rally),
    "disengage": RollKind(Purpose.disengage),
    "incantation": RollKind(Purpose.incantation),
    "counter": RollKind(Purpose.counter),
    "miracle": RollKind(Purpose.miracle),
    "censure": RollKind(Purpose.censure),
    "mana": RollKind(Purpose.mana),
    "tactical": RollKind(Purpose.tactical, of_seat=True),
    "other": OTHER_ROLLS,
}


def describe_test(
    battle: Battle,
    figure: Figure,
    purpose: Words,
    kinds: tuple[Roll, ...],
    terms: Modifiers,
    dice: int = 1,
    difficulty: int | None = None,
    **facts: int,
) -> RollSpec:
    """A test as the figure's traits change it. `kinds` are the names by which they know it."""
    held = traits.of(battle, figure)
    explodes = not held.forbids(Permission.ROLL_SIXES_AGAIN, **facts)
    spec = replace(PLAIN_TEST, purpose=purpose, dice=dice, modifiers=terms, target=difficulty, explodes=explodes)
    for kind in (Roll.TEST, *kinds):
        spec = held.shape(kind, spec, **facts)
    return as_adjusted(_left_to_chance(spec), figure.army, figure.id)


def _left_to_chance(spec: RollSpec) -> RollSpec:
    """A tie is rolled again, so two tests that each had only one result could go on for ever."""
    if spec.count < 1:
        spec = replace(spec, dice=1, pool=())
    if spec.fails_up_to >= spec.sides:
        spec = replace(spec, fails_up_to=spec.sides - 1)
    return replace(spec, top_from=2) if spec.top_from == 1 else spec


def with_dice_lost(spec: RollSpec, lost: Modifiers) -> RollSpec:
    """Each die that is lost cancels an extra one. With none left to cancel, it adds a die, and the worst counts."""
    for each in lost:
        spec = with_more_dice(spec, each)
    return spec


def with_terms(spec: RollSpec, *terms: Modifier) -> RollSpec:
    return replace(spec, modifiers=(*spec.modifiers, *terms))


def against(spec: RollSpec, difficulty: int) -> RollSpec:
    return replace(spec, target=difficulty)


def without_reasons(spec: RollSpec) -> RollSpec:
    """The same odds. Many rolls share one of these, so it makes a good key for a cache."""
    return replace(
        spec, purpose="", dice=spec.count, pool=(), modifiers=(Modifier("", spec.bonus),), spends=(), shaped_by=()
    )


def chance_unopposed(spec: RollSpec, opposition: RollSpec | None) -> Fraction:
    """The chance to pass, and then not to have the total matched by the opposing test."""
    if opposition is None:
        return chance_to_pass(spec)
    passing = {total: chance for total, chance in totals(spec).chances().items() if spec.passes(total)}
    unmatched = (chance * (1 - chance_to_pass(against(opposition, total))) for total, chance in passing.items())
    return sum(unmatched, Fraction())


def attempt(
    play: Play, figure: Figure, spec: RollSpec, about: Iterable[Figure] = (), at: tuple[str, ...] = ()
) -> Trial:
    """A 6 is rolled again for as long as the total falls short. `about` are the others whose numbers count."""
    return _throw(play, figure.army, figure.id, spec, about, at)


def open_trial(
    play: Play, army_id: str, figure_id: str, spec: RollSpec, about: Iterable[Figure] = (), at: tuple[str, ...] = ()
) -> None:
    """Starts a test that has no known difficulty, and so may have to ask about a 6."""
    play.set(open=(*play.state.open, _throw(play, army_id, figure_id, spec, about, at)))


def questions(battle: Battle) -> list[Decision]:
    """At most one for each army."""
    asked: dict[str, Decision] = {}
    for index, trial in enumerate(battle.open):
        rolled = trial.rolled
        if rolled.exploding and not trial.kept and trial.army not in asked:
            total = rolled.total or 0
            ask = Question.six if rolled.spec.fails_up_to else Question.safe_six
            text = ask(battle.name_of(trial), trial.purpose, total)
            answers = (Choice("keep", Reply.keep_six(total)), Choice("again", Reply.roll_again))
            asked[trial.army] = Decision("six", trial.army, trial.figure, text, answers, "keep", str(index))
    return list(asked.values())


def decide_six(play: Play, decision: Decision, choice: str) -> None:
    trials, index = list(play.state.open), int(decision.subject)
    trial = trials[index]
    if choice == "again":
        secret = play.state.insiders(trial) is not None or play.is_unseen(trial.figure)
        rolled = play.explode(trial.rolled, trial.army, secret=secret, piece=trial.figure)
        trials[index] = replace(trial, throws=rolled.throws)
    else:
        trials[index] = replace(trial, kept=True)
    play.set(open=tuple(trials))


def close(play: Play) -> tuple[Trial, ...]:
    trials = play.state.open
    play.set(open=())
    return trials


def settle_opposed(play: Play, kind: type[events.TrialRolled]) -> Trial | None:
    """Logs the two open tests, and gives the winner. A failure loses to any total. Two equal results are a tie."""
    first, second = close(play)
    report(play, first, kind)
    report(play, second, kind)
    if first.total == second.total:
        play.log(events.Tied())
        return None
    if first.total is None or second.total is None:
        return second if first.total is None else first
    return first if first.total > second.total else second


def report(
    play: Play,
    trial: Trial,
    kind: type[events.TrialRolled],
    *,
    rule: str | None = None,
    second_sum: Modifiers = (),
    tells_total: bool = True,
    **facts: Any,
) -> None:
    """`facts` are those that this kind adds. Whoever may not see the dice reads the total, or else nothing at all."""
    rolled = trial.rolled
    outcome = kind(who=play.state.name_of(trial), total=rolled.total, difficulty=None, passed=rolled.passed, **facts)
    workings = tuple((term.reason, term.amount) for term in second_sum) or OMITTED
    keeps_worst = rolled.spec.keep == "lowest"
    in_full = replace(
        outcome,
        difficulty=trial.difficulty,
        throws=trial.throws,
        second_sum=workings,
        shaped_by=rolled.spec.shaped_by or OMITTED,
        discarded=trial.discarded,
        keeps_worst=keeps_worst or OMITTED,
    )
    kept = sum((min if keeps_worst else max)(map(rolled.spec.worth, throw), default=0) for throw in trial.throws)
    logged = event(in_full, rolled.faces, (*trial.modifiers, Modifier(Reason.rolled, kept)), rule=rule)
    audience = play.state.insiders(trial)
    cover = event(outcome, rule=rule) if audience is not None and tells_total else None
    play.log(logged.kept_for(audience, cover))
    if tells_total or audience is None:
        play.show(trial)


def _throw(
    play: Play, army_id: str, figure_id: str, spec: RollSpec, about: Iterable[Figure], at: tuple[str, ...]
) -> Trial:
    """It uses numbers of the figures that it is `about`. The prompt for real dice names those it is aimed `at`."""
    others = tuple(other.id for other in about)
    veiled = play.state.veiled_armies(figure_id, *others)
    rolled = play.roll(spec, army_id, secret=bool(veiled), piece=figure_id, against=at)
    spec = rolled.spec
    choices.spend_on_roll(play, figure_id, rolled)
    reading = replace(spec, purpose="", dice=1, pool=(), modifiers=(), target=None, spends=())
    return Trial(
        army_id,
        figure_id,
        spec.purpose,
        spec.modifiers,
        rolled.throws,
        spec.target,
        about=others,
        veiled=veiled,
        reading=OMITTED if reading == PLAIN_TEST else reading,
        discarded=rolled.discarded or OMITTED,
    )
