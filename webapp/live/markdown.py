"""Turns the Markdown of a handout or a scene into HTML."""

from functools import lru_cache

from markdown_it import MarkdownIt
from markupsafe import Markup

# With raw HTML off. A picture from elsewhere would tell that site who is reading, so those are off too.
_MARKDOWN = (
    MarkdownIt("commonmark", {"html": False, "breaks": True}).enable(["table", "strikethrough"]).disable("image")
)


@lru_cache(maxsize=256)
def markdown(text: str) -> Markup:
    return Markup(_MARKDOWN.render(text).replace("<a href=", '<a target="_blank" rel="noopener noreferrer" href='))
