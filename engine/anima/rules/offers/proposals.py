"""The form in which a player proposes a goal, and the GM's answers."""

from collections.abc import Iterator

from msgspec.structs import replace

from engine.anima.data.traits import CONDITIONS
from engine.anima.messages.goals import EFFECTS, GoalText
from engine.anima.model.commands import AcceptGoal, DropProposal, ProposeGoal
from engine.anima.model.content import ALLIES, ENEMIES, EVERYONE, OWNER
from engine.anima.model.state import FOES_SEAT, Conflict, Fighter
from engine.anima.model.trait_ids import CONDITION_IDS
from engine.anima.rules import goal_words
from engine.api import Choice, Offer, Param, Viewer, Words, capitalised, sentences, signed

_MAX_DIFFICULTY = 11
_DIFFICULTY = Param("difficulty", GoalText.difficulty, "number", low=1, high=_MAX_DIFFICULTY)
_RATING = (
    _DIFFICULTY,
    Param("undo_difficulty", GoalText.undo_difficulty, "number", high=8),
    Param("unique", GoalText.unique, "flag"),
)
_EFFECT = Param("effect", GoalText.effect, "one", tuple(Choice(*effect) for effect in EFFECTS.items()))
_AMOUNTS = tuple(Choice(str(amount), signed(amount)) for amount in (-2, -1, 1, 2))
_CONDITIONS = tuple(Choice(condition, CONDITIONS.names[condition]) for condition in CONDITION_IDS)
_UNNAMED = tuple(Choice(whom, capitalised(goal_words.UNNAMED[whom])) for whom in (ENEMIES, ALLIES, OWNER, EVERYONE))


def proposer(conflict: Conflict, viewer: Viewer) -> Fighter | None:
    """The character for whom this viewer could propose a goal. A GM adds one instead."""
    if conflict.phase == "over":
        return None
    free = set(viewer.seats) - {proposal.seat for proposal in conflict.proposals}
    return next(
        (each for each in conflict.fighters if each.seat in free and each.player_character and each.standing), None
    )


def button(fighter: Fighter) -> Offer:
    return Offer(
        key=f"{fighter.id}.propose",
        label=GoalText.propose,
        command=ProposeGoal(who=fighter.id),
        seat=fighter.seat,
        piece=fighter.id,
        hint=GoalText.propose_hint,
        confirm=True,
        in_prompt=True,
    )


def form(conflict: Conflict, fighter: Fighter) -> Offer:
    whom = (*_UNNAMED, *(Choice(each.id, each.name) for each in conflict.standing()))
    params = (
        Param("name", GoalText.name, "text"),
        Param("story", GoalText.stakes, "text"),
        _EFFECT,
        Param("whom", GoalText.whom, "one", whom, on_board=True, needs="effect", among=("defense", "inflict", "lift")),
        Param("amount", GoalText.amount, "one", _AMOUNTS, needs="effect", among=("defense",)),
        Param(
            "condition", GoalText.condition, "one", _CONDITIONS, needs="effect", among=("inflict", "lift", "overarch")
        ),
    )
    return replace(button(fighter), params=params)


def answers(conflict: Conflict, viewer: Viewer) -> Iterator[Offer]:
    for proposal in conflict.proposals:
        goal, drop = proposal.goal, DropProposal(proposal=proposal.id)
        effects = goal_words.effects(goal, goal_words.names(conflict))
        stakes = sentences(goal.story.rstrip("."), *effects)
        question, key = GoalText.proposed(proposal.who, goal.name, stakes), f"proposal-{proposal.id}"
        if viewer.amends:
            accept = AcceptGoal(proposal=proposal.id, difficulty=min(goal.difficulty, _MAX_DIFFICULTY))
            yield Offer(
                f"{key}-accept", GoalText.accept, accept, FOES_SEAT, params=_RATING, question=question, confirm=True
            )
            yield Offer(f"{key}-drop", GoalText.decline, drop, FOES_SEAT, question=question)
        elif proposal.seat in viewer.seats:
            yield Offer(f"{key}-drop", GoalText.take_back, drop, proposal.seat, question=question)
