"""What floats over the board: the quick menu of the selected tokens, or a panel that takes its place."""

from collections.abc import Mapping
from itertools import islice

from engine.api import Data, Region
from engine.open.model.state import View
from engine.open.model.tokens import GM_SEAT, MAX_AMOUNT, Marker, Number, Token
from engine.open.rules import sight
from engine.open.ui import controls, pickers, turn_order

# The sheet has the rest.
_MAX_NUMBERS, _MAX_ROLLS, _MAX_MARKERS = 4, 8, 12
_MAX_DIGITS = len(str(MAX_AMOUNT))


class Shared(Data, frozen=True):
    """A bar or counter of one name, on any of the selected tokens. What they differ in is None."""

    key: str
    name: str
    value: int | None
    maximum: int | None
    is_bar: bool
    holders: tuple[str, ...]
    is_hidden: bool


def menu(view: View, players: Mapping[str, str], asked: Mapping[str, str]) -> Region | None:
    """`asked` has the `tokens`, with spaces between, and which `part` is wanted if not the quick menu itself."""
    ids, by_id = dict.fromkeys(asked.get("tokens", "").split()), view.board.by_id
    selected = [by_id[each] for each in ids if each in by_id]
    own, part = [token for token in selected if controls.may_edit(view, token)], asked.get("part", "")
    if part == "order":
        return turn_order.editor(view, own)
    if part == "apply":
        return _applying(view, own, asked)
    if not own:
        return _to_read(view, selected[0], players) if len(selected) == 1 else None
    value: dict[str, object] = {"ids": [token.id for token in own], "name": own[0].name}
    # The sheet has these pickers too, and their forms need other ids there.
    value["place"] = "in-sheet" if "sheet" in asked else "in-menu"
    if part == "markers":
        value |= {"conditions": pickers.CONDITIONS}
        return Region("open/panels/markers.html", value)
    if part == "emblems":
        return Region("open/panels/emblems.html", value | {"emblems": pickers.EMBLEMS})
    if part == "owners" and sight.is_gm(view.viewer):
        return Region("open/panels/owners.html", value | _owners(view, players, own))
    return Region("open/panels/quick.html", value | _quick(view, own))


def _quick(view: View, tokens: list[Token]) -> dict[str, object]:
    listed = {entry.key for entry in view.board.order.entries}
    markers: dict[str, Marker] = {}
    for marker in (marker for token in tokens for marker in token.markers):
        markers.setdefault(marker.name.casefold(), marker)
    has_bar = {token.id for token in tokens if any(number.look == "bar" for number in token.numbers)}
    return {
        "gm": sight.is_gm(view.viewer),
        "key": controls.key_of(" ".join(token.id for token in tokens)),
        "numbers": _shared(tokens)[:_MAX_NUMBERS],
        "without_bar": [token.id for token in tokens if token.id not in has_bar],
        "markers": list(islice(markers.values(), _MAX_MARKERS)),
        "rolls": tokens[0].rolls[:_MAX_ROLLS] if len(tokens) == 1 else (),
        "unlisted": [token.id for token in tokens if token.id not in listed],
        "locked": all(token.locked for token in tokens),
        "hidden": all(token.hidden for token in tokens),
    }


def _to_read(view: View, token: Token, players: Mapping[str, str]) -> Region:
    value = {
        "id": token.id,
        "name": token.name,
        "owner": controls.seat_names(view.board, players)[token.owner],
        "markers": token.markers,
    }
    return Region("open/panels/quick_to_read.html", value)


def _shared(tokens: list[Token]) -> list[Shared]:
    """The bars come first."""
    by_name: dict[str, dict[str, Number]] = {}
    for token in tokens:
        for number in token.numbers:
            if number.look != "sheet":
                by_name.setdefault(number.name.casefold(), {})[token.id] = number
    found = []
    for held in by_name.values():
        first = next(iter(held.values()))
        value = first.value if all(number.value == first.value for number in held.values()) else None
        maximum = first.maximum if all(number.maximum == first.maximum for number in held.values()) else None
        key, is_hidden = controls.key_of(first.name), all(number.shown != "all" for number in held.values())
        found.append(Shared(key, first.name, value, maximum, first.look == "bar", tuple(held), is_hidden))
    return sorted(found, key=lambda number: not number.is_bar)


def _owners(view: View, players: Mapping[str, str], tokens: list[Token]) -> dict[str, object]:
    owners, names = {token.owner for token in tokens}, controls.seat_names(view.board, players)
    seats = [seat for seat in names if seat == GM_SEAT or seat in players or seat in owners]
    return {"seats": [(seat, names[seat], owners == {seat}) for seat in seats]}


def _applying(view: View, selected: list[Token], asked: Mapping[str, str]) -> Region | None:
    typed = asked.get("total", "")
    if not (typed.isdecimal() and controls.plays(view)):
        return None
    total = min(int(typed), MAX_AMOUNT) if len(typed) <= _MAX_DIGITS else MAX_AMOUNT
    amounts = {"damage": -total, "half": -(total // 2), "healing": total}
    how = asked["how"] if asked.get("how") in amounts else "damage"
    others = [
        (token.id, token.name)
        for token in controls.own_tokens(view)
        if any(number.look == "bar" for number in token.numbers)
    ]
    value = {
        "total": total,
        "amounts": amounts,
        "how": how,
        "bars": [number for number in _shared(selected) if number.is_bar],
        "holder_names": {token.id: token.name for token in selected},
        "others": others,
    }
    return Region("open/panels/apply.html", value)
