"""Random play through the contract, and the checks that every step of every game must pass."""

from random import Random

import msgspec
from msgspec.structs import replace

from engine.core.dice import SeededDice
from engine.core.errors import Refusal
from engine.core.notes import Note
from engine.core.patches import difference, patched
from engine.core.viewer import GM, PUBLIC, Viewer
from tests.soaks import Sampler


def stored(value):
    return msgspec.json.decode(msgspec.json.encode(value))


def seat_viewers(rules, state):
    return [Viewer((seat.id,)) for seat in rules.seats(rules.view(state, GM))]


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


def random_game(rules, scenario, seed):
    """Yields each state with the step that follows it, to the end of the game."""
    rng, dice = Random(seed), SeededDice(f"{seed}".encode())
    step = rules.start(scenario, rules.options_type(), dice)
    yield None, step
    for _ in range(20_000):
        state = step.state
        if rules.status(rules.view(state, GM)).over:
            return
        offer = rng.choice(rules.offers(rules.view(state, GM)))
        try:
            step = rules.play(state, Viewer((offer.seat,)), varied(offer, rng), dice)
        except Refusal:
            step = rules.play(state, Viewer((offer.seat,)), offer.command, dice)
        yield state, step
    raise AssertionError("the game did not end")


def step_checker(rules, seed):
    """For the steps of one game: none may have a fault, and those that a `Sampler` picks pass `check_step`."""
    sampler, rng = Sampler(), Random(seed)

    def check(before, step):
        if sampler.picks(step):
            check_step(rules, before, step, rng)
        else:
            assert rules.faults(step.state) == []

    return check


def check_step(rules, before, step, rng):
    state = step.state
    assert rules.faults(state) == []
    _check_storage(rules, before, step)
    viewers = seat_viewers(rules, state)
    _check_offers(rules, state, viewers)
    for viewer in (PUBLIC, rng.choice(viewers)):
        assert rules.view(rules.vary_secrets(state, viewer, rng), viewer) == rules.view(state, viewer)


def _check_storage(rules, before, step):
    assert msgspec.convert(stored(step.state), rules.state_type) == step.state
    assert patched(stored(before), stored(difference(before, step.state))) == stored(step.state)
    assert msgspec.convert(stored(step.notes), tuple[Note, ...]) == step.notes


def _check_offers(rules, state, viewers):
    status, able = rules.status(rules.view(state, PUBLIC)), set()
    assert rules.offers(rules.view(state, PUBLIC)) == []
    for viewer in viewers:
        view = rules.view(state, viewer)
        offers = rules.offers(view)
        assert len({offer.key for offer in offers}) == len(offers)
        menu = rules.menu(view)
        assert _as_buttons(rules.buttons(view)) == _as_buttons(menu)
        for offer in menu[len(menu) // 2 :][:1]:
            assert _as_buttons([rules.offer(view, offer.key)]) == _as_buttons([offer])
            assert rules.offer(view, offer.key).params == offer.params
        assert [
            offer.command for offer in rules.defaults(view) if offer.command not in (o.command for o in offers)
        ] == []
        for offer in offers:
            able.add(offer.seat)
            as_sent = msgspec.convert(stored(offer.command), type(offer.command))
            rules.forecast(view, as_sent)
            rules.play(state, viewer, as_sent, SeededDice(b"any"))
    assert status.over or status.waiting, "the game waits for nobody"
    assert {wait.seat for wait in status.waiting} <= able, "the game waits for a seat that cannot move"


def _as_buttons(offers):
    return [
        replace(offer, command=None, params=(), shortcut=None) if offer.confirm and not offer.question else offer
        for offer in offers
    ]
