"""The events of the Combat phase."""

from engine.api import OMITTED, Facts, Omittable, Words
from engine.confrontation.model.events.trials import TrialRolled


class FraysSplit(Facts, frozen=True, tag="split"):
    rule = "frays"

    combats: tuple[Words, ...]


class CombatBegan(Facts, frozen=True, tag="combat"):
    rule = "combat"

    title: Words


class InitiativeRolled(TrialRolled, frozen=True, tag="initiative"):
    rule = "initiative"


class InitiativeWon(Facts, frozen=True, tag="leads"):
    rule = "initiative"

    army: str


class DicePlaced(Facts, frozen=True, tag="placed"):
    rule = "dice"

    who: str
    attack: int
    defence: int
    free: Omittable[int] = OMITTED


class AttackRolled(TrialRolled, frozen=True, tag="attack"):
    rule = "attack"

    target: str
    # It took two dice.
    paired: Omittable[bool] = OMITTED


class BlockRolled(TrialRolled, frozen=True, tag="block"):
    rule = "block"

    sustained: bool
    countered: Omittable[bool] = OMITTED


class PursuerJoined(Facts, frozen=True, tag="joined"):
    rule = "pursuit"

    who: str
    target: str
    now: bool
    last: bool = False
