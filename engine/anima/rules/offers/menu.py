"""Everything a viewer is offered: the questions put to them first, then their characters' moves."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from engine.anima.data.traits import PASSIONS
from engine.anima.messages.moves import Label
from engine.anima.messages.questions import Question, Reply
from engine.anima.model.commands import AcceptGoal, Begin, DescribeReroll, DropProposal, Give, Pick, ProposeGoal
from engine.anima.model.state import FOES_SEAT, Action, Conflict, Fighter
from engine.anima.rules import combined, gifts, orders, passions, plans, rerolls, setup, turns
from engine.anima.rules.offers import fields, forms, joining, planning, proposals
from engine.anima.rules.offers.buttons import buttons_of
from engine.anima.rules.view import View
from engine.api import Decision, Offer, Param, answer_offers, why_not

_OPENINGS = {Begin("party"): Reply.party_first, Begin("foes"): Reply.foes_first, Begin("roll"): Reply.roll_off}
_HAVE_ORDERS = {kind.id for kind in orders.KINDS}


def is_open_to_programs(offer: Offer) -> bool:
    """Proposing a goal and describing a trait are talk at the table, which the computer and scripts leave to people.

    Agreeing to a goal is not, since a fight among player characters can have none without everyone's answer.
    """
    return not isinstance(offer.command, ProposeGoal | AcceptGoal | DropProposal | DescribeReroll)


def controlled(view: View) -> list[Fighter]:
    """The viewer's characters that have moves, now or when their turn comes."""
    if view.conflict.phase == "over":
        return []
    return [fighter for fighter in view.conflict.standing() if view.viewer.controls(fighter.seat)]


def menu(view: View, fighters: Iterable[Fighter]) -> Iterator[Offer]:
    """All of the viewer's questions, but the moves of only these characters."""
    yield from _questions(view)
    yield from _proposal_form(view)
    for fighter in fighters:
        moves_of = planning.offers if plans.may_plan(view.conflict, fighter) else forms.moves_of
        yield from moves_of(view.conflict, fighter)
        yield from _pick(view.conflict, fighter)


def offer(view: View, key: str) -> Offer | None:
    owner, _, _move = key.partition(".")
    others = [*_questions(view), *_proposal_form(view)]
    if in_hand := next((fighter for fighter in controlled(view) if fighter.id == owner), None):
        if plans.may_plan(view.conflict, in_hand):
            others += planning.offers(view.conflict, in_hand)
        elif move := forms.move_with_key(view.conflict, in_hand, key):
            return move
        others += _pick(view.conflict, in_hand)
    return next((offered for offered in others if offered.key == key), None)


def buttons(view: View) -> Iterator[Offer]:
    """The menu, without the forms of characters who cannot act."""
    conflict = view.conflict
    yield from _questions(view)
    if proposer := proposals.proposer(conflict, view.viewer):
        yield proposals.button(conflict, proposer)
    for fighter in controlled(view):
        if not why_not(turns.check_turn, conflict, fighter):
            # No button depends on standing orders, and without them the GM's conflict may equal the player's.
            yield from forms.moves_of(replace(conflict, orders=(), plans=()), fighter)
        elif plans.may_plan(conflict, fighter):
            yield from planning.buttons(conflict, fighter)
        elif not view.viewer.gm or fighter.may_pick:
            yield from buttons_of(conflict, fighter)
        yield from _pick(conflict, fighter)


def _questions(view: View) -> Iterator[Offer]:
    conflict, viewer = view.conflict, view.viewer
    if viewer.controls(FOES_SEAT) and setup.is_ready(conflict):
        for command, label in _OPENINGS.items():
            yield Offer(f"begin.{command.opener}", label, command, FOES_SEAT, question=Question.who_opens)
    for decision in conflict.decisions:
        if viewer.controls(decision.seat):
            yield from answer_offers(decision, decision.kind if decision.kind in _HAVE_ORDERS else "")
            yield from _answers_with_forms(conflict, decision)
    yield from joining.offers(conflict, viewer)
    yield from proposals.answers(conflict, viewer)
    for giver in gifts.possible_givers(conflict):
        if conflict.action and viewer.controls(giver.seat):
            yield _gift(conflict, conflict.action, giver)


def _proposal_form(view: View) -> Iterator[Offer]:
    if proposer := proposals.proposer(view.conflict, view.viewer):
        yield proposals.form(view.conflict, proposer)


def _answers_with_forms(conflict: Conflict, decision: Decision) -> Iterator[Offer]:
    if decision.kind == "share" and conflict.action:
        yield joining.handing(conflict, conflict.action, decision)
    elif decision.kind == "reroll" and conflict.options.trait_bonuses:
        traits = tuple(choice for choice in decision.choices if choice.id != rerolls.KEEP)
        yield Offer(
            key=f"{decision.piece}.describe_reroll",
            label=Reply.describe_reroll,
            command=DescribeReroll(who=decision.piece, decision=decision.id, choice=traits[0].id),
            seat=decision.seat,
            piece=decision.piece,
            params=(Param("choice", Label.trait, "one", traits), Param("text", Label.trait_story, "text")),
            hint=Reply.describe_reroll_hint,
            question=decision.question,
            confirm=True,
        )


def _gift(conflict: Conflict, action: Action, giver: Fighter) -> Offer:
    # One who could also join is asked both in one question.
    could_join = action.combined and giver in combined.possible_helpers(conflict, action)
    return Offer(
        key=f"{giver.id}.give",
        label=Reply.give(giver.name),
        command=Give(who=giver.id, action=action.id),
        seat=giver.seat,
        piece=giver.id,
        hint=Reply.give_hint,
        question=joining.invitation(conflict, action)
        if could_join
        else Question.give(conflict.fighter(action.who).name),
    )


def _pick(conflict: Conflict, fighter: Fighter) -> Iterator[Offer]:
    """Offered while there is someone other than the present focus to pick."""
    passion = fighter.sheet.passion
    if not passion or not fighter.may_pick:
        return
    choices = passions.focus_choices(conflict, fighter)
    ids = [choice.id for choice in choices]
    if set(ids) - {fighter.focus}:
        yield Offer(
            key=f"{fighter.id}.pick",
            label=PASSIONS.texts[passion]["pick"],
            command=Pick(who=fighter.id, target=fighter.focus if fighter.focus in ids else ids[0]),
            seat=fighter.seat,
            piece=fighter.id,
            params=(fields.character("target", Label.who, choices),),
            hint=PASSIONS.text(passion),
            icon="heart-inside",
            confirm=True,
        )
