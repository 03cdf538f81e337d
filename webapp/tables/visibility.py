"""Which pieces and pictures a viewer may see."""

from collections.abc import Mapping

from engine.core.contract import Game
from engine.core.game.viewer import Viewer
from webapp.tables.games import game_of
from webapp.tables.journal.readers import pages_for
from webapp.tables.table import Table
from webapp.tables.views import seen_by


def pieces_in_sight(table: Table, game: Game, viewer: Viewer) -> Mapping[str, str]:
    """The seat of each."""
    owners = game.rules.owners(seen_by(viewer, table, game).view)
    if table.hides_game_from(viewer):
        return {piece: seat for piece, seat in owners.items() if viewer.controls(seat)}
    return owners


def portraits_for(table: Table, own: Game, viewer: Viewer) -> dict[str, str]:
    """They are for the pieces of the table's own game."""
    portraits = table.journal.portraits
    in_sight = pieces_in_sight(table.without_guest_up(), own, viewer) if portraits else {}
    return {piece: picture for piece, picture in portraits.items() if piece in in_sight}


def cropped_portraits_for(table: Table, own: Game, viewer: Viewer) -> dict[str, tuple[str, int | None]]:
    """Each with its crop, if that has been moved."""
    portraits = portraits_for(table, own, viewer)
    return {piece: (picture, table.journal.crops.get(picture)) for piece, picture in portraits.items()}


def may_see_picture(table: Table, own: Game, viewer: Viewer, picture: str) -> bool:
    game = game_of(table, own)
    if viewer.gm or picture in pages_for(table, viewer).pictures:
        return True
    if table.hides_game_from(viewer):
        is_on_the_board = picture == table.scene.picture
    else:
        is_on_the_board = picture in game.ui.pictures(seen_by(viewer, table, game).view)
    return is_on_the_board or picture in portraits_for(table, own, viewer).values()
