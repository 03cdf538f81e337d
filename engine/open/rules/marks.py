"""Areas and text on the map."""

from engine.api import GM_ONLY, PUBLIC, Late, NotYours, event, require
from engine.open.messages.refusals import Refused
from engine.open.model import events
from engine.open.model.commands import ground as commands
from engine.open.model.marks import MAX_GM_MARKS, MAX_PLAYER_MARKS, Mark
from engine.open.model.tokens import GM_SEAT
from engine.open.rules import grid as grids
from engine.open.rules import view
from engine.open.rules.play import Play


def put(play: Play, command: commands.PutMark) -> None:
    if command.hidden:
        play.require_gm()
    old = _own(play, command.replaces) if command.replaces else None
    owner, is_text = old.owner if old else play.seat, command.shape == "text"
    at = grids.rounded(command.at)
    to = at if is_text or command.to is None else grids.rounded(command.to)
    mark = Mark(command.shape, at, to, command.text.strip(), command.colour, owner, command.hidden)
    require(mark.text or not is_text, Refused.no_text)
    require(is_text or at != to, Refused.no_extent)
    others = [each for each in play.state.marks if each not in (old, mark)]
    limit = MAX_GM_MARKS if owner == GM_SEAT else MAX_PLAYER_MARKS
    require(sum(each.owner == owner for each in others) < limit, Refused.too_many_marks(limit))
    play.set(marks=(*others, mark))
    _tell(play, mark, on=True)


def remove(play: Play, command: commands.RemoveMark) -> None:
    mark = _own(play, command.mark)
    _tell(play, mark, on=False)
    play.set(marks=tuple(each for each in play.state.marks if each != mark))


def _own(play: Play, mark_id: str) -> Mark:
    mark = next((each for each in view.view(play.state, play.viewer).board.marks if each.id == mark_id), None)
    if mark is None:
        raise Late(Refused.no_such_mark)
    if not (play.by_gm or mark.owner in play.viewer.seats):
        raise NotYours(Refused.mark_not_yours)
    return mark


def _tell(play: Play, mark: Mark, *, on: bool) -> None:
    is_public = mark in view.view(play.state, PUBLIC).board.marks
    play.log(event(events.MarkSet(play.name_of(play.seat), mark.shape, on)).kept_for(None if is_public else GM_ONLY))
