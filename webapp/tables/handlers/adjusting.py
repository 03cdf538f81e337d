"""Adjusting a coming roll by hand, and withdrawing that."""

from engine.core.dice.adjustments import MAX_DICE_BY_HAND, Adjustment
from engine.core.errors import Late, Refusal, require
from engine.core.game.steps import Step
from engine.core.messages import _
from webapp.tables import adjustments
from webapp.tables.commands.dice import AdjustRoll, WithdrawAdjustment
from webapp.tables.events import AdjustmentWithdrawn, RollAdjusted
from webapp.tables.handlers import physical_dice
from webapp.tables.handlers.playing import NOT_IN_PLAY
from webapp.tables.request import Request, step_to
from webapp.tables.seats import seat_of_roller
from webapp.tables.table import Table

MAX_WAITING = 12


def adjust(request: Request, change: AdjustRoll) -> Step[Table]:
    table, game = request.table, request.game
    require(table.in_play and not request.status.over, NOT_IN_PLAY)
    physical_dice.check_none_awaited(table)
    kind, names = game.rules.roll_kinds.get(change.kind), adjustments.rollers(table, game)
    if kind is None:
        kinds = ", ".join(game.rules.roll_kinds)
        raise Refusal(_("This game has no such kind of roll. Its kinds are: {kinds}.", kinds=kinds))
    require(change.whose in names, _("Only a seat, or a piece that everyone can see, can have a roll adjusted."))
    require(change.dice or change.modifier, _("Give the roll more dice, fewer dice or a modifier."))
    require(not (change.modifier and kind.dice_only), _("That roll has no total, so only its dice can be changed."))
    require(
        len(table.dice.waiting_adjustments) < MAX_WAITING,
        _("Only {limit} adjustments can wait at a time. Withdraw one first.", limit=MAX_WAITING),
    )
    whose = seat_of_roller(table, game, change.whose) if kind.of_seat else change.whose
    who, reason = names.get(whose, names[change.whose]), change.reason.strip()
    made = Adjustment(request.next_seq, whose, change.kind, who, kind.name, reason, change.dice, change.modifier)
    _check_dice(request, made)
    table = table.with_dice(adjustments=(*table.dice.adjustments, made))
    return step_to(table, RollAdjusted(who, kind.name, reason, change.dice, change.modifier))


def withdraw(request: Request, change: WithdrawAdjustment) -> Step[Table]:
    table = request.table
    physical_dice.check_none_awaited(table)
    gone = next((each for each in table.dice.waiting_adjustments if each.id == change.adjustment), None)
    if gone is None:
        raise Late(_("Too late: that adjustment has been used or withdrawn."))
    table = table.with_dice(adjustments=tuple(each for each in table.dice.adjustments if each is not gone))
    return step_to(table, AdjustmentWithdrawn(gone.who, gone.roll, gone.reason, gone.dice, gone.modifier))


def _check_dice(request: Request, made: Adjustment) -> None:
    """All those that are for one roll count, and some odds try every throw."""

    def seat_of(adjustment: Adjustment) -> str:
        return seat_of_roller(request.table, request.game, adjustment.whose)

    def may_share_its_roll(other: Adjustment) -> bool:
        by_the_same = other.whose in (made.whose, seat_of(made)) or seat_of(other) == made.whose
        return other.kind == made.kind and by_the_same

    together = [made, *filter(may_share_its_roll, request.table.dice.waiting_adjustments)]
    require(
        sum(abs(each.dice) for each in together) <= MAX_DICE_BY_HAND,
        _("Adjustments can change one roll by at most {limit} dice. Withdraw one first.", limit=MAX_DICE_BY_HAND),
    )
