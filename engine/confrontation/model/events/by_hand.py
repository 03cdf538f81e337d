"""The events of changes by hand."""

from engine.api import Facts, Words


class NumberChanged(Facts, frozen=True, tag="gm_number"):
    rule = "gm"

    who: str
    number: Words
    old: int | Words
    new: int | Words


class StateChanged(Facts, frozen=True, tag="gm_state"):
    rule = "gm"

    who: str
    state: Words
    on: bool


class ModifierAdded(Facts, frozen=True, tag="gm_modify"):
    rule = "gm"

    who: str
    name: Words
    rounds: int


class EffectDispelled(Facts, frozen=True, tag="gm_dispel"):
    rule = "gm"

    who: str
    name: Words


class FigurePut(Facts, frozen=True, tag="gm_put"):
    rule = "gm"

    who: str
    back: bool
    cm: str


class FigureAdded(Facts, frozen=True, tag="gm_add"):
    rule = "gm"

    who: str
    army: str


class FigureTransferred(Facts, frozen=True, tag="gm_transfer"):
    rule = "gm"

    who: str
    army: str


class BattleExtended(Facts, frozen=True, tag="gm_extend"):
    rule = "victory"

    rounds: int


class DoorSwung(Facts, frozen=True, tag="gm_door"):
    rule = "terrain"

    opened: bool


class TurnSkipped(Facts, frozen=True, tag="gm_skip"):
    rule = "gm"

    army: str
