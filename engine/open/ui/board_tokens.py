"""The tokens' regions. Each token is one, within a bundle, so that a step rebuilds only the bundles that changed."""

from collections.abc import Callable
from functools import lru_cache
from operator import itemgetter
from zlib import crc32

from engine.api import Region, remembered, sample_text
from engine.open.model.ground import Grid
from engine.open.model.state import Board
from engine.open.model.tokens import Token

# The first holds the large tokens, which lie under the rest.
_NAMES = tuple(f"tokens-{number}" for number in range(20))
_ALL = Region("open/board/bundle.html", ("tokens", _NAMES))
# More would hide the token. Its sheet has them all.
_MAX_BARS, _MAX_COUNTERS = 3, 3
_LETTERS_A_CELL = 12

_Picker = Callable[[tuple[Token, ...]], tuple[Token, ...]]


def regions(board: Board) -> dict[str, Region]:
    tokens, current = board.tokens, board.order.current
    found = {"tokens": _ALL}
    for name, ids, pick in _bundles(tuple([token.id for token in tokens]), tuple([token.size for token in tokens])):
        found[name] = _bundle(name, pick(tokens), board.grid, current if current in ids else "")
    return found


@lru_cache(maxsize=256)
def _bundles(ids: tuple[str, ...], sizes: tuple[float, ...]) -> list[tuple[str, frozenset[str], _Picker]]:
    """A token stays in its bundle when others come and go."""
    members: list[list[int]] = [[] for _ in _NAMES]
    for index in sorted(range(len(ids)), key=lambda index: -sizes[index]):
        number = 0 if sizes[index] > 1 else 1 + crc32(ids[index].encode()) % (len(_NAMES) - 1)
        members[number].append(index)
    return [
        (name, frozenset(ids[index] for index in indexes), _picker(indexes))
        for name, indexes in zip(_NAMES, members, strict=True)
    ]


def _picker(indexes: list[int]) -> _Picker:
    # With one index, `itemgetter` would give no tuple.
    return itemgetter(*indexes) if len(indexes) > 1 else lambda tokens: tuple(tokens[index] for index in indexes)


@remembered
def _bundle(name: str, tokens: tuple[Token, ...], grid: Grid, current: str) -> Region:
    within = {
        f"piece-{token.id}": _token(token, sample_text(token.name), grid, token.id == current) for token in tokens
    }
    return Region("open/board/bundle.html", (name, tuple(within)), within)


@lru_cache(maxsize=8192)
def _token(token: Token, name: str, grid: Grid, has_turn: bool) -> Region:
    value = {
        "token": token,
        "has_turn": has_turn,
        "initials": initials(name),
        "label": _label(name, token.size),
        "serial": _serial(token.name) if token.picture or token.emblem else "",
        "aura": round(token.aura.radius / grid.scale, 3),
        "bars": [number for number in token.numbers if number.look == "bar"][:_MAX_BARS],
        "counters": [number for number in token.numbers if number.look == "counter"][:_MAX_COUNTERS],
    }
    return Region("open/board/token.html", value)


def _serial(name: str) -> str:
    last = name.rpartition(" ")[2]
    return last[-3:] if last.isdecimal() else ""


def _label(name: str, size: float) -> str:
    """A long name is cut short, but keeps the number that tells it from its namesakes."""
    room = round(_LETTERS_A_CELL * max(1, size) ** 0.6)
    if len(name) <= room:
        return name
    number = _serial(name)
    return f"{name[: room - len(number) - 1].rstrip()}…{number}"


def initials(name: str) -> str:
    """Old Tom is OT, Goblin 12 is G12, and Ana is An."""
    first, *rest = sample_text(name).split() or [""]
    if not rest:
        return first[:1].upper() + first[1:2]
    return first[0].upper() + (rest[-1][-2:] if rest[-1].isdecimal() else rest[-1][0].upper())
