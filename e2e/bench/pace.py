"""Clicks and waits for the usual action of each game, over bot games: python -m e2e.bench.pace

A form is two clicks and any other button one. A wait is a question that somebody else must answer before the action
is over. Nobody has a standing order, and every form is confirmed with its Swagger left at "Ask".
"""

from random import Random
from statistics import mean

from msgspec.structs import replace

from engine.anima.model.commands import Maneuver
from engine.confrontation.model.commands import PlaceDice, Use
from engine.core.dice.sources import SeededDice
from engine.core.game.viewer import PUBLIC, Viewer
from engine.core.rules.decisions import Answer
from engine.core.simulation import bot_command
from engine.registry import installed_games
from engine.tactics.model.commands import LATER, Attack

GAMES = 20


def steps(game, seed, kind, changes, scenario=None, suggested=False):
    """Each seat and command with the states before and after. Commands of this kind get these changes."""
    scenario = scenario or next(iter(game.rules.samples.values()))
    rng, dice = Random(seed), SeededDice(bytes([seed]))
    state = game.rules.start(scenario, scenario.options, dice).state
    while not (status := game.rules.status(game.rules.view(state, PUBLIC))).over:
        seat = rng.choice(status.waiting).seat
        command = bot_command(game, state, seat, rng)
        command = replace(command, **changes) if type(command) is kind else command
        if suggested and isinstance(command, Answer):
            command = replace(command, choice=next(d.default for d in state.decisions if d.id == command.decision))
        before, state = state, game.rules.play(state, Viewer((seat,)), command, dice).state
        yield seat, command, before, state


def actions(game, kind, changes):
    """For each action: the clicks of the player who began it, and their waits."""
    for seed in range(GAMES):
        actor = None
        for seat, command, _, after in steps(game, seed, kind, changes):
            if type(command) is kind and seat != "foes":
                actor, clicks, waits = seat, 2, 0
            elif actor:
                clicks, waits = clicks + (seat == actor), waits + (seat != actor)
            if actor and not game.rules.midway(after):
                yield clicks, waits
                actor = None


def duels(game, changes, scenario=None):
    """The same for each player in a combat of one against one, who takes each suggested answer.

    An ability that a player switches on unasked is one more click, and is not counted.
    """
    for seed in range(GAMES):
        asked = []
        for seat, command, before, after in steps(game, seed, PlaceDice, changes, scenario, suggested=True):
            if (
                before.fray
                and len(before.fray.figures) == 2
                and before.fray.stage != "pursuit"
                and type(command) is not Use
            ):
                asked.append(seat)
            if asked and not (after.fray and after.fray.id == before.fray.id):
                yield from ((asked.count(army.id), len(asked) - asked.count(army.id)) for army in after.armies)
                asked = []


def champions(game):
    """The first sample's table, with only the two leaders of Ash Pass on it."""
    ford, ash_pass = game.rules.samples["ford"], game.rules.samples["ash-pass"]
    armies = (
        replace(army, troops=(replace(other.troops[0], at=army.troops[0].at),))
        for army, other in zip(ford.armies, ash_pass.armies, strict=True)
    )
    return replace(ford, armies=tuple(armies))


def main():
    anima, frays, tactics = (installed_games()[name] for name in ("anima", "confrontation", "tactics"))
    for label, counts in {
        "A maneuver, with the pause for gifts": actions(anima, Maneuver, {}),
        "A maneuver, by Roll now": actions(anima, Maneuver, {"at_once": True}),
        "An attack": actions(tactics, Attack, {"force": LATER}),
        "A combat, asked about every block": duels(frays, {}),
        "A combat, by Place the dice": duels(frays, {"brisk": True}),
        "A combat between Characters, by Place the dice": duels(frays, {"brisk": True}, champions(frays)),
        "A combat, with both players' defaults": duels(frays, {"hand_over": True}),
    }.items():
        clicks, waits = zip(*counts, strict=True)
        print(f"{label}: {mean(clicks):.1f} clicks (most {max(clicks)}), {mean(waits):.1f} waits, of {len(clicks)}")


if __name__ == "__main__":
    main()
