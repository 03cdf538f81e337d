from collections import Counter
from fractions import Fraction

import icepool
import pytest

from engine.core.dice.sources import OutOfDice, ScriptedDice
from engine.core.game.orders import Order
from engine.core.game.viewer import GM
from engine.core.rules.decisions import Answer
from engine.tactics.model import commands as c
from engine.tactics.rules.contract import RULES
from tests.engine.scripted import seat
from tests.engine.tactics.kit import HIT, Game, spell
from tests.soaks import sized

# Every chance here is a multiple of 5, so each fifth face of a d100 can stand for five.
STRIDE = sized(short=5, long=1)


def outcomes(game, command, stride, faces=(), chance=Fraction(1)):
    """Plays the command with every possible run of dice, giving each end state with its exact chance."""
    try:
        yield RULES.play(game.state, GM, command, ScriptedDice(faces)).state, chance
    except OutOfDice as more:
        tried = range(stride, 101, stride) if more.sides == 100 else range(1, more.sides + 1)
        for face in tried:
            yield from outcomes(game, command, stride, (*faces, face), chance / len(tried))


def tallied(game, command, target, stride=STRIDE):
    chances, damage = Counter(), Counter()
    for state, chance in outcomes(game, command, stride):
        [shot] = [shot for shot in state.last_clash.shots if shot.target == target]
        chances["Hit"] += chance * shot.hit
        chances["Knock-out"] += chance * (not state.unit(target).standing)
        chances["Poison"] += chance * state.unit(target).has("poison")
        if shot.hit:
            damage[str(shot.amount)] += chance
    return chances, {amount: chance / chances["Hit"] for amount, chance in damage.items()}


def assert_agree(part, played):
    chances, damage = played
    assert dict(part.chances) == {label: chances[label] for label, _ in part.chances}
    assert dict(part.charts[0].outcomes) == damage


def test_a_risky_boosted_attack_from_behind_and_below():
    game = Game("A> 1X> Y<", tier=2, a={"accuracy": 45}, x={"evade": 20, "shield": 15, "mitigation": 3})
    game.pools(home=1).put("x", hp=8).under("x", "protect")
    attack = c.Attack(unit="a", target="x", risky=True, aim=1, force=1)
    [part] = game.forecast(attack).parts
    named = [(modifier.reason, modifier.amount) for modifier in part.modifiers]
    assert named == [
        ("Accuracy", 45),
        ("Evade", -20),
        ("from behind, past the Shield", 20),
        ("from below", -10),
        ("Risky", -20),
        ("Swagger", 10),
    ]
    assert_agree(part, tallied(game, attack, "x"))


def test_a_bane_with_swagger_by_standing_order():
    game = Game("A> X< Y<", a={"accuracy": 20, "abilities": (spell(bane="poison", rate=35),)}).put("x", hp=5)
    game.do(Order("home", "venom", "all")).pools(home=2)
    cast = c.UseAbility(unit="a", ability="spell", target="x", force=0)
    [part] = game.forecast(cast).parts
    assert dict(part.chances)["Poison"] == Fraction(20, 100) * Fraction(4, 6) * Fraction(55, 100)
    assert_agree(part, tallied(game, cast, "x"))


def test_an_area_has_odds_for_each_target():
    game = Game("A> X< Y> / . . Z<", a={"accuracy": 5, "abilities": (spell(area="line"),)}, y={"mitigation": 2}).put(
        "y", hp=3
    )
    cast = c.UseAbility(unit="a", ability="spell", target="x")
    # Two d100 are too many rolls even for a long run.
    assert_agree(game.forecast(cast).parts[1], tallied(game, cast, "y", stride=5))


def test_a_defenders_break():
    game = Game("A> X< Y<", tier=3).pools(away=2).put("x", hp=6).attack("a", "x")
    guard = Answer(game.state.decisions[0].id, "2")
    assert_agree(game.forecast(guard).parts[0], tallied(game, guard, "x"))
    game.answer(0, HIT)
    brace = Answer(game.state.decisions[0].id, "2")
    assert_agree(game.forecast(brace).parts[0], tallied(game, brace, "x"))


def test_a_charged_ability():
    game = Game("A> X< Y< Z<", a={"accuracy": 10, "abilities": (spell(),)}).put("x", hp=12)
    [part] = game.forecast(c.UseAbility(unit="a", ability="spell", target="x", charge=True)).parts
    game.cast("a", "x", 1, charge=True).wait("a")
    assert_agree(part, tallied(game, c.Wait(unit="y", facing="west"), "x"))


@pytest.mark.parametrize(
    ("tier", "column", "mitigation", "boost", "dice"), [(1, "minor", 2, 0, 1), (10, "massive", 14, 3, 13)]
)
def test_the_damage_question_agrees_with_icepool(tier, column, mitigation, boost, dice):
    question, die = RULES.odds["damage"], (dice @ icepool.d6).map(lambda total: max(0, total - mitigation))
    answer = question.answer(question.parameters(tier, column, mitigation, boost))
    assert answer == {outcome: die.probability(outcome) for outcome in die.outcomes()}


def test_the_forecast_at_a_prompt_counts_the_breaks_that_were_set_ahead():
    game = (
        Game("A> X< Y<", a={"abilities": (spell(bane="poison", rate=40),)}).pools(home=4).cast("a", "x", HIT, venom=3)
    )
    for spent, rate in (("1", 70), ("3", 50)):
        odds = game.forecast(Answer(game.state.decisions[0].id, spent), by=seat("home"))
        assert dict(odds.parts[0].chances)["Poison"] == Fraction(rate, 100)
