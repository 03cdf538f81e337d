"""What a Tactician can do between battles, each with its price, what it changes, and why it is closed if it is."""

from collections.abc import Iterator

from msgspec.structs import replace

from engine.api import Data, PartyCommand, Words, _, joined, n_, sample_text, why_not
from engine.tactics.data import classes
from engine.tactics.messages.party import Asset
from engine.tactics.model import party_commands as c
from engine.tactics.model.content import MAX_TIER, Sheet, Technique
from engine.tactics.model.party import Member, Party, Record
from engine.tactics.model.state import Battle
from engine.tactics.rules import damage
from engine.tactics.rules.offers import describe
from engine.tactics.rules.party import commands, growth, lineup, members, store


class PartyChoice(Data, frozen=True):
    title: Words
    detail: Words
    label: Words
    command: PartyCommand
    closed: Words
    # It is readied, carried or chosen now.
    on: bool = False


def numbers_of(sheet: Sheet, tier: int) -> Words:
    numbers = _(
        "{hp} HP · Move {move} · Jump {jump} · Accuracy {accuracy} · Evade {evade} · Shield {shield} · "
        "Mitigation {mitigation}.",
        hp=sheet.hp,
        move=sheet.move,
        jump=sheet.jump,
        accuracy=sheet.accuracy,
        evade=sheet.evade,
        shield=sheet.shield,
        mitigation=sheet.mitigation,
    )
    weapon = _("{name}: {summary}.", name=sheet.weapon.name, summary=describe.summary(sheet.weapon, tier))
    reaction = _("{name}: {text}", name=sheet.reaction.name, text=sheet.reaction.text) if sheet.reaction else ""
    return joined(" ", (numbers, weapon, reaction))


class ClanChoices:
    def __init__(self, battle: Battle, party: Party, record: Record) -> None:
        self._battle, self._party, self._record = battle, party, record

    def _choice(
        self, title: Words, detail: Words, label: Words, command: c.ClanCommand, on: bool = False
    ) -> PartyChoice:
        return PartyChoice(title, detail, label, command, why_not(commands.check, self._battle, command), on)

    def _summary(self, technique: Technique) -> Words:
        uses = n_("{n} use", "{n} uses", technique.uses) if technique.uses else ""
        return joined(" · ", (describe.summary(technique, self._record.tier), uses))

    def tier(self) -> PartyChoice | None:
        record, numbers = self._record, self._party.numbers
        if record.tier == MAX_TIER:
            return None
        gains = (
            _("Every unit gains {hp} HP.", hp=numbers.hp_per_tier),
            "" if record.tier % numbers.tiers_per_die else _("Weapons gain a die."),
            "" if record.tier % damage.TIERS_PER_ROW else _("Abilities gain a die."),
        )
        label = _("Rise for {price}", price=Asset.some_renown(growth.tier_price(self._party, record)))
        return self._choice(_("Tier {tier}", tier=record.tier + 1), joined(" ", gains), label, c.RaiseTier(record.id))

    def shop(self) -> Iterator[PartyChoice]:
        for item_id in classes.PRICES:
            item, command = classes.ITEMS[item_id], c.Buy(self._record.id, item_id)
            yield self._choice(item.name, self._summary(item), self._buy_label(item_id), command)

    def _buy_label(self, item_id: str) -> Words:
        return _("Buy for {price}", price=Asset.some_coin(store.price(self._party, item_id)))

    def sales(self) -> Iterator[PartyChoice]:
        record = self._record
        for item_id in sorted(set(record.store)):
            item = members.item(record, item_id)
            label: Words = _("Sell")
            if item_id in classes.PRICES:
                label = _("Sell for {price}", price=Asset.some_coin(store.sale_price(self._party, item_id)))
            title = f"{sample_text(item.name)} ×{record.store.count(item_id)}"
            yield self._choice(title, self._summary(item), label, c.Sell(record.id, item_id))

    def recruits(self) -> Iterator[PartyChoice]:
        record = self._record
        label = _("Recruit for {price}", price=Asset.some_coin(growth.recruit_price(self._party, record)))
        for role in classes.CLASSES:
            sheet = members.class_sheet(self._party, role, record.tier)
            detail = joined(" ", (sheet.blurb, numbers_of(sheet, record.tier)))
            yield self._choice(role, detail, label, c.Hire(record.id, role))

    def healing(self, member: Member) -> PartyChoice | None:
        if not member.injured:
            return None
        label = _("Heal for {price}", price=Asset.some_coin(growth.healing_price(self._party, self._record)))
        return self._choice(
            _("Injured"), _("It misses a battle unless healed."), label, c.Heal(self._record.id, member.id)
        )

    def pick(self, member: Member) -> PartyChoice:
        is_fielded = lineup.unit_of(self._battle, member.id) is not None
        command = c.Pick(self._record.id, member.id, not is_fielded)
        if is_fielded:
            return self._choice(_("Fielded"), "", _("Rest"), command, on=True)
        return self._choice(_("In reserve"), "", _("Field"), command)

    def readying(self, member: Member) -> Iterator[PartyChoice]:
        own = members.of_class(member)
        for each in member.learned:
            ability, is_readied = members.ability(member, each), each in member.readied
            readied = store.without(member.readied, [each]) if is_readied else (*member.readied, each)
            detail = joined(" · ", (self._summary(ability), "" if each in own else _("from another class")))
            command = c.Equip(self._record.id, member.id, abilities=readied)
            yield self._choice(ability.name, detail, _("Put away") if is_readied else _("Ready"), command, is_readied)

    def learning(self, member: Member) -> Iterator[PartyChoice]:
        """A unit that has not fought, and has no training to spend, exchanges its oldest ability instead."""
        seat, price = self._record.id, self._party.numbers.learning
        exchanges = not member.has_fought and member.training < price and member.learned
        for each in members.of_class(member):
            if each in member.learned:
                continue
            ability = members.ability(member, each)
            if exchanges:
                label = _("Take in place of {ability}", ability=members.ability(member, member.learned[0]).name)
                command: c.ClanCommand = c.Design(seat, member.id, member.role, (*member.learned[1:], each))
            else:
                label, command = (
                    _("Learn for {price}", price=Asset.some_training(price)),
                    c.Learn(seat, member.id, each),
                )
            yield self._choice(ability.name, self._summary(ability), label, command)

    def carried(self, member: Member) -> Iterator[PartyChoice]:
        for each in member.items:
            item = members.item(self._record, each)
            command = c.Equip(self._record.id, member.id, items=store.without(member.items, [each]))
            yield self._choice(item.name, self._summary(item), _("Put in the store"), command, on=True)

    def to_carry(self, member: Member) -> Iterator[PartyChoice]:
        """From the store, or else from the shop."""
        record = self._record
        for each in dict.fromkeys((*sorted(record.store), *classes.PRICES)):
            item = members.item(record, each)
            if each in record.store:
                label: Words = _("Take from the store ({count})", count=record.store.count(each))
                command: c.ClanCommand = c.Equip(record.id, member.id, items=(*member.items, each))
            else:
                label, command = self._buy_label(each), c.Buy(record.id, each, member.id)
            yield self._choice(item.name, self._summary(item), label, command)

    def other_classes(self, member: Member) -> Iterator[PartyChoice]:
        record = self._record
        for role in members.roles(member):
            if role == member.role:
                continue
            sheet = members.sheet(self._party, record, replace(member, role=role))
            if member.has_fought:
                label = _("Change for {price}", price=Asset.some_training(self._party.numbers.class_change))
                command: c.ClanCommand = c.ChangeClass(record.id, member.id, role)
            else:
                label, command = _("Change"), c.Design(record.id, member.id, role)
            yield self._choice(role, joined(" ", (sheet.blurb, numbers_of(sheet, record.tier))), label, command)

    def dismissal(self, member: Member) -> PartyChoice:
        detail = _("It leaves for good, with its training. Its items go to the store.")
        label = _("Dismiss {who}", who=member.name)
        return self._choice(member.name, detail, label, c.Dismiss(self._record.id, member.id))
