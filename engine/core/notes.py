"""What happened, as data. Templates put it into words."""

from typing import Any

from msgspec.structs import replace

from engine.core.data import Data
from engine.core.viewer import Audience, Viewer


class Modifier(Data, frozen=True):
    reason: str
    amount: int


class Note(Data, frozen=True, omit_defaults=True):
    kind: str
    rule: str = ""
    facts: dict[str, Any] = {}  # noqa: RUF012 - msgspec copies an empty default
    faces: tuple[int, ...] = ()
    modifiers: tuple[Modifier, ...] = ()
    audience: Audience | None = None
    cover: "Note | None" = None

    @property
    def dice(self) -> object:
        """Whatever it shows of a roll. One die may be the fact `roll`, and chat has `thrown`."""
        return list(self.faces) or self.facts.get("roll") or self.facts.get("thrown")

    def kept_for(self, audience: Audience | None, cover: "Note | None" = None) -> "Note":
        """This note for `audience` alone. The others read `cover`, if there is one."""
        return self if audience is None else replace(self, audience=audience, cover=cover)

    def seen_by(self, viewer: Viewer) -> "Note | None":
        if self.audience is None:
            return self
        if self.audience.admits(viewer):
            return replace(self, cover=None)
        return self.cover.seen_by(viewer) if self.cover else None


def note(kind: str, rule: str = "", **facts: Any) -> Note:
    return Note(kind, rule, facts)
