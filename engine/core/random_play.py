"""Games played at random, with and without a GM's changes thrown in. The conformance suite checks their steps."""

from collections.abc import Iterator
from random import Random
from typing import Any

import msgspec
from msgspec.structs import replace

from engine.core.contract import Game
from engine.core.data import Change, Command
from engine.core.dice.sources import SeededDice
from engine.core.errors import Refusal
from engine.core.game.changes import AddPiece
from engine.core.game.gm_screen import GmScreen
from engine.core.game.offers import Offer, why_not
from engine.core.game.orders import Order, kinds_offered
from engine.core.game.steps import Step
from engine.core.game.viewer import GM, Viewer
from engine.core.simulation import Stalled, bot_command

MAX_STEPS = 20_000
MEDDLED_STEPS = 220
FREEFORM_STEPS = 60
POSTED_STEPS = 90
# Each state with the step that follows it. The first step of a game follows None.
Steps = Iterator[tuple[Any, Step[Any]]]


def stored(value: object) -> Any:
    """As it comes back from JSON, before it is given its types again."""
    return msgspec.json.decode(msgspec.json.encode(value))


def seat_viewers(game: Game, state: Any) -> list[Viewer]:
    """A viewer for each seat."""
    return [Viewer((seat.id,)) for seat in game.rules.seats(game.rules.view(state, GM))]


def varied(offer: Offer, rng: Random) -> Command:
    """An offer's command with its parameters moved about within their bounds. Together they may cost too much."""
    raw = stored(offer.command)
    for param in offer.params:
        ids = [choice.id for choice in param.choices] + list(param.places)
        if param.kind == "one" and ids:
            raw[param.name] = rng.choice(ids)
        elif param.kind == "many":
            raw[param.name] = [choice for choice in ids if rng.random() < 0.4]
        elif param.kind == "number":
            raw[param.name] = rng.randint(param.low, param.high)
        elif param.kind == "flag":
            raw[param.name] = rng.random() < 0.5
    return msgspec.convert(raw, type(offer.command), strict=False)


def meddling(screen: GmScreen, rng: Random) -> Change | None:
    """One of the changes on a GM screen, if it has any. The game may refuse it."""
    rows = [row for group in screen.groups for row in group.rows]
    if not rows:
        return None
    row = rng.choice(rows)
    additions: list[Change] = []
    if screen.kinds:
        additions.append(AddPiece(rng.choice(screen.kinds).id, rng.choice(screen.sides).id, rng.random() < 0.5))
    adjustments = [replace(number.change, by=rng.choice([-2, -1, 1, 3])) for number in row.numbers]
    # Secrets come twice, since they are the likeliest to go wrong.
    controls = (row.conditions, row.secrets, row.secrets, row.deeds, row.handovers, screen.skips)
    clicks = [[control.change for control in sort] for sort in controls]
    sorts: list[list[Change]] = [sort for sort in (*clicks, adjustments, additions) if sort]
    return rng.choice(rng.choice(sorts)) if sorts else None


def random_game(game: Game, scenario: Any, seed: int) -> Steps:
    """Random moves, to the end of the game, or for a while in one that has no end."""
    rules, rng, dice = game.rules, Random(seed), SeededDice(f"{seed}".encode())
    step = rules.start(scenario, scenario.options, dice)
    yield None, step
    for number in range(MAX_STEPS):
        state = step.state
        view = rules.view(state, GM)
        if rules.status(view).over or (rules.freeform and number == FREEFORM_STEPS):
            return
        if rules.freeform:
            # Nobody is awaited, so anyone may act.
            view = rules.view(state, rng.choice(seat_viewers(game, state)))
        offer = rng.choice(_offers_to_the_gm(game, view))
        player = Viewer((offer.seat,))
        try:
            step = rules.play(state, player, varied(offer, rng), dice)
        except Refusal:
            # Under fog, the GM may be offered what the seat cannot see.
            sender = GM if why_not(rules.check, rules.view(state, player), offer.command) else player
            step = rules.play(state, sender, offer.command, dice)
        yield state, step
    raise Stalled(f"The game did not end in {MAX_STEPS} steps.")


def meddled_game(game: Game, scenario: Any, seed: int) -> Steps:
    """The start of a game, mostly played by the bot. A quarter of its steps are the GM's changes."""
    rules, rng, dice = game.rules, Random(seed), SeededDice(f"{seed}".encode())
    state = rules.start(scenario, scenario.options, dice).state
    for _ in range(MEDDLED_STEPS):
        view = rules.view(state, GM)
        if rules.status(view).over:
            return
        try:
            if rng.random() < 0.25 and (change := meddling(game.gm.screen(view), rng)):
                step = game.gm.override(state, change, dice)
            elif rng.random() < 0.7:
                step = rules.play(state, GM, game.bot.choose(view, _offers_to_the_gm(game, view), rng), dice)
            else:
                step = rules.play(state, GM, varied(rng.choice(_offers_to_the_gm(game, view)), rng), dice)
        except Refusal:
            continue
        yield state, step
        state = step.state


def posted_game(game: Game, scenario: Any, seed: int) -> Iterator[tuple[Any, Viewer, Step[Any]]]:
    """The start of a game by post, with who took each step. Half are orders and plans, and a few the GM's changes."""
    rules, rng, dice = game.rules, Random(seed), SeededDice(f"{seed}".encode())
    state = rules.set_by_post(rules.start(scenario, scenario.options, dice).state, True, dice).state
    for _ in range(POSTED_STEPS):
        view, luck = rules.view(state, GM), rng.random()
        if (status := rules.status(view)).over:
            return
        try:
            if luck < 0.05 and (change := meddling(game.gm.screen(view), rng)):
                sender, step = GM, game.gm.override(state, change, dice)
            elif luck < 0.55:
                sender = rng.choice(seat_viewers(game, state))
                step = rules.play(state, sender, _given_ahead(game, rules.view(state, sender), rng), dice)
            else:
                seat = rng.choice(status.waiting).seat
                sender = Viewer((seat,))
                step = rules.play(state, sender, bot_command(game, state, seat, rng), dice)
        except (Refusal, Stalled):
            continue
        yield state, sender, step
        state = step.state


def _given_ahead(game: Game, view: Any, rng: Random) -> Command:
    """An order, the bot's plan or any other."""
    commands = [game.bot.ahead(view, rng)]
    if kinds := kinds_offered(game.rules.order_kinds, by_post=True):
        kind = rng.choice(kinds)
        commands.append(Order(view.viewer.seats[0], kind.id, rng.choice(kind.choices).id))
    if plans := [offer for offer in game.rules.menu(view) if offer.ahead]:
        commands.append(varied(rng.choice(plans), rng))
    if possible := [command for command in commands if command]:
        return rng.choice(possible)
    raise Stalled("This seat can give nothing ahead.")


def _offers_to_the_gm(game: Game, view: Any) -> list[Offer]:
    if offers := game.rules.offers(view):
        return offers
    raise Stalled("The game is not over, but the GM, who may play for every seat, is offered no move.")
