"""How often a game that bots play changes hands: how many times somebody has to be called to the table."""

from collections import Counter
from collections.abc import Iterator
from random import Random
from typing import Any

from engine.core.contract import Game
from engine.core.dice.sources import SeededDice
from engine.core.game.status import Wait
from engine.core.game.viewer import PUBLIC, Viewer
from engine.core.messages import Msg
from engine.core.simulation import MAX_COMMANDS, Stalled, bot_command


def calls(game: Game, scenario: Any, seed: str, *, by_post: bool, ahead: bool = True) -> Iterator[Wait]:
    """What each person was called for, after the first.

    Each seat is one person, who plays until nothing more is awaited of them. Only then is another called: the one
    who has been awaited longest. By post, and with `ahead`, a person gives `Bot.ahead`'s moves before leaving.
    """
    rules, rng, dice = game.rules, Random(seed), SeededDice(seed.encode())
    state = rules.start(scenario, scenario.options, dice).state
    if by_post:
        state = rules.set_by_post(state, True, dice).state
    present = ""
    queue: list[str] = []
    for _ in range(MAX_COMMANDS):
        status = rules.status(rules.view(state, PUBLIC))
        if status.over:
            return
        if not status.waiting:
            break
        waits = {wait.seat: wait for wait in reversed(status.waiting)}
        queue = [seat for seat in dict.fromkeys((*queue, *(wait.seat for wait in status.waiting))) if seat in waits]
        present = present or queue[0]
        command = None
        if present in waits:
            command = bot_command(game, state, present, rng)
        elif by_post and ahead:
            command = game.bot.ahead(rules.view(state, Viewer((present,))), rng)
        if command:
            state = rules.play(state, Viewer((present,)), command, dice).state
        else:
            present = queue[0]
            yield waits[present]
    raise Stalled(f"The game with the seed {seed} did not end.")


def count(game: Game, scenario: Any, seed: str, *, by_post: bool, ahead: bool = True) -> Counter[str]:
    """The changes of hands in one game, by the id of the message that says what was awaited."""
    tasks = (wait.task for wait in calls(game, scenario, seed, by_post=by_post, ahead=ahead))
    return Counter(task.msg if isinstance(task, Msg) else str(task) for task in tasks)
