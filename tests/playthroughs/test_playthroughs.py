"""A change in what any viewer sees of a game shows here. recording.py says how to record it anew."""

import pytest

from tests.playthroughs.recording import GAMES, path_of, recording


@pytest.mark.parametrize(
    ("game", "scenario"),
    [
        pytest.param(game, each, id=f"{game.id}-{each.id}")
        for game in GAMES.values()
        for each in game.rules.samples.values()
    ],
)
def test_a_sample_plays_as_it_was_recorded(game, scenario):
    recorded = path_of(game, scenario).read_text("utf-8").splitlines()
    for number, (now, then) in enumerate(zip(recording(game, scenario), recorded, strict=True), 1):
        assert now == then, f"at line {number}"
