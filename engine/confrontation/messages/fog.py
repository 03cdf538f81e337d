"""What is offered, awaited and refused while exploring."""

from engine.api import Messages, _


class Exploring(Messages, prefix="confrontation.exploring"):
    phase = _("Exploring")
    prompt = _("Drag a figure to explore. Beside a door, you can open it.")
    stop = _("End the battle here")
    stop_hint = _("Your army explores no further, and the score decides the battle.")
    sighted = _("The explorers have sighted your figures.")
    fight = _("Start the fight")
    let_pass = _("Let it pass")


class FogTask(Messages, prefix="confrontation.fog_task"):
    """As in "Waiting for Ana to explore"."""

    explore = _("explore")
    meet = _("start the fight or let it pass")
    move = _("move")


class RefusedExploring(Messages, prefix="confrontation.refused.exploring"):
    needs_a_fight = _("While exploring, a figure can only walk, turn and use doors.")
    learned = _("That showed something new, so it cannot be taken back.")
