"""What a file may be."""

MB = 1024 * 1024
# An export with its pictures.
MOST_BYTES = 500 * MB
MOST_JSON_BYTES = 150 * MB
MOST_SHEET_BYTES = 10 * MB
MOST_UNPACKED_SHEET_BYTES = 100 * MB
MOST_PACKED_FILES = 2000
MOST_NESTING = 40
TOO_LARGE = (
    f"That file is too large. A map can be up to {MOST_JSON_BYTES // MB} MB, and an export {MOST_BYTES // MB} MB. "
    "Export the map with fewer pixels to a square, or with a JPEG or WebP picture."
)
