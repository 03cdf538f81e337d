"""Everything a viewer is offered: the questions put to them first, then their characters' moves."""

from collections.abc import Iterator
from random import Random

from msgspec.structs import replace

from engine.anima.model.commands import Begin, Give, Pick
from engine.anima.model.state import FOES_SEAT, Conflict, Fighter
from engine.anima.rules import maneuver, menu, orders, passions, turns
from engine.anima.rules.view import View
from engine.core.game.offers import Offer, why_not
from engine.core.rules.decisions import answer_offers

_OPENINGS = (
    (Begin("party"), "Party first"),
    (Begin("foes"), "Adversaries first"),
    (Begin("roll"), "Roll off"),
)
_ORDERED = {kind.id for kind in orders.KINDS}
# The most characters whose moves a bot weighs at once.
MAX_CHARACTERS_WEIGHED = 8


def menu_for(view: View, *, sketched: bool = False) -> Iterator[Offer]:
    return _offers(view, _controlled(view), sketched=sketched)


def offer(view: View, key: str) -> Offer | None:
    in_hand = [fighter for fighter in _controlled(view) if fighter.id == key.partition(".")[0]]
    return next((offer for offer in _offers(view, in_hand) if offer.key == key), None)


def bot_offers(view: View, rng: Random) -> list[Offer]:
    """Every character acts in the round, so a large side loses little by looking at a few each time."""
    mine = _controlled(view)
    if len(mine) > MAX_CHARACTERS_WEIGHED:
        rng.shuffle(mine)
        mine.sort(key=lambda fighter: bool(why_not(turns.check_turn, view.conflict, fighter)))
    return [offer for offer in _offers(view, mine[:MAX_CHARACTERS_WEIGHED]) if not offer.closed]


def _controlled(view: View) -> list[Fighter]:
    return [fighter for fighter in view.conflict.standing() if view.viewer.controls(fighter.seat)]


def _offers(view: View, mine: list[Fighter], *, sketched: bool = False) -> Iterator[Offer]:
    """All of the viewer's questions, but the moves of only these characters."""
    conflict, viewer = view.conflict, view.viewer
    if conflict.phase == "setup" and viewer.controls(FOES_SEAT):
        for command, label in _OPENINGS:
            question = "Begin the conflict when everyone is here. Who opens?"
            yield Offer(f"begin.{command.opener}", label, command, FOES_SEAT, question=question)
    for decision in conflict.decisions:
        if viewer.controls(decision.seat):
            yield from answer_offers(decision, decision.kind if decision.kind in _ORDERED else "")
    for giver in maneuver.possible_givers(conflict):
        if viewer.controls(giver.seat):
            yield _gift(conflict, giver)
    if conflict.phase != "over":
        for fighter in mine:
            if not sketched:
                yield from menu.moves_of(conflict, fighter)
            elif not (waiting := why_not(turns.check_turn, conflict, fighter)):
                yield from menu.open_moves(replace(conflict, orders=()), fighter)
            elif not viewer.gm or fighter.may_pick:
                yield from menu.closed_moves(conflict, fighter, waiting)
            yield from _pick(conflict, fighter)


def _gift(conflict: Conflict, giver: Fighter) -> Offer:
    assert conflict.action is not None
    return Offer(
        key=f"{giver.id}.give",
        label=f"{giver.name} gives a die",
        command=Give(who=giver.id, action=conflict.action.id),
        seat=giver.seat,
        piece=giver.id,
        hint="One die from your Action Pool joins the roll.",
        question=f"{conflict.fighter(conflict.action.who).name} is about to roll. Help?",
    )


def _pick(conflict: Conflict, fighter: Fighter) -> Iterator[Offer]:
    choices = passions.focus_choices(conflict, fighter) if fighter.may_pick else []
    ids = [choice.id for choice in choices]
    if fighter.sheet.passion and set(ids) - {fighter.focus}:
        label = f"Pick whom you {fighter.sheet.passion}"
        yield Offer(
            key=f"{fighter.id}.pick",
            label=label,
            command=Pick(who=fighter.id, target=fighter.focus if fighter.focus in ids else ids[0]),
            seat=fighter.seat,
            piece=fighter.id,
            params=(menu.piece_param("target", "Who", choices),),
            hint=passions.MEANINGS[fighter.sheet.passion],
            icon="heart-inside",
            confirm=True,
        )
