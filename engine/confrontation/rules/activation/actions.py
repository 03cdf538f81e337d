"""What an activated figure may still do: one move and one other action, or one exclusive action."""

from msgspec.structs import replace

from engine.api import Late, Message, Msg, Refusal, check_exploring, require
from engine.confrontation.messages.fog import RefusedExploring
from engine.confrontation.messages.refusals import DEEDS_DONE, Refused, RefusedAction
from engine.confrontation.messages.shooting import RefusedFire
from engine.confrontation.model.figures import ACTIONS, EXCLUSIVE_MOVES, MOVES, Deed, Figure
from engine.confrontation.model.hooks import Permission
from engine.confrontation.model.state import Battle
from engine.confrontation.rules import traits
from engine.confrontation.rules.pathfinding import turning
from engine.confrontation.rules.space import contact

_PERMISSIONS: dict[Deed, Permission] = {"fire": Permission.SHOOT, "cast": Permission.CAST, "call": Permission.CALL}


def active(battle: Battle) -> list[Figure]:
    on_cards = battle.on_card(*battle.turn.cards) if battle.turn else []
    if battle.stage == "explore":
        on_cards = battle.fighters()
    return [figure for figure in on_cards if traits.may(battle, figure, Permission.ACT)]


def check_active(battle: Battle, figure: Figure) -> None:
    if not figure.standing:
        raise Refusal(Refused.not_on_table(figure.name))
    if battle.stage == "explore" and figure.card:
        if battle.share:
            check_exploring(battle.share)
    elif not (battle.turn and figure.card in battle.turn.cards):
        raise Late(RefusedAction.not_active(figure.name))
    traits.check_may(battle, figure, Permission.ACT)
    require(not battle.rite, RefusedAction.awaiting_opposition)


def check_move(battle: Battle, figure: Figure, deed: Deed) -> None:
    """For any deed that moves or turns the base."""
    check_active(battle, figure)
    require(battle.stage != "explore" or deed in ("walk", "turn"), RefusedExploring.needs_a_fight)
    figure = before_broken_off_move(figure)
    held, is_finishing = traits.of(battle, figure), deed in ("walk", "run") and is_in_mid_move(battle, figure)
    if not is_finishing:
        _require_none(figure, MOVES, RefusedAction.one_move)
    if "free" in figure.deeds:
        require(deed in ("walk", "engage", "turn"), RefusedAction.after_disengaging)
    elif contact.opponents(battle, figure):
        raise Refusal(RefusedAction.in_contact(figure.name))
    traits.check_may(battle, figure, Permission.MOVE)
    if keeping_still := held.forbids(Permission.DO_MORE_THAN_FIRE):
        raise Refusal(RefusedFire.only_fires(figure.name, keeping_still.name))
    require(not (is_heavy(figure) and "fire" in figure.deeds), RefusedFire.heavy)
    # A figure that has fired and may still assault is one whose shot killed its first target.
    if is_finishing or (deed in ("charge", "engage") and "fire" in figure.deeds and _fired_assaulting(battle, figure)):
        return
    if deed == "charge":
        _require_none(figure, ("turn",), RefusedAction.charge_is_exclusive)
    if deed in EXCLUSIVE_MOVES:
        may_invoke = deed != "cover" and held.grants(Permission.INVOKE_AND_ASSAULT)
        _require_none(figure, ("fire",) if may_invoke else ACTIONS, RefusedAction.this_is_exclusive)
    if deed == "run":
        _require_none(figure, ACTIONS, RefusedAction.no_run_after)
    if figure.deeds and figure.deeds[-1] in ACTIONS:
        _require_none(figure, ("turn",), RefusedAction.turned_instead)


def before_broken_off_move(figure: Figure) -> Figure:
    """A move that fog stopped may go on at any pace, if the figure has done nothing since."""
    if figure.record.broken_off and figure.deeds[-1:] in (("walk",), ("run",)):
        return replace(figure, deeds=figure.deeds[:-1])
    return figure


def check_turning(battle: Battle, figure: Figure) -> None:
    """Turning is a move of its own, or the end of the one just made."""
    if figure.deeds and figure.deeds[-1] in ("walk", "run", "cover"):
        check_active(battle, figure)
    else:
        check_move(battle, figure, "turn")
    if not turning.is_cornered(battle, figure):
        traits.check_may(battle, figure, Permission.TURN_FREELY)


def check_action(battle: Battle, figure: Figure, deed: Deed, *, again: bool = False) -> None:
    """For firing, casting and calling. `again` is a further try within the same action."""
    check_active(battle, figure)
    require(battle.stage != "explore", RefusedExploring.needs_a_fight)
    traits.check_may(battle, figure, _PERMISSIONS[deed])
    _require_none(figure, EXCLUSIVE_MOVES, RefusedAction.that_was_exclusive)
    may_break_off = traits.of(battle, figure).grants(Permission.ACT_IN_MID_MOVE)
    _require_none(figure, ("flee",) if may_break_off else ("run", "flee"), RefusedAction.no_action_after)
    if not (again and figure.deeds[-1] == deed):
        _require_none(figure, ACTIONS, RefusedAction.one_action)


def is_in_mid_move(battle: Battle, figure: Figure) -> bool:
    """It has broken off a walk or a run to fire, cast or call, and may finish it."""
    deeds = [deed for deed in figure.deeds if deed in (*MOVES, *ACTIONS)]
    if len(deeds) < 2 or deeds[0] not in ("walk", "run") or any(deed in MOVES for deed in deeds[1:]):
        return False
    is_active = bool(battle.turn and figure.card in battle.turn.cards)
    return is_active and bool(traits.of(battle, figure).grants(Permission.ACT_IN_MID_MOVE))


def is_heavy(figure: Figure) -> bool:
    return bool(figure.profile.weapon and figure.profile.weapon.artillery == "heavy")


def _fired_assaulting(battle: Battle, figure: Figure) -> bool:
    return bool(traits.of(battle, figure).grants(Permission.FIRE_ASSAULTING))


def _require_none(figure: Figure, deeds: tuple[Deed, ...], why: Message[str, Msg]) -> None:
    for deed in figure.deeds:
        if deed in deeds:
            raise Refusal(why(figure.name, DEEDS_DONE[deed]))
