"""The board's regions: the ground, the walls, the areas and text, the tokens and the tools."""

from collections.abc import Iterable, Mapping

from engine.api import WITHHELD_PICTURE, Backdrop, MapWall, Region, remembered
from engine.open.messages.terms import COLOURS
from engine.open.model.ground import Grid
from engine.open.model.state import View
from engine.open.rules import sight
from engine.open.ui import board_marks, board_tokens
from engine.open.ui.pickers import EMBLEMS


def regions(view: View, players: Mapping[str, str]) -> dict[str, Region]:
    board, viewer = view.board, view.viewer
    ground, is_gm = board.ground, sight.is_gm(viewer)
    seats = () if viewer.borrowed else viewer.seats
    acts_as_gm = is_gm and not viewer.borrowed
    is_blank = not (ground.backdrop or ground.walls or board.tokens or board.marks)
    lacks_token = bool(seats) and not is_gm and not any(token.owner in seats for token in board.tokens)
    settings = {"grid": board.grid, "mode": board.fog.setting.mode, "dark": board.fog.setting.dark, "waiting": ()}
    return {
        "board": _board(acts_as_gm, seats),
        "ground": _ground(ground.width, ground.height, ground.backdrop, board.grid),
        "walls": _walls(ground.walls, board.open_doors, is_gm or not ground.backdrop),
        "marks": board_marks.region(board.marks, board.grid),
        "board-start": Region(
            "open/board/start.html",
            {"blank": acts_as_gm and is_blank, "name": players.get(seats[0], "") if lacks_token else None},
        ),
        "grid-settings": Region("open/board/grid.html", settings if acts_as_gm else None),
        **board_tokens.regions(board),
    }


@remembered
def _board(is_gm: bool, seats: tuple[str, ...]) -> Region:
    return Region("open/board.html", {"gm": is_gm, "seats": seats, "emblems": EMBLEMS, "colours": COLOURS})


@remembered
def _ground(width: float, height: float, backdrop: Backdrop | None, grid: Grid) -> Region:
    # Under fog, a player's picture comes in pieces.
    picture = backdrop.picture if backdrop and backdrop.picture != WITHHELD_PICTURE else ""
    value = {"width": width, "height": height, "backdrop": backdrop, "grid": grid}
    return Region("open/board/ground.html", (value, picture))


@remembered
def _walls(walls: tuple[MapWall, ...], open_doors: tuple[int, ...], are_bold: bool) -> Region:
    """A picture shows its own walls, so over one a player's are only traced."""
    doors = [(wall, index in open_doors) for index, wall in enumerate(walls) if wall.kind == "door"]
    paths = {kind: _path(wall for wall in walls if wall.kind == kind) for kind in ("wall", "window")}
    return Region("open/board/walls.html", {"paths": paths, "doors": doors, "bold": are_bold})


def _path(walls: Iterable[MapWall]) -> str:
    return "".join(f"M{wall.a[0]:g} {wall.a[1]:g} {wall.b[0]:g} {wall.b[1]:g}" for wall in walls)
