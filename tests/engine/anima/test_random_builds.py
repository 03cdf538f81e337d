"""The computer plays characters who are built at random from the whole catalogue."""

from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

import pytest
from msgspec.structs import replace

from engine.anima.data.catalogue import POWER_LIST, WEAKNESS_LIST, WEAPON_EFFECT_LIST, WEAPON_EFFECTS, with_power
from engine.anima.data.powers import POWERS
from engine.anima.data.tables import TEMPLATES
from engine.anima.game import GAME
from engine.anima.model import commands as c
from engine.anima.model.content import Goal, GoalEffect, Weapon
from engine.anima.model.options import Options
from engine.anima.model.trait_ids import PASSION_IDS
from engine.anima.rules import builds, designs
from engine.anima.rules.contract import RULES
from engine.core.dice.sources import ScriptedDice, SeededDice
from engine.core.game.viewer import GM, PUBLIC, Viewer
from engine.core.messages import worded
from engine.core.simulation import bot_command
from tests.engine.anima.kit import Game, ada, bo, imp, ogre, scenario, sheet
from tests.engine.playthrough import step_checker
from tests.soaks import sized

GOAL = Goal("breach", "Breach", 4, side="party", effects=(GoalEffect("defense", "foes", -1),))


def any_variant(listing, rng):
    return rng.choice(list(listing.variants.values()))


def hero(name, rng):
    built = sheet(name, passion=rng.choice(PASSION_IDS))
    while len(built.powers) < 9:
        power = any_variant(rng.choice(list(POWER_LIST.values())), rng)
        built = built if builds.why_not_power(built.powers, power) else with_power(built, power)
        # Or a bond would be too rare to test.
        if power.id == "summoning" and len(built.powers) < 9:
            built = with_power(built, POWERS["open-bond"])
    effects = [
        any_variant(each, rng) for each in rng.sample(list(WEAPON_EFFECT_LIST.values()), builds.weapon_slots((), built))
    ]
    eidolons = [each for each in designs.ready_eidolons().values() if not builds.why_not_bond((), built, each)]
    bonded = rng.sample(eidolons, min(len(eidolons), builds.bonds((), built)))
    return replace(built, weapon=Weapon("Brand", tuple(effects)) if effects else None, eidolons=tuple(bonded))


def foe(name, rng):
    built = replace(designs.adversary((), rng.choice(list(TEMPLATES))), id=name.lower(), name=name)
    own = [each for each in POWER_LIST.values() if each.first.adversaries_only]
    for listing in (rng.choice(own), rng.choice(list(POWER_LIST.values()))):
        built = with_power(built, any_variant(listing, rng))
    weakness = any_variant(rng.choice(list(WEAKNESS_LIST.values())), rng)
    bound_to = "x" if name != "X" and rng.random() < 0.3 else ""
    return replace(built, weaknesses=(weakness,), bound_to=bound_to, hidden=rng.random() < 0.2)


def bot_game(seed):
    """Each command with the state before it, and its step."""
    rng, dice = Random(seed), SeededDice(str(seed).encode())
    laid_out = scenario([hero(name, rng) for name in "ABC"], [foe(name, rng) for name in "XYZ"], goals=(GOAL,))
    state = RULES.start(laid_out, Options(), dice).state
    for _ in range(2000):
        if state.phase == "over":
            return
        seat = RULES.status(RULES.view(state, PUBLIC)).waiting[0].seat
        command = bot_command(GAME, state, seat, rng)
        step = RULES.play(state, Viewer((seat,)), command, dice)
        yield state, command, step
        state = step.state
    raise AssertionError("The game did not end.")


def played_odds(state, strike, dice):
    """The chance of a wound, from playing every pattern of successes and failures."""
    fighters = tuple(
        replace(each, marked_traits=(), tokens=each.tokens * (each.id == strike.who)) for each in state.fighters
    )
    wounding = Counter()
    for hits in range(dice + 1):
        faces = ScriptedDice([3] * hits + [1] * (dice - hits))
        after = RULES.play(replace(state, fighters=fighters), GM, strike, faces).state
        wounding[hits] = after.last_action.wounds > 0
    return Fraction(sum(2 ** sum(roll) * wounding[sum(roll)] for roll in product((0, 1), repeat=dice)), 3**dice)


@pytest.mark.parametrize("seed", range(sized(short=3, long=40)))
def test_a_game_ends_without_a_fault_and_its_strikes_have_the_odds_that_were_shown(seed):
    check, strikes = step_checker(GAME, seed), 0
    for state, command, step in bot_game(seed):
        check(state, step)
        if isinstance(command, c.Strike) and strikes < 6:
            forecast = worded(RULES.forecast(RULES.view(state, GM), command))
            dice = max(0, sum(term.amount for term in forecast.modifiers))
            assert dict(forecast.chances)["Wound"] == played_odds(state, command, dice)
            strikes += 1
    assert strikes


def bots_move(game, who):
    return bot_command(GAME, game.state, game[who].seat, Random(0))


@pytest.mark.parametrize("power", [each.first.id for each in POWER_LIST.values() if each.first.kind == "action"])
def test_the_computer_uses_each_action_power_where_it_helps(power):
    """With no action dice, the only other move is to catch its breath."""
    eidolons = (designs.ready_eidolons()["ember-moths"],)
    hero = ada(powers=["summoning"], charge=6, eidolons=eidolons)
    user = ogre(powers=[power], charge=6, action=0, eidolons=eidolons)
    game = Game([hero], [user, imp(), bo()], opener="foes", darkness=power == "brighten")
    game.put("ada", conditions=("poisoned", "shielded") if "poison" not in power else ()).put(
        "ada_ember-moths", place="field"
    )
    game.put("ogre", wounds=1, conditions=("blinded",)).put("imp", wounds=1, turn="done").put(
        "bo", wounds=3, defeated=True
    )
    assert getattr(bots_move(game, "ogre"), "power", "") == power


@pytest.mark.parametrize("power", [each.first.id for each in POWER_LIST.values() if each.first.kind == "strike"])
def test_the_computer_pays_for_each_strike_power(power):
    assert bots_move(Game([ada(powers=[power], strike=6, charge=3)]), "ada").powers == (power,)


def test_the_computer_strikes_with_the_element_that_hurts_most():
    lances = ["elemental-lance-fire", "elemental-lance-frost"]
    game = Game([ada(powers=lances, strike=4, charge=6)], [ogre(powers=["element-immunity-fire"])])
    assert bots_move(game, "ada").powers == ("elemental-lance-frost",)
    armed = ada(weapon=Weapon("Brand", (WEAPON_EFFECTS["elemental-fire"],)), strike=6)
    assert bots_move(Game([armed], [ogre(weaknesses=("Vulnerable (fire)",))]), "ada").element == "fire"
    assert bots_move(Game([armed], [ogre(powers=["elemental-resistance-fire"])]), "ada").element == ""
