"""The parts of a sheet that a player words freely, while making a character or later."""

from collections.abc import Sequence
from itertools import zip_longest

from msgspec.structs import replace

from engine.anima.data.traits import NEMESIS_PASSIONS
from engine.anima.messages.refusals import Refused
from engine.anima.model import events
from engine.anima.model import party_commands as c
from engine.anima.model.content import Sheet
from engine.anima.model.party import Link
from engine.anima.model.state import Conflict
from engine.anima.rules import passions
from engine.anima.rules.party import records, seeds, sheets
from engine.anima.rules.play import Play
from engine.api import _, n_, require


def check_name_free(conflict: Conflict, name: str, seat: str = "") -> None:
    taken = [other for other_seat, other in records.names(conflict).items() if other_seat != seat]
    require(name.casefold() not in map(str.casefold, taken), Refused.name_taken(name))


def write_draft(play: Play, command: c.DraftWords) -> None:
    draft = sheets.unfinished(play.state, command.seat)
    traits, skills = _three(command.traits, draft.traits), _three(command.skills, draft.skills)
    records.update(play, command.seat, draft=replace(draft, traits=traits, skills=skills))
    _write(play, draft.sheet, command)


def _three(typed: Sequence[str] | None, before: tuple[str, ...]) -> tuple[str, ...]:
    if typed is None:
        return before
    require(len(typed) <= len(before), _("A character has three traits and three skills."))
    return (*(each.strip() for each in typed), *[""] * (len(before) - len(typed)))


def reword(play: Play, command: c.Reword) -> None:
    """A trait's mark and a skill's rating stay with its place on the sheet."""
    sheets.check_between_conflicts(play.state)
    before = sheets.finished(play.state, command.seat)
    sheet = sheets.sheet_of(play.state, command.seat)
    if command.traits is not None:
        traits = _all_named(command.traits)
        count = len(sheet.traits)
        require(len(traits) == count, n_("Name {n} trait.", "Name all {n} traits.", count))
        sheet = replace(sheet, traits=traits)
    if command.skills is not None:
        names, count = _all_named(command.skills), len(sheet.skills)
        require(len(names) == count, n_("Name {n} skill.", "Name all {n} skills.", count))
        require(are_different(names), SKILLS_ALIKE)
        skills = (replace(skill, name=name) for skill, name in zip(sheet.skills, names, strict=True))
        sheet = replace(sheet, skills=tuple(skills))
    _write(play, sheet, command)
    after = play[command.seat].sheet
    if (after.passion, after.loves) != (before.sheet.passion, before.sheet.loves):
        play.update(command.seat, focus=after.loves, may_pick=passions.has_focus(after.passion))
    play.log(events.Reworded(after.name))


SKILLS_ALIKE = _("Give each skill a different name.")


def are_different(names: Sequence[str]) -> bool:
    named = [name.casefold() for name in names if name]
    return len(set(named)) == len(named)


def _all_named(typed: Sequence[str]) -> tuple[str, ...]:
    return tuple(each.strip() for each in typed if each.strip())


def _write(play: Play, sheet: Sheet, command: c.SheetWords) -> None:
    typed = {
        "name": command.name,
        "blurb": command.concept,
        "emblem": command.emblem,
        "passion": command.passion,
        "loves": command.loves,
        "nemesis": command.nemesis,
        "nemesis_faction": command.faction,
    }
    new = replace(sheet, **{field: text.strip() for field, text in typed.items() if text is not None})
    if new.name != sheet.name:
        check_name_free(play.state, new.name, sheet.id)
    if not passions.is_for_ally(new.passion):
        new = replace(new, loves="")
    elif command.loves:
        require(command.loves in others(play.state, sheet.id), _("Love names another character of the party."))
    if new.passion not in NEMESIS_PASSIONS:
        new = replace(new, nemesis="", nemesis_faction="")
    sheets.store(play, new)
    if command.mark is not None:
        story = play.state.party.member(sheet.id).story
        records.update(play, sheet.id, story=replace(story, mark=command.mark.strip()))


def others(conflict: Conflict, seat: str) -> dict[str, str]:
    """The names of those whom this character could love, by seat."""
    return {each.id: each.name for each in records.current(conflict) if each.id != seat}


def write_story(play: Play, command: c.WriteStory) -> None:
    story = play.state.party.member(command.seat).story
    if command.background is not None:
        story = replace(story, background=command.background.strip())
    if command.targets is not None:
        pairs = zip_longest(command.targets, command.links, fillvalue="")
        links = [Link(target.strip(), text.strip()) for target, text in pairs]
        require(all(link.target or not link.text for link in links), _("Say whom or what each link is to."))
        story = replace(story, links=tuple(link for link in links if link.target))
    records.update(play, command.seat, story=story)
    if command.seed.strip():
        seeds.write(play, c.WriteSeed("character", command.seed, command.seat))
