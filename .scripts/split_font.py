"""Makes our two font files from Source Sans, and prints their ranges for static/css/base.css.

python3 .scripts/uv run --with "fonttools[woff]" .scripts/split_font.py source-sans-3-latin-wght-normal.woff2
"""

import io
import sys
from itertools import groupby
from pathlib import Path

from fontTools.subset import Options, Subsetter
from fontTools.ttLib import TTFont
from fontTools.varLib.instancer import instantiateVariableFont

FOLDER = Path(__file__).resolve().parent.parent / "static" / "vendor" / "source-sans"
WEIGHTS = (400, 800)
# What English and French pages need.
COMMON = {*range(0x20, 0x7F), *map(ord, "\xa0·×÷−–—‘’“”«»›…°↑↓àâçéèêëîïôœùûÀÇÉÈ")}
# The licence reserves the name "Source", so a changed font must go by another.
FAMILY = "Fraytable Sans"
COPYRIGHT = 0


def renamed(source: str) -> bytes:
    font = instantiateVariableFont(TTFont(source), {"wght": WEIGHTS})
    for record in font["name"].names:
        if record.nameID != COPYRIGHT:
            # The lightest weight was the default one.
            name = str(record).replace(" ExtraLight", "").replace("ExtraLight", "Regular")
            record.string = name.replace("Source Sans 3", FAMILY).replace("SourceSans3", FAMILY.replace(" ", ""))
    saved = io.BytesIO()
    font.save(saved)
    return saved.getvalue()


def write(whole: bytes, name: str, characters: set[int], features: list[str]) -> None:
    font = TTFont(io.BytesIO(whole))
    # The names include the copyright notice and the licence's address.
    subsetter = Subsetter(Options(layout_features=features, name_IDs=["*"]))
    subsetter.populate(unicodes=characters)
    subsetter.subset(font)
    font.save(FOLDER / f"{name}.woff2")
    print(f"{name}: {ranges(characters)}")


def ranges(characters: set[int]) -> str:
    consecutive = groupby(enumerate(sorted(characters)), lambda pair: pair[1] - pair[0])
    runs = [[code for _, code in run] for _, run in consecutive]
    return ", ".join(f"U+{run[0]:X}" + (f"-{run[-1]:X}" if run[1:] else "") for run in runs)


if __name__ == "__main__":
    whole = renamed(sys.argv[1])
    write(whole, "common", COMMON, ["kern", "liga"])
    rare = set(TTFont(io.BytesIO(whole)).getBestCmap()) - COMMON
    write(whole, "rare", {code for code in rare if code > 0x20}, ["kern", "ccmp", "mark", "mkmk"])
