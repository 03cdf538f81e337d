"""What a file may be."""

MB = 1024 * 1024
# An export with its pictures.
MAX_BYTES = 500 * MB
MAX_JSON_BYTES = 150 * MB
MAX_SHEET_BYTES = 10 * MB
MAX_UNPACKED_SHEET_BYTES = 100 * MB
MAX_PACKED_FILES = 2000
MAX_NESTING = 40
TOO_LARGE = (
    f"That file is too large. A map can be up to {MAX_JSON_BYTES // MB} MB, and an export {MAX_BYTES // MB} MB. "
    "Export the map with fewer pixels to a square, or with a JPEG or WebP picture."
)
