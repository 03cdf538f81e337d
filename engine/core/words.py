"""Small helpers for signs, names and ids."""

import re
import unicodedata
from collections.abc import Container
from functools import lru_cache
from itertools import count


def signed(amount: int) -> str:
    """A number with its plus sign, or a true minus sign."""
    return f"{amount:+}".replace("-", "−")


def numbered(stem: str, taken: Container[str], joint: str = "-", first: int = 1) -> str:
    """The first of stem-1, stem-2… that is not taken."""
    return next(name for n in count(first) if (name := f"{stem}{joint}{n}") not in taken)


def folded(text: str) -> str:
    """Without letter case, accents or curled apostrophes, which nobody wants to match exactly."""
    letters = unicodedata.normalize("NFKD", text.replace("’", "'"))
    return "".join(c for c in letters if not unicodedata.combining(c)).casefold()


# Each edit of a draft asks for the slug of every name in it.
@lru_cache(maxsize=4096)
def slug(name: str) -> str:
    """Small letters and digits with dashes between. A name in another script has none."""
    return "-".join(re.findall("[a-z0-9]+", folded(name)))[:50].rstrip("-")
