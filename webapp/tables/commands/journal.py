"""Pages, portraits and drawings."""

from typing import Annotated, Literal

from msgspec import Meta

from engine.core.data import Command, Reference
from webapp.tables.commands.kinds import ForTheGm, Title

PageFolder = Annotated[str, Meta(max_length=250)]
SentPoint = Annotated[tuple[Annotated[float, Meta(ge=-5000, le=5000)], ...], Meta(min_length=2, max_length=3)]


class SavePage(Command, frozen=True, tag="save_page"):
    # 0 is a new one.
    page: int = 0
    # One that is left out stays as it is.
    title: Title | None = None
    text: str | None = None
    picture: Reference | None = None
    # The one that the edit started from. Left out, the edit replaces whatever is there.
    version: int | None = None
    # Only for a new page.
    folder: PageFolder = ""
    # Drops the other titles or pictures that people chose at the same time.
    settles: Literal["", "title", "picture"] = ""


class MovePage(Command, frozen=True, tag="move_page"):
    page: int
    folder: PageFolder


class MoveFolder(Command, frozen=True, tag="move_folder"):
    folder: PageFolder
    to: PageFolder


class SharePage(Command, frozen=True, tag="share_page"):
    page: int
    # A member's id, "seat:" and the id of a seat played by its key, or "everyone".
    to: Reference = "everyone"
    shown: bool = True


class LetEdit(Command, frozen=True, tag="let_edit"):
    page: int
    # Here "everyone" is all who read it.
    to: Reference = "everyone"
    edits: bool = True


class DeletePage(Command, frozen=True, tag="delete_page"):
    page: int
    for_good: bool = False


class RestorePage(Command, frozen=True, tag="restore_page"):
    page: int
    # Left out, it brings back a deleted page.
    version: int | None = None


class ShowNow(ForTheGm, frozen=True, tag="show_now"):
    # 0 stops showing.
    handout: int


class SetPortrait(Command, frozen=True, tag="portrait"):
    piece: Reference
    picture: Reference = ""


class CropPortrait(Command, frozen=True, tag="crop_portrait"):
    """Slides the square that is shown along the picture's longer side: 0 is its top or left, and 100 its far end."""

    piece: Reference
    crop: Annotated[int, Meta(ge=0, le=100)]


class Draw(Command, frozen=True, tag="draw"):
    points: Annotated[tuple[SentPoint, ...], Meta(min_length=2, max_length=500)]


class Erase(Command, frozen=True, tag="erase"):
    # Left out, every drawing that this person may erase.
    drawing: int | None = None
