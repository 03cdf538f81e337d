"""The option of power slots, which hold the powers whose modules a character owns."""

from collections.abc import Iterable

from msgspec.structs import replace

from engine.anima.data.catalogue import with_power
from engine.anima.messages.party import Reward
from engine.anima.messages.refusals import Refused
from engine.anima.model import events
from engine.anima.model import party_commands as c
from engine.anima.model.content import Sheet
from engine.anima.model.state import Conflict
from engine.anima.rules import builds
from engine.anima.rules.party import advancement, offered, records, sheets
from engine.anima.rules.play import Play
from engine.api import Refusal, Rewarded, Viewer, _, n_, require

_OPTION_IS_OFF = _("This table does not use power slots.")


def modules(conflict: Conflict, sheet: Sheet) -> tuple[str, ...]:
    """Of the powers on offer. One that a character had before the option was switched on is a module of theirs."""
    on_offer = offered.powers(conflict)
    owned = (*conflict.party.member(sheet.id).modules, *(power.standard_id for power in sheet.powers))
    return tuple(each for each in dict.fromkeys(owned) if each in on_offer)


def _keep_modules(play: Play, seat: str, power_ids: Iterable[str]) -> None:
    """That of a withdrawn power is kept too, in case it is offered again."""
    records.update(play, seat, modules=tuple(dict.fromkeys((*play.state.party.member(seat).modules, *power_ids))))


def check_owns(conflict: Conflict, sheet: Sheet, power_id: str) -> None:
    name = offered.power(conflict, power_id).name
    require(power_id in modules(conflict, sheet), _("{who} has no module of {power}.", who=sheet.name, power=name))


def give_module(play: Play, command: c.GiveModule) -> None:
    require(play.state.options.power_slots, _OPTION_IS_OFF)
    sheet, power = sheets.sheet_of(play.state, command.seat), offered.power(play.state, command.power)
    owned = modules(play.state, sheet)
    require(not power.adversaries_only, Refused.adversaries_only(power.name))
    require(power.id not in owned, _("{who} already has {power}.", who=sheet.name, power=power.name))
    _keep_modules(play, sheet.id, (*owned, power.id))
    play.log(Rewarded(sheet.name, Reward.module(power.name)))


def equip(play: Play, command: c.Equip, viewer: Viewer) -> None:
    conflict, character = play.state, sheets.finished(play.state, command.seat)
    require(conflict.options.power_slots, _OPTION_IS_OFF)
    sheets.check_between_conflicts(conflict)
    require(viewer.gm or character.benefits, _("Changing equipped powers takes the benefit of a character scene."))
    wanted, sheet, on_offer = dict.fromkeys(command.powers), character.sheet, offered.powers(conflict)
    # A power that is not on offer has no module, and stays in its slot.
    kept = (power for power in sheet.powers if power.standard_id in wanted or power.standard_id not in on_offer)
    new = replace(sheet, powers=tuple(kept))
    for power_id in wanted:
        check_owns(conflict, sheet, power_id)
        if all(power.standard_id != power_id for power in new.powers):
            new = with_power(new, on_offer[power_id])
    slots = advancement.count(conflict, character)
    require(len(new.powers) <= slots, n_("{who} has {n} slot.", "{who} has {n} slots.", slots, who=sheet.name))
    for problem in builds.power_problems(new.powers):
        raise Refusal(problem)
    records.update(play, sheet.id, slots=slots)
    _keep_modules(play, sheet.id, modules(conflict, sheet))
    sheets.set_powers(play, sheet.id, new.powers)
    if not viewer.gm:
        play.update(sheet.id, benefits=0)
    play.log(events.Equipped(sheet.name, tuple(power.name for power in new.powers)))
