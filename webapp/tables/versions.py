"""From a table as it was stored, by this version or an earlier one, to today's structs."""

from copy import deepcopy
from typing import Any

import msgspec
from msgspec.structs import replace

from engine.core.game.contract import Game
from engine.core.patches import Patch, difference
from webapp.storage.database import Unusable
from webapp.tables.table import Table


def decoded(state: Any, game: Game) -> Table:
    table = msgspec.convert(state, Table)
    if table.game_version > game.version:
        raise Unusable(f"This table was saved by a newer version of {game.name}. Upgrade the server to open it.")
    played = table.game
    for version in range(table.game_version, game.version):
        # Later patches still apply to the state as it was stored.
        played = game.rules.upgrade(deepcopy(played), version)
    return replace(table, game=msgspec.convert(played, game.rules.state_type), game_version=game.version)


def upgrade_patch(state: Any, table: Table) -> Patch:
    """What decoding filled in or changed. The next step stores this too, since its own patch may build on it."""
    today = msgspec.json.encode(table)
    return [] if today == msgspec.json.encode(state) else difference(state, msgspec.json.decode(today))
