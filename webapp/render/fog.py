"""The regions of a page whose map has fog. A page without fog has none of them, and loads none of their scripts."""

from typing import Any

from engine.core.contract import Game
from engine.core.game.ui import Region
from engine.core.game.viewer import Viewer
from engine.core.vision.shares import Share
from engine.core.vision.ui import FogUi
from webapp.pictures.pieces import pieces_of
from webapp.render import view_as
from webapp.tables import fog
from webapp.tables.table import Table


def is_drawn(game: Game, view: Any) -> bool:
    """With fog off a player has nothing to draw, but the GM may still have doors and groups to manage."""
    share = fog.share_in(game, view)
    return share is not None and (share.whole or share.mode != "off")


def regions(table: Table, game: Game, view: Any, viewer: Viewer) -> dict[str, Region]:
    """They hold data for static/js/fog/. Each changes at its own pace, so a move sends only the first two."""
    ui, share = game.ui, fog.share_in(game, view)
    if not (isinstance(ui, FogUi) and share):
        lists = dict.fromkeys(("fog-doors", "fog-own", "fog-lights"), ())
        return _data({"fog": None, "fog-picture": None, "fog-exploring": False, **lists})
    cut = ui.picture_cut(view)
    pieces = cut and {name: piece.box for name, piece in pieces_of(cut, table.fight.began).items()}
    own = [piece for piece, seat in game.rules.owners(view).items() if seat in viewer.seats and not viewer.gm]
    parts = _data({"fog": ui.fog_layer(view), "fog-picture": pieces, "fog-doors": _doors(share), "fog-own": own})
    parts |= _data({"fog-lights": share.lights if viewer.gm else (), "fog-exploring": share.exploring})
    if viewer.gm:
        switches = _switches(share) | {"viewers": view_as.viewers(table, game)}
        parts["fog-switches"] = Region("table/fog/switches.html", switches)
    return parts


def exploring(game: Game, view: Any, viewer: Viewer) -> dict[str, object] | None:
    """For the banner."""
    share = fog.share_in(game, view)
    if not (share and share.exploring):
        return None
    plays = bool(viewer.seats) and not viewer.gm
    is_awaited = share.halted if viewer.gm else plays and not (share.paused or share.halted)
    state = {"paused": share.paused, "halted": share.halted, "sighted": share.sighted}
    return state | {"gm": viewer.gm, "plays": plays, "awaited": is_awaited}


def setting(game: Game, view: Any) -> Region:
    """On the GM screen, where fog can be turned on. A game without fog has nothing there."""
    switches = _switches(fog.share_in(game, view)) if isinstance(game.ui, FogUi) else None
    return Region("table/fog/setting.html", switches)


def _switches(share: Share | None) -> dict[str, object]:
    if share is None:
        return {"mode": "off", "dark": False, "waiting": ()}
    return {"mode": share.mode, "dark": share.dark, "waiting": share.waiting}


def _doors(share: Share) -> list[tuple[str, bool, bool, bool]]:
    """The name of each, and whether it is open, locked and secret."""
    doors = [(index, wall) for index, wall in enumerate(share.walls) if wall.kind == "door"]
    open_doors = set(share.open_doors)
    return [(door.name, index in open_doors, door.locked, door.secret) for index, door in doors]


def _data(values: dict[str, object]) -> dict[str, Region]:
    return {name: Region("table/data.html", (name, value)) for name, value in values.items()}
