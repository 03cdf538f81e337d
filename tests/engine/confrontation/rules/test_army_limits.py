"""The limits on an army, at 200 points."""

import pytest

from engine.confrontation.editor.cards import card_text
from engine.confrontation.model.content import ArmyList
from engine.confrontation.rules import army_limits
from tests.engine.confrontation.editor.lists import ENGLISH, FRENCH

CAPTAIN = ("Captain", "Regular Champion of the Marsh. 30 AP")


def army(text):
    return ArmyList("army", "Army", tuple(each.entry for each in card_text.read(text).entries))


def broken(*cards):
    text = "\n\n".join(f"{name}\n10 - 3 - 3/5 - 3/6 - 4/3\n{rest}" for name, rest in cards)
    return [str(limit.name) for limit in army_limits.limits(army(text), 200) if not limit.is_kept]


@pytest.mark.parametrize(
    ("cards", "wanted"),
    [
        ([CAPTAIN, ("2 x Guard", "85 AP")], []),
        ([CAPTAIN, ("3 x Guard", "57 AP")], ["Points"]),
        # 15% of 200 is 30, and 50% is 100.
        ([("Captain", "Champion. 29 AP")], ["Characters"]),
        ([CAPTAIN, ("Mage", "Champion. 70 AP")], []),
        ([CAPTAIN, ("Mage", "Champion. 66 AP\n+ Ring (5 AP)")], ["Characters"]),
        ([CAPTAIN, ("Troll", "100 AP")], []),
        ([CAPTAIN, ("Troll", "101 AP")], ["Dearest figure"]),
        ([CAPTAIN, ("9 x Guard", "1 AP")], []),
        ([CAPTAIN, ("10 x Guard", "1 AP")], ["Figures"]),
        ([CAPTAIN, CAPTAIN], ["Each Character once"]),
        # 30% of 200 is 60.
        ([CAPTAIN, ("Ram", "Structure 4. 50 AP"), ("2 x Hand", "Crew/Ram. 5 AP")], []),
        ([CAPTAIN, ("Ram", "Structure 4. 51 AP"), ("2 x Hand", "Crew/Ram. 5 AP")], ["War machines and crews"]),
        ([CAPTAIN, ("Ram", "Structure 4. 51 AP"), ("2 x Hand", "Crew/Ram. Artillery. 5 AP")], []),
        ([CAPTAIN, ("Blade", "Mercenary. Elite of the Hills. 60 AP")], []),
        ([CAPTAIN, ("Blade", "Mercenary. Elite of the Hills. 61 AP")], ["Allies"]),
        ([CAPTAIN, ("Blade", "Mercenary. Elite of the Marsh Clans. 61 AP")], []),
        ([CAPTAIN, ("Blade", "Alliance/Marsh. Elite of the Hills. 20 AP")], []),
        ([CAPTAIN, ("Blade", "Alliance/Coast. Elite of the Hills. 20 AP")], ["Each Ally may join"]),
        ([("Captain", "Elite Champion. 30 AP\nArtifacts: Ring, Horn")], []),
        ([("Captain", "Regular Champion. 30 AP\nArtifacts: Ring, Horn")], ["Artifacts within each figure’s limit"]),
        ([("Captain", "Regular Champion. Artifact/2. 30 AP\nArtifacts: Ring, Horn")], []),
    ],
)
def test_each_limit_at_its_edge(cards, wanted):
    assert broken(*cards) == wanted


@pytest.mark.parametrize("text", [FRENCH, ENGLISH], ids=["french", "english"])
def test_a_whole_list_keeps_every_limit(text):
    limits = army_limits.limits(army(text), 400)
    assert str(limits[0].measure) == "400 of 400 points"
    assert [limit.name for limit in limits if not limit.is_kept] == []
