"""A bare picture as a floor plan."""

import re

from engine.core.content.floor_plans import MAX_SQUARES, Plan

# Along its longer side, until the GM lines the grid up.
_SQUARES = 30
_SIZE_IN_NAME = re.compile(r"(?<![0-9])([0-9]{1,3}) ?[x×] ?([0-9]{1,3})(?![0-9])", re.IGNORECASE)


def plan_of(picture: str, filename: str, size: tuple[int, int]) -> Plan:
    """Map makers often put the squares in a file's name, as in "Crypt 24x18.jpg"."""
    width, height = size
    for found in _SIZE_IN_NAME.finditer(filename):
        for across, down in ((int(found[1]), int(found[2])), (int(found[2]), int(found[1]))):
            if 0 < min(across, down) <= max(across, down) <= MAX_SQUARES and abs(across * height / width - down) < 0.5:
                return Plan("", across, max(1, min(round(across * height / width, 3), MAX_SQUARES)), (), picture)
    # Even a very thin picture is one square high.
    scale = min(max(_SQUARES / max(size), 1 / min(size)), MAX_SQUARES / max(size))
    return Plan("", max(1, round(width * scale, 3)), max(1, round(height * scale, 3)), (), picture)
