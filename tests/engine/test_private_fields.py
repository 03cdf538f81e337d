"""A view names what it shows, so a field that is added to a game's state is private until it is named."""

from functools import cache
from itertools import islice

import msgspec
import pytest

from engine.core.game.viewer import GM, PUBLIC
from tests.engine.playthrough import random_game, seat_viewers
from tests.games import GAMES

# Besides all that a game's state module defines. These describe its pieces and questions.
ALSO = ("Sheet", "Profile", "Goal", "Decision", "Order")


@cache
def with_a_new_field(kind):
    return msgspec.defstruct(kind.__name__, [("rumour", str, "the GM’s own")], bases=(kind,), frozen=True)


def extended(value, module):
    """This state as it would be if each of its structs had been given one more field."""
    if isinstance(value, tuple):
        return tuple(extended(each, module) for each in value)
    kind = type(value)
    if not isinstance(value, msgspec.Struct) or not (kind.__module__ == module or kind.__name__ in ALSO):
        return value
    if kind.__name__ == "Options":
        return value
    fields = msgspec.structs.asdict(value)
    return with_a_new_field(kind)(**{name: extended(field, module) for name, field in fields.items()})


@pytest.mark.parametrize(
    "game", [GAMES[name] for name in ("anima", "confrontation", "tactics")], ids=lambda game: game.id
)
def test_a_field_added_to_the_state_changes_no_view(game):
    played = random_game(game, next(reversed(game.rules.samples.values())), 1)
    for _, step in islice(played, 0, 150, 3):
        state = extended(step.state, game.rules.state_type.__module__)
        assert b"rumour" in msgspec.json.encode(state)
        for viewer in (PUBLIC, GM, *seat_viewers(game, step.state)):
            assert game.rules.view(state, viewer) == game.rules.view(step.state, viewer)
