"""The board in words."""

from collections.abc import Iterator

from engine.anima.data import house_rules
from engine.anima.messages.terms import SIDE_TITLES_IF, Count
from engine.anima.model.state import Conflict, Fighter
from engine.anima.rules import wounds
from engine.anima.rules.defense import defense_of
from engine.anima.rules.view import View
from engine.anima.ui import board, goals
from engine.api import Sighting, Words, _, sentences


def sightings(view: View) -> Iterator[Sighting]:
    for fighter in board.on_show(view):
        yield Sighting(
            fighter.id, SIDE_TITLES_IF[view.conflict.among_pcs][fighter.side], _character(view.conflict, fighter)
        )
    for row in goals.rows(view.conflict):
        yield Sighting(row.id, _("Goals"), _goal(row))
    for _term, line in goals.conflict_conditions(view.conflict):
        yield Sighting("", _("The conflict"), sentences(line))


def _character(conflict: Conflict, fighter: Fighter) -> Words:
    if fighter.defeated:
        return _("{who}: defeated.", who=fighter.name)
    parts = _numbers(conflict, fighter)
    if fighter.tokens:
        parts.append(Count.tokens(fighter.tokens))
    parts += [
        house_rules.books(conflict.house_rules)[house_rules.OF_CONDITIONS].names[condition]
        for condition in fighter.conditions
    ]
    if conflict.action and fighter.id in conflict.action.participants[1:]:
        parts.append(_("Has joined {leader}", leader=conflict.fighter(conflict.action.who).name))
    if fighter.out_of_sight:
        parts.append(_("Hidden"))
    elif fighter.turn == "done":
        parts.append(_("Has acted"))
    return sentences(*parts)


def _numbers(conflict: Conflict, fighter: Fighter) -> list[Words]:
    if fighter.veiled:
        return [
            _("{who}: {wounds}", who=fighter.name, wounds=Count.wounds(fighter.wounds)),
            _("Its numbers are hidden"),
        ]
    health = _(
        "{who}: {wounds} of {boxes} wounds, defense {defense}",
        who=fighter.name,
        wounds=fighter.wounds,
        boxes=wounds.boxes(conflict.table_rules, fighter),
        defense=defense_of(conflict, fighter),
    )
    dice = _(
        "Dice: {action} action, {strike} strike, {charge} charge",
        action=fighter.action,
        strike=fighter.strike,
        charge=fighter.charge,
    )
    return [health, dice]


def _goal(row: goals.GoalRow) -> Words:
    if row.state == "achieved":
        heading: Words = _("{goal}: achieved", goal=row.name)
    elif row.state == "denied":
        heading = row.name
    else:
        heading = _("{goal}: difficulty {difficulty}", goal=row.name, difficulty=row.difficulty)
    copies = (_("{who}: achieved", who=who) if done else _("{who}: open", who=who) for who, done in row.copies)
    return sentences(heading, _("locked") if row.state == "locked" else "", *row.notes, *copies)
