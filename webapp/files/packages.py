"""Fraytable's own files: a ZIP of one JSON document and its pictures. docs/files.md describes them."""

import errno
import hashlib
import io
import re
import time
import zipfile
import zlib
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import IO

import msgspec
from PIL import Image

from engine.core.errors import Malformed, require
from webapp.files import limits
from webapp.pictures.limits import SIDES

VERSION = 1
EXTENSION = ".fraytable"
DOCUMENT = "fraytable.json"
_DAMAGED = "That file is damaged, or was cut short. Download it again."


def write(file: IO[bytes], document: dict[str, object], pictures: Iterable[str], fetch: Callable[[str], bytes]) -> None:
    """Of the pictures, only those that the document names go in."""
    text = msgspec.json.encode({"fraytable": VERSION, **document})
    named = {name.decode() for name in re.findall(rb'"([0-9a-f]{64})"', text)}
    with zipfile.ZipFile(file, "w") as packed:
        packed.writestr(DOCUMENT, text, zipfile.ZIP_DEFLATED, 1)
        for name in sorted(named.intersection(pictures)):
            packed.writestr(f"pictures/{name}.webp", fetch(name))
            # Lets other requests in.
            time.sleep(0)
    require(
        len(text) <= limits.MOST_JSON_BYTES and file.tell() <= limits.MOST_BYTES,
        f"That would be too large to import again: over {limits.MOST_BYTES // limits.MB} MB with its pictures, or "
        f"{limits.MOST_JSON_BYTES // limits.MB} MB without. Copy the server’s data folder instead.",
    )


def unpack(path: Path, folder: Path) -> bytes | None:
    """The document, with each picture left in the folder under its name. None for a ZIP of something else."""
    try:
        with zipfile.ZipFile(path) as packed:
            # It may have been unpacked and zipped again, inside a folder and with a Mac's extras.
            parts = {Path(part.filename).name: part for part in packed.infolist() if "__MACOSX" not in part.filename}
            if DOCUMENT not in parts:
                return None
            _check_sizes(parts)
            for name in (name for name in parts if re.fullmatch(r"[0-9a-f]{64}\.webp", name)):
                (folder / name).write_bytes(_checked_picture(name, packed.read(parts[name])))
            return packed.read(parts[DOCUMENT])
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, ValueError, OSError) as error:
        # A damaged index has it seek to before the start. Any other such error is the disk's.
        if isinstance(error, OSError) and error.errno not in (None, errno.EINVAL):
            raise
        raise Malformed(_DAMAGED) from None


def _check_sizes(parts: dict[str, zipfile.ZipInfo]) -> None:
    """Unpacking stops at the size that a part declares, so these can be believed."""
    whole = sum(part.file_size for part in parts.values())
    if parts[DOCUMENT].file_size > limits.MOST_JSON_BYTES or whole > limits.MOST_BYTES + limits.MOST_JSON_BYTES:
        raise Malformed(
            f"That file unpacks to {whole // limits.MB:,} MB. The limits are {limits.MOST_JSON_BYTES // limits.MB} MB "
            f"for its document and {limits.MOST_BYTES // limits.MB} MB for its pictures."
        )
    if len(parts) > limits.MOST_PACKED_FILES:
        raise Malformed(f"That file holds {len(parts):,} others. The limit is {limits.MOST_PACKED_FILES:,}.")


def _checked_picture(name: str, data: bytes) -> bytes:
    try:
        with Image.open(io.BytesIO(data), formats=["WEBP"]) as picture:
            fits = max(picture.size) <= max(SIDES.values())
    except (OSError, Image.DecompressionBombError):
        fits = False
    if not fits or hashlib.sha256(data).hexdigest() != name.removesuffix(".webp"):
        raise Malformed(f"The picture “{name}” in that file is not the one that was exported.")
    return data
