import pytest

from engine.anima.data import powers, samples
from engine.anima.model.trait_ids import CONDITION_IDS, PASSION_IDS

SCENARIOS = samples.SCENARIOS.values()
PRINCIPALS = [sheet for scenario in SCENARIOS for sheet in (*scenario.party, *scenario.foes)]
SHEETS = [*PRINCIPALS, *(eidolon for sheet in PRINCIPALS for eidolon in sheet.eidolons)]
POWERS = [power for sheet in SHEETS for power in sheet.powers]
GOALS = [goal for scenario in SCENARIOS for goal in scenario.goals]


def test_there_are_three_conflicts_for_one_party_of_four():
    assert [len(scenario.party) for scenario in SCENARIOS] == [4, 4, 4]


def test_between_them_they_use_every_type_and_the_first_passions_powers_and_conditions():
    """Counted, so that adding to the data does not oblige anyone to change a sample."""
    assert len({sheet.passion for sheet in SHEETS} & set(PASSION_IDS)) >= 9
    assert {sheet.kind for sheet in SHEETS} == {"individual", "squad", "swarm"}
    assert len({power.id for power in POWERS} & set(powers.POWERS)) >= 30
    inflicted = {name for power in POWERS for e in power.effects if e.do == "inflict" for name in e.conditions}
    assert len(inflicted & set(CONDITION_IDS)) >= 10
    assert any(not power.effects for power in POWERS)
    assert any("Weak Spot" in sheet.weaknesses for sheet in SHEETS)


def test_they_use_every_weapon_effect_and_kind_of_goal():
    effects = [effect for sheet in SHEETS if sheet.weapon for effect in sheet.weapon.effects]
    bonuses = {(e.roll, e.dice, bool(e.against)) for e in effects if e.dice}
    assert bonuses == {("maneuver", 1, False), ("strike", 1, False), ("achievement", 1, False), ("strike", 2, True)}
    assert any(effect.inflicts for effect in effects)
    assert {effect.do for goal in GOALS for effect in goal.effects} >= {
        "defense",
        "inflict",
        "lift",
        "darken",
        "brighten",
        "end",
    }
    assert {goal.side for goal in GOALS} == {"party", "foes", None}
    assert any(goal.after for goal in GOALS)


@pytest.mark.parametrize("scenario", SCENARIOS, ids=lambda scenario: scenario.id)
def test_goals_refer_to_things_that_exist(scenario):
    assert {goal.after for goal in scenario.goals} <= {"", *(goal.id for goal in scenario.goals)}
    named = {effect.whom for goal in scenario.goals for effect in goal.effects}
    assert named <= {"", "party", "foes", *(sheet.id for sheet in scenario.foes)}
