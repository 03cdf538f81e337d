"""Tests of COU and DIS, with what leaders, standards and musicians lend."""

from collections.abc import Iterator
from typing import Literal

from engine.api import Modifier, RollSpec, Words, total_of
from engine.confrontation.messages.rolls import Reason
from engine.confrontation.model.figures import Figure
from engine.confrontation.model.hooks import Permission, Roll, Value
from engine.confrontation.model.state import Battle
from engine.confrontation.rules import rolls, stats, traits
from engine.confrontation.rules.space.contact import within
from engine.confrontation.rules.stats import Modifiers

Nerve = Literal["courage", "discipline"]

WAR_STAFF_BONUS = 2
_SUPPORTS: dict[Nerve, Value] = {"courage": Value.COURAGE_SUPPORT, "discipline": Value.DISCIPLINE_SUPPORT}


def describe_test(battle: Battle, figure: Figure, nerve: Nerve, purpose: Words, *kinds: Roll) -> RollSpec:
    terms = _terms(battle, figure, nerve)
    return rolls.describe_test(battle, figure, purpose, (Roll(nerve), *kinds), terms, morale=True)


def lenders(battle: Battle, figure: Figure, nerve: Nerve) -> list[Figure]:
    """The leader whose number it uses in place of its own, if there is one."""
    source = _best_of(battle, figure, _leaders(battle, figure), nerve)
    return [] if source is figure else [source]


def auras(battle: Battle, figure: Figure) -> Iterator[tuple[Words, int]]:
    """What it lends to its friends, each with how far that reaches."""
    held = traits.of(battle, figure)
    if leading := traits.against(battle, figure, figure).grants(Permission.LEAD):
        yield leading.name, held.value(Value.LEADERSHIP_RANGE, 0)
    for support in _SUPPORTS.values():
        for modifier in held.modifiers(support):
            yield modifier.reason, held.value(Value.SUPPORT_RANGE, 0)


def _terms(battle: Battle, figure: Figure, nerve: Nerve) -> Modifiers:
    leaders = _leaders(battle, figure)
    source = _best_of(battle, figure, leaders, nerve)
    if source is figure:
        best = stats.terms(battle, figure, nerve)
    else:
        best = (Modifier(Reason.lent(source.name), stats.value(battle, source, nerve)),)
    if any(_has_war_staff(battle, leader) for leader in leaders):
        return (*best, Modifier(Reason.war_staff, WAR_STAFF_BONUS))
    return (*best, *max(_supports(battle, figure, nerve), key=total_of, default=()))


def _supports(battle: Battle, figure: Figure, nerve: Nerve) -> Iterator[Modifiers]:
    """What each friend in range would add. They do not add up."""
    for friend in battle.fighters(figure.army):
        held = traits.of(battle, friend)
        support = held.modifiers(_SUPPORTS[nerve])
        if support and within(friend, figure, held.value(Value.SUPPORT_RANGE, 0)):
            yield support


def _has_war_staff(battle: Battle, leader: Figure) -> bool:
    near = [traits.of(battle, friend) for friend in battle.fighters(leader.army) if _reaches(battle, leader, friend)]
    return all(any(held.value(support, 0) > 0 for held in near) for support in _SUPPORTS.values())


def _leaders(battle: Battle, figure: Figure) -> list[Figure]:
    able = (friend for friend in battle.fighters(figure.army) if Permission.LEAD in traits.of(battle, friend).subjects)
    return [leader for leader in able if _leads(battle, leader, figure) and _reaches(battle, leader, figure)]


def _leads(battle: Battle, leader: Figure, figure: Figure) -> bool:
    is_willing = not traits.against(battle, figure, leader).forbids(Permission.BE_LED)
    return is_willing and bool(traits.against(battle, leader, figure).grants(Permission.LEAD))


def _reaches(battle: Battle, leader: Figure, friend: Figure) -> bool:
    return within(leader, friend, traits.of(battle, leader).value(Value.LEADERSHIP_RANGE, 0))


def _best_of(battle: Battle, figure: Figure, leaders: list[Figure], nerve: Nerve) -> Figure:
    return max((figure, *leaders), key=lambda each: stats.value(battle, each, nerve))
