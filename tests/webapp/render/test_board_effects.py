"""What a line of the log tells the board to show."""

import json
import re
from random import Random

import pytest

from tests.webapp.kit import Group, next_move


def effects_of(group, **change):
    group.gm.do(**change)
    entry = group.ana.page().split(f'id="entry-{group.live.seq}"')[1]
    return [json.loads(each)[:3] for each in re.findall(r'data-effect="(.*?)">', entry)]


@pytest.mark.parametrize(
    ("ruleset", "change", "name", "harm", "healing"),
    [
        ("tactics", {"type": "hp", "unit": "isolt"}, "Isolt", (-3, "−3"), (2, "+2")),
        (
            "anima",
            {"type": "adjust", "who": "wren", "number": "wounds"},
            "Wren",
            (2, "2 wounds"),
            (-1, "1 wound healed"),
        ),
        (
            "confrontation",
            {"type": "adjust", "figure": "troll-1", "number": "wound"},
            "Mire Troll",
            (2, "Serious"),
            (-1, "Healed"),
        ),
    ],
)
def test_harm_and_healing_by_the_gms_hand_show_on_the_piece(site, ruleset, change, name, harm, healing):
    group = Group(site, ruleset)
    while group.live.status.preparing:
        group.api.do("gm", **next_move(group.live, Random(1)))
    assert effects_of(group, **change, by=harm[0]) == [["harm", [name], harm[1]]]
    assert effects_of(group, **change, by=healing[0]) == [["heal", [name], healing[1]]]
