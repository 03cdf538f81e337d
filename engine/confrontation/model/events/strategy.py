"""The events of deployment and the Strategic phase."""

from engine.api import Facts, Opening
from engine.confrontation.model.events.trials import TrialRolled


class BattleOpened(Opening, frozen=True, tag="battle"):
    pass


class Deployed(Facts, frozen=True, tag="deployed"):
    rule = "deployment"

    army: str
    cards: tuple[str, ...]


class Infiltrated(Facts, frozen=True, tag="infiltrated"):
    rule = "ability-infiltration"

    who: str
    cm: str


class ScoutFound(Facts, frozen=True, tag="scout_found"):
    rule = "ability-scout"

    who: str


class MineTurnedUp(Facts, frozen=True, tag="mine"):
    rule = "ability-minelayer"

    who: str
    trap: bool


class RoundBegan(Facts, frozen=True, tag="round"):
    round: int
    of: int


class RallyRolled(TrialRolled, frozen=True, tag="rally"):
    rule = "rally"


class RallyPrevented(Facts, frozen=True, tag="cowed"):
    rule = "rally"

    who: str
    by: str


class CardsOrdered(Facts, frozen=True, tag="ordered"):
    rule = "cards"

    army: str
    cards: int


class RefusalsGiven(Facts, frozen=True, tag="refusals"):
    rule = "refusals"

    army: str
    refusals: int


class TacticalRolled(TrialRolled, frozen=True, tag="tactical"):
    rule = "tactical"


class TacticalRollWon(Facts, frozen=True, tag="tactician"):
    rule = "tactical"

    army: str
