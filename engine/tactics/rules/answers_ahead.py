"""The bids and Breaks that need not be asked for: the only amount, one that was set ahead, or one that is ordered."""

from engine.api import ASK, Audience, Decision, OrderFollowed, Viewer, event
from engine.tactics.model.state import Battle
from engine.tactics.rules import orders
from engine.tactics.rules.play import Play
from engine.tactics.rules.view import view_of


def answer(battle: Battle, question: Decision) -> str | None:
    """As far as it can be paid."""
    amounts = [int(choice.id) for choice in question.choices]
    if len(amounts) == 1:
        return str(amounts[0])
    wanted = _set_ahead(battle, question)
    if wanted is None:
        if (order := _order(battle, question)) == ASK:
            return None
        wanted = _ordered(battle, question.seat, order)
    return str(max(amount for amount in amounts if amount <= wanted))


def report(play: Play, question: Decision, amount: str) -> None:
    """By post, tells a Tactician which order answered for them."""
    battle, kind = play.state, orders.BY_ID[question.kind]
    if battle.by_post and len(question.choices) > 1 and _set_ahead(battle, question) is None:
        label = next(choice.label for choice in question.choices if choice.id == amount)
        clan = battle.clan(question.seat)
        followed = OrderFollowed(clan.name, kind.label, kind.label_of(_order(battle, question)), label)
        play.log(event(followed).kept_for(Audience((clan.id,), gm=clan.gm or clan.id not in battle.private_orders)))


def _set_ahead(battle: Battle, question: Decision) -> int | None:
    planned = battle.clash.planned if battle.clash else ()
    return next((spend.amount for spend in planned if spend.moment == question.kind), None)


def _order(battle: Battle, question: Decision) -> str:
    return orders.holding(battle, question.seat, question.kind, present=question.seat == battle.present)


def _ordered(battle: Battle, clan: str, order: str) -> int:
    pool = orders.spare(battle, clan, battle.clan(clan).swagger)
    if battle.clash is None:
        return orders.bid(order, pool)
    # A condition is judged by what the Tactician knows, or what it spends would tell of hidden numbers.
    known = view_of(battle, Viewer((clan,))).battle if orders.has_condition(order) else battle
    if known.clash is None or (moment := known.clash.stage) == "done":
        return 0
    return orders.at_break(known, known.clash, moment, clan, order, pool)
