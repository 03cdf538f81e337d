"""Abilities as a card writes them, in English or French."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from functools import lru_cache
from typing import get_args

from engine.api import MAX_NAME_LENGTH, BadCell, Language, Msg, UnclearCell, Words, _, joined, rule_id, slug
from engine.confrontation.data import spellings
from engine.confrontation.data.trait_books import ABILITIES
from engine.confrontation.data.words import canonical, for_reader, in_english
from engine.confrontation.editor.cards import vocabulary
from engine.confrontation.model.basics import Ability
from engine.confrontation.rules import traits

_LANGUAGES: tuple[Language, ...] = get_args(Language)
_NAME_AND_X = re.compile(r"(.*?)(\s*/.*|\s+[-+]?\d+)?")
_BRACKETS = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
# What a sacred or steam weapon can be limited to. Any other word after it is the weapon's name.
_WEAPON_USES = ("melee", "shot", "spell", "miracle")
_ABOUT_A_NAME = ("alliance", "personal-enemy", "blood-brother")
_MIN_LIKENESS = 0.86


def written_as(ability: Ability) -> str:
    """In English, which `read` takes back."""
    trait = ABILITIES.get(ability.name)
    x = ability.word or (str(ability.value) if ability.value or (trait and trait.rated) else "")
    return (traits.before_x(trait) if trait else "/").join(filter(None, (trait.name if trait else ability.label, x)))


def as_shown(ability: Ability) -> Words:
    """Like `written_as`, in the reader's language."""
    trait = ABILITIES.get(ability.name)
    if trait is None:
        return written_as(ability)
    x = for_reader(ability.word) or (str(ability.value) if ability.value or trait.rated else "")
    return joined(traits.before_x(trait), (ABILITIES.names[trait.id], x))


def is_known(written: str) -> bool:
    return bool(_meanings(written))


def is_whole(written: str) -> bool:
    """It is known, and has its X if it takes one."""
    return any(not spellings.lacks_x(written, ability) for ability in _meanings(written).values())


def looks_like_one(written: str) -> bool:
    name, x = _name_and_x(written)
    if is_known(written) or slug(name) in vocabulary.ABILITIES_WITH_NO_RULE:
        return True
    return not vocabulary.is_equipment(written) and bool(x.startswith("/") or _respelt(written))


def without_implied(text: str) -> tuple[str, list[str]]:
    """The text without the abilities that follow in brackets, and those abilities."""
    implied: list[str] = []

    def taken(bracket: re.Match[str]) -> str:
        before = re.split("[,;.]", text[: bracket.start()])[-1].strip()
        inside = vocabulary.phrases(bracket[1])
        is_its_x = bool(before) and is_known(f"{before} {bracket[0]}") and not is_whole(before)
        if is_its_x or not any(map(is_known, inside)):
            return bracket[0]
        implied.extend(inside)
        return "."

    return _BRACKETS.sub(taken, text), implied


def languages_of(names: Iterable[str]) -> set[Language]:
    """Those that some of these names can only be in."""
    known = (_meanings(written) for written in names)
    return {language for meanings in known if len(meanings) == 1 for language in meanings}


def read(written: str, languages: set[Language], remarks: list[Words]) -> Ability:
    """One that has no rule becomes a reminder. `languages` are those that its card may be in."""
    if slug(written).isdigit():
        raise BadCell("abilities", _("names with commas between, and whole values, as in “Leadership/10, Brutal”"))
    spelt = written if is_known(written) else _respelt(written)
    if not spelt:
        remarks.append(_no_rule(written))
        return _reminder(written)
    meanings = _meanings(spelt)
    ability = next(iter(meanings.values()))
    if len(set(meanings.values())) > 1:
        language = _only(languages)
        ability = meanings[language]
        remarks.append(_read_as(written, language, ABILITIES.names[ability.name]))
    elif spelt != written or _has_unused_x(written, ability):
        remarks.append(_("“{written}” is read as {name}.", written=written, name=as_shown(ability)))
    if spellings.lacks_x(spelt, ability):
        trait = ABILITIES[ability.name]
        example = f"{trait.name}/{5 if trait.rated else 'X'}"
        raise BadCell("abilities", _("a value after “{written}”, as in {example}", written=written, example=example))
    return ability


def said_to_have_no_rule(remark: Words) -> str:
    """The id that a house rule would need, if this remark is about a name with no rule."""
    written = dict(remark.args).get("written") if isinstance(remark, Msg) else None
    return _reminder(written).name if isinstance(written, str) and remark == _no_rule(written) else ""


def _no_rule(written: str) -> Msg:
    return _("“{written}” has no rule here. It shows on the figure as a reminder.", written=written)


@lru_cache(maxsize=1024)
def _meanings(written: str) -> dict[Language, Ability]:
    found = {language: ability for language in _LANGUAGES if (ability := spellings.read(written, language))}
    is_a_flail = any(ability.name == "bane" for ability in found.values()) and _is_a_flail(written)
    return {} if is_a_flail else {language: _tidied(ability) for language, ability in found.items()}


def _is_a_flail(written: str) -> bool:
    """The French for Bane is also a weapon."""
    return bool(re.fullmatch(r"fleau(?: d'armes?| de guerre| lourd| a .*)?", vocabulary.plain(written)))


def _tidied(ability: Ability) -> Ability:
    if "equipment" in ABILITIES[ability.name].tags and canonical(ability.word) not in _WEAPON_USES:
        return Ability(ability.name)
    if not ability.word or ability.name in _ABOUT_A_NAME:
        return ability
    leading = re.match(rf"(?:(?:a|aux?|to|contre|against)\s+)?{vocabulary.ARTICLE}?", vocabulary.plain(ability.word))
    return Ability(ability.name, ability.value, in_english(ability.word[leading.end() if leading else 0 :]))


def _name_and_x(written: str) -> tuple[str, str]:
    parts = _NAME_AND_X.fullmatch(written)
    return (parts[1], (parts[2] or "").strip()) if parts else (written, "")


@lru_cache(maxsize=1024)
def _respelt(written: str) -> str:
    """A known name that it is a slip or a plural of, with its X as a whole number. Empty if there is none."""
    name, x = _name_and_x(written)
    wanted = slug(name)
    # The start must agree, or Invulnerable would be Vulnerable.
    near = [
        known
        for names in spellings.SPELLINGS.values()
        for known in names
        if known[:2] == wanted[:2] and abs(len(known) - len(wanted)) <= 2
    ]
    for known in get_close_matches(wanted, near, 1, _MIN_LIKENESS):
        if is_known(spelt := f"{known} {re.sub(r'(?<=[0-9])[.,][0-9]+', '', x)}".strip()):
            return spelt
    return ""


def _has_unused_x(written: str, ability: Ability) -> bool:
    trait = ABILITIES[ability.name]
    return not (trait.rated or ability.word) and bool(re.search("[0-9/(:]", written))


def _reminder(written: str) -> Ability:
    name, x = _name_and_x(written)
    x, name = x.strip("/ "), name or written
    # A built-in ability with an X that makes no sense must not act as that ability.
    reminder_id = rule_id(name) if rule_id(name) not in ABILITIES else rule_id(written)
    if reminder_id in ABILITIES:
        reminder_id = "reminder"
    if re.fullmatch(r"[-+]?[1-9][0-9]?", x):
        return Ability(reminder_id, int(x), label=name[:MAX_NAME_LENGTH])
    return Ability(reminder_id, word=x[:MAX_NAME_LENGTH], label=name[:MAX_NAME_LENGTH])


def _read_as(written: str, language: Language, name: Msg) -> Msg:
    if language == "French":
        return _("“{written}” is taken as French, and read as {name}.", written=written, name=name)
    return _("“{written}” is taken as English, and read as {name}.", written=written, name=name)


def _only(languages: set[Language]) -> Language:
    if len(languages) != 1:
        raise UnclearCell(
            "abilities",
            _(
                "“Ruthless” for a French card’s Brutal or “Brute épaisse” for an English card’s, "
                "since this roster could be in either language"
            ),
        )
    return next(iter(languages))
