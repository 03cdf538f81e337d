"""A change in what any viewer sees of a game shows here. recording.py says how to record it anew."""

import json
import subprocess
import sys

import pytest

from tests.playthroughs.recording import FOLDER, GAMES, path_of

RECORD = """
import json, sys
from tests.playthroughs.recording import GAMES, recording
game = GAMES[sys.argv[1]]
print(json.dumps(recording(game, game.rules.samples[sys.argv[2]])))
"""


def played(game, scenario):
    """In a process of its own. A cache that other tests filled may give an equal profile, with 0.0 spelt out."""
    command = [sys.executable, "-c", RECORD, game.id, scenario.id]
    return json.loads(subprocess.check_output(command, cwd=FOLDER.parents[1]))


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
    for number, (now, then) in enumerate(zip(played(game, scenario), recorded, strict=True), 1):
        assert now == then, f"at line {number}"
