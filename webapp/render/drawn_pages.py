"""The pages that were drawn a moment ago, so that their sockets need not be sent the same regions again."""

import secrets
from dataclasses import dataclass

from cachetools import TTLCache

from engine.core.game.ui import Region
from webapp.tables.access import Participant

_MAX_KEPT, _SECONDS_KEPT = 100, 30


@dataclass(frozen=True)
class DrawnPage:
    table_id: str
    who: Participant
    seq: int
    language: str
    regions: dict[str, Region]


class DrawnPages:
    def __init__(self) -> None:
        self._pages: TTLCache[str, DrawnPage] = TTLCache(_MAX_KEPT, _SECONDS_KEPT)

    def keep(self, page: DrawnPage) -> str:
        """Returns the token that the page carries."""
        token = secrets.token_urlsafe(9)
        self._pages[token] = page
        return token

    def take(self, token: str) -> DrawnPage | None:
        """Only once, since the page then changes."""
        return self._pages.pop(token, None)
