"""What a file may be."""

from engine.core.messages import _

MB = 1024 * 1024
# An export with its pictures.
MAX_BYTES = 500 * MB
MAX_JSON_BYTES = 150 * MB
MAX_SHEET_BYTES = 10 * MB
MAX_UNPACKED_SHEET_BYTES = 100 * MB
MAX_PACKED_FILES = 2000
MAX_NESTING = 40
TOO_LARGE = _(
    "That file is too large. A map can be up to {map_limit} MB, and an export {export_limit} MB. "
    "Export the map with fewer pixels to a square, or with a JPEG or WebP picture.",
    map_limit=MAX_JSON_BYTES // MB,
    export_limit=MAX_BYTES // MB,
)
