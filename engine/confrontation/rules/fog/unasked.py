"""Under fog, the enemy is not kept waiting by a question for a figure that it does not see."""

from msgspec.structs import replace

from engine.api import ASK, Decision
from engine.confrontation.model.figures import Figure
from engine.confrontation.model.state import Battle
from engine.confrontation.rules import orders
from engine.confrontation.rules.abilities import authority
from engine.confrontation.rules.magic import invocations, miracles, spells
from engine.confrontation.rules.vision import unseen

# To do either would show the figure to the enemy, so it takes a standing order.
_DECLINED = ("oppose", "cancel")
_BY_DEFAULT = ("six", "heal", "upkeep")


def answer(battle: Battle, question: Decision) -> str | None:
    """The answer to a question that is not put, or None."""
    kind = orders.kind_for(question)
    # No default may give a figure away.
    asked_in = replace(battle, acting=question.seat) if battle.fog.on and kind in _DECLINED else battle
    order = orders.given(asked_in, question.seat, kind, question.piece)
    is_open = order == ASK and len(question.choices) > 1
    if not (battle.fog.on and is_open):
        return orders.unasked_answer(battle, question)
    figures = _concerned(battle, question)
    if not figures or any(unseen.is_in_the_open(battle, figure) for figure in figures):
        return orders.unasked_answer(battle, question)
    return orders.NEVER if question.kind in _DECLINED else question.default


def _concerned(battle: Battle, question: Decision) -> list[Figure]:
    if question.kind == "cancel":
        return list(authority.holders(battle, question.seat))
    if question.kind == "oppose" and (rite := battle.rite):
        user = battle.figure(rite.figure)
        if invocations.is_spell(battle, rite):
            ways = spells.oppositions(battle, user, spells.spell_of(user, rite.invocation))
            return [way.magician for way in ways.values()]
        return list(miracles.censors(battle, user, miracles.miracle_of(user, rite.invocation)).values())
    return [battle.figure(question.piece)] if question.kind in _BY_DEFAULT and question.piece else []
