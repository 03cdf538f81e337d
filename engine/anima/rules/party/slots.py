"""The option of power slots, which hold the powers whose modules a character owns."""

from msgspec.structs import replace

from engine.anima.data.catalogue import with_power
from engine.anima.data.powers import POWERS
from engine.anima.messages.party import Reward
from engine.anima.messages.refusals import Refused
from engine.anima.model import events
from engine.anima.model import party_commands as c
from engine.anima.model.content import Sheet
from engine.anima.model.state import Conflict
from engine.anima.rules import builds
from engine.anima.rules.party import advancement, records, sheets
from engine.anima.rules.play import Play
from engine.api import Refusal, Rewarded, Viewer, _, n_, require

_OPTION_IS_OFF = _("This table does not use power slots.")


def modules(conflict: Conflict, sheet: Sheet) -> tuple[str, ...]:
    """A standard power that a character had before the option was switched on is a module of theirs."""
    equipped = (power.standard_id for power in sheet.powers if power.standard_id in POWERS)
    return tuple(dict.fromkeys((*conflict.party.member(sheet.id).modules, *equipped)))


def check_owns(conflict: Conflict, sheet: Sheet, power_id: str) -> None:
    name = sheets.standard_power(power_id).name
    require(power_id in modules(conflict, sheet), _("{who} has no module of {power}.", who=sheet.name, power=name))


def give_module(play: Play, command: c.GiveModule) -> None:
    require(play.state.options.power_slots, _OPTION_IS_OFF)
    sheet, power = sheets.sheet_of(play.state, command.seat), sheets.standard_power(command.power)
    owned = modules(play.state, sheet)
    require(not power.adversaries_only, Refused.adversaries_only(power.name))
    require(power.id not in owned, _("{who} already has {power}.", who=sheet.name, power=power.name))
    records.update(play, sheet.id, modules=(*owned, power.id))
    play.log(Rewarded(sheet.name, Reward.module(power.name)))


def equip(play: Play, command: c.Equip, viewer: Viewer) -> None:
    conflict, character = play.state, sheets.finished(play.state, command.seat)
    require(conflict.options.power_slots, _OPTION_IS_OFF)
    sheets.check_between_conflicts(conflict)
    require(viewer.gm or character.benefits, _("Changing equipped powers takes the benefit of a character scene."))
    wanted, sheet = dict.fromkeys(command.powers), character.sheet
    # A power that the GM made has no module, and stays in its slot.
    kept = (power for power in sheet.powers if power.standard_id in wanted or power.standard_id not in POWERS)
    new = replace(sheet, powers=tuple(kept))
    for power_id in wanted:
        check_owns(conflict, sheet, power_id)
        if all(power.standard_id != power_id for power in new.powers):
            new = with_power(new, POWERS[power_id])
    slots = advancement.count(conflict, character)
    require(len(new.powers) <= slots, n_("{who} has {n} slot.", "{who} has {n} slots.", slots, who=sheet.name))
    for problem in builds.power_problems(new.powers):
        raise Refusal(problem)
    records.update(play, sheet.id, slots=slots, modules=modules(conflict, sheet))
    sheets.set_powers(play, sheet.id, new.powers)
    if not viewer.gm:
        play.update(sheet.id, benefits=0)
    play.log(events.Equipped(sheet.name, tuple(power.name for power in new.powers)))
