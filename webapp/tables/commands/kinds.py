"""The kinds of change that say who may make them."""

from typing import Annotated, ClassVar

from msgspec import Meta

from engine.core.data import Change

Title = Annotated[str, Meta(pattern=r"\S", max_length=80)]


class ForTheGm(Change, frozen=True):
    needs_gm: ClassVar[bool] = True


class ForTheHost(Change, frozen=True):
    """At a table with no GM, the host's to make or to propose."""
