"""What an upload may be, and what it becomes."""

from engine.core.messages import _

MAX_BYTES = 50 * 1024 * 1024
MAX_PIXELS = 150_000_000
FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "AVIF")
# For a file picker.
ACCEPT = ",".join(f"image/{name.lower()}" for name in FORMATS)
# The longest side that is kept, by what the picture is for.
SIDES = {"map": 6000, "handout": 4096, "players_page": 1600, "portrait": 512}
# A map's lossless copy is kept only up to this size.
MAX_LOSSLESS_BYTES = 10 * 10**6
TOO_LARGE = _(
    "That file is too large. A picture can be up to {limit} MB. Save it smaller, or as a JPEG.",
    limit=MAX_BYTES // 2**20,
)
