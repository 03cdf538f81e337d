"""The order in which the bot plays its cards. Whoever moves last sees the most, and cannot be answered that round."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.api import Answer, Offer
from engine.confrontation.bot import dangers, stakes
from engine.confrontation.bot.dangers import Dangers
from engine.confrontation.model.armies import Army
from engine.confrontation.model.commands import OrderCards
from engine.confrontation.model.state import Battle
from engine.confrontation.rules.activation import cards
from engine.confrontation.rules.space import contact

# In points: a card whose figures stand to lose this much to a charge is played at once.
_PRESSING = 4.0
# Cards that are played together can gang up, but each figure on them adds to the work of every move.
_MAX_TOGETHER = 4


def ordered(battle: Battle, suggested: OrderCards) -> OrderCards:
    """The card that it wants to play last goes on top, to be put in reserve. There it is always at hand."""
    order = sorted(suggested.cards, key=lambda card: _lateness(battle, card))
    return replace(suggested, cards=(*order[-1:], *order[:-1]))


def answer(battle: Battle, offers: Sequence[Offer]) -> Answer | None:
    """To the questions of who starts, and of which card is played."""
    army = battle.army(offers[0].seat)
    asked = next((each for each in battle.decisions if each.seat == army.id and each.kind in ("lead", "cards")), None)
    if asked is None:
        return None
    wanted = [battle.other(army.id).id] if asked.kind == "lead" else preferences(battle, army)
    open_to_it = {choice.id for choice in asked.choices}
    return next((Answer(asked.id, choice) for choice in wanted if choice in open_to_it), None)


def preferences(battle: Battle, army: Army) -> list[str]:
    at_hand = cards.at_hand(army)
    places = sorted(at_hand, key=lambda place: _lateness(battle, at_hand[place]))
    if not cards.has_cards(battle.other(army.id)):
        together = len(battle.on_card(*at_hand.values())) <= _MAX_TOGETHER
        return ["+".join(at_hand)] if together else places
    pressed = [place for place in places if _danger(battle, at_hand[place]) > _PRESSING]
    return [*pressed, "refuse", "reserve", *places]


def _lateness(battle: Battle, card: str) -> tuple[bool, float]:
    """Shots come before friends are in the way, and the costliest figures see the most before they move."""
    figures = battle.on_card(card)
    return not any(figure.profile.weapon for figure in figures), max(map(stakes.price, figures), default=0)


def _danger(battle: Battle, card: str) -> float:
    free = (me for me in battle.on_card(card) if not contact.opponents(battle, me))
    return sum(Dangers(battle, me, dangers.nearest(battle, me), next_round=False).at(me.at) for me in free)
