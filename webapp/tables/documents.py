"""Documents: the long things of a campaign, such as a page's text or a prepared fight.

Each is stored once, with the step that wrote it, and never changes. A table holds only its id, so that loading a table,
an undo and a snapshot cost nothing for it.
"""

from collections.abc import Callable, Collection, Iterable, Sequence
from typing import TypeVar

import msgspec
from cachetools import LRUCache

from engine.core.errors import Refusal
from engine.core.messages import _
from webapp.tables.parts.documents import DocumentId

T = TypeVar("T")
# What each of these steps wrote, after its number.
Fetch = Callable[[Sequence[int]], Iterable[tuple[int, list[msgspec.Raw]]]]

_BYTES_KEPT = 1_000_000
_DAMAGED = _("That part of the campaign is damaged, and cannot be read.")


class Documents:
    """Those of one table."""

    def __init__(self, fetch: Fetch) -> None:
        self._fetch = fetch
        self._recent: LRUCache[DocumentId, bytes] = LRUCache(_BYTES_KEPT, getsizeof=len)

    def read(self, wanted: DocumentId, kind: type[T]) -> T:
        body = self._recent.get(wanted) or self._bodies([wanted])[wanted]
        if len(body) <= _BYTES_KEPT:
            self._recent[wanted] = body
        return _decoded(body, kind)

    def read_all(self, wanted: Collection[DocumentId], kind: type[T]) -> dict[DocumentId, T]:
        return {each: _decoded(body, kind) for each, body in self._bodies(wanted).items()}

    def _bodies(self, wanted: Collection[DocumentId]) -> dict[DocumentId, bytes]:
        written = dict(self._fetch(sorted({each.seq for each in wanted})))
        try:
            return {each: bytes(written[each.seq][each.place]) for each in wanted}
        except LookupError:
            # An imported table may name any.
            raise Refusal(_DAMAGED) from None


class StepDocuments:
    """A table's documents as a handler has them. What it writes is stored with its step."""

    def __init__(self, stored: Documents, seq: int) -> None:
        self._stored, self._seq = stored, seq
        self.written: tuple[msgspec.Raw, ...] = ()

    def write(self, value: object) -> DocumentId:
        self.written += (msgspec.Raw(msgspec.json.encode(value)),)
        return DocumentId(self._seq, len(self.written) - 1)

    def read(self, wanted: DocumentId, kind: type[T]) -> T:
        if wanted.seq == self._seq:
            return _decoded(bytes(self.written[wanted.place]), kind)
        return self._stored.read(wanted, kind)


def _decoded(body: bytes, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(body, type=kind)
    except msgspec.DecodeError:
        raise Refusal(_DAMAGED) from None
