"""The spells or miracles that a card names, such as "Hail (12 AP, difficulty 7, 2 Water, 30 cm)"."""

import re
from collections.abc import Sequence
from typing import Any, TypeVar, cast

from msgspec.structs import replace

from engine.api import MAX_NAME_LENGTH, MAX_TEXT_LENGTH, Msg, Words, _, listed, slug
from engine.confrontation.data import samples
from engine.confrontation.editor.cards import vocabulary
from engine.confrontation.editor.cards.card_lines import POINTS
from engine.confrontation.model.magic import Faith, Gems, Magic, Miracle, Spell

Known = TypeVar("Known", Spell, Miracle)

# What is taken where the card does not say.
_USUAL = {"difficulty": 6, "range": 20}
_NUMBERS = {
    "points": re.compile(rf"\b(\d{{1,4}}) ?{POINTS}|\((\d{{1,4}})\)"),
    "difficulty": re.compile(r"\bdiff(?:iculte|iculty|\.)? ?[:=]? ?(\d{1,2})\b"),
    "range": re.compile(r"\b(?:portee|range) ?[:=]? ?(\d{1,3})\b|\b(\d{1,3}) ?cm\b"),
    "fervour": re.compile(r"\bferv(?:eu|ou|o)r ?[:=]? ?(\d{1,2})\b"),
}
_GEMS = re.compile(rf"\b(\d) (?:gemmes? |gems? )?{vocabulary.ARTICLE}?({vocabulary.any_of(vocabulary.ELEMENTS)})\b")
_NAME = re.compile(rf".+?(?= ?[(\[]|[ :-]+\d{{1,4}} ?{POINTS}|$)")


def with_spells(magic: Magic, written: Sequence[str], remarks: list[Words]) -> Magic:
    """A magician whose card names no element gets those of its spells."""
    usual = Spell(id="spell", name="", difficulty=0, cost=magic.elements[:1] or ("light",))
    castable = [spell for spell in samples.SPELLS if set(spell.cost) <= set(magic.elements or spell.cost)]
    spells = _read(written, usual, castable, remarks)
    needed = tuple(dict.fromkeys(element for spell in spells for element in (*spell.cost, *spell.upkeep)))
    return replace(magic, spells=spells, elements=magic.elements or needed or ("light",))


def with_miracles(faith: Faith, written: Sequence[str], remarks: list[Words]) -> Faith:
    usual = Miracle(id="miracle", name="", difficulty=0, fervour=1)
    return replace(faith, miracles=_read(written, usual, samples.MIRACLES, remarks))


def _read(written: Sequence[str], usual: Known, ours: Sequence[Known], remarks: list[Words]) -> tuple[Known, ...]:
    found: dict[str, Known] = {}
    unpriced = []
    for text in written:
        name, said = _name(text), _numbers(text, usual)
        if sample := next((each for each in ours if slug(each.name) == slug(name)), None):
            found[name.casefold()] = replace(sample, **said)
            remarks.append(_("“{written}” is read as the sample of that name, with its effects.", written=name))
            continue
        described = {"name": name, "text": text[:MAX_TEXT_LENGTH], "target": "any"}
        found[name.casefold()] = replace(usual, **described, **(_USUAL | said))
        remarks.append(_by_hand(name, is_whole=len(said.keys() - {"points"}) == len(_USUAL) + 1))
        if "points" not in said:
            unpriced.append(name)
    if unpriced:
        remarks.append(_("No points are given for {names}, so none are counted.", names=listed(unpriced)))
    return tuple(found.values())


def _name(text: str) -> str:
    found = _NAME.match(vocabulary.plain(text))
    return text[: found.end() if found else None][:MAX_NAME_LENGTH].strip()


def _numbers(text: str, kind: Spell | Miracle) -> dict[str, Any]:
    words = vocabulary.plain(text)
    matches = {field: pattern.search(words) for field, pattern in _NUMBERS.items() if hasattr(kind, field)}
    said: dict[str, Any] = {field: int(match[match.lastindex or 1]) for field, match in matches.items() if match}
    gems = [vocabulary.meaning(vocabulary.ELEMENTS, name) for n, name in _GEMS.findall(words) for _gem in range(int(n))]
    return said | ({"cost": cast(Gems, tuple(gems))} if gems and isinstance(kind, Spell) else {})


def _by_hand(name: str, is_whole: bool) -> Msg:
    if is_whole:
        return _(
            "“{written}” is rolled for in play. Apply its effect by hand, or give it one in the builder.", written=name
        )
    return _(
        "“{written}” is rolled for in play, and applied by hand. Where the card does not say, "
        "it takes 1 gem or 1 faith, difficulty {difficulty} and {range} cm. Correct that in the builder.",
        written=name,
        difficulty=_USUAL["difficulty"],
        range=_USUAL["range"],
    )
