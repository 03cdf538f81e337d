"""The words that an ability such as Immunity/X or Bane/X can be about, however a card spells them."""

from functools import lru_cache

from engine.api import Words, slug
from engine.confrontation.data.trait_books import ABILITIES
from engine.confrontation.messages.ability_words import ABILITY_WORDS

# By the word that the rules use.
_SPELLINGS = {
    "fear": ("peur",),
    "exceptional": ("exceptional wound", "blessure exceptionnelle", "double"),
    "legs": ("jambe",), "arms": ("bras",), "belly": ("abdomen", "ventre"), "chest": ("thorax", "torse"),
    "head": ("tête",),
    "air": (), "earth": ("terre",), "water": ("eau",), "fire": ("feu",), "light": ("lumière",),
    "darkness": ("ténèbres", "dark"), "destiny": ("destin",),
    "melee": ("mêlée", "corps à corps"), "shot": ("tir", "shooting"), "spell": ("sort", "sortilège"), "miracle": (),
    "rough": ("rough ground", "terrain encombré", "encombré", "terrain difficile"),
    "wood": ("bois", "forêt", "forest"), "marsh": ("marais", "swamp"), "hedge": ("haie",), "rubble": ("gravats",),
    "character": ("personnage", "champion"),
    "irregular": ("irrégulier",), "regular": ("régulier",), "veteran": (), "creature": (), "special": (), "elite": (),
    "artillery": ("artillerie",), "war-machine": ("machine de guerre",), "living-legend": ("légende vivante",),
    "major-ally": ("allié majeur",), "magician": ("magicien", "mage"), "priest": ("fidèle", "faithful", "prêtre"),
    "initiate": ("initié",), "adept": ("adepte",), "master": ("maître",), "virtuoso": ("virtuose",),
    "devout": ("dévot",), "zealot": ("zélote",), "dean": ("doyen",), "avatar": (),
}  # fmt: skip
_ALSO_PEOPLES = ("wood", "marsh", "hedge")
_ARTICLES = {"the", "of", "le", "la", "les", "l", "de", "du", "des", "d"}


def _stem(written: str) -> str:
    """Without articles or plurals. A word in another script is kept as it is."""
    parts = [part.removesuffix("s") for part in slug(written).split("-") if part not in _ARTICLES]
    return "-".join(parts) or written.strip().casefold()


_KNOWN = {
    _stem(spelling): ability.id
    for ability in ABILITIES.values()
    for spellings in (*ability.aliases.values(), (ability.name, ability.id))
    for spelling in spellings
}
# Where a French name is another ability's English one, the English wins.
_KNOWN |= {_stem(ability_id): ability_id for ability_id in ABILITIES}
_KNOWN |= {_stem(spelling): word for word, spellings in _SPELLINGS.items() for spelling in (word, *spellings)}


def in_english(written: str) -> str:
    """Any other word stays as it is. So does one that could be a people's name, such as Marais."""
    word = canonical(written)
    if word in ABILITIES:
        return ABILITIES[word].name
    return word.replace("-", " ").capitalize() if word in _SPELLINGS and word not in _ALSO_PEOPLES else written


def for_reader(stored: str) -> Words:
    """One that `in_english` gave is shown in the reader's language. Any other is the user's own."""
    word = canonical(stored)
    if stored != in_english(stored):
        return stored
    return ABILITIES.names[word] if word in ABILITIES else ABILITY_WORDS.get(word, stored)


@lru_cache(maxsize=4096)
def canonical(written: str) -> str:
    return _KNOWN.get(stem := _stem(written), stem)
