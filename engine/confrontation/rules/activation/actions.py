"""What an activated figure may still do: one move and one other action, or one exclusive action."""

from engine.api import Late, Message, Msg, Refusal, require
from engine.confrontation.messages.refusals import DEEDS_DONE, Refused, RefusedAction
from engine.confrontation.model.hooks import Permission
from engine.confrontation.model.state import EXCLUSIVE_MOVES, MOVES, Battle, Deed, Figure
from engine.confrontation.rules import traits
from engine.confrontation.rules.space import contact

_ACTIONS: tuple[Deed, ...] = ("fire", "cast", "call")
_PERMISSIONS: dict[Deed, Permission] = {"fire": Permission.SHOOT, "cast": Permission.CAST, "call": Permission.CALL}


def active(battle: Battle) -> list[Figure]:
    on_cards = battle.on_card(*battle.turn.cards) if battle.turn else []
    return [figure for figure in on_cards if traits.may(battle, figure, Permission.ACT)]


def check_active(battle: Battle, figure: Figure) -> None:
    if not figure.standing:
        raise Refusal(Refused.not_on_table(figure.name))
    if not (battle.turn and figure.card in battle.turn.cards):
        raise Late(RefusedAction.not_active(figure.name))
    traits.check_may(battle, figure, Permission.ACT)
    require(not battle.rite, RefusedAction.awaiting_opposition)


def check_move(battle: Battle, figure: Figure, deed: Deed) -> None:
    """For any deed that moves or turns the base."""
    check_active(battle, figure)
    _require_none(figure, MOVES, RefusedAction.one_move)
    if "free" in figure.deeds:
        require(deed in ("walk", "engage", "turn"), RefusedAction.after_disengaging)
    elif contact.opponents(battle, figure):
        raise Refusal(RefusedAction.in_contact(figure.name))
    traits.check_may(battle, figure, Permission.MOVE)
    if deed == "charge":
        _require_none(figure, ("turn",), RefusedAction.charge_is_exclusive)
    if deed in EXCLUSIVE_MOVES:
        may_invoke = deed != "cover" and traits.of(battle, figure).grants(Permission.INVOKE_AND_ASSAULT)
        _require_none(figure, ("fire",) if may_invoke else _ACTIONS, RefusedAction.this_is_exclusive)
    if deed == "run":
        _require_none(figure, _ACTIONS, RefusedAction.no_run_after)
    if figure.deeds and figure.deeds[-1] in _ACTIONS:
        _require_none(figure, ("turn",), RefusedAction.turned_instead)


def check_turning(battle: Battle, figure: Figure) -> None:
    """Turning is a move of its own, or the end of the one just made."""
    if figure.deeds and figure.deeds[-1] in ("walk", "run", "cover"):
        check_active(battle, figure)
    else:
        check_move(battle, figure, "turn")


def check_action(battle: Battle, figure: Figure, deed: Deed, *, again: bool = False) -> None:
    """For firing, casting and calling. `again` is a further try within the same action."""
    check_active(battle, figure)
    traits.check_may(battle, figure, _PERMISSIONS[deed])
    _require_none(figure, EXCLUSIVE_MOVES, RefusedAction.that_was_exclusive)
    _require_none(figure, ("run", "flee"), RefusedAction.no_action_after)
    if not (again and figure.deeds[-1] == deed):
        _require_none(figure, _ACTIONS, RefusedAction.one_action)


def _require_none(figure: Figure, deeds: tuple[Deed, ...], why: Message[str, Msg]) -> None:
    for deed in figure.deeds:
        if deed in deeds:
            raise Refusal(why(figure.name, DEEDS_DONE[deed]))
