"""Interrupts as data: the questions that a game waits on, and their answers."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from engine.core.data import Command, Data, Reference
from engine.core.errors import Late, NotYours, Refusal
from engine.core.game.offers import Choice, Offer
from engine.core.game.refusals import Refused
from engine.core.game.viewer import Viewer
from engine.core.messages import Words, joined


class Decision(Data, frozen=True):
    """A question that interrupts play until its seat answers. It is part of the state."""

    kind: str
    seat: str
    piece: str
    question: Words
    choices: tuple[Choice, ...]
    default: str
    # What it is about, where the same question can come up for several things.
    subject: str = ""
    id: int = 0


class Answer(Command, frozen=True, tag="answer"):
    """The command that answers a `Decision`, by its id."""

    decision: int
    choice: Reference


def answered(pending: Iterable[Decision], viewer: Viewer, answer: Answer) -> Decision:
    """The decision that `answer` settles, if this viewer may settle it so."""
    decision = next((d for d in pending if d.id == answer.decision), None)
    if decision is None:
        raise Late(Refused.already_settled)
    if not viewer.controls(decision.seat):
        raise NotYours(Refused.question_for_another)
    if all(choice.id != answer.choice for choice in decision.choices):
        labels = [Refused.quoted(choice.label) for choice in decision.choices]
        raise Refusal(Refused.no_such_answer(joined(", ", labels)))
    return decision


def numbered_decisions(
    questions: Iterable[Decision], pending: Iterable[Decision], next_id: Callable[[], int]
) -> tuple[Decision, ...]:
    """A question that was already pending keeps its id, so that an answer on its way still counts."""
    ids = {_essence(old): old.id for old in pending}
    return tuple(replace(question, id=ids.get(_essence(question)) or next_id()) for question in questions)


def without(pending: Iterable[Decision], settled: Decision) -> tuple[Decision, ...]:
    """Should the same question come up again, it gets a new id, and a repeated answer is late."""
    return tuple(d for d in pending if (d.kind, d.seat, d.piece) != (settled.kind, settled.seat, settled.piece))


def _essence(decision: Decision) -> tuple[str, ...]:
    return (decision.kind, decision.seat, decision.piece, decision.subject, *(c.id for c in decision.choices))


def answer_offers(decision: Decision, order: str = "") -> list[Offer]:
    """One offer for each answer, the default first."""
    return [
        Offer(
            key=f"answer-{decision.id}-{choice.id}",
            label=choice.label,
            command=Answer(decision.id, choice.id),
            seat=decision.seat,
            piece=decision.piece,
            hint=choice.hint,
            question=decision.question,
            order=order,
        )
        for choice in sorted(decision.choices, key=lambda choice: choice.id != decision.default)
    ]


def default_answers(pending: Iterable[Decision], viewer: Viewer) -> list[Offer]:
    """The latest first."""
    return [answer_offers(decision)[0] for decision in pending if viewer.controls(decision.seat)][::-1]
