"""What fog keeps from a viewer, beyond what the game leaves out of their view."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from msgspec.structs import replace

from engine.core.contract import Game
from engine.core.dice.sources import Roll
from engine.core.errors import require
from engine.core.game.viewer import GM, PUBLIC, Viewer
from engine.core.messages import _
from engine.core.vision.shares import Share
from engine.core.vision.ui import FogUi, PictureCut
from webapp.tables.parts.journal import Drawing
from webapp.tables.scene_documents import AnyDocuments, read_left
from webapp.tables.table import Table
from webapp.tables.views import seen_by


def share_in(game: Game, view: Any) -> Share | None:
    return game.ui.share(view) if isinstance(game.ui, FogUi) else None


def hiding_share(game: Game, view: Any) -> Share | None:
    """The view's share, if fog keeps anything from its viewer."""
    share = share_in(game, view)
    return share if share and share.hides else None


def picture_cut(table: Table, game: Game, viewer: Viewer) -> PictureCut | None:
    if not isinstance(game.ui, FogUi) or table.hides_game_from(viewer):
        return None
    return game.ui.picture_cut(seen_by(viewer, table, game).view)


def whole_picture(table: Table, game: Game) -> str:
    """The name of the picture under the map, which no viewer under fog may be told."""
    backdrop = game.ui.backdrop(seen_by(GM, table, game).view) if isinstance(game.ui, FogUi) else None
    return backdrop.picture if backdrop else ""


def withholds(table: Table, game: Game, viewer: Viewer, picture: str) -> bool:
    return picture_cut(table, game, viewer) is not None and picture == whole_picture(table, game)


def hides_roll(table: Table, game: Game, roll: Roll) -> bool:
    """Whether fog may keep its maker from some of the players. A side's roll for an unseen piece is marked secret."""
    public = seen_by(PUBLIC, table, game).view
    if not hiding_share(game, public) or roll.roller in game.rules.owners(public):
        return False
    return roll.secret or roll.roller in game.rules.owners(seen_by(GM, table, game).view)


def drawings_for(drawings: tuple[Drawing, ...], game: Game, view: Any, viewer: Viewer) -> tuple[Drawing, ...]:
    """Other people's lines show only where they cross known ground."""
    share = hiding_share(game, view) if drawings else None
    if share is None:
        return drawings
    return tuple(part for line in drawings for part in _known_parts(line, share, viewer))


def _known_parts(line: Drawing, share: Share, viewer: Viewer) -> Iterator[Drawing]:
    if line.person and line.person == viewer.person:
        yield line
        return
    for is_known, points in groupby(line.points, lambda point: share.knows((point[0], point[1]))):
        if is_known:
            yield replace(line, points=tuple(points))


def check_export(table: Table, game: Game, documents: AnyDocuments) -> None:
    """An export holds the whole history, so a player's must wait until no fight under fog is unfinished."""
    if table.has_gm or not isinstance(game.ui, FogUi):
        return
    states = [read_left(documents, game, scene.left).game for scene in table.scenes.listed if scene.left]
    for state in [*states, table.game] if table.fight.exists else states:
        view = game.rules.view(state, PUBLIC)
        require(
            game.rules.status(view).over or not hiding_share(game, view),
            _("An export would show what the fog hides. You can export the table once every fight with fog is over."),
        )
