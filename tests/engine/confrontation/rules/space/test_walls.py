from random import Random

import pytest
from msgspec.structs import replace

from engine.confrontation.data.samples import PROFILES
from engine.confrontation.editor.battlefields import from_plan
from engine.confrontation.model.content import ArmyList, Ground, Scenario, Troop
from engine.confrontation.model.options import Options
from engine.confrontation.rules.contract import RULES
from engine.confrontation.rules.pathfinding.paths import Pathfinder
from engine.confrontation.rules.space import contact, sight
from engine.core.content.floor_plans import Plan, Segment
from engine.core.dice.sources import ScriptedDice
from engine.core.errors import Refusal

EVERYWHERE = ((0, 0), (25, 0), (25, 25), (0, 25))


def parted_by(gap, *places, count=1):
    """A wall at x = 12.5 cm with one square of something else in it, and a figure of each army."""
    segments = (Segment((5, 0), (5, 4), "wall"), Segment((5, 4), (5, 5), gap), Segment((5, 5), (5, 10), "wall"))
    armies = tuple(ArmyList(side, side, (Troop("", PROFILES["pikeman"], count),), EVERYWHERE) for side in "ab")
    scenario = Scenario("test", "Test", "", armies, from_plan(Plan("Test", 10, 10, segments), 2.5))
    battle = RULES.start(scenario, Options(), ScriptedDice()).state
    standing = tuple(replace(f, at=at, fate="standing") for f, at in zip(battle.figures, places, strict=False))
    return replace(battle, figures=standing or battle.figures)


@pytest.mark.parametrize(
    ("gap", "walks", "sees"),
    [("wall", False, False), ("door", False, False), ("window", False, True), ("open door", True, True)],
)
def test_what_each_kind_of_gap_lets_through(gap, walks, sees):
    battle = parted_by(gap, (8, 11.25), (20, 11.25))
    near, far = battle.figures
    assert (bool(Pathfinder(battle, near).route([(16, 11.25)])), not sight.blocker(battle, near, far)) == (walks, sees)


def test_a_base_finds_its_way_through_a_doorway_as_wide_as_itself():
    rng = Random(0)
    for _ in range(20):
        battle = parted_by("open door", (rng.uniform(2, 11), rng.uniform(2, 23)), (23, 23))
        assert Pathfinder(battle, battle.figures[0]).route([(rng.uniform(14, 19), rng.uniform(2, 19))])


def test_bases_are_not_in_contact_through_a_wall():
    places = (11.25, 11.25), (13.75, 11.25)
    battles = [parted_by(gap, *places) for gap in ("wall", "open door")]
    assert [len(contact.touching(battle, battle.figures[0])) for battle in battles] == [0, 1]


def test_seven_figures_are_shared_out_over_three_cards():
    battle = parted_by("wall", count=7)
    cards = [(card.name, sum(f.card == card.id for f in battle.figures)) for card in battle.cards if card.army == "a"]
    assert cards == [("Pikeman", 3), ("Pikeman II", 2), ("Pikeman III", 2)]


def test_a_plan_too_large_for_a_table_asks_for_another_scale():
    with pytest.raises(Refusal, match="1200 × 60 cm"):
        from_plan(Plan("Test", 200, 10, ()), 6)


def test_a_card_whose_place_is_far_from_its_zone_still_deploys_in_the_zone():
    troop = Troop("", PROFILES["pikeman"], 3, at=(10, 10))
    zones = ((180, 130), (200, 130), (200, 150), (180, 150)), EVERYWHERE
    armies = tuple(ArmyList(side, side, (troop,), zone) for side, zone in zip("ab", zones, strict=True))
    battle = RULES.start(Scenario("test", "Test", "", armies, Ground(200, 150)), Options(), ScriptedDice()).state
    assert all(f.at[0] > 180 and f.at[1] > 130 for f in battle.figures if f.army == "a")
