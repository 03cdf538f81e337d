"""One long call into a library cannot be paused. If it lets other threads run, a server can give it a thread."""

from collections.abc import Callable
from functools import partial, wraps
from typing import Any, ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

_runner: Callable[[Callable[[], Any]], Any] | None = None


def run_with(runner: Callable[[Callable[[], Any]], Any]) -> None:
    global _runner
    _runner = runner


def long_call(function: Callable[P, T]) -> Callable[P, T]:
    """For a function that spends its time in Shapely or in compressing. It must not use a lock or the database."""

    @wraps(function)
    def run(*arguments: P.args, **named: P.kwargs) -> T:
        work = partial(function, *arguments, **named)
        result: T = _runner(work) if _runner else work()
        return result

    return run
