"""How a GM adds, copies, removes, hides and renames a piece, and hides its numbers, in every game."""

from abc import ABC, abstractmethod
from typing import Any, Generic

from engine.core.errors import Refusal, require
from engine.core.game.changes import (
    AddOwn,
    AddPiece,
    CopyPiece,
    HidePiece,
    HidePieceNumbers,
    PieceChange,
    RemovePiece,
    RenamePiece,
)
from engine.core.game.common_events import Hidden, NumbersHidden, Removed, Renamed
from engine.core.game.events import Facts, event
from engine.core.game.refusals import Refused
from engine.core.game.viewer import Audience
from engine.core.rules.flow import Play
from engine.core.rules.naming import Labels, Relabelling


class PieceChanges(ABC, Generic[Play]):
    """The checks, the log and the numbering of the GM's common changes. A subclass says how its game holds a piece."""

    # The entries of the rules reference that their events link to.
    rule = "gm"
    hiding_rule = "hidden"

    def apply(self, play: Play, change: AddPiece | PieceChange) -> None:
        match change:
            case AddPiece():
                self._add(play, change)
            case CopyPiece():
                self.copy(play, change.piece)
            case RemovePiece():
                removed = event(Removed(self.name(play, change.piece)), rule=self.rule)
                play.log(removed.kept_for(self.audience(play, change.piece)))
                self.remove(play, change.piece)
            case HidePiece():
                self._set_hidden(play, change.piece, change.hidden)
            case HidePieceNumbers():
                self.set_numbers_hidden(play, change.piece, change.hidden)
                told = event(self.numbers_event(self.name(play, change.piece), change.hidden), rule=self.hiding_rule)
                play.log(told.kept_for(self.audience(play, change.piece)))
            case RenamePiece():
                self._rename(play, change.piece, " ".join(change.name.split()))
            case _:
                raise Refusal(Refused.no_such_change)

    @abstractmethod
    def name(self, play: Play, piece: str) -> str:
        """The name of a piece, even a hidden one, or a `Refusal` if there is none."""

    @abstractmethod
    def audience(self, play: Play, piece: str) -> Audience | None:
        """Who may read about a piece, or None for everyone."""

    @abstractmethod
    def labels(self, play: Play) -> Labels:
        """The ids and names of all the pieces."""

    @abstractmethod
    def relabel(self, play: Play, changes: Relabelling) -> None:
        """Gives pieces new ids and names, wherever the state holds them."""

    @abstractmethod
    def set_name(self, play: Play, piece: str, name: str) -> None: ...

    @abstractmethod
    def sample(self, play: Play, change: AddPiece) -> Any:
        """The content for one of the GM screen's `kinds`, or None."""

    @abstractmethod
    def add(self, play: Play, content: Any, side: str, hidden: bool) -> None:
        """Puts a new piece in, and logs that. The content is a sample's, or a user's own."""

    @abstractmethod
    def copy(self, play: Play, piece: str) -> None: ...

    @abstractmethod
    def remove(self, play: Play, piece: str) -> None: ...

    def hide(self, play: Play, piece: str) -> None:
        """A game that takes `HidePiece` overrides this and `reveal`."""
        raise Refusal(Refused.no_such_change)

    def reveal(self, play: Play, piece: str) -> None:
        """It logs `Revealed` itself, since the piece may come into view under another name."""
        raise Refusal(Refused.no_such_change)

    def set_numbers_hidden(self, play: Play, piece: str, hidden: bool) -> None:
        """A game that takes `HidePieceNumbers` overrides this."""
        raise Refusal(Refused.no_such_change)

    def numbers_event(self, name: str, hidden: bool) -> Facts:
        """What is logged then, for a game that stores it as another kind of event."""
        return NumbersHidden(name, hidden)

    def _add(self, play: Play, change: AddPiece) -> None:
        content = change.content if isinstance(change, AddOwn) else self.sample(play, change)
        require(content is not None, Refused.no_such_kind)
        self.add(play, content, change.side, change.hidden)

    def _set_hidden(self, play: Play, piece: str, hidden: bool) -> None:
        name = self.name(play, piece)
        if self.labels(play).is_hidden(piece):
            require(not hidden, Refused.already_hidden(name))
            self.reveal(play, piece)
        else:
            require(hidden, Refused.already_in_view(name))
            play.log(event(Hidden(name), rule=self.hiding_rule).kept_for(self.audience(play, piece)))
            self.hide(play, piece)

    def _rename(self, play: Play, piece: str, name: str) -> None:
        old, labels = self.name(play, piece), self.labels(play)
        require(name != old, Refused.same_name(name))
        require(not labels.has_name(name), Refused.name_taken(name))
        play.log(event(Renamed(old, name), rule=self.rule).kept_for(self.audience(play, piece)))
        self.relabel(play, labels.leaving(piece, keeps_id=True))
        self.set_name(play, piece, name)
