"""Lets a table skip the work that its last push has done already."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import wraps
from typing import Any, TypeVar, TypeVarTuple

from engine.core.messages import current_language

Inputs = TypeVarTuple("Inputs")
Result = TypeVar("Result")

# For each function and language, the result by the inputs.
_Results = dict[object, dict[object, Any]]
_UNKNOWN: Any = object()
# The results from earlier pushes, and those of this one.
_in_use: ContextVar[tuple[_Results, _Results] | None] = ContextVar("memory", default=None)


class Memory:
    """One table's results. It keeps only those that each function gave in the latest push that called it."""

    def __init__(self) -> None:
        self._kept: _Results = defaultdict(dict)

    @contextmanager
    def in_use(self) -> Iterator[None]:
        """For the length of one push."""
        used: _Results = defaultdict(dict)
        token = _in_use.set((self._kept, used))
        try:
            yield
        finally:
            _in_use.reset(token)
            self._kept.update(used)


@contextmanager
def without_memory() -> Iterator[None]:
    """For work whose results depend on more than their inputs."""
    token = _in_use.set(None)
    try:
        yield
    finally:
        _in_use.reset(token)


def remembered(function: Callable[[*Inputs], Result]) -> Callable[[*Inputs], Result]:
    """Marks a function that builds part of a page, so that a table skips it while its inputs stay the same.

    It must read nothing but its inputs. Viewers share its result, so nothing may change that. With an input that
    cannot be hashed, it runs every time.
    """
    if function.__qualname__ != function.__name__:
        raise TypeError(f"{function.__qualname__} must be at the top of its module, so that it has only its inputs.")

    @wraps(function)
    def recall(*inputs: *Inputs) -> Result:
        memory = _in_use.get()
        if memory is None:
            return function(*inputs)
        kept, used = memory
        key = (function, current_language())
        try:
            result: Result = used[key].get(inputs, _UNKNOWN)
        except TypeError:
            return function(*inputs)
        if result is _UNKNOWN:
            result = kept[key].get(inputs, _UNKNOWN)
            if result is _UNKNOWN:
                result = function(*inputs)
            used[key][inputs] = result
        return result

    return recall
