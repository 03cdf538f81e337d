"""Merging two edits of one text. Here a space stands for a line break."""

from random import Random

import pytest

from webapp.tables.journal import merging
from webapp.tables.journal.gm_parts import open_text


def merged(*texts):
    return merging.merged(*(text and text.replace(" ", "\n") for text in texts)).replace("\n", " ")


@pytest.mark.parametrize(
    ("base", "saved", "typed", "expected"),
    [
        ("a b c", "A b c", "a b C", "A b C"),
        ("a b c", "A b c", "a B c", "A B c"),
        ("a b c", "a c", "a b c d", "a c d"),
        ("a b", "a B", "a B", "a B"),
        ("a", "a one", "a two", "a one two"),
        ("", "one", "two", "<<<<<<< one ======= two >>>>>>>"),
        ("a b c", "a one c", "a two c", "a <<<<<<< one ======= two >>>>>>> c"),
        ("a b c", "a c", "a two c", "a <<<<<<< ======= two >>>>>>> c"),
        ("a b c d", "a X d", "a b new c d", "a <<<<<<< X ======= b new c >>>>>>> d"),
        (None, "a one c d", "a two c", "a <<<<<<< one ======= two >>>>>>> c d"),
        ("a :::gm x ::: b", "a :::gm x ::: B", "a :::gm X ::: b", "a :::gm X ::: B"),
        ("a b", "a :::gm x ::: b", "a b :::gm y :::", "a :::gm x ::: b :::gm y :::"),
        ("a :::gm x :::", "a :::gm y :::", "a :::gm z :::", "a :::gm <<<<<<< y ======= z >>>>>>> :::"),
        # One hides a line while the other, who still has it in the open, edits its neighbour.
        ("a x b", "a :::gm x ::: b", "a x B", "a :::gm x ::: B"),
    ],
)
def test_examples(base, saved, typed, expected):
    assert merged(base, saved, typed) == expected


def edited(lines, name, rng):
    lines = list(lines)
    for number in range(rng.randrange(4)):
        start = rng.randrange(len(lines) + 1)
        added = rng.choice([[], [f"{name}{number}"], [":::gm", f"secret{name}{number}", ":::"]])
        lines[start : start + rng.randrange(3)] = added
    return lines


def test_no_new_line_is_lost_and_nothing_that_both_hide_comes_out():
    rng = Random(1)
    base = ["a", "b", ":::gm", "secret", ":::", "c", "d", "e"]
    for _ in range(2000):
        saved, typed = ("\n".join(edited(base, name, rng)) for name in ("saved", "typed"))
        result = merging.merged("\n".join(base), saved, typed)
        assert {*saved.split(), *typed.split()} - set(base) <= set(result.split())
        may_be_open = {*open_text(saved).split(), *open_text(typed).split(), "<<<<<<<", "=======", ">>>>>>>"}
        assert set(open_text(result).split()) <= may_be_open


def test_texts_too_long_to_compare_are_both_kept():
    base = [str(number) for number in range(3000)]
    saved, typed = (" ".join([name, *base[1:-1], name]) for name in ("one", "two"))
    assert merged(" ".join(base), saved, typed) == f"<<<<<<< {saved} ======= {typed} >>>>>>>"
