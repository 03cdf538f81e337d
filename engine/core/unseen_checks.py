"""The conformance check for fog: two games that differ only in what a viewer has never seen look the same to them."""

from collections.abc import Callable, Iterator
from functools import partial
from random import Random
from typing import Any

import msgspec
from msgspec.structs import replace

from engine.core.contract import Game
from engine.core.data import Command
from engine.core.dice.sources import SeededDice
from engine.core.errors import Refusal
from engine.core.game.offers import Offer
from engine.core.game.viewer import GM, Viewer
from engine.core.random_play import stored
from engine.core.vision.ui import FogUi

_COMMANDS_TRIED = 6


def check_unseen(game: Game, state: Any, viewer: Viewer, rng: Random) -> None:
    """Compares a game with the one that its rules' `vary_unseen` makes of it."""
    rules = game.rules
    other = rules.vary_unseen(state, viewer, rng)
    if other is state:
        return
    view, other_view = rules.view(state, viewer), rules.view(other, viewer)
    # As JSON too, since 1 equals 1.0 but is not sent as the same bytes.
    same = view == other_view and msgspec.json.encode(view) == msgspec.json.encode(other_view)
    assert same, f"the view of {viewer} depends on what is unseen"
    commands = _some(rules.offers(view), rng)
    for name, shown in _shown(game, view, commands):
        assert _outcome(shown, view) == _outcome(shown, other_view), f"what is unseen alters the {name} of {viewer}"
    # The GM is offered commands that name what is unseen, and each must be refused as if there were no such thing.
    for command in (*commands, *_some(rules.offers(rules.view(state, GM)), rng)):
        first, second = (_played(game, each, viewer, command) for each in (state, other))
        refused = isinstance(first[0], type) or isinstance(second[0], type)
        # A command may bring the difference into view, and then the log may tell of it.
        if refused or first[0] == second[0]:
            assert first == second, f"what is unseen alters the refusal or the log of {command} for {viewer}"


def _some(offers: list[Offer], rng: Random) -> list[Command]:
    """Each with one of its choices, picked at random, for every parameter that takes an id."""
    commands = []
    for offer in rng.sample(offers, min(len(offers), _COMMANDS_TRIED)):
        command = offer.command
        for param in offer.params:
            if param.choices and isinstance(getattr(command, param.name, None), str):
                command = replace(command, **{param.name: rng.choice(param.choices).id})
        commands.append(command)
    return commands


def _shown(game: Game, view: Any, commands: list[Command]) -> Iterator[tuple[str, Callable[[Any], object]]]:
    rules, ui = game.rules, game.ui
    yield "regions", partial(ui.regions, players={})
    yield "board text", ui.board_text
    yield "offers", rules.offers
    yield "status", rules.status
    if isinstance(ui, FogUi):
        yield "fog layer", ui.fog_layer
        yield "picture", ui.picture_cut
    for piece in list(rules.pieces(view))[:_COMMANDS_TRIED]:
        yield "overlay", partial(ui.overlay, piece=piece, command=None)
    for command in commands:
        yield "forecast", partial(rules.forecast, command=command)


def _outcome(shown: Callable[[Any], object], view: Any) -> object:
    try:
        return shown(view)
    except Refusal as refusal:
        return type(refusal), refusal.reason


def _played(game: Game, state: Any, viewer: Viewer, command: Command) -> tuple[object, object]:
    """The viewer's next view and events, or the kind of refusal and its reason."""
    try:
        step = game.rules.play(state, viewer, command, SeededDice(b"unseen"))
    except Refusal as refusal:
        return type(refusal), refusal.reason
    events = filter(None, (event.seen_by(viewer) for event in step.events))
    return game.rules.view(step.state, viewer), [stored(replace(event, audience=None)) for event in events]
