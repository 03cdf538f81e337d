"""How often the turn changes hands in bot games, live and by post: `python -m e2e.bench.handovers`."""

import argparse
from collections import Counter

from engine.core.handovers import count
from engine.registry import installed_games

# With None, the game's first sample.
FIGHTS = [("anima", None), ("tactics", None), ("confrontation", None), ("confrontation", "causeway")]
MODES = {
    "live": {"by_post": False},
    "by post, default orders alone": {"by_post": True, "ahead": False},
    "by post": {"by_post": True},
}


def report(game, scenario, games, modes):
    print(f"{game.id}, {scenario.id}: changes of hands a game, the mean of {games}")
    live = 0
    for mode in modes:
        counts = (count(game, scenario, f"handovers {number}", **MODES[mode]) for number in range(games))
        total = sum(counts, Counter())
        live = total.total() if mode == "live" else live
        share = f" ({total.total() / live:.0%})" if live else ""
        print(f"  {mode}: {total.total() / games:.1f}{share}")
        for task, times in total.most_common():
            print(f"    {times / games:6.1f}  {task}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="*", help="the games or samples to play, such as anima or causeway")
    parser.add_argument("--games", type=int, default=10, help="how many to play of each")
    parser.add_argument("--mode", action="append", choices=MODES, help="play only this way")
    arguments = parser.parse_args()
    for game_id, sample in FIGHTS:
        game = installed_games()[game_id]
        scenario = game.rules.samples[sample or next(iter(game.rules.samples))]
        if not arguments.only or {game_id, scenario.id} & set(arguments.only):
            report(game, scenario, arguments.games, arguments.mode or MODES)


if __name__ == "__main__":
    main()
