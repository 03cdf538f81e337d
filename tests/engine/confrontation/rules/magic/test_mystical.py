import pytest

from engine.confrontation.model import commands
from engine.confrontation.rules.magic import mystical
from tests.engine.confrontation.kit import Game, blue, red
from tests.engine.confrontation.mystics import magician, priest
from tests.engine.scripted import refused

# By the totals at each end of the row: Initiate, Adept, Master, Virtuoso.
MANA = {
    (None, None): (0, 0, 0, 0),
    (-4, 0): (1, 2, 3, 4),
    (1, 3): (2, 3, 4, 5),
    (4, 6): (3, 4, 5, 6),
    (7, 9): (4, 5, 6, 7),
    (10, 12): (5, 6, 7, 8),
    (13, 15): (6, 7, 8, 9),
    (16, 18): (7, 8, 9, 10),
    (19, 21): (8, 9, 10, 11),
    (22, 40): (9, 10, 11, 12),
}
RANKS = ("initiate", "adept", "master", "virtuoso")
ENEMY = blue("b", 52.5, 50, fear=1)


def flock(count):
    return [red(f"believer{n}", 44, 41 + 3 * n) for n in range(count)]


@pytest.mark.parametrize(
    ("rank", "faithful", "war_monk", "for_seven"),
    [("devout", 2, 1, 3), ("zealot", 3, 2, 4), ("dean", 4, 3, 7), ("avatar", 5, 8, 7)],
)
def test_temporary_faith_at_each_rank_replaces_what_was_left(rank, faithful, war_monk, for_seven):
    for monk, base in ((False, faithful), (True, war_monk)):
        for believers, more in ((0, 0), (7, for_seven)):
            game = Game(red("a", 50, 50, held_faith=9, **priest(rank, monk)), *flock(believers))
            assert game.mystical_phase()["a"].faith == base + more


def test_the_avatar_war_monks_other_reading():
    assert Game(red("a", 50, 50, **priest("avatar", True)), avatar_monk_faith=4).mystical_phase()["a"].faith == 4


def test_believers_are_friends_in_the_aura_and_the_board_marks_them():
    game = Game(red("a", 50, 50, **priest("dean")), red("in", 62.5, 50), red("out", 37.4, 50), blue("b", 50, 55))
    rings = game.game.ui.overlay(game.view(), "a", None).rings
    assert [ring.at for ring in rings if ring.kind == "believer"] == [(62.5, 50)]
    [event] = [event for event in game.mystical_phase().events if event.kind == "faith"]
    assert [(str(term.reason), term.amount) for term in event.modifiers] == [("Dean", 4), ("for 1 believer ÷ 1", 1)]


@pytest.mark.parametrize(
    ("rank", "monk", "routed", "faith"),
    [
        ("dean", False, False, 3),
        ("dean", True, False, 3),
        ("dean", True, True, 1),
        ("dean", False, True, 1),
        ("devout", False, True, 0),
    ],
)
def test_faith_in_combat_and_in_rout(rank, monk, routed, faith):
    assert Game(red("a", 50, 50, routed=routed, **priest(rank, monk)), ENEMY).mystical_phase()["a"].faith == faith


@pytest.mark.parametrize(
    ("totals", "rank", "gems"),
    [(totals, *cell) for totals, row in MANA.items() for cell in zip(RANKS, row, strict=True)],
)
def test_each_cell_of_the_mana_table(totals, rank, gems):
    assert [mystical.mana(total, rank) for total in totals] == [gems, gems]


@pytest.mark.parametrize(
    ("state", "others", "faces", "gems"),
    [({}, (), [3], 5), ({}, (), [1], 0), ({}, (), [6], 6), ({"wound": 1}, (), [3], 4), ({}, (ENEMY,), [3], 4),
     ({"routed": True}, (), [3, 2], 3), ({"routed": True}, (ENEMY,), [3], 2), ({"routed": True}, (ENEMY,), [1], 0)],
)  # fmt: skip
def test_an_adept_of_pow_4_recovers_mana(state, others, faces, gems):
    game = Game(red("a", 50, 50, **magician(elements=["fire"]), **state), *others).mystical_phase(*faces)
    assert game["a"].gems == ("fire",) * gems


def test_a_magician_holds_twice_its_pow_and_picks_among_its_elements():
    game = Game(red("a", 50, 50, gems=("air",) * 6, **magician(elements=["air", "fire"]))).mystical_phase(3)
    assert (game.last("mana")["gems"], game.waiting) == (5, [("red", "pick gems")])
    with refused("3 gems; a takes 2"):
        game.do(commands.TakeGems(figure="a", fire=3))
    with refused("does not master Water"):
        game.do(commands.TakeGems(figure="a", water=2))
    assert game.do(commands.TakeGems(figure="a", air=1, fire=1))["a"].gems == ("air",) * 7 + ("fire",)


def test_gems_and_faith_are_given_before_the_first_round():
    game = (
        Game(red("a", 50, 50, **magician(elements=["air"])), red("p", 50, 55, **priest()))
        .set(stage="deploy", round=0)
        .settle()
    )
    assert (len(game["a"].gems), game["p"].faith, game.state.round) == (4, 3 + 1, 1)
