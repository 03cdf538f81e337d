"""From an army list to cards and figures."""

import msgspec
import pytest
from msgspec.structs import replace

from engine.confrontation.game import GAME
from engine.confrontation.model.content import Profile, Troop
from engine.confrontation.rules import setup
from tests.engine.confrontation.kit import TROOPER


def troop(name, count, **more):
    return Troop("", msgspec.convert({"id": name.lower(), "name": name, **TROOPER, **more}, Profile), count)


def mustered(*troops):
    """On the Causeway, where the first army faces up the table."""
    scenario = GAME.rules.samples["causeway"]
    first, second = scenario.armies
    battle = setup.lay_out(replace(scenario, armies=(replace(first, troops=troops), second)), scenario.options)
    return [card.name for card in battle.cards if card.army == first.id], battle.figures[: sum(t.count for t in troops)]


def test_further_cards_of_a_troop_are_not_named_like_its_figures():
    cards, figures = mustered(troop("Pike", 12))
    assert (cards, figures[1].name) == (["Pike", "Pike II", "Pike III", "Pike IV"], "Pike 2")


@pytest.mark.parametrize("riders", [2, 6])
def test_cavalry_is_set_down_with_nobody_in_front_of_it(riders):
    figures = mustered(troop("Rider", riders, size="large", base="cavalry"), troop("Pike", 15))[1]
    for rider in figures[:riders]:
        x, y = rider.at
        assert [other.name for other in figures if abs(other.at[0] - x) < 2.4 and other.at[1] < y] == []
