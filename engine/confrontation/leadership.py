"""COU and DIS, with what leaders, standards and musicians lend."""

from typing import Literal

from engine.confrontation import stats
from engine.confrontation.contact import within
from engine.confrontation.content import Talent
from engine.confrontation.rolls import Terms, bonus, lent_by
from engine.confrontation.state import Battle, Figure
from engine.core.notes import Modifier

Nerve = Literal["courage", "discipline"]

BEARER_RANGE = 10
WAR_STAFF_BONUS = 2
_BEARERS: dict[Nerve, Talent] = {"courage": "standard", "discipline": "musician"}


def leads(figure: Figure) -> bool:
    return figure.has("leadership") and not figure.routed


def has_war_staff(battle: Battle, leader: Figure) -> bool:
    near = [f for f in battle.fighters(leader.army) if within(leader, f, leader.rating("leadership"))]
    return all(any(friend.has(bearer) for friend in near) for bearer in _BEARERS.values())


def terms(battle: Battle, figure: Figure, nerve: Nerve) -> Terms:
    friends = battle.fighters(figure.army)
    leaders = [f for f in friends if leads(f) and within(f, figure, f.rating("leadership"))]
    lent = [(Modifier(lent_by(leader), stats.value(battle, leader, nerve)),) for leader in leaders]
    best = max((stats.own(battle, figure, nerve), *lent), key=bonus)
    if any(has_war_staff(battle, leader) for leader in leaders):
        return (*best, Modifier("war-staff", WAR_STAFF_BONUS))
    if any(friend.has(_BEARERS[nerve]) and within(friend, figure, BEARER_RANGE) for friend in friends):
        return (*best, Modifier(_BEARERS[nerve], 1))
    return best
