"""What stays secret, and what the board is told about a drag."""

import re

import msgspec
import pytest

from engine.confrontation.model import commands
from engine.confrontation.model.changes import Put
from engine.core.game.viewer import GM, PUBLIC
from tests.engine.confrontation.kit import BOW, Game, blue, red
from tests.engine.confrontation.mystics import cast, magician
from tests.engine.confrontation.rules.test_round import ford
from tests.engine.scripted import refused, seat


def ordering():
    return Game(red("a", 20, 50), blue("b", 90, 50)).set(stage="order")


def pile(game, viewer):
    return game.view(viewer).battle.army("red").pile


def pointed(game, *places):
    return game.game.ui.point(game.view(), "a", places)


def test_a_players_cards_are_hidden_from_the_opponent_and_from_a_gm_who_plays_against_them():
    for blue_by, gm_sees in ((GM, ("", "")), (seat("blue"), ("red-rear", "a"))):
        game = ordering().do(commands.OrderCards(army="red", cards=("red-rear", "a")), by=seat("red"))
        assert pile(game, GM) == ("", "")
        game.do(commands.OrderCards(army="blue", cards=("b", "blue-rear")), 5, 2, by=blue_by)
        seen = [pile(game, viewer) for viewer in (seat("red"), seat("blue"), PUBLIC, GM)]
        assert seen == [("red-rear", "a"), ("", ""), ("", ""), gm_sees]


def test_undeployed_figures_are_not_on_the_opponents_board():
    game = ford()
    view = game.view(seat("brood"))
    assert "figure-captain-1" not in game.game.ui.regions(view, {})
    assert (game.game.ui.overlay(view, "captain-1", None), view.battle.figure("captain-1").at) == (None, (0, 0))


@pytest.mark.parametrize(
    ("places", "offer", "label", "at_once"),
    [(["50,60"], "a.move", "Walk 10 of 10 cm", True), (["50,60.5"], "a.move", "Run 10.5 of 20 cm", True),
     (["53,50", "53,54"], "a.move", "Walk 7 of 10 cm", True), (["62.1,50"], "a.charge", "Charge 12.5 of 20 cm", False),
     (["behind"], "a.engage", "Engage 7.5 of 20 cm", False)],
)  # fmt: skip
def test_what_a_drop_means(places, offer, label, at_once):
    meant = pointed(Game(red("a", 50, 50), blue("b", 65, 50), blue("behind", 40, 50)).turn("a"), *places)
    assert (meant.offer, str(meant.overlay.label), meant.at_once, meant.overlay.problem) == (offer, label, at_once, "")


def test_a_drag_too_far_says_so_before_it_is_dropped():
    assert str(pointed(Game(red("a", 50, 50)).turn("a"), "71.4,50").overlay.problem) == "21.4 cm; a run is 20."


def test_declaring_first_no_length_is_shown():
    def shown(**options):
        game = Game(red("a", 50, 50, **BOW), blue("b", 69.8, 50), **options).turn("a")
        view = game.view()
        odds = [game.forecast(offer.command) for offer in game.game.rules.offers(view)]
        told = (pointed(game, "b"), pointed(game, "50,67.3"), game.game.ui.overlay(view, "a", None), odds)
        return msgspec.json.encode(told, enc_hook=str).decode()

    giveaways = r'17\.3 (of|cm)|"kind":"(move|range)"|"pace":"run"'
    assert len(re.findall(giveaways, shown())) > 4
    assert not re.search(giveaways, shown(measuring="declare first"))


def test_declaring_first_a_spells_forecast_is_the_same_either_side_of_its_range():
    def forecast(x):
        figures = (red("a", 50, 50, gems=("fire",), **magician()), blue("b", x, 50, gems=("water",), **magician()))
        return Game(*figures, measuring="declare first").turn("a").forecast(cast())

    assert forecast(82.4) == forecast(82.6)


def test_a_change_by_hand_cannot_feel_for_undeployed_figures():
    game = ford().do(commands.Deploy(army="watch", card="card-1"))
    for place in ("15,23", "5,5"):
        with refused("still being deployed"):
            game.do(Put("captain-1", place))
