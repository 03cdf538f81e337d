import pytest

from engine.confrontation.rules.abilities import triggers
from engine.confrontation.rules.injury import damage
from engine.confrontation.rules.play import Play
from engine.core.dice.sources import ScriptedDice
from tests.engine.confrontation.kit import BOW, Game, blue, duel, red

# By the totals at each end of the row: legs, arms, belly, chest, head.
SHEET = {
    (-20, -1): "NSSLL",
    (0, 1): "SSLLG",
    (2, 3): "SLLGC",
    (4, 5): "LLGGC",
    (6, 7): "LGGCK",
    (8, 9): "LGCCK",
    (10, 11): "GGCKK",
    (12, 13): "GCCKK",
    (14, 15): "GCKKK",
    (16, 17): "CCKKK",
    (18, 40): "CKKKK",
}
RESULTS = {"N": "none", "S": "stun", "L": "light", "G": "serious", "C": "critical", "K": "killed"}
# Between troopers, whose STR and RES are equal.
DICE = {"stun": (1, 2), "light": (1, 4), "serious": (3, 4), "critical": (4, 6), "killed": (5, 6)}


def strike(game, *faces):
    """`a` lands a blow on `b`."""
    play = Play(game.state, ScriptedDice(faces))
    triggers.strike(play, game["a"], "b", damage.in_melee(game.state, game["a"], game["b"]), "melee")
    game.state, game.events = play.state, [*game.events, *play.step().events]
    return game["b"]


@pytest.mark.parametrize(
    ("totals", "low", "letter"),
    [(totals, n + 1, letter) for totals, row in SHEET.items() for n, letter in enumerate(row)],
)
def test_each_cell_of_the_wound_table(totals, low, letter):
    for total in totals:
        for faces in ((low, 6), (6, low)):
            game = duel({"strength": 34 + total}, {"resilience": 40})
            strike(game, *faces)
            assert (game.last("damage")["total"], game.last("damage")["result"]) == (total, RESULTS[letter])


def test_a_double_6_kills_whatever_the_numbers():
    assert strike(duel({"strength": 0}, {"resilience": 40}), 6, 6).fate == "killed"


def test_a_double_is_exceptional_and_worse_only_from_a_keen_figure():
    plain, keen = duel(), Game(red("a", 50, 50, "keen"), blue("b", 52.5, 50))
    assert (strike(plain, 3, 3).wound, strike(keen, 3, 3).wound) == (1, 2)
    assert plain.last("damage")["double"]
    strike(plain, 1, 2)
    assert not plain.last("damage")["double"]


@pytest.mark.parametrize(
    ("had", "new", "by_step", "by_adding"),
    [(0, "light", 1, 1), (1, "light", 2, 2), (1, "serious", 2, 3), (1, "critical", 3, 4), (2, "light", 3, 3),
     (2, "serious", 3, 4), (3, "light", 4, 4), (3, "stun", 3, 3)],
)  # fmt: skip
def test_wounds_stack(had, new, by_step, by_adding):
    for stacking, level in (("worsen a step", by_step), ("add levels", by_adding)):
        figure = strike(duel(b={"wound": had}, stacking=stacking), *DICE[new])
        assert (figure.wound if figure.standing else 4) == level


@pytest.mark.parametrize(("state", "total"), [({"wound": 1}, 6), ({"wound": 3}, 4), ({"wound": 2, "stunned": True}, 4)])
def test_wounds_and_stunned_come_off_tests(state, total):
    assert duel(state).combat_phase(4, 5).logged("initiative")[0]["total"] == total
    assert (
        Game(red("a", 50, 50, **BOW, **state), blue("b", 100, 50)).turn("a").fire("a", "b", 4).last("shot")["total"]
        == total
    )


def test_stunned_does_not_stack_and_ends_with_the_round():
    game = duel()
    strike(game, *DICE["stun"])
    assert (strike(game, *DICE["stun"]).stunned, game["b"].wound) == (True, 0)
    assert not game.maintenance()["b"].stunned


@pytest.mark.parametrize(("wnd", "total"), [("attacker's penalty", 4 - 2), ("target's wound level", 4 + 1)])
def test_wnd_on_the_damage_roll(wnd, total):
    game = duel({"wound": 2, "stunned": True}, {"wound": 1}, wnd=wnd)
    strike(game, 1, 4)
    assert game.last("damage")["total"] == total


def test_a_shooters_wounds_do_not_weaken_the_shot():
    game = Game(red("a", 50, 50, **BOW, wound=2), blue("b", 60, 50)).turn("a").fire("a", "b", 5, 1, 4)
    assert game.last("damage")["total"] == 4 + 3 - 5


@pytest.mark.parametrize(
    ("result", "left"), [("stun", 5), ("light", 4), ("serious", 3), ("critical", 2), ("killed", 1)]
)
def test_structure_points_are_lost_instead_of_wounds(result, left):
    machine = strike(duel(b={"structure": 5}), *DICE[result])
    assert (machine.structure, machine.wound, machine.stunned, machine.standing) == (left, 0, False, True)


def test_a_machine_is_destroyed_at_0():
    assert strike(duel(b={"structure": 2}), *DICE["serious"]).fate == "killed"
