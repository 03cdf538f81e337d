from fractions import Fraction

import pytest

from engine.confrontation.model import commands
from engine.confrontation.model.changes import Remove
from engine.core.errors import Late
from engine.core.rules.decisions import Answer
from tests.engine.confrontation.kit import KILL, STUN, Game, blue, duel, red
from tests.engine.scripted import refused

RED_LEADS = (5, 2)


def outnumbered(**options):
    """One against three, and red leads."""
    blues = (blue("b", 52.5, 50), blue("c", 47.5, 50), blue("d", 50, 52.5))
    return Game(red("a", 50, 50), *blues, **options).combat_phase(6, 2)


def attacks(game):
    return [(told["who"], told["target"]) for told in game.logged("attack")]


def won(*others, a=()):
    """`a` has just killed `b`, and any other combat is still to come."""
    game = Game(red("a", 50, 50, **dict(a)), blue("b", 52.5, 50), *others).order("red", "frays", "default")
    return game.combat_phase(*RED_LEADS).place("blue", b=2).place("red", 4, *KILL, a=2)


def test_initiative_has_1_more_for_each_figure_beyond_the_first():
    assert [told["total"] for told in outnumbered().logged("initiative")] == [3 + 6, 3 + 2 + 2]


def test_a_figure_has_a_die_and_one_for_each_opponent():
    game = outnumbered()
    assert {hand.figure: hand.dice for hand in game.state.fray.hands} == {"a": 4, "b": 2, "c": 2, "d": 2}
    with refused("3 dice in attack; b has 2"):
        game.place("blue", b=3)
    with refused("a is not yours in this combat"):
        game.place("blue", a=1)


def test_the_loser_places_first():
    game = duel().combat_phase(*RED_LEADS)
    with refused("loser of Initiative places dice first", Late):
        game.place("red", a=1)
    assert game.place("blue", b=1).waiting == [("red", "place combat dice")]


def test_the_lead_passes_until_every_attack_die_is_spent_and_only_a_1_misses():
    game = duel().combat_phase(*RED_LEADS).place("blue", b=2).place("red", 2, *STUN, 1, 1, 1, a=2)
    assert attacks(game) == [("a", "b"), ("b", "a")] * 2
    assert ([told["total"] for told in game.logged("attack")], len(game.logged("damage"))) == ([5, None, None, None], 1)


def test_a_lone_figure_attacks_every_opponent_before_any_twice():
    game = outnumbered().place("blue", b=1, c=1).place("red", *[1] * 5, a=4)
    assert attacks(game) == [("a", "b"), ("a", "c"), ("a", "d"), ("b", "a"), ("c", "a")]
    assert (game.asked, game.choices) == ([("target", "a")], ["b", "c", "d"])


def test_with_fewer_dice_than_opponents_it_picks_different_targets():
    game = outnumbered().place("blue").place("red", a=2).answer("d")
    assert game.choices == ["b", "c"]
    assert attacks(game.answer("c", 1, 1)) == [("a", "d"), ("a", "c")]


@pytest.mark.parametrize(
    ("dice", "faces", "blocked"), [(1, [4], True), (1, [3, *STUN], False), (2, [1, 4], True), (0, STUN, False)]
)
def test_a_block_must_reach_the_attack(dice, faces, blocked):
    game = duel().combat_phase(*RED_LEADS).place("blue").place("red", 4, a=1).answer(dice, *faces)
    assert (not game.logged("damage")) == blocked


def test_the_forecast_of_a_block_for_each_number_of_dice():
    game = duel().combat_phase(*RED_LEADS).place("blue").place("red", 5, a=1)
    chances = game.forecast(Answer(game.state.decisions[0].id, "1")).chances
    assert chances == (("with 1 die", Fraction(1, 3)), ("with 2 dice", 1 - Fraction(2, 3) ** 2))


def test_sustained_defence_is_at_2_less_and_a_success_keeps_the_die():
    game = duel().combat_phase(*RED_LEADS).place("blue", b=1).place("red", 2, a=2).answer("sustained", 4, 1, 2)
    assert (game.last("block")["total"], game.asked) == (5, [("block", "b")])
    assert game.answer("sustained", 3, *STUN).last("block")["passed"] is False


@pytest.mark.parametrize(
    ("option", "open_with"),
    [("defence at most attack", {2, 3}), ("defence at least attack", {0, 1, 2}), ("only the last die", {0, 1, 2, 3})],
)
def test_what_sustained_defence_needs(option, open_with):
    for attack in range(4):
        game = Game(*outnumbered().state.figures[:4], sustained_defence=option).combat_phase(2, 5)
        game.place("red", a=attack).place("blue", 2, 2, 1, b=1, c=1, d=1)
        if attack < 3:
            assert "sustained" not in game.choices, "it is not on its last die"
            game.answer(3 - attack, *[5] * (3 - attack))
        assert ("sustained" in game.choices) == (attack in open_with)


def test_defence_can_be_committed_before_the_attack_is_rolled():
    game = duel(defence_committed="before the attack roll").combat_phase(*RED_LEADS).place("blue").place("red", a=2)
    assert (game.asked, attacks(game)) == ([("block", "b")], [])
    assert game.answer(1, 1).choices == ["1", "0"], "the die is spent though the attack missed"


def test_the_dead_lose_their_dice():
    assert attacks(won()) == [("a", "b")]


def test_a_pursuit_is_half_mov():
    with refused("^5.1 cm; a pursuit is 5"):
        won().move("a", 55.1, 50, "pursue")
    game = won().move("a", 55, 50, "pursue")
    assert (game["a"].at, game.state.round) == ((55, 50), 2)


def test_a_pursuer_joins_a_combat_to_come_with_fresh_dice_and_pursues_only_once():
    game = won(red("c", 59.5, 50), blue("d", 57, 50)).assault("a", "d", *RED_LEADS, how="pursue")
    assert {hand.figure: hand.dice for hand in game.state.fray.hands} == {"c": 2, "d": 3, "a": 2}
    game.place("blue", d=3).place("red", 4, *KILL, a=1)
    with refused("already pursued"):
        game.move("a", 53, 50, "pursue")


def test_a_contact_that_would_make_several_against_several_waits():
    game = won(red("c", 59.5, 50), blue("d", 57, 50), blue("e", 62, 50)).assault("a", "d", *RED_LEADS, how="pursue")
    assert (game.last("joined")["now"], game.last("combat")["title"]) == (False, "c against d and e")


def test_a_pursuer_tests_against_fear():
    game = won(red("c", 59.5, 50), blue("d", 57, 50, fear=9)).assault("a", "d", 2, *RED_LEADS, how="pursue")
    assert (game["a"].routed, game["a"].at) == (True, (50, 50))


def test_handing_over_fights_a_whole_combat_on_one_command_each():
    game = duel().combat_phase(*RED_LEADS).place("blue", b=1, hand_over=True)
    game.place("red", 3, 5, 5, 2, *STUN, a=1, hand_over=True)
    assert (len(game.logged("block")), game.state.round) == (2, 2)


def test_handing_over_ends_with_that_combat():
    game = Game(*duel().state.figures[:2], red("e", 20, 20), blue("f", 22.5, 20)).order("red", "frays", "default")
    game.combat_phase(*RED_LEADS).do(commands.HandOver(army="blue")).place("red", 1, *RED_LEADS)
    assert (game.last("combat")["title"], game.waiting) == ("e against f", [("blue", "place combat dice")])


def test_scenery_is_struck_but_holds_nobody_and_never_strikes():
    def wall():
        return Game(red("a", 50, 50), blue("wall", 52.5, 50, structure=3, scenery=True, card=""))

    assert wall().turn("a").move("a", 45, 50)["a"].at == (45, 50)
    assert wall().combat_phase().place("red", 4, 1, 4, 1, a=2)["wall"].structure == 2


def test_scenery_gives_no_die_and_draws_no_blow_while_there_is_an_enemy_to_fight():
    game = Game(*duel().state.figures[:2], blue("wall", 47.5, 50, structure=3, scenery=True, card=""))
    assert game.combat_phase(*RED_LEADS).state.fray.hand("a").dice == 2
    assert attacks(game.place("blue").place("red", 1, 1, a=2)) == [("a", "b")] * 2


def test_a_roll_does_not_pass_to_another_target_when_its_own_is_removed():
    game = outnumbered().order("red", "six", "ask").place("blue").place("red", 6, 2, 3, a=3)
    assert [told["total"] for told in game.do(Remove("b"), 4, 5).logged("attack")] == [7, 8]


def test_a_brisk_player_is_asked_about_a_block_only_while_dice_could_be_saved():
    def placed():
        game = duel().combat_phase(*RED_LEADS)
        return game.do(commands.PlaceDice(army="blue", attack=(), brisk=True, stamp=game.state.stamp))

    assert placed().place("red", 4, a=2).asked == [("block", "b")]
    # The only attack is met with both dice, of which the second matches it.
    game = placed().place("red", 4, 2, 4, a=1)
    assert (game.last("block")["passed"], game.logged("damage")) == (True, [])
