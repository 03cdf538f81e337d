"""The GM offers the players a setting's own powers and eidolons, or takes one off the list."""

from msgspec.structs import replace

from engine.anima.model import events
from engine.anima.model import party_commands as c
from engine.anima.model.content import Sheet
from engine.anima.model.party import OfferedPower
from engine.anima.model.state import Conflict
from engine.anima.rules.party import bonds, offered, records
from engine.anima.rules.play import Play
from engine.api import Late, _, numbered, require

MAX_EIDOLONS = 40


def offer_power(play: Play, command: c.OfferPower) -> None:
    """Those who have it already keep it as it is."""
    rules = offered.power_rules(play.state)
    require(command.power in rules, _("No house rule makes that power."))
    others = tuple(each for each in play.state.party.powers if each.rule != command.power and each.rule in rules)
    added = (OfferedPower(command.power, command.cost),) if command.offered else ()
    records.update_party(play, powers=(*others, *added))
    play.log(events.OfferChanged(rules[command.power].name, command.offered))


def offer_eidolon(play: Play, command: c.OfferEidolon) -> None:
    conflict, own = play.state, play.state.party.eidolons
    require(len(own) < MAX_EIDOLONS, _("A setting has at most {limit} eidolons of its own.", limit=MAX_EIDOLONS))
    eidolon = _copied(conflict, command.like) if command.like else bonds.designed(conflict, command)
    listed = offered.eidolons(conflict)
    is_new = all(each.name != eidolon.name for each in listed.values())
    require(is_new, _("{eidolon} is on offer already.", eidolon=eidolon.name))
    free_id = numbered(eidolon.id, listed) if eidolon.id in listed else eidolon.id
    records.update_party(play, eidolons=(*own, replace(eidolon, id=free_id)))
    play.log(events.OfferChanged(eidolon.name, True))


def _copied(conflict: Conflict, who: str) -> Sheet:
    bonded = {each.id: each.sheet for each in conflict.fighters if each.summoner and each.of_the_party}
    require(who in bonded, _("The party has no such eidolon."))
    return replace(bonded[who], bond_boxes=0)


def withdraw_eidolon(play: Play, command: c.WithdrawEidolon) -> None:
    own = {each.id: each for each in play.state.party.eidolons}
    if command.eidolon not in own:
        raise Late(_("That has been done already."))
    withdrawn = own.pop(command.eidolon)
    records.update_party(play, eidolons=tuple(own.values()))
    play.log(events.OfferChanged(withdrawn.name, False))
