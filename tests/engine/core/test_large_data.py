import json
from fractions import Fraction
from itertools import product

import msgspec
import pytest

from engine.core import plain_json
from engine.core.data import Large
from engine.core.dice import odds


class Counted(str):
    comparisons = 0
    __hash__ = str.__hash__

    def __eq__(self, other):
        Counted.comparisons += 1
        return super().__eq__(other)


class Map(Large, frozen=True):
    walls: tuple[str, ...]


def test_two_copies_of_a_map_are_compared_wall_by_wall_only_once(monkeypatch):
    monkeypatch.setattr(Counted, "comparisons", 0)
    first, copy = (Map(tuple(map(Counted, "abc"))) for _ in range(2))
    assert [first == copy, copy == first, {first: 1}[copy]] == [True, True, 1]
    assert Counted.comparisons == 3


def test_a_changed_map_is_not_taken_for_the_one_that_it_came_from():
    first, copy = Map(("a",)), Map(("a",))
    assert first == copy
    changed = msgspec.structs.replace(copy, walls=("b",))
    assert [first == changed, changed == copy, first == ("a",)] == [False] * 3


@pytest.mark.parametrize("indent", [None, 1])
def test_large_json_is_decoded_to_the_same_values(indent):
    rows = [{"name": f"Bjørn {n}", "at": [n, n / 4], "on": None} for n in range(6000)]
    value = {"sides": [{"rows": rows}, {}], "text": "[" * 300_000, "z": 1, "a": 2}
    decoded = plain_json.decoded(json.dumps(value, indent=indent, ensure_ascii=False))
    assert (decoded, list(decoded)) == (value, list(value))


@pytest.mark.parametrize("value", [{}, [], [{}], {'a"': {}, "rows": [{"x": [1.5]}, 2], "é": {"b": None}}, Map(("a",))])
def test_json_encoded_in_pieces_is_the_same_text(value):
    assert plain_json.encoded(value) == msgspec.json.encode(value)


def test_a_copy_is_plain_and_shares_nothing():
    value = {"rows": [{"at": [1, 2]}], "map": Map(("a",)), "none": []}
    copy = plain_json.copied(value)
    assert copy == {"rows": [{"at": [1, 2]}], "map": {"walls": ["a"]}, "none": []}
    copy["rows"][0]["at"].clear()
    copy["none"].append(1)
    assert (value["rows"], value["none"]) == ([{"at": [1, 2]}], [])


@pytest.mark.parametrize(("count", "sides"), [(0, 6), (1, 1), (3, 1), (1, 8), (4, 5)])
def test_the_ways_to_each_total_are_those_of_counting_every_throw(count, sides):
    totals = [sum(faces) for faces in product(range(1, sides + 1), repeat=count)]
    assert odds.dice_ways(count, sides) == {total: totals.count(total) for total in totals}


def test_a_chart_of_very_many_outcomes_gives_neighbours_one_bar():
    bars = odds.chart("A d401", dict.fromkeys(range(1, 402), 1), out_of=401).outcomes
    assert (len(bars), bars[0], bars[-1]) == (134, ("1–3", Fraction(3, 401)), ("400–401", Fraction(2, 401)))
