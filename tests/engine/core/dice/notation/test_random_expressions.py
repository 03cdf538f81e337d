"""Seeded random expressions. Each is built twice: as text, and with icepool."""

import operator
import random
from fractions import Fraction

import icepool
import pytest

from engine.api import Malformed, SeededDice, dice_bounds, read_dice, roll_dice
from engine.core.dice.notation.odds import DiceOdds, spread
from engine.core.dice.sources import OutOfDice, ScriptedDice

DEPTH = 2
OPERATIONS = {"+": operator.add, "-": operator.sub, "*": operator.mul, ">=": operator.ge, "<=": operator.le}
KEEPS = {"": slice(None), "kh1": slice(-1, None), "kl2": slice(2), "dl1": slice(1, None), "dh1": slice(-1)}
PIECES = [
    *"0123456789ddd+-*/(){},<>=!%@#[] ",
    *(
        "d6",
        "2d20",
        "4dF",
        "kh",
        "dl",
        "ro",
        "rr",
        "x",
        "cs",
        "min",
        "max",
        " adv",
        "@a",
        " fire",
        "×",
        "６",
        "²",
        "\0",
    ),
]


def pooled(chance, members):
    """Each member gives a tuple of values."""
    keep, mark = chance.choice(list(KEEPS)) if len(members) > 1 else "", chance.choice([None, None, 2, 4])

    def total(*thrown):
        kept = sorted(value for values in thrown for value in values)[KEEPS[keep]]
        return sum(kept) if mark is None else sum(value >= mark for value in kept)

    return keep + (f"cs>={mark}" if mark else ""), icepool.map(total, *members, star=False)


def chain(first, sides, depth):
    def onward(face):
        if face < sides or not depth:
            return (face,)
        return chain(icepool.d(sides), sides, depth - 1).map(lambda rest: (face, *rest), star=False)

    return first.map(onward)


def some_dice(chance, explosions):
    count, sides = chance.randint(1, 3), chance.randint(2, 4)
    reroll, explode = (
        chance.choice(["", "", "ro1", "rr1"] if explosions else ["", "ro1"]),
        chance.choice(["", "!", "!!"]),
    )
    explode = explode if explosions else ""
    limit = chance.choice(["", "", "min2", "max3"])
    plain = icepool.d(sides)
    first = {"": plain, "ro1": plain.reroll([1], depth=1), "rr1": icepool.d(sides - 1) + 1}[reroll]
    die = chain(first, sides, DEPTH if explode else 0)
    if explode == "!!":
        die = die.map(lambda faces: (sum(faces),), star=False)
    limited = {"": int, "min2": lambda value: max(value, 2), "max3": lambda value: min(value, 3)}[limit]
    die = die.map(lambda values: tuple(map(limited, values)), star=False)
    after, total = pooled(chance, [die] * count)
    return f"{count}d{sides}{reroll}{explode}{limit}{after}", total


def expression(chance, levels, explosions=True):
    kind = chance.choice(["dice", "operation", "operation", "several", "halved", "negated"]) if levels else "dice"
    if kind == "dice":
        return some_dice(chance, explosions)
    text, die = expression(chance, levels - 1, explosions)
    if kind in ("halved", "negated"):
        return (f"({text})/2", die // 2) if kind == "halved" else (f"-({text})", -die)
    other_text, other = expression(chance, levels - 1, explosions) if chance.random() < 0.6 else ("3", icepool.Die([3]))
    if kind == "several":
        members = [each.map(lambda total: (total,)) for each in (die, other, icepool.d(2))]
        after, total = pooled(chance, members)
        return f"{{{text}, {other_text}, d2}}{after}", total
    symbol = chance.choice(list(OPERATIONS))
    return f"({text}){symbol}({other_text})", icepool.map(lambda a, b: int(OPERATIONS[symbol](a, b)), die, other)


def chances(die):
    return {total: Fraction(ways, die.denominator()) for total, ways in die.items() if ways}


def by_every_throw(read, faces=(), chance=Fraction(1)):
    try:
        yield roll_dice(read, ScriptedDice(faces), "").total, chance
    except OutOfDice as needed:
        for face in range(1, needed.sides + 1):
            yield from by_every_throw(read, (*faces, face), chance / needed.sides)


@pytest.mark.parametrize("seed", range(4))
def test_the_odds_agree_with_icepool(seed):
    chance = random.Random(seed)
    for _each in range(25):
        text, die = expression(chance, 2)
        assert spread(DiceOdds(text, DEPTH)) == chances(die), text
        low, high = dice_bounds(read_dice(text))
        assert low <= die.min_outcome() <= die.max_outcome() <= high, text


def test_every_possible_throw_adds_up_to_the_same_odds():
    chance = random.Random(1)
    for _each in range(25):
        text, die = expression(chance, 1, explosions=False)
        if die.denominator() < 5000:
            totals = dict.fromkeys(chances(die), 0)
            for total, share in by_every_throw(read_dice(text)):
                totals[total] += share
            assert totals == chances(die), text


def test_any_text_is_refused_or_reads_back_and_rolls_within_its_bounds():
    chance, accepted = random.Random(2), 0
    for number in range(6000):
        typed = chance.choice(["", "3d6", "(d8", "{d4,"]) + "".join(chance.choices(PIECES, k=chance.randint(0, 6)))
        try:
            read = read_dice(typed, {"a": -2})
            total = roll_dice(read, SeededDice(b"", number), "").total
        except Malformed:
            continue
        accepted += 1
        low, high = dice_bounds(read)
        assert low <= total <= high, typed
        assert read_dice(read.text).formula == read.formula, typed
    assert accepted > 300
