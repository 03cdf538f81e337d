from random import Random
from types import SimpleNamespace

import pytest

from engine.api import Data, Refusal, Step, Viewer
from engine.core.game.events import Event
from engine.testing import check_unseen


class Cellar(Data, frozen=True):
    rats: int


def game_that_leaks(by):
    def play(state, viewer, command, dice):
        if by == "refusal" and state.rats > 1:
            raise Refusal("Occupied.")
        return Step(state, (Event("heard", facts={"rats": state.rats if by == "log" else 0}),))

    def nothing(*arguments, **named):
        return ()

    rules = SimpleNamespace(
        vary_unseen=lambda state, viewer, rng: Cellar(state.rats + 1),
        view=lambda state, viewer: state.rats if by == "view" else 0,
        offers=lambda view: [SimpleNamespace(command="listen", params=())],
        play=play,
        status=nothing,
        pieces=nothing,
        forecast=nothing,
    )
    return SimpleNamespace(rules=rules, ui=SimpleNamespace(regions=nothing, board_text=nothing))


@pytest.mark.parametrize("by", ["view", "refusal", "log"])
def test_the_suite_finds_a_leak_of_what_is_unseen(by):
    check_unseen(game_that_leaks(""), Cellar(1), Viewer(("ann",)), Random(0))
    with pytest.raises(AssertionError, match=by):
        check_unseen(game_that_leaks(by), Cellar(1), Viewer(("ann",)), Random(0))
