from random import Random

import pytest

from engine.confrontation.game import GAME
from engine.confrontation.model import changes
from engine.confrontation.model.options import Options
from engine.confrontation.rules.contract import RULES
from engine.core.dice.sources import SeededDice
from engine.core.errors import Refusal
from engine.core.game.viewer import GM
from tests.engine.playthrough import step_checker, varied
from tests.soaks import sized

OTHER_READINGS = Options(
    "declare first",
    "only the last die",
    "before the attack roll",
    "STR minus RES",
    "target's wound level",
    "add levels",
    4,
)


def profiles(sample):
    return [troop.profile for army in RULES.samples[sample].armies for troop in army.troops]


def test_the_full_armies_are_about_300_points_and_have_every_kind_of_figure():
    for army in RULES.samples["causeway"].armies:
        assert 285 <= sum(troop.profile.cost * troop.count for troop in army.troops) <= 315
        talents = {ability.name for troop in army.troops for ability in troop.profile.abilities}
        assert {"leadership", "standard", "musician"} <= talents
        assert any(troop.profile.weapon for troop in army.troops)
    assert any(p.fear and p.size == "large" for p in profiles("causeway"))
    assert any(p.structure and p.weapon for p in profiles("causeway"))


def test_the_armies_of_ash_pass_are_400_points_with_characters_cavalry_a_flier_and_a_machine():
    for army in RULES.samples["ash-pass"].armies:
        own = [troop.profile for troop in army.troops]
        assert sum(troop.profile.value * troop.count for troop in army.troops) == 400
        assert sum(p.character for p in own) == 2
        assert any(p.base == "cavalry" for p in own)
        assert any(p.air_move for p in own)
        [machine] = [p for p in own if p.weapon and p.weapon.artillery]
        assert machine.name in {troop.serves for troop in army.troops}


def test_twelve_spells_cover_the_elements_and_with_eight_miracles_every_kind_of_effect():
    spells = [spell for p in profiles("witchlight") if p.magic for spell in p.magic.spells]
    miracles = [miracle for p in profiles("witchlight") if p.faith for miracle in p.faith.miracles]
    assert (len(spells), len(miracles), len({gem for spell in spells for gem in spell.cost})) == (12, 8, 6)
    assert {effect.does for known in spells + miracles for effect in known.effects} >= {
        "damage",
        "heal",
        "modify",
        "move",
    }
    assert any(spell.upkeep for spell in spells)
    assert any(not spell.effects for spell in spells)


def meddling(battle, rng):
    figure, other = rng.choice(battle.figures), rng.choice(battle.figures)
    return rng.choice(
        [
            changes.Put(figure.id, f"{other.at[0] + rng.uniform(-1, 1)},{other.at[1] + rng.uniform(-1, 1)}"),
            changes.Put(figure.id, f"{other.at[0] + rng.uniform(-1, 1)},{other.at[1] + rng.uniform(-1, 1)}"),
            changes.Put(figure.id),
            changes.Remove(rng.choice(battle.fray.figures) if battle.fray and battle.fray.figures else figure.id),
            changes.SetState(figure.id, rng.choice(["routed", "stunned"]), rng.random() < 0.5),
            changes.Modify(figure.id, "move", rng.randint(-12, 4)),
            changes.Adjust(figure.id, rng.choice(["wound", "faith"]), rng.choice([-1, 1])),
            changes.AdjustGems(figure.id, "fire", rng.choice([-1, 1])),
        ]
    )


@pytest.mark.parametrize(("seed", "options"), list(enumerate([Options(), OTHER_READINGS] * sized(short=1, long=2))))
def test_a_game_survives_changes_by_hand_at_any_moment_under_either_reading(seed, options):
    rng, dice = Random(seed), SeededDice(bytes([seed]))
    state = RULES.start(RULES.samples["witchlight"], options, dice).state
    check = step_checker(GAME, seed)
    for _ in range(5000):
        if state.outcome:
            break
        try:
            if rng.random() < 0.15:
                step = GAME.gm.override(state, meddling(state, rng), dice)
            else:
                step = RULES.play(state, GM, varied(rng.choice(RULES.offers(RULES.view(state, GM))), rng), dice)
        except Refusal:
            continue
        check(state, step)
        state = step.state
    assert state.outcome
