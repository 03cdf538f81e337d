"""A series keeps the armies and the score."""

import msgspec
import pytest
from msgspec.structs import replace

from engine.confrontation.game import GAME
from engine.confrontation.model.changes import End
from engine.confrontation.model.series import SetSeries
from engine.core.dice.sources import SeededDice
from engine.core.game.changes import Substitute
from engine.core.game.viewer import GM, PUBLIC
from tests.engine.scripted import refused

RULES, CAMPAIGN, DICE = GAME.rules, GAME.campaign, SeededDice(b"series")
FORD, MILL = RULES.samples["ford"], RULES.samples["mill"]
WATCH, BROOD = (army.id for army in FORD.armies)
BOTH = (WATCH, BROOD)


def at_the_ford(length=0):
    return CAMPAIGN.play(RULES.start(FORD, FORD.options, DICE).state, GM, SetSeries(length), DICE).state


def ended(battle, winner):
    return GAME.gm.override(battle, End(winner), DICE).state


def after(winners, length=0):
    """The last of these battles has just ended."""
    battle = ended(at_the_ford(length), winners[0])
    for winner in winners[1:]:
        battle = ended(CAMPAIGN.field(battle, MILL, DICE, BOTH).state, winner)
    return battle


def verdict(battle):
    return str(RULES.status(RULES.view(battle, PUBLIC)).result)


def names(battle, seat):
    return sorted(figure.name for figure in battle.figures if figure.army == seat and not figure.profile.scenery)


def test_a_first_battle_says_nothing_of_a_series():
    assert verdict(after([WATCH])) == f"Victory to {FORD.armies[0].name}."


@pytest.mark.parametrize(
    ("winners", "length", "ending"),
    [
        ([WATCH, BROOD], 0, "The series is level, 1 to 1."),
        ([WATCH, "", WATCH], 0, "leads the series, 2 to 0."),
        ([WATCH, WATCH], 3, "wins the series, 2 to 0."),
        ([WATCH, ""], 3, "leads the series, 1 to 0."),
        ([WATCH, "", BROOD], 3, "The series is drawn, 1 to 1."),
        # The third battle is the first of another series.
        ([WATCH, WATCH, BROOD], 3, f"{FORD.armies[1].name} leads the series, 1 to 0."),
    ],
)
def test_the_score(winners, length, ending):
    assert verdict(after(winners, length)).endswith(ending)


def test_the_armies_come_whole_to_another_battlefield():
    first = at_the_ford()
    mauled = replace(first, figures=tuple(replace(figure, fate="killed") for figure in first.figures))

    second = CAMPAIGN.field(ended(mauled, BROOD), MILL, DICE, BOTH).state

    assert second.ground == MILL.ground
    assert [names(second, seat) for seat in BOTH] == [names(first, seat) for seat in BOTH]
    assert not any(figure.lost for figure in second.figures)


@pytest.mark.parametrize("seat", BOTH)
def test_a_lone_player_takes_the_side_that_was_left_empty(seat):
    first, (theirs, opposition) = at_the_ford(), MILL.armies
    prepared = replace(MILL, armies=(replace(theirs, troops=()), opposition))

    battle = CAMPAIGN.field(first, prepared, DICE, [seat]).state

    assert battle.army(seat).zone == theirs.zone
    assert names(battle, seat) == names(first, seat)
    assert battle.other(seat).name == opposition.name
    assert RULES.faults(battle) == []


def test_an_army_brought_to_a_new_campaign_fights_its_first_battle():
    founded = CAMPAIGN.found(FORD.options, DICE).state
    founded = GAME.gm.override(founded, Substitute("first", replace(FORD.armies[1], name="Mine")), DICE).state

    battle = CAMPAIGN.field(founded, MILL, DICE, ["first"]).state

    assert [army.name for army in battle.armies] == ["Mine", MILL.armies[1].name]
    assert names(battle, "first") == names(founded, "first") != []


def test_a_battle_that_is_left_counts_only_once_it_has_been_resumed_and_finished():
    left = CAMPAIGN.field(after([WATCH]), MILL, DICE, BOTH).state
    meanwhile = ended(CAMPAIGN.field(left, FORD, DICE, BOTH).state, BROOD)

    resumed = CAMPAIGN.resume(left, meanwhile, DICE).state

    assert resumed.figures == left.figures
    assert verdict(ended(resumed, BROOD)).endswith("leads the series, 2 to 1.")


def test_a_new_series_leaves_out_the_battle_that_has_just_ended():
    afresh = CAMPAIGN.play(after([WATCH, WATCH]), GM, SetSeries(5, afresh=True), DICE).state

    assert verdict(ended(CAMPAIGN.field(afresh, MILL, DICE, BOTH).state, BROOD)).endswith("leads the series, 1 to 0.")


def test_a_series_cannot_be_made_shorter_than_it_has_been():
    with refused("has had 3 battles already"):
        CAMPAIGN.play(after([WATCH, BROOD, ""]), GM, SetSeries(2), DICE)


def test_a_scenario_with_an_empty_side_cannot_be_played_alone():
    with refused("no pieces for the players"):
        CAMPAIGN.check_stands_alone(replace(MILL, armies=(replace(MILL.armies[0], troops=()), MILL.armies[1])))


def stored(battle):
    return msgspec.json.decode(msgspec.json.encode(battle), type=type(battle))


def test_the_army_of_a_player_who_misses_two_battles_comes_back_with_them():
    first = GAME.gm.override(at_the_ford(), Substitute(BROOD, replace(FORD.armies[0], name="Mine")), DICE).state
    battle = first
    for _ in range(2):
        battle = stored(CAMPAIGN.field(ended(battle, WATCH), MILL, DICE, [WATCH]).state)
        assert battle.army(BROOD).name == MILL.armies[1].name

    back = CAMPAIGN.field(ended(battle, WATCH), MILL, DICE, BOTH).state

    assert (back.army(BROOD).name, names(back, BROOD)) == ("Mine", names(first, BROOD))
    assert (back.set_aside, RULES.view(battle, PUBLIC).battle.set_aside) == ((), ())


def test_an_army_that_is_brought_takes_the_place_of_one_that_was_set_aside():
    battle = CAMPAIGN.field(at_the_ford(), MILL, DICE, [WATCH]).state
    battle = GAME.gm.override(battle, Substitute(BROOD, replace(FORD.armies[0], name="Mine")), DICE).state

    assert CAMPAIGN.field(battle, MILL, DICE, BOTH).state.army(BROOD).name == "Mine"


def test_an_army_brought_while_a_battle_waits_fights_the_one_after_it():
    left = at_the_ford()
    meanwhile = CAMPAIGN.field(left, MILL, DICE, BOTH).state
    meanwhile = GAME.gm.override(meanwhile, Substitute(BROOD, replace(FORD.armies[0], name="Mine")), DICE).state

    resumed = CAMPAIGN.resume(left, meanwhile, DICE).state
    following = CAMPAIGN.field(ended(resumed, WATCH), MILL, DICE, BOTH).state

    assert (resumed.figures, [army.seat for army in resumed.set_aside]) == (left.figures, [BROOD])
    assert (following.army(BROOD).name, names(following, BROOD)) == ("Mine", names(meanwhile, BROOD))
