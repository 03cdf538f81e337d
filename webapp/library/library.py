"""One person's library."""

from collections.abc import Iterable, Mapping
from dataclasses import replace as with_fields

from cachetools import LRUCache
from msgspec.structs import replace

from engine.core import plain_json
from engine.core.content.drafts import Draft, Review
from engine.core.contract import Game
from engine.core.errors import Late, Refusal, require
from engine.core.messages import Words, _
from webapp.storage.database import Unusable
from webapp.storage.libraries import Item, Label, Libraries
from webapp.storage.store import as_json

MAX_ITEMS, MAX_PICTURES = 1000, 500
MAX_ITEM_BYTES = 16 * 1024 * 1024
# The kind of an upload that is waiting in its preview.
PENDING = "upload"
_MAX_PENDING = 3
# By an item's id and version. A summary is in our words, so it is worked out rather than stored.
_summaries: LRUCache[tuple[str, int], Words] = LRUCache(10 * MAX_ITEMS)


class NoSuchItem(Exception):
    def __init__(self) -> None:
        super().__init__(
            _("That is not in this browser’s library. It may have been deleted, or made on another device.")
        )


class Library:
    def __init__(self, stored: Libraries, games: Mapping[str, Game], library: str) -> None:
        self._stored, self._games, self.id = stored, games, library

    def items(self, ruleset: str = "") -> list[Item]:
        stored = self._stored.listed(self.id)
        return [item for item in stored if item.kind != PENDING and ruleset in ("", item.ruleset)]

    def open(self, item_id: str) -> tuple[Item, Draft]:
        found = self._stored.load(self.id, item_id) if item_id.isalnum() else None
        if found is None or found[0].kind == PENDING or found[0].ruleset not in self._games:
            raise NoSuchItem
        return found[0], Draft.around(self._games[found[0].ruleset].content.forms, found[0].kind, found[1])

    def summary(self, item: Item) -> Words:
        key = item.id, item.version
        if key not in _summaries:
            try:
                _summaries[key] = self.open(item.id)[1].root.summary
            except (NoSuchItem, Unusable, Refusal):
                # One item that cannot be read must not take the whole list with it.
                return ""
        return _summaries[key]

    def add(self, game: Game, draft: Draft, origin: str = "") -> Item:
        require(
            len(self.items()) < MAX_ITEMS,
            _("A library holds at most {limit} things. Delete some first.", limit=f"{MAX_ITEMS:,}"),
        )
        draft.reidentify()
        label = _label(draft, draft.root.review(), Label("", origin=origin))
        return self._stored.add(self.id, game.id, draft.kind, label, _body(draft))

    def save(self, item: Item, draft: Draft, review: Review | None = None, **changes: object) -> Item:
        """`changes` are to its label. A caller that has the draft's review passes it, since making one is slow."""
        label = _label(draft, review or draft.root.review(), replace(item.label, **changes))
        saved = with_fields(item, version=item.version + 1, label=label)
        if not self._stored.save(saved, _body(draft)):
            raise Late(_("This was changed on another device at the same moment. Try that again."))
        return saved

    def remove(self, item_id: str) -> bool:
        return item_id.isalnum() and self._stored.remove(self.id, item_id)

    def hold(self, ruleset: str, upload: object) -> str:
        """Keeps an upload for its preview. Only the latest few are kept."""
        earlier = [item for item in self._stored.listed(self.id) if item.kind == PENDING]
        # The new one goes in first, since it may have the same picture as one that is dropped.
        new = self._stored.add(self.id, ruleset, PENDING, Label(""), as_json(upload))
        for old in earlier[_MAX_PENDING - 1 :]:
            self.remove(old.id)
        return new.id

    def held(self, item_id: str) -> tuple[str, object]:
        found = self._stored.load(self.id, item_id) if item_id.isalnum() else None
        if found is None or found[0].kind != PENDING:
            raise Late(_("That preview is over. If it was not added to your library, import the file again."))
        return found[0].ruleset, found[1]

    def check_picture_limit(self) -> None:
        if len(self.pictures()) >= MAX_PICTURES:
            self._stored.drop_unused_pictures(self.id, self.pictures())
        require(len(self.pictures()) < MAX_PICTURES, _("A library holds at most {limit} pictures.", limit=MAX_PICTURES))

    def give_pictures(self, names: Iterable[str]) -> None:
        for name in names:
            self._stored.give_picture(self.id, name)

    def pictures(self) -> set[str]:
        return self._stored.pictures_of(self.id)

    def pictures_in(self, draft: Draft) -> set[str]:
        """Knowing a picture's name is not enough to use it: it must have been uploaded to this library."""
        return draft.pictures() & self.pictures()


def _label(draft: Draft, review: Review, old: Label) -> Label:
    return replace(old, name=draft.root.name[:80], problems=len(review.problems))


def _body(draft: Draft) -> str:
    body = plain_json.encoded(draft.raw).decode()
    require(
        len(body) <= MAX_ITEM_BYTES, _("One thing in a library is at most {limit} MB.", limit=MAX_ITEM_BYTES // 2**20)
    )
    return body
