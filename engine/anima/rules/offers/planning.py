"""By post, the buttons of a character who is not due plan its moves, with nearly the same forms."""

from collections.abc import Iterator

from msgspec.structs import replace

from engine.anima.messages.plans import Planning
from engine.anima.messages.terms import Count
from engine.anima.model.commands import BEST_SKILL, Plan, Repeatable
from engine.anima.model.state import Conflict, Fighter
from engine.anima.rules import plans, rolls
from engine.anima.rules.offers import forms
from engine.anima.rules.offers.buttons import buttons_of
from engine.api import Choice, Offer, Param

_PLANNED = {move: do for do, move in plans.MOVES.items()}
_COUNTS = (Choice(str(dice), Count.strike_dice(dice)) for dice in range(2, rolls.MAX_STRIKE_DICE + 1, 2))
_UNTIL = Param("until", Planning.until, "one", (Choice("0", Planning.once), *_COUNTS))
_FOR_A_TOKEN = Param("for_a_token", Planning.for_a_token, "flag")


def buttons(conflict: Conflict, fighter: Fighter) -> list[Offer]:
    return [_button(move) for move in buttons_of(conflict, fighter) if type(move.command) in _PLANNED]


def offers(conflict: Conflict, fighter: Fighter) -> list[Offer]:
    filled = plans.with_full_pools(conflict, fighter.id)
    return [
        _form(move) for move in forms.moves_of(filled, filled.fighter(fighter.id)) if type(move.command) in _PLANNED
    ]


def _button(move: Offer) -> Offer:
    key, label = f"{move.key}.plan", Planning.button(move.label)
    return replace(move, key=key, label=label, hint=Planning.hint, closed="", shortcut=None, ahead=True)


def _form(move: Offer) -> Offer:
    do = next(do for kind, do in _PLANNED.items() if isinstance(move.command, kind))
    plan = plans.recast(move.command, Plan, do=do, skill=BEST_SKILL)
    return replace(_button(move), command=plan, params=tuple(_fields(move, plan)))


def _fields(move: Offer, plan: Plan) -> Iterator[Param]:
    for field in move.params:
        if field.name == "skill":
            yield replace(field, choices=(Choice(str(BEST_SKILL), Planning.best_skill), *field.choices))
        elif field.name == "target" and plan.do == "strike":
            yield replace(field, choices=(*field.choices, Choice("", Planning.weakest)))
        elif field.name == "dice" and plan.do == "maneuver":
            yield from (field, _UNTIL)
        elif field.name == "dice":
            yield replace(field, label=Planning.most_strike_dice)
        elif field.name in Plan.__struct_fields__:
            yield field
    if isinstance(move.command, Repeatable):
        yield _FOR_A_TOKEN
