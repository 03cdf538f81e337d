"""Picks, the powers that they buy, and the rule that nobody gets more than one ahead."""

from msgspec.structs import replace

from engine.anima.data.catalogue import with_power
from engine.anima.messages.party import Reward
from engine.anima.model import events
from engine.anima.model import party_commands as c
from engine.anima.model.content import MAX_POWERS, Power, Sheet
from engine.anima.model.options import Method
from engine.anima.model.state import Conflict, Fighter
from engine.anima.rules import builds
from engine.anima.rules.party import offered, records, sheets
from engine.anima.rules.play import Play
from engine.api import Refusal, Rewarded, _, listed, n_, require


def method(conflict: Conflict, seat: str) -> Method:
    return conflict.party.member(seat).method or conflict.options.advancement


def count(conflict: Conflict, character: Fighter) -> int:
    """What the one-ahead rule compares: powers, or with that option, slots."""
    powers = len(character.sheet.powers)
    if not conflict.options.power_slots:
        return powers
    return max(powers, conflict.party.member(character.id).slots or conflict.options.starting_slots)


def starting_count(conflict: Conflict) -> int:
    """For a new character. Picks that are left over from a waived sheet count as spent."""
    options, active = conflict.options, records.active(conflict)
    if options.power_slots:
        return min((count(conflict, each) for each in active), default=options.starting_slots)
    counts = (max(count(conflict, each), conflict.party.member(each.id).starting) for each in active)
    return max(1, min(counts, default=options.starting_powers))


def behind(conflict: Conflict, character: Fighter) -> list[Fighter]:
    own = count(conflict, character)
    return [other for other in records.active(conflict) if count(conflict, other) < own]


def check_may_spend(conflict: Conflict, character: Fighter) -> None:
    member, options, own = conflict.party.member(character.id), conflict.options, count(conflict, character)
    require(member.picks, _("{who} has no pick to spend.", who=character.name))
    sheets.check_between_conflicts(conflict)
    if options.power_slots:
        require(own < options.max_slots, _("A character has at most {limit} slots.", limit=options.max_slots))
    require(own < MAX_POWERS, _("A character has at most {limit} powers.", limit=MAX_POWERS))
    if slower := behind(conflict, character):
        names = listed([other.name for other in slower])
        size = n_("{n} slot", "{n} slots", own) if options.power_slots else n_("{n} power", "{n} powers", own)
        raise Refusal(
            n_(
                "{who} waits until {names} has {size} too. Nobody may be more than one ahead.",
                "{who} waits until {names} have {size} too. Nobody may be more than one ahead.",
                len(slower),
                who=character.name,
                names=names,
                size=size,
            )
        )


def check_may_take(sheet: Sheet, power: Power) -> None:
    if why := builds.why_not_power(sheet.powers, power):
        raise Refusal(why)
    # A ready-made character may have a power of their own by that name.
    is_new = all(held.name != power.name or held.standard_id == power.standard_id for held in sheet.powers)
    require(is_new, _("{who} already has {power}.", who=sheet.name, power=power.name))


def named_powers(conflict: Conflict, seat: str) -> list[Power]:
    """A pick whose power is no longer on offer buys any other."""
    on_offer = offered.powers(conflict)
    return [on_offer[each] for each in conflict.party.member(seat).named if each in on_offer]


def spend(play: Play, command: c.SpendPick) -> None:
    conflict, character = play.state, sheets.finished(play.state, command.seat)
    member = conflict.party.member(character.id)
    check_may_spend(conflict, character)
    picks, named = member.picks - 1, named_powers(conflict, character.id)
    if conflict.options.power_slots:
        records.update(
            play, character.id, picks=picks, named=member.named[:picks], slots=count(conflict, character) + 1
        )
        play.log(Rewarded(character.name, Reward.slot))
        return
    power = offered.power(conflict, command.power)
    if power in named:
        named.remove(power)
    elif len(named) > picks:
        names = listed([each.name for each in named])
        raise Refusal(_("The GM has named what {who} gains: {powers}.", who=character.name, powers=names))
    check_may_take(character.sheet, power)
    records.update(play, character.id, picks=picks, named=tuple(each.id for each in named))
    sheets.set_powers(play, character.id, with_power(character.sheet, power).powers)
    play.log(Rewarded(character.name, Reward.power(power.name)))


def gain_picks(play: Play, character: Fighter, picks: int) -> None:
    records.update(play, character.id, picks=play.state.party.member(character.id).picks + picks)
    play.log(Rewarded(character.name, Reward.picks(picks)))


def grant(play: Play, command: c.GrantPick) -> None:
    character = sheets.finished(play.state, command.seat)
    if not command.power:
        gain_picks(play, character, 1)
        return
    member, power = play.state.party.member(character.id), offered.power(play.state, command.power)
    require(not play.state.options.power_slots, _("With power slots a pick buys a slot. Give a module instead."))
    promised = character.sheet
    for earlier in named_powers(play.state, character.id):
        promised = with_power(promised, earlier)
    check_may_take(promised, power)
    records.update(play, character.id, picks=member.picks + 1, named=(*member.named, power.id))
    play.log(Rewarded(character.name, Reward.named_pick(power.name)))


def withdraw(play: Play, command: c.WithdrawPick) -> None:
    """A named one goes first, since it may have become impossible to spend."""
    character, member = sheets.finished(play.state, command.seat), play.state.party.member(command.seat)
    require(member.picks, _("{who} has no pick to spend.", who=character.name))
    records.update(play, character.id, picks=member.picks - 1, named=member.named[:-1])
    play.log(events.PickWithdrawn(character.name))


def swap(play: Play, command: c.SwapPower) -> None:
    sheets.check_between_conflicts(play.state)
    sheet, new = sheets.finished(play.state, command.seat).sheet, offered.power(play.state, command.new)
    old = next((power for power in sheet.powers if power.id == command.old), None)
    if old is None:
        raise Refusal(_("{who} has no such power.", who=sheet.name))
    kept = sheets.without_power(sheet.powers, old.id)
    if stranded := [power.name for power in sheet.powers if power is not old and power not in kept]:
        raise Refusal(_("{power} is needed for {others}.", power=old.name, others=listed(stranded)))
    remaining = replace(sheet, powers=kept)
    check_may_take(remaining, new)
    sheets.set_powers(play, sheet.id, with_power(remaining, new).powers)
    play.log(events.PowerSwapped(sheet.name, old.name, new.name))


def set_method(play: Play, command: c.SetMethod) -> None:
    character = sheets.finished(play.state, command.seat)
    records.update(play, character.id, method=command.method or None)
    play.log(events.MethodSet(character.name, method(play.state, character.id) == "seeds"))
