"""Which strings are the installed games' own names and texts."""

from functools import cache

from engine.core import sample_texts
from engine.registry import installed_games


@cache
def texts() -> frozenset[str]:
    installed_games()
    return frozenset(sample_texts.IN_DATA | sample_texts.DEFAULT_NAMES)


@cache
def copied_into_libraries() -> frozenset[str]:
    """Those that become a user's own text there. Default names and those that the rules know stay in English."""
    forms = (form for game in installed_games().values() for form in game.content.forms.values())
    return texts().difference(sample_texts.DEFAULT_NAMES, *(field.known for form in forms for field in form.fields))
