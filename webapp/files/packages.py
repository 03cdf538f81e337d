"""Fraytable's own files: a ZIP of one JSON document and its pictures. docs/files.md describes them."""

import errno
import hashlib
import io
import re
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import IO

from PIL import Image

from engine.core import plain_json
from engine.core.errors import Malformed, require
from engine.core.messages import _
from webapp.common import webp_files
from webapp.files import limits
from webapp.pictures.limits import SIDES

# A file has the lowest version that can hold it. Version 2 is for most tables.
PLAIN_VERSION, VERSION = 1, 2
EXTENSION = ".fraytable"
DOCUMENT = "fraytable.json"
_DAMAGED = _("That file is damaged, or was cut short. Download it again.")
_TOO_LARGE_TO_IMPORT = _(
    "That would be too large to import again: over {limit} MB with its pictures, or {document_limit} MB without. "
    "Whoever runs the server can move it with “fraytable backup”.",
    limit=limits.MAX_BYTES // limits.MB,
    document_limit=limits.MAX_JSON_BYTES // limits.MB,
)
_PICTURE_NAME = re.compile(rb'"([0-9a-f]{64})"')
_CHUNK_BYTES = 256 * 1024


def content_document(kind: str, ruleset: str, content: object) -> Callable[[IO[bytes]], object]:
    document = {"fraytable": PLAIN_VERSION, "kind": kind, "ruleset": ruleset, "content": content}
    return lambda file: file.write(plain_json.encoded(document))


def write(
    file: IO[bytes],
    write_document: Callable[[IO[bytes]], object],
    pictures: Iterable[str],
    fetch: Callable[[str], bytes],
) -> None:
    """Of the pictures, only those that the document names go in."""
    with (
        tempfile.TemporaryFile() as document,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as packed,
    ):
        write_document(document)
        require(document.tell() <= limits.MAX_JSON_BYTES, _TOO_LARGE_TO_IMPORT)
        document.seek(0)
        named, tail = set[str](), b""
        with packed.open(DOCUMENT, "w") as part:
            while chunk := document.read(_CHUNK_BYTES):
                part.write(chunk)
                named.update(name.decode() for name in _PICTURE_NAME.findall(tail + chunk))
                # A name may lie across two chunks.
                tail = chunk[-66:]
        for name in sorted(named.intersection(pictures)):
            packed.writestr(f"pictures/{name}.webp", fetch(name), zipfile.ZIP_STORED)
        files = len(packed.namelist())
    require(file.tell() <= limits.MAX_BYTES and files <= limits.MAX_PACKED_FILES, _TOO_LARGE_TO_IMPORT)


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
    if parts[DOCUMENT].file_size > limits.MAX_JSON_BYTES or whole > limits.MAX_BYTES + limits.MAX_JSON_BYTES:
        raise Malformed(
            _(
                "That file unpacks to {size} MB. The limits are {document_limit} MB "
                "for its document and {limit} MB for its pictures.",
                size=f"{whole // limits.MB:,}",
                document_limit=limits.MAX_JSON_BYTES // limits.MB,
                limit=limits.MAX_BYTES // limits.MB,
            )
        )
    if len(parts) > limits.MAX_PACKED_FILES:
        raise Malformed(
            _(
                "That file holds {count} others. The limit is {limit}.",
                count=f"{len(parts):,}",
                limit=f"{limits.MAX_PACKED_FILES:,}",
            )
        )


def _checked_picture(name: str, data: bytes) -> bytes:
    try:
        with Image.open(io.BytesIO(data), formats=["WEBP"]) as picture:
            fits = max(picture.size) <= max(SIDES.values())
    except (OSError, Image.DecompressionBombError):
        fits = False
    # An export has no lossless copies, and one that was added would not be covered by the picture's name.
    if not fits or data != webp_files.shown(data) or hashlib.sha256(data).hexdigest() != name.removesuffix(".webp"):
        raise Malformed(_("The picture “{name}” in that file is not the one that was exported.", name=name))
    return data
