"""COU and DIS, with what leaders, standards and musicians lend."""

from typing import Literal

from engine.confrontation.model.content import Talent
from engine.confrontation.model.state import Battle, Figure
from engine.confrontation.rules import stats
from engine.confrontation.rules.contact import within
from engine.confrontation.rules.rolls import Terms
from engine.core.dice.modifiers import Modifier

Nerve = Literal["courage", "discipline"]

BEARER_RANGE = 10
WAR_STAFF_BONUS = 2
_BEARERS: dict[Nerve, Talent] = {"courage": "standard", "discipline": "musician"}


def leads(figure: Figure) -> bool:
    return figure.has("leadership") and not figure.routed


def has_war_staff(battle: Battle, leader: Figure) -> bool:
    near = [f for f in battle.fighters(leader.army) if within(leader, f, leader.rating("leadership"))]
    return all(any(friend.has(bearer) for friend in near) for bearer in _BEARERS.values())


def lenders(battle: Battle, figure: Figure, nerve: Nerve) -> list[Figure]:
    """The leader whose number it uses in place of its own, if there is one."""
    source = _best_of(battle, figure, _leaders(battle, figure), nerve)
    return [] if source is figure else [source]


def terms(battle: Battle, figure: Figure, nerve: Nerve) -> Terms:
    friends, leaders = battle.fighters(figure.army), _leaders(battle, figure)
    source = _best_of(battle, figure, leaders, nerve)
    if source is figure:
        best = stats.own(battle, figure, nerve)
    else:
        best = (Modifier(f"from {source.name}", stats.value(battle, source, nerve)),)
    if any(has_war_staff(battle, leader) for leader in leaders):
        return (*best, Modifier("war-staff", WAR_STAFF_BONUS))
    if any(friend.has(_BEARERS[nerve]) and within(friend, figure, BEARER_RANGE) for friend in friends):
        return (*best, Modifier(_BEARERS[nerve], 1))
    return best


def _leaders(battle: Battle, figure: Figure) -> list[Figure]:
    return [f for f in battle.fighters(figure.army) if leads(f) and within(f, figure, f.rating("leadership"))]


def _best_of(battle: Battle, figure: Figure, leaders: list[Figure], nerve: Nerve) -> Figure:
    return max((figure, *leaders), key=lambda each: stats.value(battle, each, nerve))
