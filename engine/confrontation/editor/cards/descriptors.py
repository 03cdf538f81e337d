"""The phrases of a card that say what a figure is: its rank and people, size, base, magic, faith and weapon.

Each reader takes text, and gives the cells that a spreadsheet would hold for it.
"""

import re

from engine.api import MAX_NAME_LENGTH, Cells
from engine.confrontation.editor.cards.vocabulary import (
    ARTICLE,
    BASES,
    ELEMENTS,
    MAGIC_RANKS,
    PRIEST_RANKS,
    RANKS,
    SIZES,
    any_of,
    is_equipment,
    meaning,
    plain,
)

LENGTH = r"\d{1,3}(?:[.,]\d{1,2})?"
_SIZE = re.compile(rf"(?:de )?({any_of(SIZES)})[- ](?:taille|sized?)|(?:de )?(?:taille|size) ?:? ?({any_of(SIZES)})")
_BASE = re.compile(rf"(?:socle|base) ?:? ?{ARTICLE}?(.+?)(?: ?[cm]m)?|(.+?)(?: ?[cm]m)? base")
_CHAMPION = r"(?:champion(?:ne)?|personnage|character)"
# "Tireur d'élite" has no rank, and "Champion d'élite" has one.
_WORD_START = r"(?:(?<![\w'-])|(?<=champion d')|(?<=championne d'))"
_STATUS = re.compile(rf"{_WORD_START}(?:{_CHAMPION}|{any_of(RANKS, MAGIC_RANKS, PRIEST_RANKS)})s?(?![\w-])")
# These may follow a rank.
_NO_PEOPLE = r"(?:legere?|lourde?|independante?|independent)"
_ELEMENT = rf"{ARTICLE}?{any_of(ELEMENTS)}\b"
MAGICIAN = re.compile(
    rf"\b({any_of(MAGIC_RANKS)}) ?[:/]? ?({_ELEMENT}(?:(?: ?[,&+/] ?| et | and |, and ){_ELEMENT})*)"
    r"(?: ?[/:(] ?([^.;,()]+)\)?)?"
)
_PRIEST = re.compile(rf"(?:fidele|faithful|pretre|priest)\b[^/]*?(?:/ ?({LENGTH})(?: ?cm)?)?")
_AURA = re.compile(rf"(.*\S) ?/ ?({LENGTH})(?: ?cm)?")
_CREW = re.compile(rf"(?:servants?|crew|serves)(?: ?[/:] ?| {ARTICLE})(\D.*)")
WEAPON = re.compile(
    rf"(?:^|(?<=[;.,]))([^;.,]*?)[ :/,(=-]*\b(?:force|for|strength|str|f) ?[=:.]? ?(\d{{1,2}})[ ,;/(-]+"
    rf"(?:(?:portees?|ranges?) ?[=:]? ?)?({LENGTH}(?: ?cm)? ?[-/] ?{LENGTH}(?: ?cm)? ?[-/] ?{LENGTH})(?: ?cm)?\)?"
)
_ARTILLERY_WORDS = r"artillerie|artillery|legere?|light|lourde?|heavy|zone|perforante?|piercing|perforating"
_ARTILLERY = re.compile(rf"(?:(?:{_ARTILLERY_WORDS}|a|effet|de|with|effect|area|of|fire)\b[ /,:-]*)+")


def size(phrase: str) -> Cells:
    found = _SIZE.fullmatch(plain(phrase))
    return {"size": meaning(SIZES, found[1] or found[2])} if found else {}


def base(phrase: str) -> Cells:
    found = _BASE.fullmatch(plain(phrase).replace("×", "x"))
    kind = meaning(BASES, found[1] or found[2]) if found else ""
    return {"base": kind} if kind else {}


def crew(phrase: str) -> Cells:
    found = _CREW.fullmatch(plain(phrase))
    return {"serves": phrase[found.start(1) :][:MAX_NAME_LENGTH]} if found else {}


def artillery(phrase: str) -> Cells:
    """Such as "Artillerie lourde à effet de zone". The word alone is a rank."""
    words = plain(phrase).strip("() ")
    is_about_it = re.search("artiller|zone|perfora|piercing", words) and words not in ("artillerie", "artillery")
    return {"artillery": phrase} if is_about_it and _ARTILLERY.fullmatch(words) else {}


def priest(phrase: str) -> Cells:
    """Such as "Fidèle de la Source/12,5", whose number is the aura."""
    found = _PRIEST.fullmatch(plain(phrase))
    if not found:
        return {}
    return {"notes": phrase, "aura": decimal(found[1])} if found[1] else {"notes": phrase}


def aura_after(phrase: str) -> tuple[str, Cells]:
    """A priest's status may be followed by its aura, as in "Iconoclaste/15"."""
    found = _AURA.fullmatch(phrase)
    return (found[1].strip(), {"aura": decimal(found[2])}) if found else (phrase, {})


def magician(found: re.Match[str], text: str) -> Cells:
    """From a match of `MAGICIAN`."""
    elements = tuple(meaning(ELEMENTS, name) for name in re.findall(rf"\b{any_of(ELEMENTS)}\b", found[2]))
    paths = {"paths": text[found.start(3) : found.end(3)].strip()} if found[3] else {}
    return {"magic_rank": meaning(MAGIC_RANKS, found[1]), "elements": elements, **paths}


def weapon(found: re.Match[str], text: str) -> Cells:
    """From a match of `WEAPON`."""
    name = text[found.start(1) : found.end(1)].strip(" :/-")
    named = {"weapon": name} if name else {}
    return {**named, "weapon_str": int(found[2]), "ranges": found[3]}


def status(phrase: str, is_mystic: bool) -> Cells:
    """Such as "Champion régulier des Marais" or "Marsh Elite". Empty if the phrase is something else."""
    words = plain(phrase)
    cells: Cells = {}
    spans = []
    for found in _STATUS.finditer(words):
        if said := _status_word(found[0], is_mystic or bool(re.search(_CHAMPION, words))):
            cells = said | cells
            spans.append(found.span())
    if not spans:
        return {}
    before, after = phrase[: spans[0][0]], phrase[spans[-1][1] :]
    # In French the rank comes first, so "Attaque spéciale" is none.
    ends_in_english = not after.strip() and not words.endswith("speciale") and not is_equipment(before)
    if before.strip() and not (ends_in_english or "character" in cells):
        return {}
    between = phrase[spans[0][1] : spans[-1][0]] if len(spans) == 2 else ""
    people = (after.strip() or between.strip() or before).strip(" -:/()")
    if leading := re.match(rf"(?:{_NO_PEOPLE}\b ?)*{ARTICLE}?", plain(people)):
        people = people[leading.end() :]
    return cells | ({"people": people[:MAX_NAME_LENGTH]} if people else {})


def _status_word(word: str, may_be_mystic: bool) -> Cells:
    if re.fullmatch(_CHAMPION + "s?", word):
        return {"character": True}
    kinds = {"rank": RANKS, "priest_rank": PRIEST_RANKS} | ({"magic_rank": MAGIC_RANKS} if may_be_mystic else {})
    for key, ranks in kinds.items():
        if rank := meaning(ranks, word) or meaning(ranks, word.removesuffix("s")):
            return {key: rank}
    return {}


def decimal(written: str) -> float:
    return float(written.replace(",", "."))
