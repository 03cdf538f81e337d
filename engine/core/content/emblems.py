"""Emblems for pieces that come without one, from the words that describe them."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from zlib import crc32

from engine.core.content import emblem_words
from engine.core.words import folded

SPARE_EMBLEMS = tuple(emblem_words.SPARE.split())
# From a plural or a feminine to the word that is listed.
_ENDINGS = (
    ("s", ""), ("x", ""), ("es", ""), ("men", "man"), ("ves", "f"), ("ies", "y"), ("aux", "al"),
    ("ere", "er"), ("eres", "er"), ("enne", "en"), ("ennes", "en"),
)  # fmt: skip
_TABLES = [
    [(emblems.split(), frozenset(words.split())) for emblems, words in table.items()]
    for table in (emblem_words.TELLING, emblem_words.VAGUE)
]


def emblems_suiting(*texts: str) -> list[str]:
    """The emblems that suit a piece, best first. The texts are its name, class or weapon, the most telling first."""
    said = [set(_words(text)) for text in texts]
    found = []
    for table in _TABLES:
        for words in said:
            for emblems, listed in table:
                if words & listed:
                    found += emblems
    return list(dict.fromkeys(found))


def choose_emblems(
    pieces: Iterable[tuple[str, Sequence[str]]], spare: Sequence[str] = SPARE_EMBLEMS
) -> Mapping[str, str]:
    """An emblem by each name, given the texts that describe it. Two names share one only when none is left.

    With no `spare` emblems, a piece that nothing suits gets "".
    """
    wanted = {name: emblems_suiting(*texts) for name, texts in pieces}
    chosen: dict[str, str] = {}
    # Everyone's first choice comes before anyone's second.
    for rank in range(max(map(len, wanted.values()), default=0)):
        for name, emblems in wanted.items():
            if name not in chosen and rank < len(emblems) and emblems[rank] not in chosen.values():
                chosen[name] = emblems[rank]
    for name, emblems in wanted.items():
        if name not in chosen:
            spares = _rotated(spare, name)
            free = [emblem for emblem in spares if emblem not in chosen.values()]
            chosen[name] = next(iter(free or emblems or spares), "")
    return chosen


def _words(text: str) -> Iterator[str]:
    for word in re.findall("[a-z]+", folded(text)):
        yield word
        yield from (word.removesuffix(ending) + plain for ending, plain in _ENDINGS if word.endswith(ending))


def _rotated(spare: Sequence[str], name: str) -> list[str]:
    """Each name starts at a place of its own, so that pieces brought one at a time seldom match."""
    start = crc32(name.encode(errors="replace")) % len(spare) if spare else 0
    return [*spare[start:], *spare[:start]]
