"""Turns a picture upright, scales it and writes it afresh as WebP, which leaves its metadata behind.

It runs as a program of its own: python -m webapp.pictures.convert SOURCE LONGEST_SIDE, and writes picture.webp
beside the source.
"""

import io
import sys
from contextlib import suppress
from pathlib import Path

from PIL import Image, ImageCms, ImageSequence, PngImagePlugin, UnidentifiedImageError

from engine.core.errors import Refusal
from engine.core.messages import _
from webapp.pictures import subprocess_refusals
from webapp.pictures.limits import FORMATS, MAX_LOSSLESS_BYTES, MAX_PIXELS, SIDES

# An animation larger than this, in all of its frames, is kept as its first.
_MAX_ANIMATED_PIXELS = 40_000_000
_NOT_A_PICTURE = _("That file is not a picture that the table can read. Use an AVIF, PNG, JPEG, WebP or GIF.")
_ORIENTATION = 0x0112
_TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}


def convert(source: str, target: str, side: int) -> None:
    Image.MAX_IMAGE_PIXELS = None
    PngImagePlugin.MAX_TEXT_CHUNK = PngImagePlugin.MAX_TEXT_MEMORY
    try:
        with Image.open(source, formats=FORMATS) as picture:
            if picture.width * picture.height > MAX_PIXELS:
                size = f"{picture.width:,} × {picture.height:,}"
                raise Refusal(
                    _(
                        "That picture is {size}. The limit is {limit} megapixels, so scale it down first.",
                        size=size,
                        limit=MAX_PIXELS // 10**6,
                    )
                )
            _write(picture, target, side)
    except UnidentifiedImageError:
        raise Refusal(_NOT_A_PICTURE) from None
    except (OSError, SyntaxError, ValueError, EOFError, RuntimeError):
        raise Refusal(_("That picture is damaged, or was cut short. Save it again, and upload the new file.")) from None


def size_of(converted: bytes) -> tuple[int, int]:
    with Image.open(io.BytesIO(converted), formats=["WEBP"]) as picture:
        return picture.size


def _write(picture: Image.Image, target: str, side: int) -> None:
    frames = getattr(picture, "n_frames", 1) if picture.format != "MPO" else 1
    if frames > 1 and frames * picture.width * picture.height <= _MAX_ANIMATED_PIXELS:
        shown = [
            (_fitted(frame.copy(), side), frame.info.get("duration") or 100)
            for frame in ImageSequence.Iterator(picture)
        ]
        (first, *rest), durations = zip(*shown, strict=True)
        first.save(target, "WEBP", save_all=True, append_images=rest, duration=durations, quality=80)
    else:
        # A JPEG can be decoded at a fraction of its size, which saves most of the memory.
        shrink = side / max(picture.size)
        picture.draft(None, (max(1, round(picture.width * shrink)), max(1, round(picture.height * shrink))))
        fitted = _fitted(picture, side)
        fitted.save(target, "WEBP", quality=85, method=2)
        if side == SIDES["map"]:
            _append_lossless_copy(fitted, Path(target))


def _append_lossless_copy(picture: Image.Image, target: Path) -> None:
    """See `webp_files`. A copy is seldom under twice the size, so a large picture is spared the time."""
    if 2 * target.stat().st_size > MAX_LOSSLESS_BYTES:
        return
    copy = io.BytesIO()
    picture.save(copy, "WEBP", lossless=True, exact=True, quality=20, method=1)
    if copy.tell() <= MAX_LOSSLESS_BYTES:
        with target.open("ab") as file:
            file.write(copy.getbuffer())


def _fitted(picture: Image.Image, side: int) -> Image.Image:
    mode, profile = "RGBA" if picture.has_transparency_data else "RGB", picture.info.get("icc_profile")
    turn = None
    # Cameras and editors write all sorts of broken metadata, none of which spoils the picture.
    with suppress(Exception):
        turn = _TURNS.get(picture.getexif().get(_ORIENTATION, 1))
    if picture.mode.startswith("I"):
        picture = picture.convert("I").point(lambda level: level / 256).convert("L")
    if picture.mode in ("P", "1") or "transparency" in picture.info:
        picture = picture.convert(mode)
    picture.thumbnail((side, side), Image.Resampling.LANCZOS, reducing_gap=1.5)
    picture = picture if turn is None else picture.transpose(turn)
    # The colour profile goes with the rest of the metadata, so the colours are put into the usual one first.
    with suppress(ImageCms.PyCMSError, OSError):
        if profile:
            picture = (
                ImageCms.profileToProfile(picture, io.BytesIO(profile), ImageCms.createProfile("sRGB"), outputMode=mode)
                or picture
            )
    bare = picture.convert(mode)
    bare.info.clear()
    return bare


if __name__ == "__main__":
    with subprocess_refusals.sending():
        convert(sys.argv[1], str(Path(sys.argv[1]).with_name("picture.webp")), int(sys.argv[2]))
