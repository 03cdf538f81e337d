"""Who may give each of the party's commands, and which rule carries it out."""

from collections.abc import Callable
from typing import Any

from engine.anima.model import party_commands as c
from engine.anima.model.state import Conflict
from engine.anima.rules.party import (
    advancement,
    attendance,
    benefits,
    bonds,
    challenges,
    creation,
    equipment,
    offering,
    scenes,
    seeds,
    sheets,
    slots,
    wording,
)
from engine.anima.rules.play import Play
from engine.api import NotYours, PartyChange, PartyCommand, SetAttendance, Viewer, _

_RULES: dict[type[PartyCommand], Callable[[Play, Any], None]] = {
    c.WriteSetting: seeds.write_setting,
    c.OfferPower: offering.offer_power,
    c.OfferEidolon: offering.offer_eidolon,
    c.WithdrawEidolon: offering.withdraw_eidolon,
    c.WriteSeed: seeds.write,
    c.SettleSeed: seeds.settle,
    c.WriteStory: wording.write_story,
    c.DraftWords: wording.write_draft,
    c.DraftPackage: creation.take_package,
    c.DraftPower: creation.take_power,
    c.DropDraftPower: creation.drop_power,
    c.DraftWeapon: equipment.draft_weapon,
    c.DraftEidolon: bonds.draft_eidolon,
    c.DiscardDraft: creation.discard,
    c.FinishCharacter: creation.finish,
    c.WaiveSheet: creation.waive,
    c.Reword: wording.reword,
    c.SpendPick: advancement.spend,
    c.GrantPick: advancement.grant,
    c.WithdrawPick: advancement.withdraw,
    c.SwapPower: advancement.swap,
    c.SetMethod: advancement.set_method,
    c.GiveModule: slots.give_module,
    c.Die: attendance.die,
    c.AskForScene: scenes.ask,
    c.JoinScene: scenes.join,
    c.OpenScene: scenes.open_scene,
    c.CloseScene: scenes.close,
    c.TakeBenefit: benefits.take_chosen,
    c.DropChallenge: challenges.drop,
    c.StartChallenge: challenges.check_agreed,
}
# These work differently for the GM.
_RULES_BY_SENDER: dict[type[PartyCommand], Callable[[Play, Any, Viewer], None]] = {
    c.NewCharacter: creation.begin,
    c.FitWeapon: equipment.fit_weapon,
    c.BondEidolon: bonds.bond_eidolon,
    c.MakeChallenge: challenges.make,
    c.AnswerChallenge: challenges.answer,
    c.Equip: slots.equip,
    SetAttendance: attendance.set_attendance,
}


def carry_out(play: Play, viewer: Viewer, command: PartyCommand) -> None:
    _check_sender(play.state, viewer, command)
    if type(command) in _RULES_BY_SENDER:
        _RULES_BY_SENDER[type(command)](play, command, viewer)
    else:
        _RULES[type(command)](play, command)


def _check_sender(conflict: Conflict, viewer: Viewer, command: PartyCommand) -> None:
    match command:
        case PartyChange() if not viewer.gm:
            raise NotYours(_("Only the GM can do that."))
        case c.WriteSeed(kind="setting") if not viewer.amends:
            raise NotYours(_("The GM writes the setting seed."))
        case c.WriteSeed(kind="group") if not (viewer.gm or viewer.seats):
            raise NotYours(_("The players write the group seed. Begin a character first."))
        case c.WriteSeed(kind="character") | c.OfCharacter() | SetAttendance():
            viewer.check_controls(command.seat, sheets.sheet_of(conflict, command.seat).name)
