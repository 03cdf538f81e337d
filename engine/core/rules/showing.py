"""A view names each field that it shows, so a field that is added to a game's state stays private until it is named."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar

from engine.core.data import Data
from engine.core.game.orders import Order
from engine.core.rules.decisions import Decision

T = TypeVar("T", bound=Data)

_MAX_REMEMBERED = 2048


def showing(kind: type[T], fields: str, **nested: Callable[[Any], Any]) -> Callable[[T], T]:
    """A function that copies the `fields`, which are parted by spaces. The others take their defaults.

    A `nested` field holds a struct, a tuple of them or None, and each struct goes through the function given for it.
    """
    names = fields.split()

    # A view is made for each viewer after each step, and a step changes few pieces.
    @lru_cache(maxsize=_MAX_REMEMBERED)
    def shown(real: T) -> T:
        plain = {name: getattr(real, name) for name in names}
        inner = {name: _each(show, getattr(real, name)) for name, show in nested.items()}
        return kind(**plain, **inner)

    return shown


def _each(show: Callable[[Any], Any], held: object) -> object:
    if isinstance(held, tuple):
        return tuple(map(show, held))
    return None if held is None else show(held)


own_decision = showing(Decision, "kind seat piece question choices default subject id")
"""A decision as the seat that is asked may see it."""
own_order = showing(Order, "seat kind choice")
"""A standing order as the seat that gave it may see it."""
