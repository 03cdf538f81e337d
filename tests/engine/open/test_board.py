"""What the board draws for each viewer, and what a step sends."""

import pytest

from engine.api import GM, PUBLIC
from engine.open.game import GAME
from engine.open.model.tokens import Token
from engine.open.ui.board_tokens import initials
from tests.engine.open.kit import BLUE, RED, RULES, WALLS, Table
from webapp.render.environment import TemplateEnvironment
from webapp.render.loader import template_loader
from webapp.render.renderer import PageRenderer, Renderer

RENDERER = Renderer(TemplateEnvironment(loader=template_loader([GAME]), autoescape=True))


def page(table, viewer=GM):
    return GAME.ui.regions(RULES.view(table.state, viewer), {"red": "Ana"})


def board(table, viewer=GM):
    return PageRenderer(RENDERER, page(table, viewer)).region("board")


def test_a_move_among_three_hundred_tokens_sends_only_that_token():
    table = Table(tokens=tuple(Token(f"Rat {n}", at=(n % 30 + 0.5, n // 30 + 0.5)) for n in range(300)))
    before, rat = page(table, RED), table.token("Rat 7").id
    table.do(GM, "move", tokens=[rat], to=(3.5, 15.5))
    sent = PageRenderer(RENDERER, page(table, RED)).changes(before)
    assert list(sent) == [f"piece-{rat}"]
    assert 'data-at="3.5,15.5"' in sent[f"piece-{rat}"]


def test_a_large_token_lies_under_a_small_one_whenever_it_came():
    table = Table()
    for name, size in (("Rat", 1), ("Ogre", 2), ("Ship", 6)):
        table.add(name, 5, 5, size=size)
    html = board(table)
    assert html.index('aria-label="Ship"') < html.index('aria-label="Ogre"') < html.index('aria-label="Rat"')


def test_a_bar_is_filled_by_its_share_and_drawn_only_for_those_who_may_know_it():
    table = Table()
    wren = table.add("Wren", owner="red")
    table.do(GM, "put_number", tokens=[wren], name="HP", value=3, maximum=12, look="bar", shown="owner")
    assert 'width="18.0"' in board(table, RED)
    assert "3/12" in board(table, RED)
    assert "data-bar" not in board(table, BLUE)


def test_only_a_player_with_no_token_is_offered_their_own_under_their_name():
    table = Table()
    assert ["Add my token" in board(table, viewer) for viewer in (RED, GM, PUBLIC)] == [True, False, False]
    assert "Ana" in PageRenderer(RENDERER, page(table, RED)).region("board-start")
    table.add("Ana", by=RED)
    assert "Add my token" not in board(table, RED)


@pytest.mark.parametrize(("name", "shown"), [("Ana", "An"), ("old tom", "OT"), ("Goblin 12", "G12"), ("X", "X")])
def test_initials(name, shown):
    assert initials(name) == shown


def test_a_long_name_is_cut_short_but_keeps_its_number():
    table = Table()
    table.add("Skeleton archer 14")
    assert ">Skeleton…14<" in board(table)


def test_the_board_in_words():
    table = Table(WALLS)
    wren = table.add("Wren", 1, 2, owner="red")
    table.add("Lurker", 8, 1)
    table.do(GM, "edit_tokens", tokens=[wren], facing=135)
    table.do(GM, "put_marker", tokens=[wren], name="Prone", turns=2)
    table.do(GM, "put_mark", shape="cone", at=(0.5, 0.5), to=(3.5, 0.5))
    assert [str(each.words) for each in GAME.ui.board_text(RULES.view(table.state, RED))] == [
        "Wren: 2 across, 3 down. Facing south-east. Prone, turns left: 2.",
        "10 cells across and 3 down. A cell is 5 ft.",
        "A cone of 15 ft, from 1 across, 1 down to 4 across, 1 down.",
        "A closed door: 6 across, 2 down.",
    ]
