"""Universal VTT maps. They are judged by their structure, since exporters disagree on the version number."""

import base64
import binascii
import re
from collections.abc import Iterator
from itertools import islice, pairwise
from math import ceil
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from engine.core.content.floor_plans import MAX_LIGHTS, MAX_SEGMENTS, MAX_SQUARES, Barrier, Light, Plan, Segment
from engine.core.errors import Malformed
from engine.core.messages import _
from engine.core.reading import read

_Number = Annotated[float, Meta(ge=-1e6, le=1e6)]
_Spot = tuple[float, float]
# A wall along the very edge is often written just outside it.
_EDGE_TOLERANCE = 0.02
_MAX_PATH = 2000
# A map is dark if no part of its ambient light is this bright, out of 255.
_DIM = 128


class _Point(Struct):
    x: _Number
    y: _Number


class _Resolution(Struct):
    map_size: _Point
    map_origin: _Point | None = None


class _Portal(Struct):
    bounds: Annotated[list[_Point], Meta(min_length=2, max_length=2)]
    closed: bool | None = True


class _Light(Struct):
    position: _Point
    range: Annotated[float, Meta(gt=0, le=1e6)]
    color: Any = None


class _Map(Struct):
    resolution: _Resolution
    line_of_sight: list[list[_Point]] | None = None
    objects_line_of_sight: list[list[_Point]] | None = None
    portals: list[_Portal] | None = None
    image: str | None = None
    # A map is still of use without these, so what cannot be read in them is left out.
    lights: Any = None
    environment: Any = None


def read_map(raw: Any, name: str) -> tuple[Plan, bytes]:
    """The plan, and the bytes of its picture if it has one."""
    found = read(raw, _Map, _("That map"), from_text=True)
    size, origin = found.resolution.map_size, found.resolution.map_origin or _Point(0, 0)
    width, height = round(size.x, 2), round(size.y, 2)
    if not (1 <= min(width, height) <= max(width, height) <= MAX_SQUARES):
        raise Malformed(
            _(
                "That map’s “resolution.map_size” is {width} × {height} squares. Each side must be from 1 to "
                "{limit}, so crop it and export it again.",
                width=width,
                height=height,
                limit=MAX_SQUARES,
            )
        )
    walls = (*(found.line_of_sight or ()), *(found.objects_line_of_sight or ()))
    lines: list[tuple[list[_Point], Barrier]] = [(line, "wall") for line in walls]
    lines += [(portal.bounds, "open door" if portal.closed is False else "door") for portal in found.portals or ()]
    segments, clipped = [], 0
    for line, kind in lines:
        for a, b in pairwise((point.x - origin.x, point.y - origin.y) for point in line):
            if ends := _clipped(a, b, width, height):
                segments.append(Segment(*ends, kind))
            clipped += a != b and not (_is_within(a, width, height) and _is_within(b, width, height))
        if len(segments) > MAX_SEGMENTS:
            raise Malformed(
                _(
                    "That map has over {limit} stretches of wall. Export a smaller part of it.",
                    limit=f"{MAX_SEGMENTS:,}",
                )
            )
    image = found.image or ""
    named = _file_name(image)
    lights = tuple(islice(_lights(found.lights, origin, width, height), MAX_LIGHTS))
    dark = _is_dark(found.environment)
    plan = Plan(name, width, height, tuple(segments), picture_file=named, clipped=clipped, lights=lights, dark=dark)
    return plan, b"" if named else _picture(image)


def counts(plan: Plan) -> dict[str, int]:
    walls = sum(segment.kind == "wall" for segment in plan.segments)
    return {"columns": ceil(plan.width), "rows": ceil(plan.height), "walls": walls, "doors": len(plan.segments) - walls}


def _lights(written: Any, origin: _Point, width: float, height: float) -> Iterator[Light]:
    for entry in written if isinstance(written, list) else ():
        try:
            found = msgspec.convert(entry, _Light, strict=False)
        except msgspec.ValidationError:
            continue
        at = round(found.position.x - origin.x, 4), round(found.position.y - origin.y, 4)
        if _is_within(at, width, height):
            light, colour = Light(at, min(found.range, MAX_SQUARES)), _colour(found.color)
            yield msgspec.structs.replace(light, colour=f"#{colour}") if colour else light


def _is_dark(environment: Any) -> bool:
    colour = _colour(environment.get("ambient_light")) if isinstance(environment, dict) else ""
    return bool(colour) and max(bytes.fromhex(colour)) < _DIM


def _colour(written: Any) -> str:
    """Six hexadecimal digits, or none. Exporters put two more in front, for opacity."""
    found = (
        re.fullmatch(r"#?(?:[0-9a-f]{2})?([0-9a-f]{6})", written.strip().lower()) if isinstance(written, str) else None
    )
    return found[1] if found else ""


def _clipped(a: _Spot, b: _Spot, width: float, height: float) -> tuple[_Spot, _Spot] | None:
    """Shapely's clipping is no use here: it drops a wall that lies along the edge."""
    a, b = ((_snapped(x, width), _snapped(y, height)) for x, y in (a, b))
    first, last = 0.0, 1.0
    for axis, length in enumerate((width, height)):
        if run := b[axis] - a[axis]:
            enters, leaves = sorted((-a[axis] / run, (length - a[axis]) / run))
            first, last = max(first, enters), min(last, leaves)
        elif not 0 <= a[axis] <= length:
            return None
    start, end = ((round(a[0] + (b[0] - a[0]) * t, 4), round(a[1] + (b[1] - a[1]) * t, 4)) for t in (first, last))
    return (start, end) if first < last and start != end else None


def _is_within(spot: _Spot, width: float, height: float) -> bool:
    return (
        -_EDGE_TOLERANCE <= spot[0] <= width + _EDGE_TOLERANCE
        and -_EDGE_TOLERANCE <= spot[1] <= height + _EDGE_TOLERANCE
    )


def _snapped(value: float, length: float) -> float:
    return min(max(value, 0), length) if -_EDGE_TOLERANCE <= value <= length + _EDGE_TOLERANCE else value


def _file_name(written: str) -> str:
    """The last part of a path or an address, which is never opened. Base64 has no full stop."""
    if len(written) > _MAX_PATH or written.startswith("data:"):
        return ""
    name = re.split(r"[/\\]", written.partition("?")[0])[-1].strip()
    return "".join(filter(str.isprintable, name))[-100:] if re.search(r"\.\w{2,5}\Z", name) else ""


def _picture(written: str) -> bytes:
    bare = "".join(re.sub(r"\Adata:[^,]{0,100},", "", written).split()).rstrip("=")
    try:
        return base64.b64decode(bare + "=" * (-len(bare) % 4), validate=True)
    except (binascii.Error, ValueError):
        raise Malformed(_("That map’s “image” must be a picture in base64. Export it again.")) from None
