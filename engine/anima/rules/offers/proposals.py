"""The form in which a player proposes a goal, and the GM's answers."""

from collections.abc import Iterator

from msgspec.structs import replace

from engine.anima.data.traits import CONDITIONS
from engine.anima.messages.goals import EFFECTS, GoalText
from engine.anima.messages.terms import SIDES_IF
from engine.anima.model.commands import AcceptGoal, AgreeToGoal, DropProposal, ProposeGoal
from engine.anima.model.content import ALLIES, ENEMIES, EVERYONE, OWNER
from engine.anima.model.state import FOES_SEAT, Conflict, Fighter, Proposal
from engine.anima.model.trait_ids import CONDITION_IDS
from engine.anima.rules import goal_words, new_goals
from engine.api import Choice, Offer, Param, Viewer, Words, capitalised, sentences, signed

_MAX_DIFFICULTY = 11
_DIFFICULTY = Param("difficulty", GoalText.difficulty, "number", low=1, high=_MAX_DIFFICULTY)
_UNIQUE = Param("unique", GoalText.unique, "flag")
_RATING = (
    _DIFFICULTY,
    Param("undo_difficulty", GoalText.undo_difficulty, "number", high=8),
    _UNIQUE,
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


def button(conflict: Conflict, fighter: Fighter) -> Offer:
    return Offer(
        key=f"{fighter.id}.propose",
        label=GoalText.propose,
        command=ProposeGoal(who=fighter.id),
        seat=fighter.seat,
        piece=fighter.id,
        hint=GoalText.propose_to_players if conflict.among_pcs else GoalText.propose_hint,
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
    return replace(button(conflict, fighter), params=(*params, _DIFFICULTY, _UNIQUE) if conflict.among_pcs else params)


def answers(conflict: Conflict, viewer: Viewer) -> Iterator[Offer]:
    for proposal in conflict.proposals:
        key, asked = f"proposal-{proposal.id}", _question(conflict, proposal)
        drop = Offer(f"{key}-drop", GoalText.decline, DropProposal(proposal=proposal.id), FOES_SEAT, question=asked)
        own = [each for each in new_goals.yet_to_agree(conflict, proposal) if each.seat in viewer.seats]
        if own:
            for fighter in own:
                agree, label = AgreeToGoal(proposal=proposal.id, who=fighter.id), GoalText.agree(fighter.name)
                yield Offer(f"{key}-{fighter.id}-agree", label, agree, fighter.seat, question=asked)
            yield replace(drop, seat=own[0].seat)
        elif viewer.amends and not conflict.among_pcs:
            difficulty = min(proposal.goal.difficulty, _MAX_DIFFICULTY)
            accept = AcceptGoal(proposal=proposal.id, difficulty=difficulty)
            yield Offer(
                f"{key}-accept", GoalText.accept, accept, FOES_SEAT, params=_RATING, question=asked, confirm=True
            )
            yield drop
        elif proposal.seat in viewer.seats:
            yield replace(drop, label=GoalText.take_back, seat=proposal.seat)


def _question(conflict: Conflict, proposal: Proposal) -> Words:
    goal = proposal.goal
    stakes = [goal.story.rstrip("."), *goal_words.effects(goal, goal_words.names(conflict))]
    if conflict.among_pcs:
        stakes.append(GoalText.terms(goal.difficulty, SIDES_IF[True][goal.side] if goal.side else GoalText.either_side))
    return GoalText.proposed(proposal.who, goal.name, sentences(*stakes))
