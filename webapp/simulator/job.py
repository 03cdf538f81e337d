"""Plays games as a program of its own: python -m webapp.simulator.job RULESET GAMES SEED

Its input is a scenario and a `Party` or null, as a pair in JSON. It writes a line for each game: its result, or why it
could not go on.
"""

import os
import sys

import msgspec

from engine.core.errors import Refusal
from engine.core.simulation import Party, Stalled, play_out
from engine.registry import installed_games

if __name__ == "__main__":
    if hasattr(os, "nice"):
        # Tables come first.
        os.nice(15)
    game = installed_games()[sys.argv[1]]
    given, party = msgspec.json.decode(sys.stdin.buffer.read(), type=tuple[msgspec.Raw, Party | None])
    scenario = msgspec.json.decode(given, type=game.rules.scenario_type)
    party = party and Party(msgspec.convert(party.state, game.rules.state_type), party.played)
    for number in range(int(sys.argv[2])):
        result: object
        try:
            result = play_out(game, scenario, f"{sys.argv[3]}:{number}", party=party)
        except (Refusal, Stalled) as error:
            result = error.args[0]
        sys.stdout.buffer.write(msgspec.json.encode(result) + b"\n")
        sys.stdout.buffer.flush()
