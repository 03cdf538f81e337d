"""Pairing each crew in a list with its war machine, which a card seldom names in full."""

from dataclasses import replace as with_fields

from msgspec.structs import replace

from engine.api import ReadEntry, _, slug
from engine.confrontation.model.content import Troop
from engine.confrontation.rules import army_limits

_CREW_WORDS = {"servant", "servants", "crew", "crewman", "crewmen"}
_MIN_WORD_LENGTH = 3


def paired(entries: list[ReadEntry[Troop]]) -> list[ReadEntry[Troop]]:
    machines = [each.entry.profile.name for each in entries if army_limits.is_machine(each.entry.profile)]
    return [_with_machine(each, list(dict.fromkeys(machines))) for each in entries]


def _with_machine(read: ReadEntry[Troop], machines: list[str]) -> ReadEntry[Troop]:
    troop = read.entry
    is_crew = troop.serves or _words(troop.profile.name) & _CREW_WORDS
    if not is_crew or troop.serves in machines or army_limits.is_machine(troop.profile):
        return read
    named = [name for name in machines if _words(name) & _words(troop.serves or troop.profile.name)]
    if len(named) == 1:
        troop = replace(troop, serves=named[0])
        remark = _("It is taken as the crew of {machine}.", machine=named[0])
    elif troop.serves or machines:
        remark = _("If it is a crew, choose its war machine in the army builder.")
    else:
        return read
    return with_fields(read, entry=troop, remarks=(*read.remarks, remark))


def _words(name: str) -> set[str]:
    return {word for word in slug(name).split("-") if len(word) >= _MIN_WORD_LENGTH} - {"des", "the"}
