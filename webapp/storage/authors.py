"""A step's author in a text column: a name as it was typed, or the id of a message, such as the GM's name."""

from engine.core.messages import Msg, Words
from webapp.common.names import in_english, recognised

# No name begins with this.
_MESSAGE = "\t"


def to_column(author: Words) -> str:
    if isinstance(author, Msg) and author == Msg(author.msg):
        return _MESSAGE + author.msg
    return in_english(author).lstrip(_MESSAGE)


def from_column(text: str) -> Words:
    return Msg(text.removeprefix(_MESSAGE)) if text.startswith(_MESSAGE) else recognised(text)
