"""The board in words."""

from collections.abc import Iterator

from engine.anima.model.content import SIDE_NAMES
from engine.anima.model.state import Fighter
from engine.anima.rules import achievement, conditions
from engine.anima.rules.view import View
from engine.anima.ui import board
from engine.core.game.ui import Sighting
from engine.core.words import counted, sentences


def sightings(view: View) -> Iterator[Sighting]:
    conflict = view.conflict
    for fighter in board.on_show(view):
        yield Sighting(fighter.id, SIDE_NAMES[fighter.side].capitalize(), _in_words(fighter))
    for goal in conflict.goals:
        state = "achieved" if goal.id in conflict.achieved else f"difficulty {goal.difficulty}"
        locked = "locked" if achievement.locked(conflict, goal) else ""
        side = f"for {SIDE_NAMES[goal.side]}" if goal.side else ""
        effects = (board.effect_words(conflict, effect) for effect in goal.effects)
        yield Sighting(goal.id, "Goals", sentences(f"{goal.name}: {state}", side, locked, *effects))


def _in_words(fighter: Fighter) -> str:
    if fighter.defeated:
        return f"{fighter.name}: defeated."
    numbers = (
        f"{fighter.wounds} of {fighter.sheet.wound_boxes} wounds, defense {conditions.defense(fighter)}",
        f"Dice: {fighter.action} action, {fighter.strike} strike, {fighter.charge} charge",
    )
    first, second = (counted(fighter.wounds, "wound"), "Its numbers are hidden") if fighter.veiled else numbers
    return sentences(
        f"{fighter.name}: {first}",
        second,
        counted(fighter.tokens, "Awesome Token") if fighter.tokens else "",
        *fighter.conditions,
        "Hidden" if fighter.offstage else "Has acted" if fighter.turn == "done" else "",
    )
