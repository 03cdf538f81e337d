import pytest

from engine.tactics.data import samples
from engine.tactics.data.traits import BANES, BOONS
from engine.tactics.model.grid import IMPASSABLE

SCENARIOS = samples.SCENARIOS.values()
SHEETS = [sheet for scenario in SCENARIOS for clan in scenario.clans for sheet in clan.units]
ABILITIES = {ability for sheet in SHEETS for ability in sheet.abilities}


def test_the_scenarios_use_all_of_the_content():
    items = {item for sheet in SHEETS for item in sheet.items}
    assert (len({sheet.role for sheet in SHEETS}), len(ABILITIES), len(items)) == (8, 20, 6)
    assert len({sheet.reaction.trigger for sheet in SHEETS}) == 4


def test_the_abilities_cover_every_area_and_column_and_six_banes_and_four_boons():
    assert {ability.area for ability in ABILITIES} == {"one", "cross", "line", "burst"}
    assert {ability.column for ability in ABILITIES} == {None, "minor", "medium", "major", "massive"}
    assert len({ability.bane for ability in ABILITIES} & set(BANES)) >= 6
    assert len({ability.boon for ability in ABILITIES} & set(BOONS)) >= 4


def test_four_tiers_and_two_battles_against_the_gm():
    assert [scenario.clans[0].tier for scenario in SCENARIOS] == [1, 4, 7, 3]
    assert [any(clan.gm for clan in scenario.clans) for scenario in SCENARIOS] == [False, False, True, True]


@pytest.mark.parametrize("scenario", SCENARIOS, ids=lambda scenario: scenario.id)
def test_maps_are_rectangles_and_units_start_in_passable_zones_of_their_own(scenario):
    grid, zones = scenario.grid, [tile for clan in scenario.clans for tile in clan.zone]
    assert (len({len(row) for row in grid.heights + grid.kinds}), len(grid.heights)) == (1, len(grid.kinds))
    assert len(zones) == len(set(zones))
    assert all(grid.kind(tile) != IMPASSABLE for tile in zones)
    assert all(sheet.start in clan.zone for clan in scenario.clans for sheet in clan.units)
