"""The kinds of event that the core itself logs or reads."""

from engine.core.game.events import Facts


class Opening(Facts, frozen=True, tag="opening"):
    """The first event of a game. A game may subclass it to store it under another tag."""

    title: str
    blurb: str


class Revealed(Facts, frozen=True, tag="revealed"):
    """A hidden piece came into view, so the step cannot simply be taken back. A subclass may add facts."""

    rule = "hidden"

    who: str


class Renumbered(Facts, frozen=True, tag="gm_renumbered"):
    """Namesakes were numbered afresh, so that no number tells of a hidden piece."""

    rule = "hidden"

    # The new id of each piece, by its old one.
    ids: dict[str, str]
    # Each old name with its new one.
    names: tuple[tuple[str, str], ...]
