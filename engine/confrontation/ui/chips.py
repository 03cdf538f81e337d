"""A figure's active abilities as buttons on it, each with what it would do to the odds."""

from collections.abc import Iterable

from msgspec.structs import replace

from engine.api import Data, Offer
from engine.confrontation.model.commands import Use
from engine.confrontation.model.state import Battle
from engine.confrontation.rules import uses
from engine.confrontation.rules.offers import outlook


class Chip(Data, frozen=True):
    offer: Offer
    # It takes back a choice that is in force.
    is_on: bool = False
    changes: tuple[outlook.Change, ...] = ()


def of(battle: Battle, offers: Iterable[Offer]) -> list[Chip]:
    return [_chip(battle, offer) for offer in offers]


def _chip(battle: Battle, offer: Offer) -> Chip:
    """One that opens a form has its odds there."""
    command = offer.command
    option = uses.option_for(battle, command) if isinstance(command, Use) and not offer.confirm else None
    if option is None or not isinstance(command, Use):
        return Chip(offer)
    if not command.times:
        return Chip(replace(offer, label=option.title, hint=offer.label), is_on=True)
    after = uses.after_choosing(battle, battle.figure(command.figure), option)
    return Chip(offer, changes=tuple(outlook.changes(battle, after, command.figure)))
