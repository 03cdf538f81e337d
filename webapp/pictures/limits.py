"""What an upload may be, and what it becomes."""

MAX_BYTES = 50 * 1024 * 1024
MAX_PIXELS = 150_000_000
FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "AVIF")
# For a file picker.
ACCEPT = ",".join(f"image/{name.lower()}" for name in FORMATS)
# The longest side that is kept, by what the picture is for.
SIDES = {"map": 6000, "handout": 4096, "portrait": 512}
TOO_LARGE = (
    f"That file is too large. A picture can be up to {MAX_BYTES // 1024 // 1024} MB. Save it smaller, or as a JPEG."
)
# The exit status with which the converter says that the file itself is at fault.
REFUSED = 3
