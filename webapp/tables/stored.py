"""A table as the database and exports hold it: one flat object, with the fields of all its parts side by side."""

from collections.abc import Iterator
from copy import deepcopy
from typing import Any, get_type_hints

import msgspec
from msgspec.structs import replace

from engine.core.contract import Game
from engine.core.data import Data
from engine.core.messages import _
from engine.core.patches import Patch, difference
from webapp.storage.database import Unusable
from webapp.tables.games import open_game
from webapp.tables.parts.scenes import Scene
from webapp.tables.table import Table

_PARTS = {
    name: kind for name, kind in get_type_hints(Table).items() if isinstance(kind, type) and issubclass(kind, Data)
}
_ITEMS_AT_ONCE = 25
# Both are by a field's stored name.
_OWN_FIELDS = {field.encode_name: field.name for field in msgspec.structs.fields(Table) if field.name not in _PARTS}
_PART_OF = {stored: name for name, kind in _PARTS.items() for stored in kind.__struct_encode_fields__}


def flattened(table: Table) -> dict[str, Any]:
    """Each field under its stored name. The values are still typed."""
    flat = {stored: getattr(table, name) for stored, name in _OWN_FIELDS.items()}
    if table.guest is None:
        del flat["guest"]
    if not table.own_names:
        del flat["own_names"]
    for name in _PARTS:
        part = getattr(table, name)
        flat.update(zip(part.__struct_encode_fields__, msgspec.structs.astuple(part), strict=True))
    return flat


def encoded(table: Table) -> str:
    """As JSON. It is made in pieces, so that a server can turn to other tables between them."""
    return "".join(_pieces(table))


def patch(before: Table, after: Table) -> Patch:
    return difference(flattened(before), flattened(after))


def decoded(state: Any, game: Game) -> Table:
    """From what this version or an earlier one stored. `game` is the table's own."""
    table = without_rules(state)
    table = replace(table, own_state=game_state(table.own_state, table.fight.version, game))
    table = table.with_fight(version=game.version)
    if guest := table.guest:
        other = open_game(game)
        its_state = game_state(guest.state, guest.version, other)
        table = replace(table, guest=replace(guest, state=its_state, version=other.version))
    return table if "scenes" in state else _with_its_scene_listed(table)


def game_state(plain: Any, version: int, game: Game) -> Any:
    """From a ruleset's state as it was stored at this version."""
    if version > game.version:
        raise Unusable(
            _("This table was saved by a newer version of {game}. Upgrade the server to open it.", game=game.name)
        )
    for earlier in range(version, game.version):
        # Later patches still apply to the state as it was stored.
        plain = game.rules.upgrade(deepcopy(plain), earlier)
    return msgspec.convert(plain, game.rules.state_type)


def without_rules(state: Any) -> Table:
    """With its `game` left as plain data."""
    nested: dict[str, Any] = {name: {} for name in _PARTS}
    for name, value in msgspec.convert(state, dict[str, Any]).items():
        if name in _PART_OF:
            nested[_PART_OF[name]][name] = value
        elif name in _OWN_FIELDS:
            nested[name] = value
        else:
            raise msgspec.ValidationError(f"Object contains unknown field `{name}`")
    return msgspec.convert(nested, Table)


def upgrade_patch(state: Any, table: Table) -> Patch:
    """What decoding filled in or changed. The next step stores this too, since its own patch may build on it."""
    today = dict(state)
    for name, value in flattened(table).items():
        if name not in state or not _same_json(state[name], value):
            today[name] = _plain(value)
    return difference(state, today)


def _with_its_scene_listed(table: Table) -> Table:
    """The first release had one picture and text, which were shown whenever the fight was not."""
    shown = table.scene
    table = table.with_fight(unseen=shown.stage == "prepare")
    if not (shown.text or shown.picture):
        return table
    table = table.with_scenes((Scene("s0", "", picture=shown.picture, text=shown.text),))
    return table.with_scene(text="", picture="") if table.in_play else table.with_scene(id="s0")


def _pieces(table: Table) -> Iterator[str]:
    for position, (name, value) in enumerate(flattened(table).items()):
        yield f'{"," if position else "{"}"{name}":'
        if isinstance(value, tuple):
            yield "["
            for index, item in enumerate(value):
                yield ("," if index else "") + msgspec.json.encode(item).decode()
            yield "]"
        else:
            yield msgspec.json.encode(value).decode()
    yield "}"


def _same_json(plain: Any, typed: Any) -> bool:
    """A few items at a time, for the same reason as `encoded`."""
    if isinstance(typed, tuple):
        parts = (slice(start, start + _ITEMS_AT_ONCE) for start in range(0, len(typed), _ITEMS_AT_ONCE))
        return len(plain) == len(typed) and all(_same_json_at_once(plain[part], typed[part]) for part in parts)
    return _same_json_at_once(plain, typed)


def _same_json_at_once(plain: Any, typed: Any) -> bool:
    return msgspec.json.encode(plain) == msgspec.json.encode(typed)


def _plain(typed: Any) -> Any:
    if isinstance(typed, tuple):
        return [msgspec.json.decode(msgspec.json.encode(item)) for item in typed]
    return msgspec.json.decode(msgspec.json.encode(typed))
