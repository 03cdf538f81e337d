"""Handouts and portraits, and who may see a picture."""

from collections.abc import Mapping

from msgspec.structs import replace

from engine.core.errors import Late, NotYours, require
from engine.core.game.contract import Game
from engine.core.game.events import Event, note
from engine.core.game.steps import Step
from engine.core.game.viewer import Audience, Viewer
from webapp.tables.commands import DeleteHandout, Reveal, SaveHandout, SetPortrait, ShowNow
from webapp.tables.request import Request, player_seats
from webapp.tables.table import EVERYONE, Handout, Table

MAX_HANDOUTS = 300


def save(request: Request, change: SaveHandout) -> Step[Table]:
    check_picture(request, change.picture)
    require(change.text.strip() or change.picture, "A handout needs some text or a picture.")
    written = {"title": " ".join(change.title.split()), "text": change.text, "picture": change.picture}
    if change.handout:
        return _with(request, replace(_find(request, change.handout), **written))
    require(len(request.table.handouts) < MAX_HANDOUTS, f"A table holds at most {MAX_HANDOUTS} handouts.")
    return request.step(handouts=(*request.table.handouts, Handout(request.seq + 1, **written)))  # type: ignore[arg-type]


def reveal(request: Request, change: Reveal) -> Step[Table]:
    table, handout = request.table, _find(request, change.handout)
    members = [member.id for member in table.members]
    known = (EVERYONE, *members, *(f"seat:{seat.id}" for seat in player_seats(table, request.game)))
    require(change.to in known, "There is no such person at this table.")
    if change.shown:
        shown = replace(handout, shown_to=tuple(dict.fromkeys((*handout.shown_to, change.to))))
        return _with(request, shown, _revealed(handout, change.to))
    had = members if EVERYONE in handout.shown_to else holders(table, handout)
    left = () if change.to == EVERYONE else tuple(person for person in had if person != change.to)
    step = _with(request, replace(handout, shown_to=left))
    # Otherwise it would spring open again if it were revealed later.
    stopped = not left and table.spotlight and table.spotlight[0] == handout.id
    return Step(replace(step.state, spotlight=None), ()) if stopped else step


def holders(table: Table, handout: Handout) -> tuple[str, ...]:
    """Those it was revealed to, without anyone who has been removed from the table."""
    return tuple(to for to in handout.shown_to if to == EVERYONE or to.startswith("seat:") or table.member(to))


def show_now(request: Request, change: ShowNow) -> Step[Table]:
    """To those who have it, or to everyone if nobody does."""
    if not change.handout:
        return request.step(spotlight=None)
    handout = _find(request, change.handout)
    step = request.step() if holders(request.table, handout) else reveal(request, Reveal(handout.id))
    return Step(replace(step.state, spotlight=(handout.id, request.seq + 1)), step.events)


def delete(request: Request, change: DeleteHandout) -> Step[Table]:
    gone = _find(request, change.handout)
    return request.step(handouts=tuple(handout for handout in request.table.handouts if handout is not gone))


def set_portrait(request: Request, command: SetPortrait) -> Step[Table]:
    table, viewer = request.table, request.who.viewer
    seat = pieces_in_sight(table, request.game, viewer).get(command.piece)
    if seat is None or not viewer.controls(seat):
        raise NotYours("You can give a picture only to a piece of your own.")
    check_picture(request, command.picture)
    portraits = table.portraits | {command.piece: command.picture}
    return request.step(portraits={piece: picture for piece, picture in portraits.items() if picture})


def check_picture(request: Request, picture: str) -> None:
    require(not picture or request.has_picture(picture), "That picture has not been uploaded to this table.")


def pieces_in_sight(table: Table, game: Game, viewer: Viewer) -> Mapping[str, str]:
    """The seat of each."""
    owners = game.rules.owners(game.rules.view(table.game, viewer))
    return {piece: seat for piece, seat in owners.items() if viewer.controls(seat) or not table.curtained(viewer)}


def portraits_for(table: Table, game: Game, viewer: Viewer) -> dict[str, str]:
    in_sight = pieces_in_sight(table, game, viewer) if table.portraits else {}
    return {piece: picture for piece, picture in table.portraits.items() if piece in in_sight}


def may_see(table: Table, game: Game, viewer: Viewer, picture: str) -> bool:
    return (
        viewer.gm
        or any(handout.picture == picture and handout.is_for(viewer) for handout in table.handouts)
        or (table.curtained(viewer) and picture == table.scene_picture)
        or (not table.curtained(viewer) and picture == game.content.picture(game.rules.view(table.game, viewer)))
        or picture in portraits_for(table, game, viewer).values()
    )


def _find(request: Request, handout_id: int) -> Handout:
    for handout in request.table.handouts:
        if handout.id == handout_id:
            return handout
    raise Late("That handout is no longer there.")


def _with(request: Request, changed: Handout, *events: Event) -> Step[Table]:
    return request.step(*events, handouts=tuple(changed if h.id == changed.id else h for h in request.table.handouts))


def _revealed(handout: Handout, to: str) -> Event:
    told = note("table_handout", title=handout.title, handout=handout.id)
    return told.kept_for(None if to == EVERYONE else Audience(people=(to,)))
