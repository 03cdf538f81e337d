"""What can be asked on the Party page. A `seat` is a clan's id, and a `unit` is the id of one of its members."""

from typing import Annotated

from msgspec import Meta

from engine.api import MAX_NAME_LENGTH, Id, Name, PartyChange, PartyCommand, Reference, SetAttendance
from engine.tactics.model.commands import References
from engine.tactics.model.content import Tier
from engine.tactics.model.numbers import MAX_MEMBERS, ClassNumbers, Numbers, Price
from engine.tactics.model.party import Funds

# Left empty, one is picked.
OptionalName = Annotated[str, Meta(max_length=MAX_NAME_LENGTH)]


class FoundClan(PartyCommand, frozen=True, tag="found_clan"):
    """With no `roles`, the units are ready-made."""

    name: OptionalName = ""
    emblem: Id | None = None
    roles: References = ()
    names: Annotated[tuple[OptionalName, ...], Meta(max_length=MAX_MEMBERS)] = ()


class Enrol(PartyCommand, frozen=True, tag="enrol_clan"):
    """Carries the clan that a seat has in a one-off battle into the campaign."""

    seat: Reference


class ClanCommand(PartyCommand, frozen=True):
    seat: Reference


class RenameClan(ClanCommand, frozen=True, tag="rename_clan"):
    name: Name


class RaiseTier(ClanCommand, frozen=True, tag="raise_tier"):
    pass


class Buy(ClanCommand, frozen=True, tag="buy"):
    item: Reference
    # The unit that is to carry it. With none, it goes to the store.
    unit: Reference = ""


class Sell(ClanCommand, frozen=True, tag="sell"):
    item: Reference


class Hire(ClanCommand, frozen=True, tag="hire"):
    role: Reference
    name: OptionalName = ""


class MemberCommand(ClanCommand, frozen=True):
    unit: Reference


class Design(MemberCommand, frozen=True, tag="design_unit"):
    """For a unit that has not fought. With no `abilities`, it takes the first of its class."""

    role: Reference
    abilities: References = ()


class RenameMember(MemberCommand, frozen=True, tag="rename_unit"):
    name: Name


class Learn(MemberCommand, frozen=True, tag="learn"):
    ability: Reference


class ChangeClass(MemberCommand, frozen=True, tag="change_class"):
    role: Reference


class Equip(MemberCommand, frozen=True, tag="equip"):
    """What is left out stays as it is."""

    abilities: References | None = None
    items: References | None = None


class Heal(MemberCommand, frozen=True, tag="heal"):
    pass


class Dismiss(MemberCommand, frozen=True, tag="dismiss"):
    pass


class Pick(MemberCommand, frozen=True, tag="pick"):
    needs_fight = True

    fielded: bool = True


class GiveRewards(PartyChange, frozen=True, tag="give_rewards"):
    """An amount that is left out is as the battle earned it."""

    seat: Reference
    renown: Funds | None = None
    coin: Funds | None = None
    training: Funds | None = None
    items: bool = True


class SetClan(PartyChange, frozen=True, tag="set_clan"):
    seat: Reference
    tier: Tier | None = None
    renown: Funds | None = None
    coin: Funds | None = None


class SetMember(PartyChange, frozen=True, tag="set_unit"):
    seat: Reference
    unit: Reference
    training: Funds | None = None
    injured: bool | None = None


class SetNumbers(PartyChange, frozen=True, tag="set_campaign_numbers"):
    """A number that is left out goes back to its default."""

    numbers: Numbers = Numbers()


class SetClass(PartyChange, frozen=True, tag="set_class"):
    numbers: ClassNumbers


class SetPrice(PartyChange, frozen=True, tag="set_price"):
    item: Reference
    price: Price


PARTY_COMMANDS: tuple[type[PartyCommand], ...] = (
    FoundClan, Enrol, SetAttendance, RenameClan, RaiseTier, Buy, Sell, Hire, Design, RenameMember, Learn, ChangeClass,
    Equip, Heal, Dismiss, Pick, GiveRewards, SetClan, SetMember, SetNumbers, SetClass, SetPrice,
)  # fmt: skip
