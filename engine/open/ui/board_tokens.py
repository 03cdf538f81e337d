"""The tokens' regions. Each token is one, within a bundle, so that a step rebuilds only the bundles that changed."""

from functools import lru_cache
from operator import attrgetter
from zlib import crc32

from engine.api import Region, remembered
from engine.open.model.ground import Grid
from engine.open.model.state import Board
from engine.open.model.tokens import Token

# The first holds the large tokens, which lie under the rest.
_BUNDLES = 12
_ALL = Region("open/board/bundle.html", ("tokens", tuple(f"tokens-{number}" for number in range(_BUNDLES))))
_ID_AND_SIZE = attrgetter("id", "size")
# More would hide the token. Its sheet has them all.
_MAX_BARS, _MAX_COUNTERS = 3, 3
_LETTERS_A_CELL = 12


def regions(board: Board) -> dict[str, Region]:
    tokens, current = board.tokens, board.order.current
    found = {"tokens": _ALL}
    for number, members in enumerate(_members(tuple(map(_ID_AND_SIZE, tokens)))):
        bundle = tuple(map(tokens.__getitem__, members.values()))
        found |= _bundle(number, bundle, board.grid, current if current in members else "")
    return found


@lru_cache(maxsize=256)
def _members(tokens: tuple[tuple[str, float], ...]) -> list[dict[str, int]]:
    """For each bundle, the index of each of its tokens by id. A token stays in its bundle when others come and go."""
    bundles: list[dict[str, int]] = [{} for _ in range(_BUNDLES)]
    for index, (token_id, size) in sorted(enumerate(tokens), key=lambda each: -each[1][1]):
        number = 0 if size > 1 else 1 + crc32(token_id.encode()) % (_BUNDLES - 1)
        bundles[number][token_id] = index
    return bundles


@remembered
def _bundle(number: int, tokens: tuple[Token, ...], grid: Grid, current: str) -> dict[str, Region]:
    within = {f"piece-{token.id}": _token(token, grid, token.id == current) for token in tokens}
    return {f"tokens-{number}": Region("open/board/bundle.html", (f"tokens-{number}", tuple(within))), **within}


@lru_cache(maxsize=8192)
def _token(token: Token, grid: Grid, has_turn: bool) -> Region:
    value = {
        "token": token,
        "cell": grid.size,
        "has_turn": has_turn,
        "initials": initials(token.name),
        "label": _label(token),
        "aura": round(token.aura.radius / grid.scale, 3),
        "bars": [number for number in token.numbers if number.look == "bar"][:_MAX_BARS],
        "counters": [number for number in token.numbers if number.look == "counter"][:_MAX_COUNTERS],
    }
    return Region("open/board/token.html", value)


def _label(token: Token) -> str:
    """A long name is cut short, but keeps the number that tells it from its namesakes."""
    room = round(_LETTERS_A_CELL * max(1, token.size) ** 0.6)
    if len(token.name) <= room:
        return token.name
    last = token.name.split()[-1]
    number = last[-3:] if last.isdecimal() else ""
    return f"{token.name[: room - len(number) - 1].rstrip()}…{number}"


def initials(name: str) -> str:
    """Old Tom is OT, Goblin 12 is G12, and Ana is An."""
    first, *rest = name.split() or [""]
    if not rest:
        return first[:1].upper() + first[1:2]
    return first[0].upper() + (rest[-1][-2:] if rest[-1].isdecimal() else rest[-1][0].upper())
