"""Other languages' words for the chat's commands, from each one's chat.json. They work whichever a person reads."""

import logging
from functools import cache

import msgspec

from engine.core.data import Data
from webapp.i18n import catalogues

_logger = logging.getLogger(__name__)


class _Words(Data, frozen=True):
    # By the English command.
    commands: dict[str, tuple[str, ...]] = msgspec.field(default_factory=dict)
    gm: tuple[str, ...] = ()


@cache
def commands() -> dict[str, str]:
    """The English command, by each other word for it."""
    return {word.lower(): english for each in _all() for english, words in each.commands.items() for word in words}


def names_for_the_gm() -> tuple[str, ...]:
    return tuple(name for each in _all() for name in each.gm)


def _all() -> list[_Words]:
    found = []
    for folder in sorted(catalogues.OWN_TRANSLATIONS.iterdir(), key=lambda folder: folder.name):
        file = folder / "chat.json"
        try:
            if file.is_file():
                found.append(msgspec.json.decode(file.read_bytes(), type=_Words))
        except msgspec.DecodeError as error:
            _logger.error("The chat commands in %s cannot be read, and are left out: %s", file, error)
    return found
