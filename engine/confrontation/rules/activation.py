"""What an activated figure may still do: one move and one other action, or one exclusive action."""

from engine.confrontation.model.state import Battle, Button, Figure
from engine.confrontation.rules import contact
from engine.core.errors import Late, Refusal, require

EXCLUSIVE: tuple[Button, ...] = ("cover", "charge", "engage")
ACTIONS: tuple[Button, ...] = ("fire", "cast", "call")
_MOVES: tuple[Button, ...] = ("walk", "run", "stuck", "flee", *EXCLUSIVE)
_DONE: dict[Button, str] = {
    "turn": "turned", "walk": "walked", "run": "run", "cover": "moved under cover", "charge": "charged",
    "engage": "engaged", "fire": "fired", "cast": "cast a spell", "call": "called a miracle",
    "free": "disengaged", "stuck": "failed to disengage", "flee": "fled",
}  # fmt: skip


def active(battle: Battle) -> list[Figure]:
    return battle.on_card(*battle.turn.cards) if battle.turn else []


def check_active(battle: Battle, figure: Figure) -> None:
    require(figure.standing, f"{figure.name} is not on the table.")
    if not (battle.turn and figure.card in battle.turn.cards):
        raise Late(f"{figure.name} acts when its card is played.")
    require(not battle.rite, "The enemy has yet to say whether they oppose it.")


def check_move(battle: Battle, figure: Figure, deed: Button) -> None:
    """For any deed that moves or turns the base."""
    check_active(battle, figure)
    _require_none(figure, _MOVES, "and has only one move")
    if "free" in figure.deeds:
        require(deed in ("walk", "engage", "turn"), "A figure that has disengaged may only walk or engage.")
    else:
        require(not contact.opponents(battle, figure), f"{figure.name} is in contact, and must disengage first.")
    require(not figure.routed, f"{figure.name} is in rout.")
    if deed == "charge":
        _require_none(figure, ("turn",), "and a charge is exclusive")
    if deed in EXCLUSIVE:
        _require_none(figure, ACTIONS, "and that is an exclusive action")
    if deed == "run":
        _require_none(figure, ACTIONS, "and a run cannot be combined with that")
    if figure.deeds and figure.deeds[-1] in ACTIONS:
        _require_none(figure, ("turn",), "which was its move")


def check_turning(battle: Battle, figure: Figure) -> None:
    """Turning is a move of its own, or the end of the one just made."""
    if figure.deeds[-1:] in (("walk",), ("run",), ("cover",)):
        check_active(battle, figure)
    else:
        check_move(battle, figure, "turn")


def check_action(battle: Battle, figure: Figure, deed: Button, *, again: bool = False) -> None:
    """For firing, casting and calling. `again` is a further try within the same action."""
    check_active(battle, figure)
    require(not figure.routed, f"{figure.name} is in rout, and cannot {'shoot' if deed == 'fire' else deed}.")
    _require_none(figure, EXCLUSIVE, "which is an exclusive action")
    _require_none(figure, ("run", "flee"), "which cannot be combined with that")
    if not (again and figure.deeds[-1] == deed):
        _require_none(figure, ACTIONS, "and has only one action besides its move")


def has_moved(figure: Figure) -> bool:
    return any(deed in _MOVES for deed in figure.deeds)


def _require_none(figure: Figure, deeds: tuple[Button, ...], why: str) -> None:
    for deed in figure.deeds:
        if deed in deeds:
            raise Refusal(f"{figure.name} has {_DONE[deed]}, {why}.")
