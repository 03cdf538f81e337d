"""Planned turns and actions in words, as their own player reads them."""

from engine.api import Msg, listed
from engine.confrontation.messages.post import Planned
from engine.confrontation.messages.questions import Question, Reply
from engine.confrontation.model import commands
from engine.confrontation.model.figures import Figure
from engine.confrontation.model.plans import Plannable, PlannedTurn
from engine.confrontation.model.state import Battle
from engine.confrontation.rules.magic import invocations

_PACES = {"walk": Planned.walk, "run": Planned.run, "cover": Planned.cover}


def of_turn(known: Battle, turn: PlannedTurn) -> Msg:
    names = listed(card.name for card in known.cards if card.id in turn.cards)
    return {"play": Reply.play(names), "reserve": Reply.reserve(names), "refuse": Planned.refuse}[turn.choice]


def of_action(known: Battle, figure: Figure, command: Plannable) -> Msg:
    who = figure.name
    if isinstance(command, commands.Move):
        return _PACES[command.pace](who)
    if isinstance(command, commands.Face):
        return Planned.turn(who)
    if isinstance(command, commands.Disengage):
        return Planned.disengage(who)
    target = known.find(command.target)
    if target is None:
        # It aims at the ground, or at a figure that is no longer in view.
        return Planned.attack(who)
    if isinstance(command, commands.Assault):
        return (Planned.charge if command.how == "charge" else Planned.engage)(who, target.name)
    if isinstance(command, commands.Fire):
        return Planned.fire(who, target.name)
    is_spell = isinstance(command, commands.Cast)
    wanted = command.spell if isinstance(command, commands.Cast) else command.miracle
    name = next((each.name for each in invocations.known_to(figure) if each.id == wanted), wanted)
    return (Question.spell if is_spell else Question.miracle)(who, name, target.name)
