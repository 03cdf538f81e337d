"""Files of other programs, which cannot be read: what each is, and what to bring instead."""

import re
from collections.abc import Iterable
from typing import Any

from engine.core.errors import Malformed
from engine.core.messages import _

_USE_THE_TEMPLATE = _(
    "Put its profiles in a spreadsheet, one to a row, and import that as CSV or xlsx. The library has a template."
)
_BATTLESCRIBE = _("That is a BattleScribe file, which Fraytable cannot read. {advice}", advice=_USE_THE_TEMPLATE)
_SIGNATURES = (
    (rb"\xd0\xcf\x11\xe0", _("That is an old or password-protected Excel file. Save it as xlsx or CSV.")),
    (
        rb"\x89PNG|\xff\xd8\xff|GIF8|RIFF....WEBP|....ftyp(avi[fs]|hei[cx]|mif1)",
        _("That is a picture. Start a map in the library, and lay the picture under it."),
    ),
    (rb"%PDF", _("That is a PDF. Copy its table into a spreadsheet.")),
    (rb"\x1f\x8b", _("That is compressed with gzip. Unpack it first.")),
    (rb"(\xef\xbb\xbf)?\s*<.*(battleScribeVersion|battlescribe\.net/schema)", _BATTLESCRIBE),
)
_FOUNDRY_SCENE = _(
    "That is a Foundry VTT scene. Export the map as Universal VTT (.dd2vtt or .uvtt) from the program that drew it, "
    "or start a map and lay its picture under it."
)
_DUNGEONDRAFT = _(
    "That is a Dungeondraft project. Export the map as Universal VTT (.dd2vtt or .uvtt) from the program that drew it."
)
_FOUNDRY_ACTOR = _("That is a Foundry VTT actor. {advice}", advice=_USE_THE_TEMPLATE)
_JSON_ROSTER = _("That looks like a roster in JSON, which Fraytable cannot read. {advice}", advice=_USE_THE_TEMPLATE)
_OTHER_JSON = _(
    "That is JSON, but not a Universal VTT map or a Fraytable export. "
    "Export a map as .dd2vtt or .uvtt, and a roster as CSV or xlsx."
)
_MAP_FIELDS = {"resolution", "format", "line_of_sight", "objects_line_of_sight", "portals"}


def refuse_by_start(start: bytes) -> None:
    for signature, refusal in _SIGNATURES:
        if re.match(signature, start, re.DOTALL):
            raise Malformed(refusal)


def refuse_by_packed_names(names: Iterable[str]) -> None:
    if any(name.lower().endswith((".ros", ".cat", ".gst")) for name in names):
        raise Malformed(_BATTLESCRIBE)


def refuse_json(raw: Any) -> None:
    """Unless it was meant as a Universal VTT map. It is known not to be an export."""
    fields = raw.keys() if isinstance(raw, dict) else set()
    if "walls" in fields and fields & {"grid", "background", "img", "tokens"} and "resolution" not in fields:
        raise Malformed(_FOUNDRY_SCENE)
    if fields >= {"header", "world"}:
        raise Malformed(_DUNGEONDRAFT)
    if fields & {"prototypeToken", "system"} and "items" in fields:
        raise Malformed(_FOUNDRY_ACTOR)
    if "resolution" not in fields and _lists_named_things(raw):
        raise Malformed(_JSON_ROSTER)
    if not fields & _MAP_FIELDS:
        raise Malformed(_OTHER_JSON)


def _lists_named_things(raw: Any) -> bool:
    if isinstance(raw, dict):
        return any(map(_lists_named_things, raw.values()))
    first = raw[0] if isinstance(raw, list) and raw else None
    return isinstance(first, dict) and any(key.casefold() in ("name", "nom") for key in first)
