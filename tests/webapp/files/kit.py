"""Small files, made as other programs would write them."""

import base64
import io
import json

from openpyxl import Workbook

from engine.registry import installed_games
from tests.webapp.kit import picture
from webapp.files import report


def uvtt(walls=(), doors=(), size=(10, 8), origin=(0, 0), image=False, **more):
    def point(place):
        return {"x": place[0], "y": place[1]}

    return {
        "format": 0.3,
        "resolution": {"map_origin": point(origin), "map_size": point(size), "pixels_per_grid": 20},
        "line_of_sight": [list(map(point, line)) for line in walls],
        "portals": [{"bounds": [point(a), point(b)], "closed": closed} for a, b, closed in doors],
        "image": base64.b64encode(picture((20 * size[0], 20 * size[1]), colour="tan")).decode() if image else "",
        **more,
    }


def workbook(**sheets):
    book, file = Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def checked(folder, data, ruleset="", name="file"):
    """What `fraytable check` finds in these bytes, this text or this JSON."""
    data = json.dumps(data) if isinstance(data, dict) else data
    (folder / name).write_bytes(data.encode() if isinstance(data, str) else data)
    return report.facts(folder / name, installed_games(), ruleset)
