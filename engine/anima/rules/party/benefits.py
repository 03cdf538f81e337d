"""The one benefit that each player takes from a character scene."""

from collections.abc import Iterator

from engine.anima.messages.party import Benefit
from engine.anima.messages.questions import Question, Reply
from engine.anima.model import events
from engine.anima.model import party_commands as c
from engine.anima.model.hooks import Permission
from engine.anima.model.state import Conflict, Fighter
from engine.anima.rules import pools, wounds
from engine.anima.rules.party import equipment, records, sheets, slots
from engine.anima.rules.play import Play
from engine.anima.rules.traits import sheet_traits_of
from engine.api import Choice, Decision, Late, _, listed, require

NOTHING = "nothing"


def choices(conflict: Conflict, character: Fighter) -> tuple[Choice, ...]:
    """Someone whose powers offer more than recovery may also decline."""
    found = list(_recoveries(conflict, character))
    finds_gates = sheet_traits_of(conflict.house_rules, character.sheet).grants(Permission.FIND_GATE)
    refits = equipment.is_smith(conflict, character) and any(each.sheet.weapon for each in records.current(conflict))
    equips = conflict.options.power_slots and slots.modules(conflict, character.sheet)
    if refits:
        found += _refits(conflict)
    if finds_gates:
        found.append(Choice("gate", Benefit.gate))
    if finds_gates or refits or equips:
        found.append(Choice(NOTHING, Benefit.nothing))
    return tuple(found)


def _recoveries(conflict: Conflict, character: Fighter) -> Iterator[Choice]:
    if character.wounds:
        yield Choice(f"heal.{character.id}", Reply.heal)
    for eidolon in conflict.eidolons(character):
        if eidolon.wounds and eidolon.place != "gone":
            yield Choice(f"heal.{eidolon.id}", Reply.heal_eidolon(eidolon.name))
    if pools.fitting(conflict.table_rules, character, "action", 1):
        yield Choice("refill", Reply.refill)
    for place, trait in enumerate(character.sheet.traits):
        if place not in character.marked_traits:
            yield Choice(f"trait.{place}", Reply.regain(trait))
            if conflict.options.trait_bonuses:
                yield Choice(f"star.{place}", Benefit.star(trait), Benefit.star_hint)


def _refits(conflict: Conflict) -> Iterator[Choice]:
    """An owner agrees to a refit by asking for it."""
    for owner in records.current(conflict):
        if wanted := conflict.party.member(owner.id).refit:
            yield Choice(
                f"refit.{owner.id}",
                Benefit.refit(wanted.name, listed(list(map(equipment.effect_name, wanted.effects)))),
            )


def offer(play: Play, character: Fighter) -> None:
    found = choices(play.state, character)
    if not found:
        play.log(events.NeedsNothing(character.name))
    elif len(found) == 1 and found[0].id != NOTHING:
        take(play, character.id, found[0].id)
    else:
        play.update(character.id, benefits=1)


def waiting(conflict: Conflict, character: Fighter) -> tuple[Choice, ...]:
    return choices(conflict, character) if character.benefits and conflict.phase != "play" else ()


def questions(conflict: Conflict) -> list[Decision]:
    """Nobody waits for those who are away. They can take theirs on the party's page."""
    asked = []
    for character in conflict.fighters:
        found = waiting(conflict, character)
        if not found or found[0].id == NOTHING:
            continue
        member = conflict.party.member(character.id)
        if member.attendance == "active" and (character.place == "field" or member.sidelined):
            question = Question.scene(character.name)
            asked.append(Decision("scene", character.seat, character.id, question, found, found[0].id))
    return asked


def take_chosen(play: Play, command: c.TakeBenefit) -> None:
    character = sheets.finished(play.state, command.seat)
    found = waiting(play.state, character)
    if not found:
        raise Late(_("{who} has no benefit to take.", who=character.name))
    require(any(choice.id == command.choice for choice in found), _("That benefit is not on offer."))
    take(play, character.id, command.choice)


def take(play: Play, who: str, choice: str) -> None:
    character = play[who]
    play.update(who, benefits=0)
    benefit, _dot, subject = choice.partition(".")
    match benefit:
        case "heal":
            wounds.heal(play, subject, 1)
        case "refill":
            play.update(who, action=pools.cap(play.state.table_rules, character, "action"))
            play.log(events.Refilled(character.name))
        case "trait" | "star":
            _mark_trait(play, character, int(subject), starred=benefit == "star")
        case "gate":
            play.log(events.GateFound(character.name))
        case "refit" if wanted := play.state.party.member(subject).refit:
            equipment.fit(play, subject, wanted, smith=character.name)


def _mark_trait(play: Play, character: Fighter, place: int, starred: bool) -> None:
    trait = character.sheet.traits[place]
    play.update(character.id, marked_traits=tuple(sorted((*character.marked_traits, place))))
    if starred:
        play.update(character.id, starred_traits=tuple(sorted({*character.starred_traits, place})))
    play.log((events.TraitStarred if starred else events.TraitRegained)(character.name, trait))
