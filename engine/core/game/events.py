"""What happened, as data. Templates put it into words."""

from typing import Any, ClassVar, TypeAlias, TypeVar

import msgspec
from msgspec.structs import replace

from engine.core.data import Data
from engine.core.dice.modifiers import Modifier
from engine.core.game.viewer import Audience, Viewer

T = TypeVar("T")
Omittable: TypeAlias = T | msgspec.UnsetType
"""The type of a fact that some events of its kind leave out, such as the covers of secret ones."""
OMITTED = msgspec.UNSET
"""The value of an `Omittable` fact that is left out."""
_KIND = "_kind"


class Facts(Data, frozen=True, tag_field=_KIND):
    """The type of one kind of event. Its `tag` is stored as the kind, and names the macro that words it."""

    # The entry in the rules reference that it links to.
    rule: ClassVar[str] = ""
    # It is stored, and Undo names it, but a table's page leaves it out of the log.
    quiet: ClassVar[bool] = False


F = TypeVar("F", bound=Facts)


class Event(Data, frozen=True, omit_defaults=True):
    """Something that happened, as it is stored and logged. `event` makes one."""

    kind: str
    rule: str = ""
    facts: dict[str, Any] = {}  # noqa: RUF012 - msgspec copies an empty default
    faces: tuple[int, ...] = ()
    modifiers: tuple[Modifier, ...] = ()
    audience: Audience | None = None
    cover: "Event | None" = None
    # The name of a table's own trait, under "rule" or under the fact that holds its id. Macros get it for that id.
    names: dict[str, str] = {}  # noqa: RUF012
    quiet: bool = False

    @property
    def dice(self) -> object:
        """Whatever it shows of a roll. The fact `roll` is a die or `RolledDice`. Chat has `thrown` and `inline`."""
        return list(self.faces) or self.facts.get("roll") or self.facts.get("thrown") or self.facts.get("inline")

    def read(self, kind: type[F]) -> F | None:
        """Its facts, if it is of this kind."""
        return msgspec.convert(self.facts, kind) if self.kind == kind.__struct_config__.tag else None

    def is_a(self, *kinds: type[Facts]) -> bool:
        return any(self.kind == kind.__struct_config__.tag for kind in kinds)

    def kept_for(self, audience: Audience | None, cover: "Event | None" = None) -> "Event":
        """This event for `audience` alone. The others read `cover`, if there is one."""
        return self if audience is None else replace(self, audience=audience, cover=cover)

    def seen_by(self, viewer: Viewer) -> "Event | None":
        if self.audience is None:
            return self
        if self.audience.admits(viewer):
            return replace(self, audience=None if self.audience.unmarked else self.audience, cover=None)
        return self.cover.seen_by(viewer) if self.cover else None


def event(
    facts: Facts, faces: tuple[int, ...] = (), modifiers: tuple[Modifier, ...] = (), *, rule: str | None = None
) -> Event:
    """An event for everyone, with any dice and arithmetic to show. `rule` replaces that of its kind."""
    # Through JSON, so that it is the same before and after it is stored.
    plain = msgspec.json.decode(msgspec.json.encode(facts))
    return Event(plain.pop(_KIND), facts.rule if rule is None else rule, plain, faces, modifiers, quiet=facts.quiet)
