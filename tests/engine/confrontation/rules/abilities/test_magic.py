from fractions import Fraction

import pytest

from engine.api import FogSetting, opening_fog
from engine.confrontation.model import commands
from engine.confrontation.rules import victory
from tests.engine.confrontation.kit import KILL, STUN, Game, blue, red
from tests.engine.confrontation.mystics import call, cast, magician, priest
from tests.engine.scripted import refused

FAR = blue("b", 70, 50)


def mage(*abilities, gems=("fire",) * 3, others=(FAR,), **spell):
    return Game(red("a", 50, 50, *abilities, gems=gems, **magician(**spell)), *others).turn("a")


def faith(*others, abilities=(), rank="dean", war_monk=False, **state):
    """A Dean has 4, and 1 for each believer."""
    game = Game(red("a", 50, 50, *abilities, **state, **priest(rank, war_monk)), *others)
    return game.mystical_phase()["a"].faith


def test_the_spirit_of_an_element_never_fails_on_a_1_with_a_spell_of_it_alone():
    def chance(element, cost):
        game = mage(("spirit", element), gems=("fire", "air"), cost=cost, difficulty=5)
        return game.forecast(cast()).chances[0][1]

    assert chance("Feu", ["fire"]) == 1
    assert chance("Feu", ["fire", "air"]) == chance("Water", ["fire"]) == Fraction(5, 6)


def test_mastery_of_the_arcana_buys_a_die_for_2_power():
    game, bought = mage("mastery-of-the-arcana"), cast(uses=("mastery-of-the-arcana.chosen.1",))
    assert game.forecast(bought).chances[0][1] == 1 - Fraction(25, 36)
    game.do(bought, 2, 6, *STUN)
    assert (game.last("invocation")["total"], len(game["a"].gems), game["a"].usage.chosen) == (8, 2, ())
    with refused("cannot use that ability"):
        mage("mastery-of-the-arcana").do(cast(uses=("mastery-of-the-arcana.chosen.1",) * 3))


def test_an_insensitive_enemy_may_be_spared_while_others_are_not():
    game = mage(others=(blue("b", 70, 50, ("insensitive", 4)), blue("c", 73, 50)), area=5)
    assert dict(game.forecast(cast()).chances)["that b is spared"] == Fraction(1, 2)
    assert [told["who"] for told in game.do(cast(), 4, 4, *STUN).logged("damage")] == ["c"]


def test_immunity_to_an_element_ignores_an_enemys_spell_and_accepts_a_friends():
    assert mage(others=(blue("b", 70, 50, ("immunity", "Feu")),)).do(cast(), 4).logged("damage") == []
    friend = red("c", 60, 50, ("immunity", "Feu"), wound=1)
    game = mage(others=(FAR, friend), target="friend", effects=[{"does": "heal", "amount": 1}])
    assert game.do(cast("c"), 4)["c"].wound == 0


@pytest.mark.parametrize(("abilities", "asked"), [(["negation"], [("oppose", "blue")]), ([], [])])
def test_negation_opposes_with_no_sight(abilities, asked):
    rival = blue("b", 70, 50, *abilities, facing=0, gems=("air",), **magician())
    assert mage(others=(rival,)).do(cast(), *([] if asked else [1])).asked == asked


def gems_after(die, *abilities, others=()):
    magic = magician(rank="initiate", elements=["fire"])
    return len(Game(red("a", 50, 50, *abilities, **magic), *others).mystical_phase(die)["a"].gems)


def test_recovery_adds_gems_whatever_was_rolled_up_to_the_limit():
    assert [gems_after(die, ("recovery", 2)) for die in (1, 2)] == [2, 3 + 2]
    assert gems_after(2, ("recovery", 9)) == 8


def test_a_warrior_mage_holds_its_power_in_gems_and_recovers_as_usual_in_combat():
    enemy = (blue("b", 52.5, 50),)
    assert (gems_after(6), gems_after(6, "warrior-mage")) == (5, 4)
    assert (gems_after(2, others=enemy), gems_after(2, "warrior-mage", others=enemy)) == (2, 3)


def test_a_warrior_mage_may_cast_and_then_charge():
    assert mage("warrior-mage").do(cast(), 1).assault("a", "b")["a"].deeds == ("cast", "charge")
    with refused("exclusive"):
        mage().do(cast(), 1).assault("a", "b")


def test_a_warrior_monk_by_ability_has_a_war_monks_faith_and_no_penalty_in_combat():
    assert faith(blue("b", 52.5, 50), abilities=["warrior-monk"]) == 3
    monk = red("a", 50, 50, "warrior-monk", held_faith=2, **priest())
    assert Game(monk, blue("b", 52.5, 50)).turn("a").do(call(), 3).last("invocation")["total"] == 7


def test_a_loyal_figure_gives_faith_instead_of_believing():
    """The check in the rules: a Zealot war monk with 7 believers and one Loyal/1 has 2 + 4 + 1."""
    flock = [red(f"believer{n}", 44, 41 + 3 * n) for n in range(7)]
    assert faith(*flock, red("loyal", 55, 50, ("loyal", 1)), rank="zealot", war_monk=True) == 7
    assert faith(abilities=[("loyal", 2)]) == 4


def test_whom_each_kind_of_priest_counts():
    crowd = (
        red("friend", 55, 50),
        red("loyal", 45, 50, ("loyal", 3)),
        blue("b", 50, 55),
        blue("c", 50, 45, ("loyal", 3)),
    )
    assert faith(*crowd) == 4 + 1 + 3
    assert faith(*crowd, abilities=["iconoclast"]) == 4 + 2
    assert faith(*crowd, abilities=["illuminated"]) == 4 + 3 + 3


@pytest.mark.parametrize("ability", ["stateless", "construct", "living-dead", "elemental"])
def test_some_never_believe(ability):
    assert faith(red("friend", 55, 50, ability), red("beast", 45, 50, discipline=0)) == 4


def test_piety_carries_faith_over_up_to_its_x():
    assert [faith(abilities=[("piety", 2)], held_faith=left) for left in (4, 1)] == [4 + 2, 4 + 1]


def test_a_thaumaturgists_aura_grows_with_its_wounds():
    friend = red("friend", 72.5, 50)
    assert [faith(friend, abilities=["thaumaturgist"], wound=wound) for wound in (1, 2)] == [4, 5]


def test_a_devoted_figure_is_given_up_for_gems():
    game = mage(gems=(), others=(FAR, red("acolyte", 47.5, 50, ("devotion", 3))))
    [offer] = [each for each in game.game.rules.offers(game.view()) if isinstance(each.command, commands.Use)]
    game.do(offer.command)
    assert (offer.piece, game["acolyte"].fate, len(game["a"].gems)) == ("a", "killed", 3)
    assert victory.scores(game.state) == (0, 10)


def test_a_martyr_takes_wounds_for_faith_once_an_activation():
    game = Game(red("a", 50, 50, **priest()), red("martyr", 47.5, 50, ("martyr", 2)), FAR).turn("a")
    with refused("2 more times"):
        game.use("martyr", "martyr", times=3)
    game.use("martyr", "martyr", times=2)
    assert (game["martyr"].wound, game["a"].faith) == (2, 2)
    with refused("cannot use that ability now"):
        game.use("martyr", "martyr")


NUMBERS = dict.fromkeys(("initiative", "attack", "strength", "defence", "resilience", "courage", "discipline"), 3)
SUMMONS = {"target": "self", "range": 10, "frequency": 3, "effects": []}


def summoner(*abilities, size="medium"):
    return mage(*abilities, **SUMMONS, summons={"name": "Imp", "move": 10, "size": size, **NUMBERS})


def test_a_summoned_figure_is_placed_where_it_is_wanted_and_acts_on_its_summoners_card_from_the_next_round():
    game = summoner().do(cast("a", at="55,55"), 4)
    imp = game.state.figures[-1]
    assert (imp.name, imp.at, imp.card, imp.profile.value) == ("Imp", (55, 55), "a", 0)
    with refused("Just summoned"):
        game.move(imp.id, 56, 56)
    game.do(commands.EndTurn(army="red"))
    game.piles([], []).set(decisions=()).maintenance().turn("a").move(imp.id, 56, 56)
    with refused("within 10 cm of its summoner"):
        summoner().do(cast("a", at="70,70"))


def test_under_fog_a_summoned_figure_has_a_number_that_counts_no_namesakes():
    game = summoner().set(fog=opening_fog(FogSetting("revealed"))).do(cast("a", at="55,55"), 4)
    imp = game.state.figures[-1]
    assert int(imp.name.split()[1]) == int(imp.id.split("-")[1]) >= 20


def test_a_summoned_figure_never_touches_an_enemy():
    game = mage(**SUMMONS, summons={"name": "Imp", "move": 10, **NUMBERS}, others=(blue("b", 58, 50),))
    assert game.do(cast("a", at="55.5,50"), 4).state.figures[-1].gap(game["b"]) > 0.05


def test_the_force_of_the_summoned_is_limited_by_rank_level_and_by_summoner():
    with refused("Force 2 in all, and that would make 4"):
        summoner(size="large").do(cast("a"), 4).do(cast("a"))
    game = summoner(("summoner", 1), ("summoner", 1), size="large").do(cast("a"), 4).do(cast("a"), 4)
    assert [figure.name for figure in game.state.figures[-2:]] == ["Imp", "Imp 2"]
    with refused("Force 1 in all"):
        summoner(("summoner", -1), size="large").do(cast("a"))


def test_an_artifact_changes_its_bearer_and_adds_to_its_worth():
    blade = {
        "name": "Thorn",
        "points": 15,
        "changes": [{"stat": "power", "amount": 2}],
        "abilities": [{"name": "focus"}],
    }
    game = Game(red("a", 50, 50, gems=("fire",), artifacts=[blade], **magician(points=7)), FAR).turn("a")
    assert (game.do(cast(), 5, *KILL).last("invocation")["total"], game["a"].profile.value) == (4 + 2 + 6, 10 + 15 + 7)
