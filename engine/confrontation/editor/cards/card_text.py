"""One card or a whole list, as text. A card is found by its numbers, and its name is the line above them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from engine.api import (
    LANGUAGES,
    MAX_NAME_LENGTH,
    BadCell,
    Cells,
    Language,
    Msg,
    ReadEntry,
    ReadList,
    UnclearCell,
    Words,
    _,
    slug,
)
from engine.confrontation.editor.cards import (
    ability_names,
    card_lines,
    crews,
    descriptors,
    number_lines,
    roster_rows,
    vocabulary,
)
from engine.confrontation.editor.cards.card_lines import COST, POINTS, BadLine, CardReader, Line
from engine.confrontation.editor.cards.vocabulary import plain
from engine.confrontation.model.content import Troop
from engine.confrontation.rules import army_limits

_MAX_LINE_LENGTH = 1000
_MAX_LINES_ON_A_CARD = 60
# What forums and chats put round the words.
_MARKUP = re.compile(
    r"\[/?(?:b|i|u|size|color|quote|list|center|code|\*)(?:=[^\]]*)?\]"
    r"|\*{2,}|(?<=\d)\*(?= ?[-/]|$)|_{2,}|`|</?[a-z]+ ?/?>",
    re.I,
)
_BULLET = re.compile(r"^(?:[>#•·▪◦*]+ ?|- (?=[^\W\d]|\d+ ?[x×]|\d+ [^\W\d])|\d{1,2}[.)] (?=[^\W\d]))+")
_COUNTS = (
    re.compile(r"^\(?(\d{1,2}) ?(?:[x×*]\)? |[×*]|x(?=[A-Z]))", re.IGNORECASE),
    re.compile(r"^[x×] ?(\d{1,2}) "),
    re.compile(r"[ (]+[xX×] ?(\d{1,2})\)?(?=\W*$)"),
    re.compile(r" \((\d{1,2})\)(?=\W*$)"),
    re.compile(r"^(\d{1,2}) (?=[^\W\d])"),
)
_TOTAL = re.compile(rf"(?:sous-|sub)?total\b.*|\d{{1,4}} ?(?:{POINTS})? (?:au|in) total\W*")
_REQUIRED = {"ini": "INI", "att": "ATT", "str": "STR", "def": "DEF", "res": "RES", "dis": "DIS"}


@dataclass
class _Card:
    name: Line | None
    numbers: Line
    body: list[Line] = field(default_factory=list)
    # From a line of the list that only names it.
    listed: int = 0


def read(text: str, language: Language | None = None) -> ReadList | None:
    lines = list(_lines(text))
    if not any(_is_numbers(line.text) for line in lines):
        return None
    found = ReadList()
    cards, strays = _cards(lines, found)
    totals = [stray[0] for stray in strays if _TOTAL.fullmatch(plain(stray[0].text))]
    _read_strays([stray for stray in strays if stray[0] not in totals], cards, found)
    in_the_list = _languages([line.text for line in lines])
    for card in cards:
        own = _languages([line.text for line in (card.numbers, *card.body)])
        deciding = next((each for each in (own, in_the_list) if len(each) == 1), {language} if language else set())
        try:
            found.entries.append(_entry(card, deciding, found))
        except BadLine as error:
            found.problems.append(_complaint(error))
    found.entries = crews.paired(found.entries)
    if totals and not found.problems:
        _check_total(totals[-1], found)
    return found


def _check_total(line: Line, found: ReadList) -> None:
    stated = re.search(r"\d{1,5}", line.text)
    value = army_limits.value(each.entry for each in found.entries)
    if stated and int(stated[0]) != value:
        found.remarks.append(
            _(
                "Line {line} gives a total of {stated}, but the cards add up to {value}.",
                line=line.number,
                stated=stated[0],
                value=value,
            )
        )


def _lines(text: str) -> Iterator[Line]:
    """A blank line stays, as it ends a card. In text that is double-spaced it means nothing, and is left out."""
    written = [vocabulary.tidy(line[:_MAX_LINE_LENGTH]) for line in text.splitlines()]
    bare = [_BULLET.sub("", _MARKUP.sub("", line).strip()).strip(" *") for line in written]
    bare = [line if re.search(r"\w|/", line) else "" for line in bare]
    is_double_spaced = not any(first and second for first, second in pairwise(bare))
    return (Line(number, line) for number, line in enumerate(bare, 1) if line or not is_double_spaced)


def _is_numbers(text: str) -> bool:
    words = plain(text)
    starts_labels = number_lines.first_label_in(words) and number_lines.labelled(words, {})
    return bool(number_lines.row_in(words) or starts_labels or number_lines.is_an_attempt(words))


def _cards(lines: list[Line], found: ReadList) -> tuple[list[_Card], list[list[Line]]]:
    """The cards, and the paragraphs that belong to none."""
    cards: list[_Card] = []
    strays: list[list[Line]] = []
    waiting: list[Line] = []
    for line in lines:
        if number_lines.is_headings(plain(line.text)):
            continue
        if not _is_numbers(line.text):
            waiting.append(line)
            continue
        card = _named(line, waiting)
        strays += _share_out(waiting, cards[-1] if cards else None)
        cards.append(card)
        waiting = []
    return cards, strays + _share_out(waiting, cards[-1])


def _named(numbers: Line, above: list[Line]) -> _Card:
    """Takes the card's name from the end of the lines above, unless it is on the line of numbers."""
    words = plain(numbers.text)
    start = number_lines.row_in(words) or number_lines.first_label_in(words)
    before = numbers.text[: start.start()] if start else ""
    if re.search(r"[^\W\d]", before) and not re.fullmatch(r"(?:profil\w*|stats?|caracteristiques)\W*", plain(before)):
        return _Card(Line(numbers.number, before), Line(numbers.number, numbers.text[len(before) :]))
    card = _Card(None, Line(numbers.number, numbers.text[len(before) :]))
    while above and not above[-1].text:
        above.pop()
    heads_a_paragraph = len(above) == 2 or (len(above) > 2 and not above[-3].text)
    if heads_a_paragraph and above[-2].text and _follows_a_name(above[-1].text):
        card.body.append(above.pop())
    if above and not COST.fullmatch(plain(above[-1].text)):
        card.name = above.pop()
    return card


def _follows_a_name(text: str) -> bool:
    """It is a cost, or a Character's rank. "Champion" with no rank may be the name itself."""
    status = descriptors.status(text.strip(". "), is_mystic=False)
    return bool(COST.fullmatch(plain(text))) or {"character", "rank"} <= status.keys()


def _share_out(lines: list[Line], card: _Card | None) -> list[list[Line]]:
    """Gives the card the lines that are its own, and returns the other paragraphs."""
    paragraphs: list[list[Line]] = [[]]
    strays = []
    for line in lines:
        if not line.text:
            paragraphs.append([])
        elif _TOTAL.fullmatch(plain(line.text)) or _is_section_heading(line.text):
            strays.append([line])
        else:
            paragraphs[-1].append(line)
    for n, paragraph in enumerate(paragraphs):
        has_cost = card is not None and any(COST.search(plain(line.text)) for line in card.body)
        goes_on = paragraph and (n == 0 or card_lines.says_something(paragraph[0].text) or not has_cost)
        if card and goes_on and (n == 0 or not _counted(paragraph[0].text)[1] or COST.match(plain(paragraph[0].text))):
            card.body += paragraph
        elif card and len(paragraph) > 1 and not all(_counted(line.text)[1] for line in paragraph):
            strays.append(paragraph)
        else:
            strays += ([line] for line in paragraph)
    return strays


def _is_section_heading(text: str) -> bool:
    is_set_off = text.endswith(":") or re.fullmatch(r"[=~-]{2,}.*[=~-]{2,}", text)
    return bool(is_set_off) and not card_lines.says_something(text)


def _read_strays(strays: list[list[Line]], cards: list[_Card], found: ReadList) -> None:
    """A title, a heading, or a count for a card that is written out elsewhere."""
    by_name = {_singular(_name(card.name.text)["name"]): card for card in cards if card.name}
    for first, *others in strays:
        said = _name(first.text)
        if "count" in said and not others and (card := by_name.get(_singular(said["name"]))):
            card.listed += said["count"]
        elif others or ("count" in said and not COST.fullmatch(plain(first.text))):
            found.problems.append(_complaint(BadLine(first, _("a card, with its line of numbers below its name"))))
        elif not (found.name or first.text.endswith(":")) and first.number < cards[0].numbers.number:
            found.name = said["name"][:MAX_NAME_LENGTH].strip()
        else:
            left_out = _(
                "Line {line}, “{text}”, is no part of a card, and is left out.", line=first.number, text=first.text[:60]
            )
            found.remarks.append(left_out)


def _singular(name: str) -> str:
    return re.sub(r"[sx]\b", "", slug(name)) or name


def _counted(text: str) -> tuple[str, int]:
    for pattern in _COUNTS:
        if found := pattern.search(text):
            return text[: found.start()] + text[found.end() :], int(found[1])
    return text, 0


def _name(text: str) -> Cells:
    """The line may also have a count and a cost."""
    cells: Cells = {}
    if cost := COST.search(plain(text)):
        times = cost["count"] or cost["times"]
        cells |= {"cost": int(cost["cost"]), "each": bool(cost["each"] or times)}
        cells |= {"count": int(times)} if times else {}
        text = (text[: cost.start()] + text[cost.end() :]).strip(" .:,;-=")
    name, count = _counted(text)
    return cells | {"name": name.strip(" .:,;-=|~")} | ({"count": count} if count else {})


def _languages(texts: list[str]) -> set[Language]:
    names = [name for text in texts for name in vocabulary.phrases(text.replace("(", ",").replace(")", ","))]
    return vocabulary.languages_of(texts) | ability_names.languages_of(names)


def _entry(card: _Card, languages: set[Language], found: ReadList) -> ReadEntry[Troop]:
    named = _name(card.name.text) if card.name else {}
    if card.name is None or not named["name"]:
        raise BadLine(card.numbers, _("the card’s name on the line above its numbers"))
    if len(card.body) > _MAX_LINES_ON_A_CARD:
        raise BadLine(card.body[_MAX_LINES_ON_A_CARD], _("the next card, with its line of numbers below its name"))
    reader = _read_body(card)
    cells, remarks = reader.cells, reader.remarks
    cells |= {"name": named["name"][:MAX_NAME_LENGTH].strip(), LANGUAGES: languages}
    if cells["name"] != named["name"]:
        remarks.append(_("Its name is cut to {limit} characters.", limit=MAX_NAME_LENGTH))
    cells.setdefault("count", named.get("count") or card.listed or 1)
    if "cost" not in cells:
        cells["cost"] = _cost_beside_name(named, cells["count"], remarks)
    try:
        troop, more = roster_rows.entry(cells)
    except BadCell as error:
        found.needs_language |= isinstance(error, UnclearCell)
        raise BadLine(reader.places.get(error.written, card.name), error.expected) from None
    return ReadEntry(card.name.number, troop, (*remarks, *more))


def _read_body(card: _Card) -> CardReader:
    words = plain(card.numbers.text)
    reader, rest = CardReader({}), card.numbers
    if row := number_lines.row_in(words):
        reader.cells, rest = number_lines.cells_of(row), Line(rest.number, rest.text[row.end() :])
        if number_lines.may_mean_fear(row):
            remark = _("Its COU is read as {cou}. For FEAR, write a second dash before it.", cou=row["cou"])
            reader.remarks.append(remark)
    elif not number_lines.first_label_in(words):
        raise BadLine(card.numbers, _("MOV - INI - ATT/STR - DEF/RES - COU/DIS, as in “10 - 3 - 3/5 - 3/6 - 4/2”"))
    reader.read([rest, *card.body])
    if missing := [label for key, label in _REQUIRED.items() if key not in reader.cells]:
        raise BadLine(card.numbers, _("a number for {label} on this card", label=missing[0]))
    return reader


def _cost_beside_name(named: Cells, count: int, remarks: list[Words]) -> int:
    if "cost" not in named:
        remarks.append(_("It has no cost, so it counts as 0 points."))
        return 0
    cost: int = named["cost"]
    if count == 1 or named["each"]:
        return cost
    if cost % count:
        remarks.append(_("{cost} points is taken as the cost of each figure.", cost=cost))
        return cost
    remarks.append(_("{cost} points is taken as the cost of them all. If it is not, write “each” after it.", cost=cost))
    return cost // count


def _complaint(error: BadLine) -> Msg:
    return _(
        "Line {line}: expected {expected}, but found “{found}”.",
        line=error.line.number,
        expected=error.expected,
        found=error.line.text[:80],
    )
