"""Plays games as a program of its own: python -m webapp.simulator.job RULESET GAMES SEED

It reads a scenario in JSON from its input, and writes a line for each game: a tally, or why it could not go on.
"""

import os
import sys

import msgspec

from engine.core.errors import Refusal
from engine.core.simulation import Stalled, play_out
from engine.core.workshop import SCENARIO
from engine.registry import installed_games

if __name__ == "__main__":
    if hasattr(os, "nice"):
        # Tables come first.
        os.nice(15)
    rules = installed_games()[sys.argv[1]]
    scenario = msgspec.json.decode(sys.stdin.buffer.read(), type=rules.workshop.forms[SCENARIO].shape)
    for game in range(int(sys.argv[2])):
        result: object
        try:
            result = play_out(rules, scenario, f"{sys.argv[3]}:{game}")
        except (Refusal, Stalled) as error:
            result = str(error)
        sys.stdout.buffer.write(msgspec.json.encode(result) + b"\n")
        sys.stdout.buffer.flush()
