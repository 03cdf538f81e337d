from random import Random
from typing import get_args

import pytest

from engine.anima.data import samples
from engine.anima.data.catalogue import WEAPON_EFFECTS
from engine.anima.data.powers import POWERS
from engine.anima.game import GAME
from engine.anima.model import changes
from engine.anima.model.options import Options
from engine.anima.rules.contract import RULES
from engine.core.dice.sources import SeededDice
from engine.core.errors import Refusal
from engine.core.game.viewer import GM
from tests.engine.playthrough import step_checker, varied
from tests.soaks import sized


def random_goal(state, who, rng):
    links = ["", "", "", *(goal.id for goal in state.goals[-2:])]
    return changes.AddGoal(
        "Any",
        rng.randint(1, 3),
        side=rng.choice(["", "party", "foes"]),
        after=rng.choice(links),
        foes_after=rng.choice(links),
        effect=rng.choice(["defense", "inflict", "lift", "overarch", "darken"]),
        whom=rng.choice([who, "@owner", "@enemies", "@everyone"]),
        condition=rng.choice(["poisoned", "hexed"]),
        each=rng.choice([(), (), ("party",), ("foes", who)]),
        undo_difficulty=rng.choice([0, 1]),
    )


def random_change(state, rng):
    who = rng.choice(state.fighters).id
    return rng.choice(
        [
            changes.Bench(who, rng.random() < 0.4),
            changes.Copy(who) if len(state.fighters) < 13 else changes.Award(who),
            changes.HideNumbers(who, rng.random() < 0.5),
            changes.Award(who),
            changes.Award(who),
            changes.Adjust(who, rng.choice(get_args(changes.Number)), rng.choice([-9, -2, -1, 1, 2, 3])),
            changes.MarkTrait(who, rng.randrange(3), rng.random() < 0.7),
            changes.SetCondition(who, rng.choice(["poisoned", "diseased", "hexed", "slowed", "blinded"])),
            changes.SetPassion(who, rng.choice(["fear", "love", "glory"])),
            changes.Teach(who, rng.choice(list(POWERS))),
            changes.Bind(who, rng.choice(state.fighters).id),
            rng.choice([changes.Fit(who, rng.choice(list(WEAPON_EFFECTS))), changes.Unfit(who, 0)]),
            rng.choice(
                [changes.SetKind(who, "swarm"), changes.SetWeakness(who, "Vulnerable (fire)", rng.random() < 0.7)]
            ),
            changes.AddGoal("New", 3, effect="defense", whom=who),
            random_goal(state, who, rng),
            changes.SetOverarching(rng.choice(["poisoned", "hexed"]), rng.random() < 0.5),
            changes.RemoveGoal(rng.choice([goal.id for goal in state.goals] or ["none"])),
            changes.End() if rng.random() < 0.1 else changes.CallScene(),
        ]
    )


@pytest.mark.parametrize("seed", range(sized(short=3, long=9)))
def test_no_edit_by_the_gm_leaves_the_game_stuck_or_broken(seed):
    rng, dice, scenarios = Random(seed), SeededDice(bytes([seed])), list(samples.SCENARIOS.values())
    state = RULES.start(scenarios[seed % 3], Options(exhaustion=seed % 2 == 0), dice).state
    edits, check = 0, step_checker(GAME, seed)
    for _ in range(250):
        offers = RULES.offers(RULES.view(state, GM))
        try:
            if rng.random() < 0.45:
                step = GAME.gm.override(state, random_change(state, rng), dice)
                edits += 1
            elif offers:
                step = RULES.play(state, GM, varied(rng.choice(offers), rng), dice)
            else:
                step = GAME.campaign.follow(state, rng.choice(scenarios), dice)
        except Refusal:
            continue
        check(state, step)
        state = step.state
    assert edits > 30
