"""Hidden figures go on to the next battle with their army, and the players learn nothing of them."""

import pytest
from msgspec.structs import replace

from engine.core.dice.sources import SeededDice
from engine.core.game.viewer import PUBLIC, Viewer
from tests.webapp.kit import Group


def hide(group, *names):
    for name in names:
        [figure] = [figure for figure in group.live.table.game.figures if figure.name == name]
        group.gm.do(type="hide", figure=figure.id)


def hidden(group):
    battle = group.live.table.game
    return [(figure.name, battle.card(figure.card).name) for figure in battle.figures if figure.fate == "hidden"]


def go_on(group):
    group.api.do("gm", type="next_game", end=True, scenario="causeway", same_cast=True)
    assert group.live.game.rules.faults(group.live.table.game) == []


def test_a_hidden_figure_comes_along_still_hidden_and_can_be_revealed(site):
    group = Group(site, "confrontation")
    hide(group, "Captain Orsolya")
    go_on(group)
    assert hidden(group) == [("Captain Orsolya", "Captain Orsolya")]
    assert "captain-1" in group.gm.page()
    assert "captain-1" not in group.ana.page() + group.tom.page()
    for army in group.api.seats:
        group.gm.do(type="deploy", army=army)
    group.gm.do(type="hide", figure="captain-1", hidden=False)
    assert group.live.table.game.figure("captain-1").standing


@pytest.mark.parametrize("count", [1, 2, 3])
def test_hidden_comrades_keep_their_card_and_leave_no_trace_in_a_view(site, count):
    group = Group(site, "confrontation")
    for _ in range(count):
        hide(group, next(f.name for f in group.live.table.game.figures if "pikeman" in f.id and f.fate != "hidden"))
    game, before = group.live.game, group.live.table.game
    causeway, dice = game.rules.samples["causeway"], SeededDice(b"")

    def next_battle(battle):
        return game.campaign.follow(battle, game.campaign.recast(battle, causeway), dice).state

    after = next_battle(before)
    never_there = next_battle(replace(before, figures=tuple(f for f in before.figures if f.fate != "hidden")))
    for viewer in (PUBLIC, Viewer(("watch",)), Viewer(("brood",))):
        assert game.rules.view(after, viewer) == game.rules.view(never_there, viewer)
    pikemen = [figure for figure in after.figures if figure.profile.id == "pikeman"]
    assert [figure.fate for figure in pikemen].count("hidden") == count
    assert (len({figure.card for figure in pikemen}), len({figure.name for figure in pikemen})) == (1, 3)
