"""A battle that the bot plays for both sides."""

from engine.confrontation.game import GAME
from engine.core.game.viewer import GM, Viewer
from engine.core.simulation import bot_command

MAX_STEPS = 1500


def played_out(scenario, rng, dice):
    """Each command with its step. Each can be forecast and breaks no invariant, and the battle ends."""
    state, played = GAME.rules.start(scenario, scenario.options, dice).state, []
    while not (status := GAME.rules.status(GAME.rules.view(state, GM))).over:
        assert len(played) < MAX_STEPS
        viewer = Viewer((status.waiting[0].seat,))
        command = bot_command(GAME, state, viewer.seats[0], rng)
        GAME.rules.forecast(GAME.rules.view(state, viewer), command)
        step = GAME.rules.play(state, viewer, command, dice)
        state = step.state
        assert GAME.rules.faults(state) == []
        played.append((command, step))
    return played
