"""Cuts pieces from a map's picture. Unseen pixels are blanked before anything is scaled or encoded."""

import io
import threading
from collections.abc import Callable
from math import ceil, floor
from weakref import WeakValueDictionary

import numpy as np
from cachetools import LRUCache
from PIL import Image

from engine.core.long_calls import long_call
from engine.core.vision.masks import Array
from engine.core.vision.ui import PictureCut
from webapp.pictures import convert
from webapp.pictures.pieces import Piece
from webapp.pictures.upload_worker import MAX_PICTURE_SECONDS, UploadWorker

# Unpacked pictures are kept in temporary files, and pieces in memory.
_MAX_UNPACKED_BYTES = 600 * 10**6
_MAX_PIECE_BYTES = 32 * 10**6
_MAX_CUT_AT_ONCE = 2
_MAX_PIECE_SIDE = 1024


class PictureCutter:
    def __init__(self) -> None:
        self._unpacked: LRUCache[str, Array] = LRUCache(_MAX_UNPACKED_BYTES, lambda pixels: pixels.nbytes)
        self._pieces: LRUCache[tuple[str, str], bytes] = LRUCache(_MAX_PIECE_BYTES, len)
        self._turns: WeakValueDictionary[str, threading.Semaphore] = WeakValueDictionary()
        self._cutting = threading.Semaphore(_MAX_CUT_AT_ONCE)

    def piece(self, picture: str, name: str, piece: Piece, cut: PictureCut, unpack: Callable[[], Array]) -> bytes:
        """As WebP. One picture has one piece cut at a time, which leaves room for the other tables."""
        if ready := self._pieces.get((picture, name)):
            return ready
        turn = self._turns.setdefault(picture, threading.Semaphore())
        with turn:
            if ready := self._pieces.get((picture, name)):
                return ready
            pixels = self._unpacked.get(picture)
            if pixels is None:
                pixels = self._unpacked[picture] = unpack()
            with self._cutting:
                ready = self._pieces[picture, name] = _encoded(pixels, piece, cut)
            return ready


def unpacked(stored: bytes, worker: UploadWorker, owner: str) -> Array:
    """The pixels of a stored picture, by row and column, in a file that goes when the array does."""
    width, height = convert.size_of(stored)
    with worker.processed(io.BytesIO(stored), "webapp.pictures.unpack", owner=owner, seconds=MAX_PICTURE_SECONDS) as at:
        # The mapping outlives the file's name. Windows keeps the folder, until abandoned ones are next cleared.
        return np.memmap(at / "pixels", np.uint8, "r", shape=(height, width, 4))


@long_call
def _encoded(pixels: Array, piece: Piece, cut: PictureCut) -> bytes:
    under, cell, (left, top, right, bottom) = cut.backdrop, cut.lattice.cell, piece.box
    columns, xs = _span(left - under.x, right - under.x, under.width, pixels.shape[1])
    rows, ys = _span(top - under.y, bottom - under.y, under.height, pixels.shape[0])
    # A pixel belongs to the cell that holds its centre. One that is in no cell of this piece falls on the border.
    bordered = np.pad(piece.known, 1)
    across = np.clip((xs + under.x) // cell - piece.corner[0] + 1, 0, bordered.shape[1] - 1).astype(int)
    down = np.clip((ys + under.y) // cell - piece.corner[1] + 1, 0, bordered.shape[0] - 1).astype(int)
    shown = Image.fromarray(pixels[rows, columns] * bordered[down][:, across, None])
    shown.thumbnail((_MAX_PIECE_SIDE, _MAX_PIECE_SIDE))
    file = io.BytesIO()
    shown.save(file, "WEBP", quality=82, method=1)
    return file.getvalue()


def _span(start: float, end: float, length: float, count: int) -> tuple[slice, Array]:
    """Along one side of a picture: the pixels with their centres in a stretch, or else one, and where those are."""
    size = length / count
    first = min(ceil(start / size - 0.5), count - 1)
    after = min(max(floor(end / size - 0.5 - 1e-9) + 1, first + 1), count)
    return slice(first, after), (np.arange(first, after) + 0.5) * size
