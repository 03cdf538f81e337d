from fractions import Fraction

import icepool
import pytest
from icepool import d4, d6, d20

from engine.core.dice.notation.odds import DiceOdds, spread
from engine.core.dice.notation.reading import read_dice
from engine.core.dice.notation.rolling import roll_dice
from engine.core.dice.sources import ScriptedDice, SeededDice
from engine.core.errors import Malformed, Refusal


@pytest.mark.parametrize(
    ("typed", "faces", "total"),
    [
        ("d20+5", [12], 17),
        ("1D20", [20], 20),
        ("2D6 + 3", [1, 4], 8),
        ("2d6-1d4", [3, 3, 4], 2),
        ("-d4", [2], -2),
        ("d%", [100], 100),
        ("4dF", [1, 2, 3, 3], 1),
        ("２ｄ６＋３", [2, 2], 7),
        ("d6−2", [1], -1),
        ("4d6kh3", [1, 5, 3, 6], 14),
        ("4d6k3", [1, 5, 3, 6], 14),
        ("2d20kh", [7, 15], 15),
        ("2d20kl1", [7, 15], 7),
        ("4d6dl1", [2, 2, 3, 6], 11),
        ("4d6d1", [2, 2, 3, 6], 11),
        ("4d6dh1", [2, 2, 3, 6], 7),
        ("2d6kh5", [2, 3], 5),
        ("2d6!", [6, 6, 1, 3], 16),
        ("2d6x", [6, 2, 3], 11),
        ("2d6e6", [6, 2, 3], 11),
        ("d6!>=5", [5, 6, 4], 15),
        ("2d6ro1", [1, 1, 4], 5),
        ("2d6rr1", [1, 1, 2, 4], 6),
        ("d6rr<=2", [2, 1, 3], 3),
        ("5d6>=3", [1, 2, 3, 4, 6], 3),
        ("5d6cs>=3", [1, 2, 3, 4, 6], 3),
        ("3d6=6", [6, 5, 6], 2),
        # Reroll, explode, keep and count, whatever order they are written in.
        ("3d6>=5kh2!ro1", [1, 6, 5, 6, 2, 3], 2),
    ],
)
def test_rolling(typed, faces, total):
    dice = ScriptedDice(faces)
    assert (roll_dice(read_dice(typed), dice, "").total, dice.left) == (total, [])


def test_dice_that_did_not_count_are_marked():
    result = roll_dice(read_dice("3d6ro1kh2"), ScriptedDice([1, 4, 2, 5]), "")
    assert result.thrown == ((6, 1, False), (6, 4, True), (6, 2, False), (6, 5, True))


@pytest.mark.parametrize(
    ("typed", "label"), [("d20+5 # Jump 3+ m", "Jump 3+ m"), ("d8[fire] + d6 [Épée]", "fire Épée"), ("d4", "")]
)
def test_labels(typed, label):
    assert read_dice(typed).label == label


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("5d6>4", "Write >=4 to include 4, or >=5 not to"),
        ("5d6<3", "Write <=3 to include 3, or <=2 not to"),
        ("4d6r1", "Write ro1 to reroll once, or rr1 to keep rerolling"),
        ("4d6kj3", "“j3” is not a modifier"),
        ("4d6 drop lowest", "To keep or drop dice, write 2d20kh1 or 4d6dl1"),
        ("2d20 Stealth, keep the highest", "To keep or drop dice"),
        ("2d20 khh", "To keep or drop dice"),
        ("2d20 hk", "To keep or drop dice"),
        ("d20attack", "any label after #"),
        ("d20 5", "needs a \\+"),
        ("2d6 [fire] d6", "“2d6 d6” needs a"),
        ("2d6d6", "would leave no dice"),
        ("3d6!10", "true of no face"),
        ("2d6 x 2", "2d6\\*2 to multiply"),
        ("d6²", "not a plain digit"),
        ("d20+", "Something is missing"),
        ("", "Something is missing"),
        ("7", "no dice"),
        ("d0", "1 to 1000 sides"),
        ("0d6", "at least one die"),
        ("d1001", "1 to 1000 sides"),
        ("60d6+41d6", "at most 100 dice"),
        ("d1!", "never stop"),
        ("d6rr>=1", "never stop"),
        ("4d6kh3kl1", "only once"),
        ("4d6ro", "needs a number"),
        ("4d6>=", "Something is missing"),
        ("d6+" * 70 + "1", "at most 200 characters"),
        ("d6[fire", "not a modifier"),
    ],
)
def test_a_mistake_is_named_and_never_taken_for_a_label(typed, why):
    with pytest.raises(Malformed, match=why):
        read_dice(typed)


def test_a_roll_that_would_go_on_and_on_is_stopped():
    with pytest.raises(Malformed, match="more than 1000 dice"):
        roll_dice(read_dice("100d1000rr<=999"), SeededDice(b""), "")


def chains(depth):
    """One exploding d6, as the faces that it leaves."""
    return d6.map(
        lambda face: chains(depth - 1).map(lambda rest: (6, *rest), star=False) if face == 6 and depth else (face,)
    )


def of_all_faces(count, depth, total):
    return icepool.map(
        lambda *each: total(sorted(face for chain in each for face in chain)), *[chains(depth)] * count, star=False
    )


@pytest.mark.parametrize(
    ("expr", "depth", "expected"),
    [
        ("2d6-1d4+3", 3, 2 @ d6 - d4 + 3),
        ("4dF", 3, 4 @ icepool.Die([-1, 0, 1])),
        ("4d6kh3", 3, d6.highest(4, 3)),
        ("2d20kl1", 3, d20.lowest(2, 1)),
        ("5d6dh2", 3, d6.lowest(5, 3)),
        ("10d20dl5", 3, d20.highest(10, 5)),
        ("3d6!", 3, 3 @ d6.explode(depth=3)),
        ("2d6x", 0, 2 @ d6),
        ("d6!>=5", 2, d6.explode([5, 6], depth=2)),
        ("2d6ro1", 3, 2 @ d6.reroll([1], depth=1)),
        ("3d6rr<=2kh2", 3, icepool.Die([3, 4, 5, 6]).highest(3, 2)),
        ("5d6>=3", 3, 5 @ d6.map(lambda face: int(face >= 3))),
        ("3d6!kh2", 2, of_all_faces(3, 2, lambda faces: sum(faces[-2:]))),
        ("3d6!dl1", 2, of_all_faces(3, 2, lambda faces: sum(faces[1:]))),
        ("2d6!dh1>=5", 2, of_all_faces(2, 2, lambda faces: sum(face >= 5 for face in faces[:-1]))),
    ],
)
def test_the_odds_agree_with_icepool(expr, depth, expected):
    assert spread(DiceOdds(expr, depth)) == {
        total: Fraction(n, expected.denominator()) for total, n in expected.items()
    }


def test_odds_that_would_take_too_long_are_refused():
    with pytest.raises(Refusal, match="too many outcomes"):
        spread(DiceOdds("100d1000"))
    with pytest.raises(Refusal, match="too long to write"):
        spread(DiceOdds("100d200!cs=1", 20))


# As the first release rolled them. A comparison directly after dice counts those dice, whatever stands beside it.
@pytest.mark.parametrize(
    ("typed", "faces", "total"),
    [
        ("4+2d6>=5", [5, 6], 6),
        ("5+d20>=15", [12], 5),
        ("d20>=10+2", [11], 3),
        ("d6+d6>=4", [3, 4], 4),
        ("-2d6>=3-1", [3, 4], -3),
        ("d6!=3", [3, 6], 9),
        ("d6x-1", [6, 2], 7),
        ("2 d 6 k e", [6, 1, 4], 6),
        ("4d6 k 3", [1, 2, 3, 4], 9),
        ("2d6d", [2, 5], 5),
        ("d6cs9", [6], 0),
    ],
)
def test_what_the_first_release_accepted_keeps_its_meaning(typed, faces, total):
    dice = ScriptedDice(faces)
    assert (roll_dice(read_dice(typed), dice, "").total, dice.left) == (total, [])
