"""What a person is told of a roll that they are to make with real dice."""

from engine.core.data import Data
from engine.core.dice.rolls import RollSpec


class RollBrief(Data, frozen=True, omit_defaults=True):
    """Pieces are given by id, so that they are named only from the reader's own view."""

    piece: str = ""
    against: tuple[str, ...] = ()
    bonus: int = 0
    # The total, or the number of successes, that passes. With `roll_under`, the highest score that does.
    needs: int | None = None
    roll_under: bool = False
    success_from: int = 0
    # The faces that this roll has had already, if some of its dice are being thrown again.
    earlier: tuple[int, ...] = ()


class DiceAwaited(Exception):
    """A source of dice raises this at a roll that a person has yet to make. The rules add the `brief`."""

    brief = RollBrief()


def brief_of(spec: RollSpec, piece: str, against: tuple[str, ...], needs: int | None, *, secret: bool) -> RollBrief:
    """A secret roll's numbers may come from a piece that the roller cannot read, so they are left out."""
    if secret:
        return RollBrief(piece, against, success_from=spec.success_from)
    if spec.roll_under and spec.target is not None:
        return RollBrief(piece, against, needs=max(0, spec.target + spec.bonus), roll_under=True)
    needs = spec.target if needs is None else needs
    return RollBrief(piece, against, spec.bonus, needs, success_from=spec.success_from)
