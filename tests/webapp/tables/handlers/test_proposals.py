"""With no GM, what is agreed is exactly what was shown."""

import json
import re
from math import dist

import pytest

from engine.core.game.viewer import PUBLIC
from tests.webapp.kit import Duel


@pytest.fixture
def duel(site, monkeypatch):
    monkeypatch.setattr("webapp.tables.seeds.new_seed", lambda: b"proposals")
    return Duel(site)


def proposal(browser):
    return re.search(r'<div id="proposal".*?<div id="physical-dice"', browser.page(), re.DOTALL)[0]


def test_a_proposal_is_withdrawn_when_play_moves_on(duel):
    duel.play(until=lambda: not duel.live.status.preparing)
    duel.ana.do(type="undo")
    before = duel.live.table.game
    duel.play(until=lambda: duel.live.table.game is not before)
    moved_on = duel.live.table.game
    assert duel.tom.command(type="consent", proposal=1, agree=True).status_code == 409
    assert (duel.live.table.game, "Agree" in proposal(duel.tom)) == (moved_on, False)
    assert "proposal, so that is withdrawn" in duel.ana.page()


def test_chat_does_not_withdraw_a_proposal(duel):
    duel.ana.do(type="rename", figure=duel.live.table.game.figures[0].id, name="Old Nan")
    duel.tom.do(type="say", text="Why?")
    duel.tom.do(type="consent", proposal=1, agree=True)
    assert duel.live.table.game.figures[0].name == "Old Nan"


def test_an_undo_lists_every_event_that_it_would_undo(duel):
    live = duel.live
    duel.play(
        until=lambda: live.table.history.action and live.seq - live.table.history.action.since > 3 and live.seq > 40
    )
    since = live.table.history.action.since
    told = [event for entry in live.entries(PUBLIC) if entry.seq > since for event in entry.events]
    duel.ana.do(type="undo")
    shown = proposal(duel.tom)
    assert (f"to undo these {len(told)} events" in shown, shown.count("<li>")) == (True, len(told))
    assert shown.rindex("<li>") < shown.index("Agree")


def test_a_free_move_is_drawn_where_it_would_end(duel):
    duel.play(until=lambda: not duel.live.status.preparing)
    figure = duel.live.table.game.figures[0]
    duel.ana.do(type="put", figure=figure.id, to="40,30")
    outline, line = json.loads(re.search(r'data-sketch="([^"]*)"', proposal(duel.tom))[1])
    assert [dist(point, (40, 30)) for point in outline] == pytest.approx([figure.radius] * len(outline), abs=0.01)
    assert tuple(line[0]) == figure.at
    duel.tom.do(type="consent", proposal=1, agree=True)
    assert duel.live.table.game.figures[0].at == (40, 30)


@pytest.mark.parametrize(("same_cast", "armies"), [(True, "the present armies"), (False, "its own armies")])
def test_a_proposal_for_the_next_battle_names_it_and_its_armies(duel, same_cast, armies):
    duel.play(until=lambda: not duel.live.status.preparing)
    duel.ana.do(type="next_game", scenario="mill", end=True, same_cast=same_cast)
    title = duel.live.game.rules.samples["mill"].title
    assert f"The next battle is <b>{title}</b>, with {armies}. This one ends now, as a draw." in proposal(duel.tom)
    duel.tom.do(type="consent", proposal=1, agree=True)
    assert duel.live.status.title == title
