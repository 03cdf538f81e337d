"""A card as the cells of one row, and back. Card text is read into the same cells."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from engine.api import LANGUAGES, MAX_TEXT_LENGTH, BadCell, Cells, Language, Words, _, slug
from engine.confrontation.editor.cards import ability_names, columns, descriptors, gear, mystics, vocabulary
from engine.confrontation.model.basics import Ability
from engine.confrontation.model.content import Profile, Troop
from engine.confrontation.model.magic import STAT_CODES, Stat
from engine.confrontation.rules import traits

_PLAIN = {short.lower(): str(stat) for stat, short in STAT_CODES.items() if stat != "power"}
_PLAIN |= {key: key for key in ("name", "fear", "cost", "size", "character", "structure", "scenery")}
_PLAIN |= {key: key for key in ("base", "rank", "people", "equipment")} | {"notes": "blurb", "air_mov": "air_move"}
_BOLD: dict[str, Stat] = {code.lower(): stat for stat, code in STAT_CODES.items()} | {
    "mou": "move", "for": "strength", "tir": "aim", "pou": "power", "peur": "courage", "fear": "courage",
}  # fmt: skip
# Abilities that are also sizes.
_HUGE = ("enormous", "colossal", "gigantic")


def languages(headings: Iterable[str], rows: Iterable[Cells]) -> set[Language]:
    words = {slug(word) for heading in headings for word in heading.split("/")}
    found = {language for language, own in columns.OWN_HEADINGS.items() if words & own}
    return found.union(*(ability_names.languages_of(_names(row)[0]) for row in rows))


def entry(given: Cells) -> tuple[Troop, list[Words]]:
    remarks: list[Words] = []
    printed, implied = _names(given)
    cells = _with_phrases_read(given, printed, remarks)
    # A card may have been copied into a roster of the other language, so its own words come first.
    own = ability_names.languages_of((*printed, *implied))
    card_languages = own if len(own) == 1 else cells.get(LANGUAGES, set())
    weapon = gear.weapon(cells, remarks)
    abilities = [_ability(written, card_languages, remarks) for written in printed]
    abilities += gear.abilities(cells.get("equipment", ""), weapon, abilities, remarks)
    _infer_size_and_base(cells, {ability.name for ability in abilities}, remarks)
    profile = Profile(
        id="profile",
        **{field: cells[key] for key, field in _PLAIN.items() if key in cells} | _courage(cells),
        abilities=tuple(dict.fromkeys(abilities)),
        weapon=weapon,
        magic=mystics.magic(cells, remarks),
        faith=mystics.faith(cells, remarks),
        artifacts=tuple(map(gear.artifact, cells.get("artifacts", ()))),
        bold=_bold(cells),
    )
    blurb = " ".join(filter(None, (profile.blurb, mystics.unusable(cells, remarks))))
    profile = replace(profile, blurb=blurb[:MAX_TEXT_LENGTH], equipment=profile.equipment[:MAX_TEXT_LENGTH])
    profile = _with_implied(profile, implied, card_languages, remarks)
    remarks += _gaps(profile)
    return Troop("", profile, cells.get("count", 1), serves=cells.get("serves", "")), remarks


def cells(troop: Troop) -> Cells:
    profile = troop.profile
    abilities = [*profile.abilities, *([Ability("warrior-monk")] if profile.faith and profile.faith.war_monk else ())]
    row = {key: getattr(profile, field) for key, field in _PLAIN.items()}
    row |= {
        "count": troop.count,
        "serves": troop.serves,
        "abilities": tuple(map(ability_names.written_as, dict.fromkeys(abilities))),
        "bold": tuple(STAT_CODES[stat] for stat in profile.bold),
    }
    return row | gear.cells(profile) | mystics.cells(profile)


def _names(cells: Cells) -> tuple[list[str], list[str]]:
    """The printed abilities, and those in brackets."""
    text, implied = ability_names.without_implied(vocabulary.tidy(", ".join(cells.get("abilities", ()))))
    return vocabulary.phrases(text), [*implied, *cells.get("implied", ())]


def _with_phrases_read(given: Cells, printed: list[str], remarks: list[Words]) -> Cells:
    """A spreadsheet's cells may hold a card's phrases. Those among the abilities are taken out of `printed`."""
    said: Cells = {}
    for written in tuple(printed):
        if found := _descriptor(written):
            said |= found
            printed.remove(written)
    for written in vocabulary.phrases(given.get("rank", "")):
        found = _descriptor(written) or descriptors.status(written, is_mystic=True)
        said |= found
        if not found:
            remarks.append(_("“{written}” is not a rank, and is left out.", written=written))
    return said | {key: value for key, value in given.items() if key != "rank"}


def _descriptor(written: str) -> Cells:
    if ability_names.is_known(written):
        return {}
    if found := descriptors.MAGICIAN.fullmatch(vocabulary.plain(written)):
        return descriptors.magician(found, written)
    if (status := descriptors.status(written, is_mystic=False)).get("character"):
        return status
    return descriptors.size(written) or descriptors.artillery(written) or descriptors.priest(written)


def _ability(written: str, card_languages: set[Language], remarks: list[Words]) -> Ability:
    try:
        return ability_names.read(written, card_languages, remarks)
    except BadCell as error:
        error.written = written
        raise


def _courage(cells: Cells) -> Cells:
    courage, fear = cells.get("cou", 0), abs(cells.get("fear", 0))
    if "cou" not in cells and not fear:
        raise BadCell("cou", _("a whole number from 0 to 99, or else a FEAR"))
    return {"courage": max(courage, 0), "fear": fear or max(-courage, 0)}


def _infer_size_and_base(cells: Cells, held: set[str], remarks: list[Words]) -> None:
    if "size" not in cells and (huge := [size for size in _HUGE if size in held]):
        cells["size"] = huge[-1]
    if "war-horse" in held and "base" not in cells and cells.get("size", "large") == "large":
        cells["base"] = "cavalry"
        remarks.append(_("It has a war-horse, so it is put on a cavalry base."))
    if cells.get("base") == "cavalry":
        cells.setdefault("size", "large")


def _bold(cells: Cells) -> tuple[Stat, ...]:
    codes = [code for written in cells.get("bold", ()) for code in slug(written).split("-")]
    if not all(code in _BOLD for code in codes):
        raise BadCell("bold", _("characteristics, as in “INI, ATT”"))
    return tuple(dict.fromkeys(_BOLD[code] for code in codes))


def _with_implied(profile: Profile, implied: list[str], card_languages: set[Language], remarks: list[Words]) -> Profile:
    """Printing an ability that a figure has by its status improves it, so those in brackets must not count."""
    for written in implied:
        ability = _ability(written, card_languages, remarks)
        if any(held.trait.id == ability.name for held in traits.of_profile(profile).abilities.held):
            remarks.append(_("“{written}” comes with its status, and does not count as printed.", written=written))
        else:
            profile = replace(profile, abilities=(*profile.abilities, ability))
    return profile


def _gaps(profile: Profile) -> Iterator[Words]:
    held = {ability.name for ability in profile.abilities}
    if "flight" in held and not profile.air_move:
        yield _("It has Flight, but no second MOV for the air, as in 15/20.")
    if profile.air_move and "flight" not in held:
        yield _("It has a MOV for the air, but cannot fly without Flight.")
    if "concentration" in held and not profile.bold:
        yield _("Text does not show bold type. Mark its bold characteristics for Concentration in the army builder.")
