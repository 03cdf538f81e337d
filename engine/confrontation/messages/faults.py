"""What must always hold of a battle. The import of a table that breaks one of these says which."""

from engine.api import Message, Messages, Msg, _, message


class Invariant(Messages, prefix="confrontation.invariant"):
    of_figure: Message[str, Msg] = message("{who}: {rule}")
    on_table = _("it is on the table")
    clear_of_terrain = _("it is clear of solid terrain")
    uncrowded = _("its base is not overcrowded")
    base = _("its base has the table’s shape, and its altitude is 0, 1 or 2")
    alive = _("it lives")
    gems = _("it holds at most twice its POW")
    faith = _("its faith is not negative")
    abilities = _("each of its abilities has a rule or a label")
    no_overlap = _("no two bases overlap")
    cards_once = _("no card is held twice")
    reserves = _("a reserve is within its limit")
    combat_shape = _("a combat is one against one or several")
    one_combat = _("nobody waits for two combats")
    dice = _("no dice are made up")
    rounds = _("the last round is the last")
    outcome = _("only a finished battle has an outcome")
    questions = _("no question has one answer")
