"""Writes out a stored picture's pixels, so that pieces can be cut from it without decoding it again.

It runs as a program of its own: python -m webapp.pictures.unpack SOURCE, and writes `pixels` beside the source. That
holds four bytes for each pixel, row after row.
"""

import sys
from pathlib import Path

from PIL import Image

_ROWS_AT_ONCE = 256


def unpack(source: Path) -> None:
    with Image.open(source, formats=["WEBP"]) as picture, source.with_name("pixels").open("wb") as pixels:
        for top in range(0, picture.height, _ROWS_AT_ONCE):
            strip = picture.crop((0, top, picture.width, min(top + _ROWS_AT_ONCE, picture.height)))
            pixels.write(strip.convert("RGBA").tobytes())


if __name__ == "__main__":
    unpack(Path(sys.argv[1]))
