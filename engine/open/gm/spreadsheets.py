"""Tokens from the rows of a spreadsheet. A few headings mean something, and every other cell goes on the sheet."""

import re
from collections.abc import Collection, Iterator, Sequence

from msgspec.structs import replace

from engine.api import (
    MAX_NAME_LENGTH,
    MAX_TEXT_LENGTH,
    FreeRow,
    Malformed,
    Words,
    _,
    choose_emblems,
    read_dice,
    slug,
    why_not,
)
from engine.open.model.tokens import MAX_AMOUNT, MAX_GM_TOKENS, MAX_NUMBERS, MAX_ROLLS, Number, SavedRoll, Token

# Each as `slug` gives it. The names are in order of preference.
_NAMES = ("name", "nom", "token", "creature", "monster", "monstre", "character", "personnage", "npc", "pnj", "unit")
_COUNTS = {"count", "copies", "qty", "quantity", "quantite", "nombre"}
_SIZES = {"size", "taille"}
_GROUPS = {"group", "groupe"}
_NOTES = {"notes", "note", "description"}
# What a token is, or fights with, which may suggest its emblem.
_KINDS = {"class", "classe", "role", "job", "type", "race", "species", "espece", "weapon", "weapons", "arme", "armes"}
_BARS = {"hp", "max-hp", "hp-max", "hit-points", "health", "pv", "points-de-vie"}
# A challenge rating of 1/4 is no bar.
_FRACTIONS = {"cr", "challenge", "challenge-rating", "fp", "level", "niveau"}
_SIZE_WORDS = {"tiny": 0.5, "small": 1.0, "medium": 1.0, "large": 2.0, "huge": 3.0, "gargantuan": 4.0}

_WHOLE = r"[+-]?[0-9]{1,7}"
# Three digits after a mark could as well be thousands.
_NO_FRACTION = r"(?:[.,](?!000\b)0+)?"
_IN_THOUSANDS = re.compile(r"^[+-]?[1-9][0-9]{0,2}([\s.,'’])[0-9]{3}(?:\1[0-9]{3})?\b")
# Other minus signs, and full-width digits.
_AS_ASCII = str.maketrans("−–０１２３４５６７８９", "--0123456789")
# Such as "22 (4d8+4)" or "30 ft".
_NUMBER = re.compile(rf"({_WHOLE}){_NO_FRACTION}(?:\s*(\(.*\)|%|ft\.?|feet|m|cm))?")
_BAR = re.compile(rf"({_WHOLE})\s*/\s*([0-9]{{1,7}})")
_DIE = re.compile(r"(?<![a-z])d[0-9%f]", re.IGNORECASE)
_MAX_NOTATION = 200


def tokens_from(rows: Sequence[FreeRow]) -> tuple[Token, ...]:
    """They are hidden, so that the GM chooses when the players learn of them."""
    tokens: list[Token] = []
    clues: dict[str, list[str]] = {}
    name_heading = _name_heading(rows)
    for row in rows:
        cells = dict(row.cells)
        name = " ".join(cells.pop(name_heading, "").split())
        if not 0 < len(name) <= MAX_NAME_LENGTH:
            problem = _(
                "“{heading}” needs a name of up to {limit} characters", heading=name_heading, limit=MAX_NAME_LENGTH
            )
            raise _refusal(row, problem)
        count = _count(row, _taken(cells, _COUNTS) or "1")
        if len(tokens) + count > MAX_GM_TOKENS:
            raise _refusal(row, _("that makes more than {limit} tokens", limit=MAX_GM_TOKENS))
        clues[name] = [name, *(text for heading, text in cells.items() if slug(heading) in _KINDS)]
        tokens += [_token(row, name, cells)] * count
    if not tokens:
        raise Malformed(_("Every row has a count of 0."))
    # A token that nothing suits shows its initials.
    emblems = choose_emblems(clues.items(), spare=())
    return tuple(replace(token, emblem=emblems[token.name]) for token in tokens)


def _name_heading(rows: Sequence[FreeRow]) -> str:
    """With no such heading, it is the first column that holds words."""
    headings = list(dict.fromkeys(heading for row in rows for heading in row.cells))
    named = (heading for wanted in _NAMES for heading in headings if wanted in slug(heading).split("-"))
    worded = (heading for heading in headings if _could_be_a_name(heading, rows[0].cells.get(heading, "")))
    if found := next(named, "") or next(worded, ""):
        return found
    raise Malformed(_("No column holds names. Add one with the heading “Name”."))


def _could_be_a_name(heading: str, text: str) -> bool:
    has_another_use = slug(heading) in _NOTES | _SIZES | _COUNTS or _DIE.search(text) or _NUMBER.fullmatch(text)
    return any(map(str.isalpha, text)) and not has_another_use


def _token(row: FreeRow, name: str, cells: dict[str, str]) -> Token:
    size = next(filter(None, (_size(text) for heading, text in cells.items() if slug(heading) in _SIZES)), None)
    if size:
        _taken(cells, _SIZES)
    group = " ".join(_taken(cells, _GROUPS).split())[:MAX_NAME_LENGTH]
    numbers = list(_numbers(cells))[:MAX_NUMBERS]
    values = {number.name: number.value for number in numbers}
    rolls = [SavedRoll(key, text) for key, text in cells.items() if key not in values and _is_roll(text, values)]
    used = {saved.name for saved in rolls[:MAX_ROLLS]} | {key for key in values if "(" not in cells[key]}
    lines = (text if slug(key) in _NOTES else f"{key}: {text}" for key, text in cells.items() if key not in used)
    notes = "\n".join(lines)
    if len(notes) > MAX_TEXT_LENGTH:
        raise _refusal(row, _("its text is over {limit} characters in all", limit=MAX_TEXT_LENGTH))
    token = Token(name, size=size or 1.0, hidden=True, group=group, notes=notes)
    return replace(token, numbers=tuple(numbers), rolls=tuple(rolls[:MAX_ROLLS]))


def _numbers(cells: dict[str, str]) -> Iterator[Number]:
    for heading, written in cells.items():
        text, key = written.translate(_AS_ASCII), slug(heading)
        # Nobody writes hit points to three decimals. In another column, "1,250" stays as text.
        if (grouped := _IN_THOUSANDS.match(text)) and (key in _BARS or grouped[1] not in ".,"):
            text = grouped[0].replace(grouped[1], "") + text[grouped.end() :]
        if (found := _BAR.fullmatch(text)) and key not in _FRACTIONS and int(found[1]) <= int(found[2]):
            number = Number(heading, int(found[1]), int(found[2]), "bar")
        elif found := _NUMBER.fullmatch(text):
            value = int(found[1])
            number = Number(heading, value, max(value, 0), "bar") if key in _BARS else Number(heading, value)
        else:
            continue
        if max(abs(number.value), number.maximum) <= MAX_AMOUNT:
            yield number


def _is_roll(text: str, numbers: dict[str, int]) -> bool:
    return len(text) <= _MAX_NOTATION and bool(_DIE.search(text)) and not why_not(read_dice, text, numbers)


def _size(written: str) -> float | None:
    text = written.translate(_AS_ASCII)
    if re.fullmatch(r"[0-9]{1,2}([.,][0-9]{1,2})?", text):
        size = float(text.replace(",", "."))
        return size if 0.25 <= size <= 20 else None
    return _SIZE_WORDS.get(text.casefold())


def _count(row: FreeRow, text: str) -> int:
    if found := re.fullmatch(rf"[x×]? ?([0-9]{{1,6}}){_NO_FRACTION} ?[x×]?", text.translate(_AS_ASCII)):
        return int(found[1])
    raise _refusal(row, _("its count is “{text}”, which is not a whole number", text=text[:40]))


def _taken(cells: dict[str, str], headings: Collection[str]) -> str:
    """Takes out the first cell that has one of these headings."""
    return cells.pop(next((heading for heading in cells if slug(heading) in headings), ""), "")


def _refusal(row: FreeRow, problem: Words) -> Malformed:
    return Malformed(_("{row}: {problem}.", row=row.place, problem=problem))
