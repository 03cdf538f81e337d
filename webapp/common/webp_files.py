"""A map's picture is two WebP files, end to end: the one that is shown, and a lossless copy for fog to cut.

Lossy compression lets each pixel depend on the rest of the picture, so pieces cut from the first would differ with
what their viewer has not seen. Any other picture is only the first file.
"""

_HEADER_BYTES = 8


def shown(data: bytes) -> bytes:
    """The first file. A picture is named, served and exported by this."""
    if not data.startswith(b"RIFF"):
        return data
    return data[: _HEADER_BYTES + int.from_bytes(data[4:_HEADER_BYTES], "little")]


def most_exact(data: bytes) -> bytes:
    """The lossless copy, if there is one."""
    return data[len(shown(data)) :] or data
