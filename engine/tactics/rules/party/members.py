"""What a member of a clan is at its Tier: its class, its abilities, its items and its sheet."""

from collections.abc import Iterable

from msgspec.structs import asdict, replace

from engine.api import Refusal, slug
from engine.tactics.data import classes
from engine.tactics.messages.party import BadParty
from engine.tactics.model.content import UNPLACED, Sheet, Technique
from engine.tactics.model.numbers import ClassNumbers
from engine.tactics.model.party import Member, Party, Record


def class_numbers(party: Party, role: str) -> ClassNumbers:
    if role not in classes.CLASSES:
        raise Refusal(BadParty.no_such_class)
    base = classes.CLASSES[role]
    printed = ClassNumbers(
        role, base.hp, base.move, base.jump, base.accuracy, base.evade, base.shield, base.mitigation, base.weapon.dice
    )
    return next((changed for changed in party.classes if changed.role == role), printed)


def class_sheet(party: Party, role: str, tier: int) -> Sheet:
    numbers, base = asdict(class_numbers(party, role)), classes.CLASSES[role]
    weapon = replace(base.weapon, dice=numbers.pop("dice"))
    return classes.scaled(replace(base, weapon=weapon, **numbers), 1, tier, party.numbers)


def roles(member: Member) -> list[str]:
    """The classes that it can have. One that came with a class of its own can go back to that."""
    own = [member.own.role] if member.own else []
    return list(dict.fromkeys((*own, *classes.CLASSES)))


def of_class(member: Member) -> list[str]:
    """The abilities of its present class."""
    own = member.own.abilities if member.own and member.own.role == member.role else ()
    taught = classes.CLASSES[member.role].abilities if member.role in classes.CLASSES else ()
    return list(dict.fromkeys(each.id for each in (*own, *taught)))


def ability(member: Member, ability_id: str) -> Technique:
    own = member.own.abilities if member.own else ()
    return next((each for each in own if each.id == ability_id), None) or classes.ABILITIES[ability_id]


def item(record: Record, item_id: str) -> Technique:
    return next((each for each in record.own_items if each.id == item_id), None) or classes.ITEMS[item_id]


def sheet(party: Party, record: Record, member: Member) -> Sheet:
    """It holds only what is readied, so a battle tells rivals nothing of the rest."""
    if member.own and member.own.role == member.role:
        base = classes.scaled(member.own, member.own_tier, record.tier, party.numbers)
    else:
        base = class_sheet(party, member.role, record.tier)
    return replace(
        base,
        id=slug(member.name) or "unit",
        name=member.name,
        start=UNPLACED,
        abilities=(*(ability(member, each) for each in member.readied), *member.passives),
        items=tuple(item(record, each) for each in member.items),
    )


def readiable(party: Party, member: Member, wanted: Iterable[str]) -> tuple[str, ...]:
    """As many of these abilities as it may have readied together, the earlier ones first."""
    own, numbers = of_class(member), party.numbers
    unique = list(dict.fromkeys(wanted))
    borrowed = [each for each in unique if each not in own][: numbers.borrowed_abilities]
    return tuple(each for each in unique if each in own or each in borrowed)[: numbers.readied_abilities]


def fully_readied(party: Party, member: Member) -> Member:
    """With its free places filled from what it has learned."""
    return replace(member, readied=readiable(party, member, (*member.readied, *member.learned)))


def with_recruit(party: Party, record: Record, role: str, name: str) -> Record:
    known = class_sheet(party, role, 1).abilities[: party.numbers.starting_abilities]
    taken = {member.name for each in (*party.records, record) for member in each.members}
    name, serial = name.strip() or classes.free_name(taken), record.serial + 1
    check_name(name, record.members)
    member = Member(f"{record.id}-{serial}", name, role, learned=tuple(each.id for each in known))
    return replace(record, members=(*record.members, fully_readied(party, member)), serial=serial)


def check_name(name: str, others: Iterable[Member | Record]) -> None:
    if any(other.name.casefold() == name.casefold() for other in others):
        raise Refusal(BadParty.name_taken(name))


def fit(record: Record) -> list[Member]:
    """Those who can be fielded. If all are injured they all can, so that no clan is ever stuck."""
    return [member for member in record.members if not member.injured] or list(record.members)


def lineup(record: Record, places: int) -> list[Member]:
    """Those who were picked last time, and then the others."""
    return sorted(fit(record), key=lambda member: member.id not in record.picks)[:places]
