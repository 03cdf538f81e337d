"""Random play through the contract, and the checks that every step of every game must pass."""

from random import Random

import msgspec
from msgspec.structs import replace

from engine.core.dice.sources import SeededDice
from engine.core.errors import Refusal
from engine.core.game.events import Event
from engine.core.game.viewer import GM, PUBLIC, Viewer
from engine.core.patches import difference, patched
from tests.soaks import Sampler


def stored(value):
    return msgspec.json.decode(msgspec.json.encode(value))


def seat_viewers(game, state):
    return [Viewer((seat.id,)) for seat in game.rules.seats(game.rules.view(state, GM))]


def varied(offer, rng):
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


def random_game(game, scenario, seed):
    """Yields each state with the step that follows it, to the end of the game."""
    rng, dice = Random(seed), SeededDice(f"{seed}".encode())
    step = game.rules.start(scenario, game.rules.options_type(), dice)
    yield None, step
    for _ in range(20_000):
        state = step.state
        if game.rules.status(game.rules.view(state, GM)).over:
            return
        offer = rng.choice(game.rules.offers(game.rules.view(state, GM)))
        try:
            step = game.rules.play(state, Viewer((offer.seat,)), varied(offer, rng), dice)
        except Refusal:
            step = game.rules.play(state, Viewer((offer.seat,)), offer.command, dice)
        yield state, step
    raise AssertionError("the game did not end")


def step_checker(game, seed):
    """For the steps of one game: none may have a fault, and those that a `Sampler` picks pass `check_step`."""
    sampler, rng = Sampler(), Random(seed)

    def check(before, step):
        if sampler.picks(step):
            check_step(game, before, step, rng)
        else:
            assert game.rules.faults(step.state) == []

    return check


def check_step(game, before, step, rng):
    state = step.state
    assert game.rules.faults(state) == []
    _check_storage(game, before, step)
    viewers = seat_viewers(game, state)
    _check_offers(game, state, viewers)
    for viewer in (PUBLIC, rng.choice(viewers)):
        assert game.rules.view(game.rules.vary_secrets(state, viewer, rng), viewer) == game.rules.view(state, viewer)


def _check_storage(game, before, step):
    assert msgspec.convert(stored(step.state), game.rules.state_type) == step.state
    assert patched(stored(before), stored(difference(before, step.state))) == stored(step.state)
    assert msgspec.convert(stored(step.events), tuple[Event, ...]) == step.events


def _check_offers(game, state, viewers):
    status, able = game.rules.status(game.rules.view(state, PUBLIC)), set()
    assert game.rules.offers(game.rules.view(state, PUBLIC)) == []
    for viewer in viewers:
        view = game.rules.view(state, viewer)
        offers = game.rules.offers(view)
        assert len({offer.key for offer in offers}) == len(offers)
        menu = game.rules.menu(view)
        assert _as_buttons(game.rules.buttons(view)) == _as_buttons(menu)
        for offer in menu[len(menu) // 2 :][:1]:
            assert _as_buttons([game.rules.offer(view, offer.key)]) == _as_buttons([offer])
            assert game.rules.offer(view, offer.key).params == offer.params
        assert [
            offer.command for offer in game.rules.defaults(view) if offer.command not in (o.command for o in offers)
        ] == []
        for offer in offers:
            able.add(offer.seat)
            as_sent = msgspec.convert(stored(offer.command), type(offer.command))
            game.rules.forecast(view, as_sent)
            game.rules.play(state, viewer, as_sent, SeededDice(b"any"))
    assert status.over or status.waiting, "the game waits for nobody"
    assert {wait.seat for wait in status.waiting} <= able, "the game waits for a seat that cannot move"


def _as_buttons(offers):
    return [
        replace(offer, command=None, params=(), shortcut=None) if offer.confirm and not offer.question else offer
        for offer in offers
    ]
