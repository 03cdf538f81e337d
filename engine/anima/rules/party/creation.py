"""Making a character, from a name to a sheet that may enter a conflict."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from msgspec.structs import replace

from engine.anima.data import packages
from engine.anima.data.catalogue import WEAPON_EFFECTS, with_power
from engine.anima.data.packages import PACKAGES, Package
from engine.anima.data.powers import POWERS
from engine.anima.data.traits import NEMESIS_PASSIONS
from engine.anima.model import events
from engine.anima.model import party_commands as c
from engine.anima.model.content import Sheet, Skill, Weapon
from engine.anima.model.party import Draft, Story
from engine.anima.model.state import Conflict
from engine.anima.rules import builds, designs, passions, setup
from engine.anima.rules.party import advancement, bonds, offered, places, records, sheets, slots, wording
from engine.anima.rules.play import Play
from engine.api import Late, Msg, NotYours, Refusal, Viewer, Words, _, joined, n_, numbered, require

MAX_MEMBERS = 24
RATINGS = (4, 3, 2)

Part = Literal["passion", "talents", "powers", "gear"]


class Missing(NamedTuple):
    part: Part
    todo: Words


def begin(play: Play, command: c.NewCharacter, viewer: Viewer) -> None:
    conflict, name = play.state, command.name.strip()
    if not (viewer.gm or viewer.person):
        raise NotYours(_("Join the table by its invite to make a character."))
    for seat, draft in conflict.party.drafts.items():
        if seat in viewer.seats:
            raise Late(_("Finish or discard {who} first.", who=draft.sheet.name))
    seats = records.names(conflict)
    require(len(seats) < MAX_MEMBERS, _("A party holds at most {limit} characters.", limit=MAX_MEMBERS))
    wording.check_name_free(conflict, name)
    # A key that was given out for a discarded sheet must not open the next one.
    taken = {*seats, *(fighter.id for fighter in conflict.fighters)}
    seat = numbered("pc", taken, first=conflict.party.made + 1)
    unnamed = tuple(Skill("?", rating) for rating in RATINGS)
    sheet = Sheet(seat, name, unnamed, command.emblem, command.concept.strip())
    records.update_party(play, made=int(seat.removeprefix("pc-")))
    records.update(play, seat, draft=Draft(sheet), story=Story(command.mark.strip()))


def discard(play: Play, command: c.DiscardDraft) -> None:
    sheets.unfinished(play.state, command.seat)
    records.forget(play, command.seat)


def take_package(play: Play, command: c.DraftPackage) -> None:
    sheet = sheets.unfinished(play.state, command.seat).sheet
    require(not play.state.options.power_slots, _("With power slots, powers come from the GM’s modules."))
    require(command.package in PACKAGES, _("There is no such package of powers."))
    records.update(play, sheet.id, spare_weapon=None, spare_eidolons=())
    sheets.store(play, replace(sheet, powers=(), weapon=None, eidolons=()))
    sheets.store(play, with_package(play.state, sheets.sheet_of(play.state, sheet.id), PACKAGES[command.package]))


def with_package(conflict: Conflict, sheet: Sheet, package: Package) -> Sheet:
    for power in package.powers[: advancement.starting_count(conflict)]:
        sheet = with_power(sheet, POWERS[power])
    if package.weapon and (room := sheets.weapon_slots(conflict, sheet)):
        effects = tuple(WEAPON_EFFECTS[each] for each in package.weapon.effects[:room])
        sheet = replace(sheet, weapon=Weapon(package.weapon.name, effects))
    ready = designs.ready_eidolons(conflict.house_rules)
    for key in package.eidolons[: sheets.bonds(conflict, sheet)]:
        sheet = replace(sheet, eidolons=(*sheet.eidolons, bonds.named_apart(conflict, sheet, ready[key])))
    return sheet


def take_power(play: Play, command: c.DraftPower) -> None:
    conflict, sheet = play.state, sheets.unfinished(play.state, command.seat).sheet
    wanted = offered.power(conflict, command.power)
    needed = sheets.missing_needs(sheet.powers, wanted) if command.with_needs else []
    for power in (*needed, wanted):
        if conflict.options.power_slots:
            slots.check_owns(conflict, sheet, power.id)
            require(power not in sheet.powers, _("{who} already has {power}.", who=sheet.name, power=power.name))
        advancement.check_may_take(sheet, power)
        sheet = with_power(sheet, power)
    allowed = advancement.starting_count(conflict)
    too_many = n_(
        "A new character has {n} power. Remove one first.", "A new character has {n} powers. Remove one first.", allowed
    )
    require(len(sheet.powers) <= allowed, too_many)
    sheets.set_powers(play, sheet.id, sheet.powers)


def drop_power(play: Play, command: c.DropDraftPower) -> None:
    sheet = sheets.unfinished(play.state, command.seat).sheet
    if all(power.id != command.power for power in sheet.powers):
        raise Late(_("{who} has no such power.", who=sheet.name))
    sheets.set_powers(play, sheet.id, sheets.without_power(sheet.powers, command.power))


def missing(conflict: Conflict, draft: Draft) -> Iterator[Missing]:
    """What keeps a sheet out of conflicts."""
    sheet = draft.sheet
    lovable = wording.others(conflict, sheet.id)
    if not sheet.passion:
        yield Missing("passion", _("Choose a passion."))
    if passions.is_for_ally(sheet.passion) and lovable and sheet.loves not in lovable:
        yield Missing("passion", _("Say whom {who} loves.", who=sheet.name))
    if sheet.passion in NEMESIS_PASSIONS and not (sheet.nemesis and sheet.nemesis_faction):
        yield Missing("passion", _("Name a nemesis and their faction."))
    if blanks := draft.traits.count(""):
        yield Missing("talents", n_("Name {n} more trait.", "Name {n} more traits.", blanks))
    if blanks := draft.skills.count(""):
        yield Missing("talents", n_("Name {n} more skill.", "Name {n} more skills.", blanks))
    if not wording.are_different(draft.skills):
        yield Missing("talents", wording.SKILLS_ALIKE)
    left = advancement.starting_count(conflict) - len(sheet.powers)
    if left > 0 and not conflict.options.power_slots:
        yield Missing("powers", n_("Choose {n} more power.", "Choose {n} more powers.", left))
    if left < 0:
        yield Missing("powers", n_("Remove {n} power.", "Remove {n} powers.", -left))
    yield from (Missing("powers", problem) for problem in builds.power_problems(sheet.powers))
    yield from (Missing("gear", todo) for todo in unfilled(conflict, sheet))


def unfilled(conflict: Conflict, sheet: Sheet) -> Iterator[Words]:
    if (empty := sheets.weapon_slots(conflict, sheet) - sheets.effects_held(sheet)) > 0:
        yield n_("Choose {n} weapon effect.", "Choose {n} weapon effects.", empty)
    if (empty := sheets.bonds(conflict, sheet) - len(sheet.eidolons)) > 0:
        yield n_("Choose {n} eidolon.", "Choose {n} eidolons.", empty)


def finish(play: Play, command: c.FinishCharacter) -> None:
    draft = sheets.unfinished(play.state, command.seat)
    if todo := [each.todo for each in missing(play.state, draft)]:
        raise Refusal(joined(" ", todo))
    _join_party(play, draft, waived=False)


def waive(play: Play, command: c.WaiveSheet) -> None:
    """Suggestions fill the gaps among traits and skills, and each power that was not chosen is banked as a pick."""
    draft = sheets.unfinished(play.state, command.seat)
    traits, skills = _filled(draft.traits, packages.TRAITS), _filled(draft.skills, packages.SKILLS)
    _join_party(play, replace(draft, traits=traits, skills=skills), waived=any(missing(play.state, draft)))


def _filled(names: Sequence[str], suggestions: Sequence[Msg]) -> tuple[str, ...]:
    # They are the player's own text from here on.
    spare = (text for text in map(str, suggestions) if text not in names)
    return tuple(name or next(spare) for name in names)


def _join_party(play: Play, draft: Draft, waived: bool) -> None:
    conflict, seat = play.state, draft.sheet.id
    skills = tuple(map(Skill, draft.skills, RATINGS))
    loves = draft.sheet.loves if draft.sheet.loves in wording.others(conflict, seat) else ""
    sheet = replace(draft.sheet, traits=draft.traits, skills=skills, loves=loves)
    setup.check_room_for([each for each in conflict.fighters if not each.out_of_sight], sheet)
    starting = advancement.starting_count(conflict)
    records.update(play, seat, spare_weapon=None, spare_eidolons=())
    if conflict.options.power_slots:
        records.update(play, seat, draft=None, starting=starting, slots=starting)
    else:
        records.update(play, seat, draft=None, starting=starting, picks=max(0, starting - len(sheet.powers)))
    play.set(fighters=(*conflict.fighters, *setup.new_fighters(sheet, "party", conflict.table_rules)))
    play.state = places.with_sidelined(play.state, seat, True)
    play.log(events.CharacterMade(sheet.name, waived))
