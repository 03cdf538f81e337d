"""The words that cards use, in French and English. Patterns are matched against `plain` text."""

import re
import unicodedata
from collections.abc import Iterable

from engine.api import Language, slug

SIZES = {
    "small": ("petite", "petit"), "medium": ("moyenne", "moyen", "normale", "normal", "average"),
    "large": ("grande", "grand", "big"), "enormous": ("énorme", "très grande", "très grand", "very large", "huge"),
    "colossal": ("colossale",), "gigantic": ("gigantesque",),
}  # fmt: skip
BASES = {
    "infantry": ("infanterie", "fantassin", "25x25", "2.5x2.5"), "cavalry": ("cavalerie", "25x50", "50x25", "2.5x5"),
    "creature": ("37.5x37.5", "3.75x3.75", "40x40"),
    "big": ("big creature", "large creature", "grande créature", "grosse créature", "50x50", "5x5"),
    "monster": ("monstre", "100x100", "10x10"),
}  # fmt: skip
RANKS = {
    "irregular": ("irrégulier", "irrégulière"), "regular": ("régulier", "régulière"), "veteran": ("vétérane",),
    "creature": (), "artillery": ("artillerie",), "special": ("spéciale",), "elite": (),
    "war-machine": ("machine de guerre",), "living-legend": ("légende vivante",),
    "major-ally": ("allié majeur", "alliée majeure"),
}  # fmt: skip
MAGIC_RANKS = {
    "initiate": ("initié", "initiée"), "adept": ("adepte",), "master": ("maître", "maîtresse"),
    "virtuoso": ("virtuose",),
}  # fmt: skip
PRIEST_RANKS = {"devout": ("dévot", "dévote"), "zealot": ("zélote",), "dean": ("doyen", "doyenne"), "avatar": ()}
ELEMENTS = {
    "air": (), "earth": ("terre",), "water": ("eau",), "fire": ("feu",), "light": ("lumière",),
    "darkness": ("ténèbres", "dark"),
}  # fmt: skip
# Printed on later cards. There is no rule for them here, but they are not equipment.
ABILITIES_WITH_NO_RULE = frozenset((
    "aguerri", "asservi", "farouche", "fauchage", "lames-dorsales", "poids", "previsible", "pugnacite", "rempart",
    "reorientation", "tir-supplementaire", "transport",
))  # fmt: skip

ARTICLE = r"(?:(?:de la|de|du|des|of the|of|the|la|les|le)\s+|(?:de l|d|l)'\s*)"
WEAPONS = re.compile(
    r"\b(?:arme|epee|hache|hachette|hachoir|lame|lance|hallebarde|masse|massue|marteau|dague|poignard|couteau|sabre|faux"
    r"|faucille|serpe|pique|baton|gourdin|fleau|fouet|glaive|cimeterre|rapiere|katana|trident|epieu|javelot|arc|arbalete"
    r"|fusil|pistolet|mousquet|canon|fronde|griffe|croc|serre|corne|poing|machoire|pince|sceptre|chaine|pioche|vouge"
    r"|weapon|sword|greatsword|axe|blade|spear|halberd|mace|club|hammer|dagger|knife|knive|saber|scythe|sickle|pike|staff"
    r"|flail|whip|scimitar|rapier|javelin|bow|longbow|crossbow|rifle|pistol|musket|gun|cannon|sling|claw|fang|talon"
    r"|horn|fist|jaw|teeth|sceptre|chain)[sx]?\b"
)
PROTECTION = re.compile(
    r"\b(?:armure|cuirasse|bouclier|casque|heaume|cotte|maille|cuir|plastron|carapace|ecaille|fourrure|peau|robe|cape"
    r"|manteau|haillon|tunique|barde|caparacon|ecu|rondache|tambour|cor|banniere|monture|cheval|armour|armor|breastplate"
    r"|shield|buckler|helm|helmet|mail|chainmail|leather|plate|scale|fur|hide|cloak|rag|barding|drum|banner|horse)[sx]?\b"
)
_OWN_WORDS: dict[Language, re.Pattern[str]] = {
    "French": re.compile(
        r"\d ?p\.?a\b|\b(?:tir|pou|foi|mou|for|peur) ?[=:]? ?\d|\b(?:mou|taille|portee|socle|des|du|et"
        r"|regulier|irregulier|initie|adepte|zelote|devot|fidele|epee|armure|hache|bouclier|competences)\b"
    ),
    "English": re.compile(
        r"\d ?a\.?p\b|\b(?:aim|pow|faith|mov|str|fear) ?[=:]? ?\d|\b(?:mov|size|range|of|the|and|regular|irregular"
        r"|initiate|adept|zealot|devout|faithful|sword|armou?r|axe|shield|abilities)\b"
    ),
}
_MARKS = str.maketrans(
    dict.fromkeys("‐‑‒–—―−", "-") | dict.fromkeys("‘ʼ´", "’") | dict.fromkeys("⁄∕", "/") | {"œ": "oe", "Œ": "Oe"}
)


def tidy(line: str) -> str:
    """With ordinary dashes and spaces, and nothing invisible."""
    spaced = " ".join(unicodedata.normalize("NFKC", line.translate(_MARKS)).split())
    return "".join(filter(str.isprintable, spaced)).strip()


def plain(text: str) -> str:
    """In small letters with no accents. It is as long as the text, so a match in it can be cut from the text."""
    return "".join(unicodedata.normalize("NFD", letter)[0].lower()[0] for letter in text).replace("’", "'")


def meanings(words: dict[str, tuple[str, ...]]) -> dict[str, str]:
    """Each spelling, with the word that the rules use."""
    return {spelling: word for word, spellings in words.items() for spelling in (word, *spellings)}


def meaning(words: dict[str, tuple[str, ...]], written: str) -> str:
    """Empty if it is none of these words."""
    wanted = slug(written).replace("-", "")
    return next((word for each, word in meanings(words).items() if slug(each).replace("-", "") == wanted), "")


def any_of(*vocabularies: dict[str, tuple[str, ...]]) -> str:
    """A pattern for any spelling of these words."""
    spellings = {plain(spelling) for words in vocabularies for spelling in meanings(words)}
    longest_first = sorted(spellings, key=lambda spelling: (-len(spelling), spelling))
    return "(?:" + "|".join(re.sub("[- ]", "[- ]", spelling) for spelling in longest_first) + ")"


def is_equipment(written: str) -> bool:
    return bool(WEAPONS.search(plain(written)) or PROTECTION.search(plain(written)))


def languages_of(lines: Iterable[str]) -> set[Language]:
    text = plain("\n".join(lines))
    return {language for language, own in _OWN_WORDS.items() if own.search(text)}


def phrases(text: str, between: str = ",;.") -> list[str]:
    """Cut at these marks, except within brackets or a number."""
    found, start, depth = [], 0, 0
    for n, mark in enumerate(text):
        depth = max(0, depth + (mark in "([") - (mark in ")]"))
        in_a_number = mark in ",." and text[n - 1 : n].isdigit() and text[n + 1 : n + 2].isdigit()
        if mark in between and not depth and not in_a_number:
            found.append(text[start:n])
            start = n + 1
    return [phrase.strip() for phrase in (*found, text[start:]) if re.search(r"\w", phrase)]
