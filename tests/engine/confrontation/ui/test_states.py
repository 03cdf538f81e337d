"""What a figure's sheet says of its abilities."""

from engine.confrontation.ui import states
from tests.engine.confrontation.kit import fighting


def meaning(ability, **has):
    battle = fighting([ability], red_has=has).state
    return str(states.abilities(battle, battle.figure("a"))[0].meaning)


def test_a_character_that_prints_sequence_is_told_of_the_dice_that_its_status_adds():
    told = meaning(("sequence", 1), character=True)
    assert "up to 2." in told
    assert told.endswith("better by 1.")


def test_nothing_is_added_where_printing_improves_nothing():
    assert "up to 1." in meaning(("sequence", 1))
    assert "better by 1" not in meaning(("sequence", 1))
    assert "better by 1" not in meaning(("master-strike", 2), character=True)
