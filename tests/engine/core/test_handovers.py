import pytest

from engine.core.handovers import count
from tests.games import GAMES


def handovers(game, games, **how):
    sample = next(iter(game.rules.samples.values()))
    return sum(count(game, sample, f"handovers {number}", **how).total() for number in range(games))


# docs/performance.md has the means of many games. These few leave room for luck.
@pytest.mark.parametrize(("game_id", "games", "share"), [("anima", 5, 0.4), ("tactics", 2, 1 / 3)])
def test_by_post_the_turn_changes_hands_far_less_often(game_id, games, share):
    live, by_post = (handovers(GAMES[game_id], games, by_post=by_post) for by_post in (False, True))
    assert games <= by_post <= share * live
