"""An attack under fog shows its maker, and may meet something that its maker did not know of."""

from engine.confrontation.model import commands, events
from engine.confrontation.model.figures import Deed
from engine.confrontation.rules.play import Play
from engine.confrontation.rules.space import sight

Attack = commands.Fire | commands.Cast | commands.Call | commands.Assault
_DEEDS: dict[type[commands.Stamped], Deed] = {commands.Fire: "fire", commands.Cast: "cast", commands.Call: "call"}


def begin(play: Play, command: Attack) -> bool:
    """Says whether it goes ahead. One that something unseen is in the way of uses up the figure's action."""
    battle, known = play.state, play.known
    figure, target = play[command.figure], battle.find(command.target)
    if target and target.army == figure.army:
        return True
    is_blocked = target and type(command) in _DEEDS and sight.blocker(battle, figure, target)
    if target and is_blocked and not sight.blocker(known, known.figure(figure.id), known.figure(target.id)):
        play.did(figure.id, _DEEDS[type(command)])
        play.log(events.Obstructed(figure.name, target.name))
        return False
    play.expose(figure)
    return True
