"""The rules. Roll up to three dice and keep their sum, unless one is a 1. A breath buys the roll again."""

from collections import Counter
from fractions import Fraction
from itertools import product

from msgspec.structs import replace

from engine.core.dice.sources import Dice
from engine.core.game.events import Event, note
from engine.core.game.offers import Choice
from engine.core.game.orders import ASK, OrderKind, standing_order
from engine.core.game.steps import StepBuilder
from engine.core.game.viewer import Audience
from engine.core.rules.decisions import Decision
from engine.core.rules.flow import Flow

from .state import Diver, Reef, Sheet

Play = StepBuilder[Reef]
_ANSWERS = (Choice("again", "Spend a breath"), Choice("up", "Come up empty"))
BREATH = OrderKind("breath", "After a 1", (Choice(ASK, "Ask me"), *_ANSWERS))


def haul(faces: tuple[int, ...]) -> int:
    return 0 if 1 in faces else sum(faces)


def hauls(dice: int) -> dict[int, Fraction]:
    ways = Counter(map(haul, product(range(1, 7), repeat=dice)))
    return {pearls: Fraction(ways[pearls], 6**dice) for pearls in sorted(ways)}


def arrive(sheet: Sheet, dice: Dice) -> Diver:
    [pocket] = dice.roll(1, 6, roller=sheet.id, purpose="Pocket", secret=True)
    return Diver(sheet.id, sheet.name, sheet.breath, pocket)


def pocketed(diver: Diver) -> Event:
    return Event("pocketed", "pocket", {"who": diver.name}, (diver.pocket,)).kept_for(Audience((diver.id,)))


def update(play: Play, who: str, **changes: object) -> None:
    play.set(divers=tuple(replace(d, **changes) if d.id == who else d for d in play.state.divers))


def dive(play: Play, dice: int) -> None:
    diver = play.state.next
    play.set(faces=play.dice.roll(dice, 6, roller=diver.id, purpose="Dive"))
    play.log(Event("dived", "dive", {"who": diver.name, "haul": haul(play.state.faces)}, play.state.faces))


def finish(play: Play, winner: Diver | None) -> None:
    play.set(over=True, faces=(), winner=winner.id if winner else "")
    play.log(note("ended", "pocket", who=winner.name if winner else ""))


def _questions(reef: Reef) -> list[Decision]:
    diver = reef.next
    if 1 not in reef.faces or not diver.breath:
        return []
    return [Decision(BREATH.id, diver.id, diver.id, f"{diver.name} rolled a 1. Dive again?", _ANSWERS, "again")]


def _unasked(reef: Reef, question: Decision) -> str | None:
    order = standing_order(reef.orders, question.seat, question.kind)
    return None if order == ASK else order


def _act_on(play: Play, decision: Decision, choice: str) -> None:
    if choice == "again":
        update(play, decision.piece, breath=play.state.next.breath - 1)
        dive(play, len(play.state.faces))
    else:
        _surface(play)


def _surface(play: Play) -> None:
    diver = play.state.next
    update(play, diver.id, pearls=diver.pearls + haul(play.state.faces), dives=diver.dives + 1)
    play.set(faces=())


def _advance(play: Play) -> bool:
    reef = play.state
    if reef.faces:
        _surface(play)
        return True
    if not reef.over and reef.next.dives >= reef.options.rounds:
        best = max(diver.pearls + diver.pocket for diver in reef.divers)
        first, *tied = (diver for diver in reef.divers if diver.pearls + diver.pocket == best)
        finish(play, None if tied else first)
    return False


FLOW = Flow[Play](repair=lambda _: None, questions=_questions, unasked=_unasked, act_on=_act_on, advance=_advance)
