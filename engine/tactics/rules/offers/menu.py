"""Which offers a viewer gets, and how much work goes into each."""

from collections.abc import Iterator
from itertools import chain, islice
from random import Random

from engine.api import Offer, answer_offers, joined, listed, remembered, why_not
from engine.tactics.messages.offers import Offered
from engine.tactics.model.commands import Ambush, Deployed, Muster
from engine.tactics.model.state import Battle, Unit
from engine.tactics.rules import ambush, deployment, hiding, turns
from engine.tactics.rules.offers import free_moves
from engine.tactics.rules.offers.unit_offers import Detail, UnitOffers
from engine.tactics.rules.party import lineup
from engine.tactics.rules.view import View

# The most units for which the best tiles and aims are worked out at once.
MAX_UNITS_WEIGHED = 6


def menu_for(view: View) -> list[Offer]:
    units = _choosable(view)
    return _menu(view, units, "best" if len(units) <= MAX_UNITS_WEIGHED else "fields")


def buttons(view: View) -> list[Offer]:
    return _menu(view, _choosable(view), "button")


def offer(view: View, key: str) -> Offer | None:
    unit_id = key.partition(".")[0]
    unit = next((unit for unit in _choosable(view) if unit.id == unit_id), None)
    on_turn = UnitOffers(view.battle, unit, "button", in_hand=key).on_turn() if unit else ()
    return next((offer for offer in chain(on_turn, _before_turns(view), ambushes(view)) if offer.key == key), None)


def bot_offers(view: View, rng: Random) -> list[Offer]:
    """Every unit has its turn in the round, so a large clan loses little by looking at a few each time."""
    units = _choosable(view)
    if len(units) > MAX_UNITS_WEIGHED:
        units = rng.sample(units, MAX_UNITS_WEIGHED)
    return [offer for offer in _menu(view, units, "best") if not offer.closed]


def _menu(view: View, units: list[Unit], detail: Detail) -> list[Offer]:
    return [*_before_turns(view), *_turn_offers(view.battle, tuple(units), detail), *ambushes(view)]


def ambushes(view: View) -> Iterator[Offer]:
    """For the hidden units that have an enemy in view, since any other is better left to wait."""
    battle = view.battle
    able = (unit for unit in hiding.hidden_on_field(battle) if not why_not(ambush.check, battle, unit))
    for unit in islice((unit for unit in able if any(ambush.enemies_in_view(battle, unit))), MAX_UNITS_WEIGHED):
        label, command = Offered.ambush(unit.name), Ambush(unit.id)
        yield Offer(f"{unit.id}.ambush", label, command, unit.clan, hint=Offered.ambush_hint, in_prompt=True)


def _choosable(view: View) -> list[Unit]:
    battle = view.battle
    if battle.phase == "explore":
        return free_moves.movers(view)
    return turns.choosable(battle) if battle.order and view.viewer.controls(battle.order[0]) else []


def _before_turns(view: View) -> Iterator[Offer]:
    """Deploying, exploring, and the questions that hold up a turn."""
    yield from _deploying(view)
    if view.battle.phase == "explore":
        yield from free_moves.clan_offers(view)
    for decision in view.battle.decisions:
        if view.viewer.controls(decision.seat):
            yield from answer_offers(decision, decision.kind)


def _deploying(view: View) -> Iterator[Offer]:
    battle = view.battle
    clans = [clan for clan in deployment.undeployed(battle) if view.viewer.controls(clan.id)]
    if not clans:
        return
    units = [unit for clan in clans for unit in battle.standing(clan.id)]
    overloaded = [unit.name for unit in units if deployment.must_ready(unit)]
    question = joined(" ", (Offered.how_to_deploy, Offered.must_ready(listed(overloaded)) if overloaded else ""))
    for clan in clans:
        yield Offer(f"{clan.id}.deployed", Offered.deployed(clan.name), Deployed(clan.id), clan.id, question=question)
    for clan in clans:
        if not why_not(lineup.check_muster, battle, clan.id):
            yield Offer(
                f"{clan.id}.muster",
                Offered.muster,
                Muster(clan.id),
                clan.id,
                hint=Offered.muster_hint,
                question=question,
            )
    for unit in units:
        yield from UnitOffers(battle, unit).deploying()


@remembered
def _turn_offers(battle: Battle, units: tuple[Unit, ...], detail: Detail) -> tuple[Offer, ...]:
    return tuple(offer for unit in units for offer in UnitOffers(battle, unit, detail).on_turn())
