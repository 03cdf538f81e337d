"""The lines below a card's name, which come in any order, as the cells that a spreadsheet would hold."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from engine.api import MAX_NAME_LENGTH, Cells, Words, _
from engine.confrontation.editor.cards import ability_names, descriptors, number_lines
from engine.confrontation.editor.cards.vocabulary import ARTICLE, is_equipment, phrases, plain
from engine.confrontation.model.magic import ASPECTS

POINTS = r"(?:p\.? ?a|a\.? ?p|pts?|points?)\b\.?"
COST = re.compile(
    rf"[(\[]?(?:(?:cout|cost|valeur|value) ?[:=]? ?)?(?:(?P<count>\d{{1,2}}) ?[x×*] ?)?(?<![\d/])(?P<cost>\d{{1,4}}) ?"
    rf"(?:(?:= ?\d+ ?)?{POINTS}(?! de structure)(?: ?[x×*] ?(?P<times>\d{{1,2}})\b)?"
    rf"(?: ?= ?\d+ ?(?:{POINTS})?)?)"
    r"(?P<each> ?(?:chacune?|each|piece|l'unite|/ ?fig\w*|par figurine|per (?:figure|model)))?[)\]]?"
)
_LABELLED_COST = re.compile(r"\b(?:cout|cost|valeur|value|pa|ap|points) ?[:=] ?(?P<cost>\d{1,4})\b(?! ?[a-z])")
_COUNT = re.compile(
    r"(?:[x×] ?|(?:nombre|count|effectif|quantite|qty) ?[:=] ?)(\d{1,2})|(\d{1,2}) (?:figurines?|figures?)"
)
_LEVEL = r" ?(\d{1,2}|-) ?"
_FAITH = re.compile(rf"\b(?:foi|faith|aspects?) ?[=:]? ?c?{_LEVEL}[/-] ?a?{_LEVEL}[/-] ?d?{_LEVEL}")
_HEADING = re.compile(
    r"(?:(?P<equipment>equipements?|equipment|gear)|(?P<abilities>competences?|capacites?|abilities|skills)"
    r"|(?P<rank>rang|rank)|(?P<people>peuple|people|faction)|(?P<bold>(?:en )?gras|bold)|(?P<notes>notes?|description)"
    r"|(?P<artifacts>art[ei]facts?)|(?P<invocations>sorts?|sortileges?|spells?|miracles?)) ?: ?(?!\d+\W*$)"
)
_UNREAD_LABEL = re.compile(r"\b(?:tir|aim|pou|pow|foi|faith) ?=|\b(?:for|str) ?=? ?\d+.*\d ?[-/] ?\d")
_PRIESTLY = re.compile(r"iconoclaste?|moine.guerrier|warrior.monk|war monk")
_JOINING_END = re.compile(rf"(?:[,/:=]|\b(?:et|and)|\b{ARTICLE}) ?$")


class Line(NamedTuple):
    number: int
    text: str


class BadLine(Exception):
    def __init__(self, line: Line, expected: Words) -> None:
        super().__init__(expected)
        self.line, self.expected = line, expected


@dataclass
class CardReader:
    cells: Cells
    remarks: list[Words] = field(default_factory=list)
    # The line that each ability was on.
    places: dict[str, Line] = field(default_factory=dict)

    def read(self, lines: list[Line]) -> None:
        # Numbers go first: whether "Maître" is a rank depends on there being a POU.
        rest = [(line, *self._without_heading(line)) for line in _unwrapped(lines)]
        rest = [(line, heading, self._without_numbers(line, text)) for line, heading, text in rest]
        unsorted = [
            sentence for line, heading, text in rest for sentence in self._without_descriptors(line, heading, text)
        ]
        for n, (line, heading, names) in enumerate(unsorted):
            abilities_follow = any(
                ability_names.looks_like_one(name) for *_, later in unsorted[n + 1 :] for name in later
            )
            self._sort(line, heading, names, abilities_follow)
        if any(aspect in self.cells for aspect in ASPECTS):
            self.cells["aspects"] = "/".join(str(self.cells.pop(aspect, 0)) for aspect in ASPECTS)

    def _without_heading(self, line: Line) -> tuple[str, str]:
        """A line may say what it holds. Those that hold neither abilities nor equipment are finished here."""
        found = _HEADING.match(plain(line.text))
        heading, text = (found.lastgroup or "", line.text[found.end() :]) if found else ("", line.text)
        if text.startswith("+"):
            heading, text = "artifacts", text.lstrip("+ ")
        if heading in ("artifacts", "bold", "invocations"):
            self._extend(heading, *phrases(text))
        elif heading == "people":
            self.cells["people"] = text.rstrip(".")[:MAX_NAME_LENGTH]
        elif heading == "notes":
            self._write("notes", line.text, " ")
        else:
            return heading, text
        return heading, ""

    def _without_numbers(self, line: Line, text: str) -> str:
        # "TIR=3" may run straight on into its weapon's name, so it goes before the weapon.
        text = self._cut_labelled(text, lambda cells: "aim" in cells)
        text = _cut(descriptors.WEAPON, text, self._take_weapon)
        text = _cut(_FAITH, text, lambda found, _text: self.cells.update(aspects="/".join(found.groups())))
        text = self._cut_labelled(text, lambda _cells: True)
        for pattern in (COST, _LABELLED_COST):
            text = _cut(pattern, text, lambda found, _text: self._take_cost(line, found))
        if _UNREAD_LABEL.search(plain(text)):
            raise BadLine(line, _("numbers as in “AIM=3; bow: STR 4, 20/40/60”, “POW=3” or “FAITH=0/1/1”"))
        return text

    def _cut_labelled(self, text: str, is_wanted: Callable[[Cells], bool]) -> str:
        for (start, end), cells in reversed(number_lines.labelled(plain(text), self.cells)):
            if is_wanted(cells):
                self.cells |= cells
                text = f"{text[:start]};{text[end:]}"
        return text

    def _take_weapon(self, found: re.Match[str], text: str) -> None:
        if "ranges" not in self.cells:
            self.cells |= descriptors.weapon(found, text)
            return
        written = text[found.start() : found.end()].strip()
        self._write("equipment", written)
        self.remarks.append(_("A figure has one ranged weapon, so “{written}” is only equipment.", written=written))

    def _take_cost(self, line: Line, found: re.Match[str]) -> None:
        cost, count = int(found["cost"]), found.groupdict().get("count") or found.groupdict().get("times")
        if self.cells.setdefault("cost", cost) != cost:
            raise BadLine(line, _("one cost on a card, or else a line of numbers below the next card’s name"))
        if count:
            self.cells["count"] = int(count)

    def _without_descriptors(self, line: Line, heading: str, text: str) -> Iterator[tuple[Line, str, list[str]]]:
        """For each sentence, the names in it that are abilities or equipment."""
        text, implied = ability_names.without_implied(text)
        self._extend("implied", *implied)
        self.places |= dict.fromkeys(implied, line)
        for sentence in phrases(text, ";."):
            after_paths: list[str] = []
            if found := descriptors.MAGICIAN.search(plain(sentence)):
                self.cells |= descriptors.magician(found, sentence)
                sentence, after_paths = sentence[: found.start()], phrases(sentence[found.end() :])
            names = [name for phrase in phrases(sentence) for name in self._undescribed(phrase)]
            for name in (name for phrase in after_paths for name in self._undescribed(phrase)):
                if "paths" in self.cells and not (names or ability_names.looks_like_one(name) or is_equipment(name)):
                    self._write("paths", name)
                else:
                    names.append(name)
            if names:
                yield line, heading, names

    def _undescribed(self, phrase: str) -> list[str]:
        phrase = phrase.strip(" -|:")
        status, aura = descriptors.aura_after(phrase)
        if aura and _PRIESTLY.fullmatch(plain(status)):
            self.cells |= aura
            return [status]
        if ability_names.is_known(phrase):
            return [phrase]
        if counted := _COUNT.fullmatch(plain(phrase).strip("()")):
            self.cells["count"] = int(counted[1] or counted[2])
            return []
        if said := self._described(phrase):
            for key in ("notes", "artillery"):
                if key in said:
                    self._write(key, said.pop(key))
            self.cells |= said
            return []
        parts = re.split(r" - | \| | et | and ", phrase)
        if len(parts) > 1 and any(ability_names.is_known(part) or descriptors.size(part) for part in parts):
            return [name for part in parts for name in self._undescribed(part)]
        return [phrase]

    def _described(self, phrase: str) -> Cells:
        for reader in (descriptors.size, descriptors.base, descriptors.artillery, descriptors.priest, descriptors.crew):
            if said := reader(phrase.strip("()")):
                return said
        if " - " in phrase and any(map(descriptors.size, phrase.split(" - "))):
            return {}
        status, aura = descriptors.aura_after(phrase)
        said = descriptors.status(status, bool(self.cells.get("pow")))
        if aura and "priest_rank" not in said:
            return {}
        is_second_rank = any(self.cells.get(key, rank) != rank for key, rank in said.items() if key.endswith("rank"))
        return {} if is_second_rank else said | aura

    def _sort(self, line: Line, heading: str, names: list[str], abilities_follow: bool) -> None:
        """A name that says nothing of itself goes with its neighbours. Equipment usually comes before abilities."""
        has_abilities = heading == "abilities" or any(map(ability_names.looks_like_one, names))
        has_equipment = heading == "equipment" or any(map(is_equipment, names))
        comes_first = abilities_follow and not (self.cells.get("abilities") or "equipment" in self.cells)
        for name in names:
            if ability_names.looks_like_one(name) and (heading != "equipment" or ability_names.is_known(name)):
                is_ability = True
            elif heading in ("abilities", "equipment"):
                is_ability = heading == "abilities"
            else:
                is_ability = not is_equipment(name) and (has_abilities or not (has_equipment or comes_first))
                if not is_ability and (has_abilities or not is_equipment(name)):
                    self.remarks.append(_("“{written}” is taken as equipment, which has no rule.", written=name))
            if is_ability and len(name) > MAX_NAME_LENGTH and not ability_names.is_known(name):
                self._write("notes", f"{name}.", " ")
                self.remarks.append(_("“{written}…” is kept in the description.", written=name[:MAX_NAME_LENGTH]))
            elif is_ability:
                self._extend("abilities", name)
                self.places[name] = line
            else:
                self._write("equipment", name)

    def _extend(self, key: str, *names: str) -> None:
        self.cells[key] = (*self.cells.get(key, ()), *names)

    def _write(self, key: str, text: str, between: str = ", ") -> None:
        self.cells[key] = between.join(filter(None, (self.cells.get(key), text)))


def says_something(text: str) -> bool:
    """It has a number, an ability or a phrase that only a card's body would."""
    words = plain(text)
    if COST.fullmatch(words) or _HEADING.match(words) or _FAITH.search(words) or number_lines.labelled(words, {}):
        return True
    names = phrases(ability_names.without_implied(text)[0])
    return not names or any(ability_names.is_known(name) or descriptors.size(name) for name in names)


def _cut(pattern: re.Pattern[str], text: str, take: Callable[[re.Match[str], str], None]) -> str:
    found = list(pattern.finditer(plain(text)))
    for match in found:
        take(match, text)
    for match in reversed(found):
        text = f"{text[: match.start()]};{text[match.end() :]}"
    return text


def _unwrapped(lines: list[Line]) -> list[Line]:
    joined: list[Line] = []
    for line in lines:
        if joined and _runs_on(joined[-1].text, line.text):
            gap = "" if re.search(r"\w-$", joined[-1].text) else " "
            joined[-1] = Line(joined[-1].number, joined[-1].text + gap + line.text)
        else:
            joined.append(line)
    return joined


def _runs_on(first: str, second: str) -> bool:
    if len(first) > 1000 or _HEADING.match(plain(second)):
        return False
    if second.startswith("/") or _JOINING_END.search(plain(first) + " "):
        return True
    if first.count("(") > first.count(")"):
        return ")" in second or second.endswith(",")
    tail, head = re.split("[,;.]", first)[-1].strip(), re.split("[,;.]", second)[0].strip()
    if not tail or ability_names.is_whole(tail) or ability_names.is_whole(head):
        return bool(tail) and _is_one_name(tail, head)
    return ability_names.is_whole(f"{tail} {head}") or bool(descriptors.size(f"{tail} {head}"))


def _is_one_name(tail: str, head: str) -> bool:
    """As "Charge" is with "bestiale", where one of the halves is a name too."""
    return not ability_names.is_known(tail) and ability_names.is_whole(f"{tail} {head}")
