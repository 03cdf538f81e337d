"""Small helpers for sentences and ids."""

from collections.abc import Container, Iterable
from itertools import count


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"


def dice(number: int, kind: str = "") -> str:
    return counted(number, f"{kind} die".strip(), f"{kind} dice".strip())


def signed(amount: int) -> str:
    return f"{amount:+}".replace("-", "−")


def listed(words: Iterable[str], last: str = "and") -> str:
    *head, tail = list(words) or [""]
    return f"{', '.join(head)} {last} {tail}" if head else tail


def numbered(stem: str, taken: Container[str], joint: str = "-", first: int = 1) -> str:
    """The first of stem-1, stem-2… that is not taken."""
    return next(name for n in count(first) if (name := f"{stem}{joint}{n}") not in taken)
