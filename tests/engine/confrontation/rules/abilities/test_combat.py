from fractions import Fraction

import pytest

from engine.confrontation.model import commands
from engine.confrontation.model.content import Profile
from engine.confrontation.rules import traits
from engine.core.rules.decisions import Answer
from tests.engine.confrontation.kit import BOW, KILL, STUN, Game, blue, fighting, red
from tests.engine.confrontation.mystics import magician, priest
from tests.engine.scripted import refused, seat


def dice(game, name="a"):
    return game.state.fray.hand(name).dice


def totals(game, kind):
    return [(told["who"], told["total"]) for told in game.logged(kind)]


def declaring(*abilities, **state):
    return Game(red("a", 50, 50, *abilities, **state), blue("b", 52.5, 50)).combat_phase()


def after_a_charge(*abilities):
    return Game(red("a", 50, 50, *abilities), blue("b", 60, 50)).turn("a").assault("a", "b").combat_phase(5, 2)


def test_extra_dice():
    assert dice(fighting(["born-killer"])) == dice(after_a_charge("born-killer")) == 3
    assert (dice(fighting(["war-horse"])), dice(after_a_charge("war-horse"))) == (3, 2)
    assert (dice(fighting(["brutish-charge"])), dice(after_a_charge("brutish-charge"))) == (2, 3)
    with refused("must put at least 1 there"):
        after_a_charge("brutish-charge").place("blue", b=1).place("red", a=0)


def test_war_fury_is_declared_before_initiative_and_puts_every_die_in_attack():
    game = declaring("war-fury")
    assert (game.asked, game.choices) == ([("declare", "a")], ["war-fury.chosen", "no"])
    game.answer("war-fury.chosen", 5, 2).place("blue", 4, b=0)
    assert game.last("placed") == {"who": "a", "attack": 3, "defence": 0}
    assert dice(declaring("war-fury").answer("no", 5, 2)) == 2


def test_the_question_gives_the_odds_with_war_furys_third_die():
    game = declaring("war-fury")
    chances = dict(game.forecast(Answer(game.state.decisions[0].id, "no")).chances)
    # One attack gets past one block 5 times in 12.
    label = "to land a blow, all-out with War Fury (now 66%)"
    assert chances[label] == 1 - Fraction(7, 12) ** 3


def test_the_loser_of_the_tactical_roll_declares_first():
    game = Game(red("a", 50, 50, "war-fury"), blue("b", 52.5, 50, "war-fury")).combat_phase()
    assert (game.asked, game.answer("no").asked) == ([("declare", "b")], [("declare", "a")])


@pytest.mark.parametrize("state", [{"routed": True}, {"deeds": ("stuck",)}])
def test_a_figure_that_must_defend_is_not_asked_about_war_fury(state):
    assert dice(fighting(["war-fury"], red_has=state)) == 2


@pytest.mark.parametrize(("order", "expected"), [("default", 3), ("no", 2)])
def test_a_standing_order_declares_unasked(order, expected):
    game = Game(red("a", 50, 50, "war-fury"), blue("b", 52.5, 50)).order("red", "abilities", order)
    assert dice(game.combat_phase(5, 2)) == expected


def test_an_additional_limb_gives_an_attack_die_or_a_defence_die():
    game = declaring("additional-limb").answer("additional-limb.attacking", 5, 2).place("blue", b=1)
    assert (dice(game), game.place("red", 4, a=1).last("attack")["total"]) == (3, 8)
    game = declaring("additional-limb").answer("additional-limb.defending", 5, 2).place("blue", b=1)
    with refused("must keep the die from Additional Limb in defence"):
        game.place("red", a=3)
    assert game.place("red", 4, a=2).last("attack")["total"] == 6


def test_sequence_buys_dice_for_attack_and_defence_down_to_0_and_only_for_one_combat():
    game = fighting([("sequence", 2)]).place("blue", b=1).use("a", "sequence").use("a", "sequence")
    assert dice(game) == 4
    with refused("0 more times"):
        game.use("a", "sequence")
    assert dice(game.use("a", "sequence", times=0)) == 2
    game.use("a", "sequence", times=2).place("red", 4, a=1)
    assert game.last("attack")["total"] == 0 + 4
    game.answer("1", 6, 1)
    assert game["a"].usage.chosen == ()


def test_sequence_is_offered_only_while_placing_and_shows_what_it_costs():
    game = fighting(["sequence"])
    with refused("cannot use that ability now"):
        game.use("a", "sequence")
    offers = game.place("blue", b=1).game.rules.offers(game.view(seat("red")))
    [buy] = [offer.command for offer in offers if isinstance(offer.command, commands.Use)]
    # A block needs the attacker's die, less 2, and never works on a 1: 5, 5, 5, 4 and 3 faces against 2 to 6.
    assert dict(game.forecast(buy).chances)["to get past one block (now 42%)"] == Fraction(5, 6) * (
        1 - Fraction(22, 30)
    )


def test_master_strike_adds_its_x_and_the_attack_up_to_the_printed_one():
    """The check in the rules: STR 7, ATT 4 raised to 6, and X of 5, make STR 16."""
    has = {"strength": 7, "attack": 4, "bold": ["attack"]}
    game = fighting([("master-strike", 5), ("concentration", 2)], red_has=has, blue_has={"resilience": 16})
    game.place("blue", b=2).use("a", "concentration", choice="on_attack", times=2).use("a", "master-strike")
    game.place("red", 4, *STUN, 1, 1, a=2)
    assert (totals(game, "attack")[0], game.last("damage")["total"]) == (("a", 10), 2 + 16 - 16)
    assert len(game.logged("attack")) == 3


def test_a_master_strike_is_a_plain_attack_against_one_who_is_immune():
    game = fighting([("master-strike", 5)], [("immunity", "Coup de maître")]).place("blue", b=2)
    assert game.use("a", "master-strike").place("red", 4, *STUN, 1, 1, a=2).last("damage")["total"] == 2


def test_a_master_strike_need_not_attack_every_opponent():
    game = Game(red("a", 50, 50, "master-strike"), blue("b", 52.5, 50), blue("c", 47.5, 50)).combat_phase(6, 2)
    game.place("blue").use("a", "master-strike").place("red", a=2)
    assert (game.asked, game.choices) == ([("target", "a")], ["b", "c"])


def test_with_four_attack_dice_each_attack_is_a_master_strike_or_not():
    game = fighting(["master-strike", ("sequence", 2)], red_has={"attack": 9}, blue_has={"resilience": 16})
    game.place("blue", b=2).use("a", "sequence", times=2).use("a", "master-strike").place("red", a=4)
    assert game.choices == ["b", "b:plain"]
    game.answer("b:plain", 1, 1).answer("b", 1, 1, 1)
    assert [told.get("paired", False) for told in game.logged("attack") if told["who"] == "a"] == [False, True, False]


def guarded(*abilities, attacks=1, **more):
    """Red has one attack or two and no defence to speak of. Blue has two defence dice, and is asked before the roll."""
    return fighting((), abilities, blue_has=more).place("blue", b=0).place("red", a=attacks)


def test_a_counter_attack_needs_2_more_and_attacks_back_at_once():
    game = guarded("counter-attack", attacks=2).answer("counter-1", 2, 4, 5, *STUN)
    assert (totals(game, "attack"), game.last("block")["difficulty"]) == ([("a", 5), ("b", 8)], 7)
    assert game["a"].stunned


def test_a_counter_attack_that_only_matches_the_attack_does_not_block():
    assert guarded("counter-attack", attacks=2).answer("counter-1", 2, 3, *STUN)["b"].stunned


def test_an_attack_that_fails_outright_is_counter_attacked_but_costs_a_plain_block_nothing():
    game = guarded("counter-attack", attacks=2).answer("counter-1", 1, 1)
    assert (totals(game, "attack"), game.state.fray.hand("b").defence) == ([("a", None), ("b", None)], 1)
    assert guarded("counter-attack", attacks=2).answer("1", 1).state.fray.hand("b").defence == 2


def test_the_question_gives_the_odds_of_a_counter_attack():
    game = guarded("counter-attack", attacks=2)
    chances = dict(game.forecast(Answer(game.state.decisions[0].id, "1")).chances)
    # Against a 2 to a 6 it needs a 4 to an 8. A 7 or an 8 is a 6, and then anything but a 1.
    assert chances["to counter-attack with 1 die"] == (Fraction(3 + 2 + 1, 6) + 2 * Fraction(5, 36)) / 5
    assert chances["with 1 die"] == Fraction(5 + 4 + 3 + 2 + 1, 30)


def test_a_character_whose_card_prints_counter_attack_needs_only_1_more():
    for printed, needed in (([], 7), (["counter-attack"], 6)):
        game = guarded(*printed, attacks=2, character=True).answer("counter-1", 2, 2, *STUN)
        assert game.last("block")["difficulty"] == needed


def test_an_ambidextrous_block_that_wins_by_2_attacks_back():
    assert len(guarded("ambidextrous", attacks=2).answer("1", 2, 3).logged("attack")) == 1
    assert totals(guarded("ambidextrous", attacks=2).answer("1", 2, 4, 1), "attack") == [("a", 5), ("b", None)]


def test_an_ambidextrous_figure_may_trade_its_die_when_the_attack_fails():
    game = guarded("ambidextrous", attacks=2).answer("1", 1)
    assert game.asked == [("trade", "b")]
    assert game.answer("no").state.fray.hand("b").defence == 2
    game = guarded("ambidextrous", attacks=2).answer("1", 1).answer("attack", 1)
    assert (len(game.logged("attack")), game.state.fray.hand("b").defence) == (2, 1)


def test_a_fencers_unplaced_die_defends_or_attacks():
    def fencing():
        return fighting(b=["fencer"]).use("b", "fencer").place("blue", b=0).place("red", a=2)

    assert (
        fencing().last("placed") != fencing().logged("placed")[0] == {"who": "b", "attack": 0, "defence": 1, "free": 1}
    )
    # Offered against an attack that fails, it stays a defence die.
    hand = fencing().answer("2", 1).state.fray.hand("b")
    assert (hand.defence, hand.free) == (2, 0)
    game = fencing().answer("1", 2, 6)
    assert (game.asked, game.answer("attack", 1, 1).logged("attack")[1]["who"]) == ([("free-die", "b")], "b")


def test_a_sustained_defence_turns_a_fencers_die_into_an_attack():
    game = fighting(b=["fencer", "born-killer"]).use("b", "fencer").place("blue", b=1).place("red", a=2)
    hand = game.answer("sustained", 1, 1).state.fray.hand("b")
    assert (hand.attack, hand.defence, hand.free) == (1, 1, 0)


def test_one_answer_can_counter_attack_every_attack():
    game = fighting((), ["counter-attack"]).place("blue", brisk=True, b=0).place("red", a=2)
    assert game.choices[:2] == ["each-1", "each-counter-1"]
    # Both attacks fail outright, and so does each attack in return.
    game.answer("each-counter-1", 1, 1, 1, 1)
    assert [who for who, _ in totals(game, "attack")] == ["a", "b", "a", "b"]


def test_one_answer_declines_every_feint_of_a_combat():
    game = fighting(["feint"]).place("blue", b=2).place("red", 4, brisk=True, a=2)
    assert game.choices == ["never", "no", "attack"]
    game.answer("never", *STUN, 4, *STUN, 1, 1)
    assert len(game.logged("damage")) == 2


def test_a_feint_takes_a_die_instead_of_rolling_damage():
    game = fighting(["feint"]).place("blue", b=2).place("red", 4, a=1)
    assert (game.asked, game.choices) == ([("feint", "a")], ["no", "attack"])
    game.answer("attack", 4)
    assert (game.logged("damage"), game.state.fray.hand("b").attack) == ([], 0)


@pytest.mark.parametrize("abilities", [["bravery"], ["righteous"], ["bravery", "righteous"]])
def test_every_die_in_attack_gives_the_brave_and_the_righteous_1(abilities):
    for attacks, total in ((1, 7), (2, 8)):
        assert fighting(abilities).place("blue", b=0).place("red", 4, a=attacks).last("attack")["total"] == total


def test_the_desperate_gain_1_for_each_further_opponent():
    foes = (blue("b", 52.5, 50), blue("c", 47.5, 50), blue("d", 50, 52.5))
    game = Game(red("a", 50, 50, "desperate"), *foes).combat_phase(4, 2).place("blue").place("red", 2, 2, 2, a=3)
    assert (totals(game, "initiative")[0], totals(game, "attack")[0]) == (("a", 9), ("a", 7))


@pytest.mark.parametrize(("abilities", "pursues_again"), [([("implacable", 1)], True), ([], False)])
def test_the_implacable_pursue_again(abilities, pursues_again):
    others = (red("friend", 59.5, 50), blue("c", 57, 50))
    game = Game(red("a", 50, 50, *abilities), blue("b", 52.5, 50), *others).order("red", "frays", "default")
    game.order("blue", "frays", "default").combat_phase(5, 2).place("blue", b=2).place("red", 4, *KILL, a=2)
    game.assault("a", "c", 5, 2, how="pursue").place("blue", c=3).place("red", 4, 4, *KILL, a=2, friend=2)
    keys = [offer.key for offer in game.game.rules.offers(game.view())]
    assert ("a.move" in keys, "friend.move" in keys) == (pursues_again, True)


def test_concentration_spends_its_points_on_bold_characteristics_for_the_round():
    game = Game(red("a", 50, 50, ("concentration", 2), bold=["initiative", "defence"]), blue("b", 52.5, 50)).turn("a")
    with refused("cannot use that ability now"):
        game.use("a", "concentration", choice="on_strength")
    game.use("a", "concentration", choice="on_initiative").combat_phase(3, 5)
    assert totals(game, "initiative")[0] == ("a", 7)
    with refused("can no longer be taken back"):
        game.use("a", "concentration", choice="on_initiative", times=0)
    game.place("red", a=1).place("blue", 4, b=2)
    # The attack has been rolled, so DEF can no longer be raised in this exchange.
    with refused("cannot use that ability now"):
        game.use("a", "concentration", choice="on_defence")


def test_a_mutagenic_die_gives_points_to_share_out_at_most_4_to_each():
    game = Game(red("a", 50, 50, ("mutagenic", 1)), blue("b", 90, 50)).set(stage="rally").settle().turn("a")
    game.use("a", "mutagenic", 5, choice="roll").use("a", "mutagenic", choice="on_move", times=4)
    with refused("0 more times"):
        game.use("a", "mutagenic", choice="on_move")
    with refused("2 more times"):
        game.use("a", "mutagenic", choice="on_strength", times=3)
    assert game.move("a", 70, 50)["a"].at == (70, 50)


def test_a_mutagenic_1_gives_nothing():
    game = Game(red("a", 50, 50, ("mutagenic", 3)), blue("b", 90, 50)).set(stage="rally").settle()
    assert game.use("a", "mutagenic", 1, choice="roll")["a"].usage.mutation == 0


def held(*abilities, **profile):
    made: Profile = red("a", 0, 0, *abilities, **profile).profile
    return {each.trait.id: each.rating for each in traits.of_profile(made).abilities.held}


def test_what_a_character_has_unprinted():
    warrior = {"artifact": 1, "sequence": 2, "counter-attack": 0, "master-strike": 0}
    assert held(character=True) == warrior
    assert held(character=True, rank="elite", **BOW).keys() - warrior == {
        "assault-fire",
        "bulls-eye",
        "rapid-reloading",
    }
    assert held(character=True, **magician(rank="master")) == {"artifact": 3}
    assert held("warrior-mage", character=True, **magician()) == {
        **warrior, "artifact": 2, "sequence": 1, "warrior-mage": 0,
    }  # fmt: skip
    assert held(**priest(war_monk=True)) == {"warrior-monk": 0, "counter-attack": 0}


def test_a_character_whose_card_prints_sequence_may_buy_a_third_die():
    game = fighting([("sequence", 1)], red_has={"character": True}).place("blue", b=1)
    assert dice(game.use("a", "sequence", times=3)) == 5


def test_a_figure_in_rout_has_no_active_ability():
    game = fighting((), ["counter-attack"], blue_has={"routed": True, "character": True})
    assert game.place("blue", b=0).place("red", 4, a=1).choices == ["1", "2", "0"]


def test_a_feint_is_not_offered_against_a_figure_with_no_die_left():
    game = fighting(["feint"]).place("blue", b=0).place("red", 4, brisk=True, a=2)
    # Blue spends both of its dice on the first attack, and fails.
    game.answer("2", 1, 1, *KILL)
    assert game["b"].fate == "killed"
