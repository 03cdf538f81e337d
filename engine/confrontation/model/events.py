"""Each kind of event that a battle logs. Its tag names the macro in `templates/confrontation/events.html`.

`who`, `army`, `target` and `name` are names as they were at the time. A length in `cm` is already rounded for showing.
"""

from typing import Literal

from engine.api import OMITTED, Facts, Omittable, Opening, Words
from engine.confrontation.model.commands import Approach, Pace
from engine.confrontation.model.magic import Gems
from engine.confrontation.model.state import DamageResult

AuthorityUse = Literal["keep", "pass", "cancel", "overrule"]
Location = Literal["legs", "arms", "belly", "chest", "head"]
# The procedures that work on a plain d6.
DieProcedure = Literal["regeneration", "healer", "rise", "survival", "decay", "repair", "insensitive"]


# Tests. Each kind of test below adds to these facts.


class TrialRolled(Facts, frozen=True, kw_only=True):
    """Those who may not see the dice get no `throws`, `second_sum` or `difficulty`."""

    who: str
    total: int | None
    difficulty: int | None
    passed: bool
    throws: Omittable[tuple[tuple[int, ...], ...]] = OMITTED
    # The terms of a shot's difficulty, or of the gems that a roll for mana gives.
    second_sum: Omittable[tuple[tuple[Words, int], ...]] = OMITTED
    # The abilities that changed its dice, the dice of a first try, and that the worst die counted.
    shaped_by: Omittable[tuple[Words, ...]] = OMITTED
    discarded: Omittable[tuple[int, ...]] = OMITTED
    keeps_worst: Omittable[bool] = OMITTED


class Tied(Facts, frozen=True, tag="tied"):
    rule = "tests"


# Deployment and the Strategic phase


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


# The Activation phase


class CardsPlayed(Facts, frozen=True, tag="played"):
    rule = "activation"

    army: str
    cards: tuple[str, ...]
    empty: bool


class CardReserved(Facts, frozen=True, tag="reserved"):
    rule = "reserve"

    army: str


class RefusalSpent(Facts, frozen=True, tag="refused"):
    rule = "refusals"

    army: str


class AuthorityUsed(Facts, frozen=True, tag="authority"):
    rule = "authority"

    who: str
    use: AuthorityUse


class Moved(Facts, frozen=True, tag="moved"):
    rule = "actions"

    who: str
    pace: Pace
    cm: str
    short: bool


class Turned(Facts, frozen=True, tag="turned"):
    rule = "actions"

    who: str


class AltitudeChanged(Facts, frozen=True, tag="altitude"):
    rule = "altitude"

    who: str
    level: int


class DoorUsed(Facts, frozen=True, tag="door"):
    rule = "terrain"

    who: str
    opened: bool


class Assaulted(Facts, frozen=True, tag="assault"):
    rule = "charge"

    who: str
    how: Approach
    target: str
    cm: str


class FellShort(Facts, frozen=True, tag="fell_short"):
    rule = "charge"

    who: str
    how: Approach
    target: str
    cm: str
    most: str


class ForcesCompared(Facts, frozen=True, tag="force"):
    rule = "force"

    who: str
    reels: bool
    force: int
    against: int
    # The ability that kept the charge penalty from it.
    spared_by: Omittable[Words] = OMITTED
    # The ability that gave it whatever the Forces.
    forced_by: Omittable[Words] = OMITTED


class CourageRolled(TrialRolled, frozen=True, tag="courage"):
    rule = "fear"
    # A failure is not yet a rout.
    has_second_test: Omittable[bool] = OMITTED


class DisciplineRolled(TrialRolled, frozen=True, tag="discipline"):
    rule = "fear"


class Fled(Facts, frozen=True, tag="fled"):
    rule = "rout"

    who: str
    cm: str
    lost: bool


class DisengageRolled(TrialRolled, frozen=True, tag="disengage"):
    rule = "disengage"


class TooWeakToDisengage(Facts, frozen=True, tag="outmatched"):
    rule = "disengage"

    who: str


class ShotRolled(TrialRolled, frozen=True, tag="shot"):
    rule = "shooting"

    target: str


class ShotOutOfRange(Facts, frozen=True, tag="out_of_range"):
    rule = "shooting"

    who: str
    target: str
    cm: str


class ShotIntoFray(Facts, frozen=True, tag="into_fray"):
    rule = "shooting"

    who: str
    friend: bool


class ShotScattered(Facts, frozen=True, tag="scattered"):
    rule = "artillery"

    cm: int
    way: Words


class ZoneStruck(Facts, frozen=True, tag="zone_struck"):
    rule = "artillery"

    figures: tuple[str, ...]


class ShotRanOn(Facts, frozen=True, tag="ran_on"):
    rule = "artillery"

    who: str


# The Combat phase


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


# Damage


class DamageRolled(Facts, frozen=True, tag="damage"):
    """Those who may not see the dice get no `total`, `where` or `double`."""

    rule = "damage"

    who: str
    result: DamageResult
    total: int | None
    cause: Words
    double: bool
    where: Literal[Location, ""]
    # For a figure that loses Structure points in place of wounds.
    points: Omittable[int] = OMITTED
    # The abilities that changed its dice or its result, and the dice of a first try.
    shaped_by: Omittable[tuple[Words, ...]] = OMITTED
    discarded: Omittable[tuple[int, ...]] = OMITTED


class WoundWorsened(Facts, frozen=True, tag="worsened"):
    rule = "wounds"

    who: str
    wound: Words


class StructureLost(Facts, frozen=True, tag="structure"):
    rule = "structure"

    who: str
    lost: int
    left: int


class Killed(Facts, frozen=True, tag="killed"):
    rule = "wounds"

    who: str
    destroyed: bool


class Poisoned(Facts, frozen=True, tag="poisoned"):
    rule = "poison"

    who: str


class Healed(Facts, frozen=True, tag="healed"):
    rule = "wounds"

    who: str
    wound: Words


# Spells, miracles and the Mystical phase


class SpellCast(Facts, frozen=True, tag="cast"):
    rule = "spells"

    who: str
    name: str
    target: str
    cost: Gems
    mastery: Gems


class SpellOpposed(Facts, frozen=True, tag="opposed"):
    rule = "counter"

    who: str
    name: str
    how: Literal["counter", "absorb"]
    gems: Gems


class MiracleCalled(Facts, frozen=True, tag="call"):
    rule = "miracles"

    who: str
    name: str
    target: str
    fervour: int
    bond: int


class CensurePaid(Facts, frozen=True, tag="censuring"):
    rule = "censure"

    who: str
    name: str
    fervour: int


class InvocationRolled(TrialRolled, frozen=True, tag="invocation"):
    rule = "spells"

    name: str


class OppositionRolled(TrialRolled, frozen=True, tag="contest"):
    rule = "counter"

    name: str
    how: Literal["counter", "censure"]


class InvocationWasted(Facts, frozen=True, tag="wasted"):
    rule = "spells"

    who: str
    name: str
    cm: str
    range: str


class InvocationLanded(Facts, frozen=True, tag="landed"):
    rule = "spells"

    name: str
    on: tuple[str, ...]
    by_hand: Words


class StateCaused(Facts, frozen=True, tag="state"):
    rule = "wounds"

    who: str
    state: Words


class Shoved(Facts, frozen=True, tag="shoved"):
    rule = "effects"

    who: str
    cm: str


class Summoned(Facts, frozen=True, tag="summoned"):
    rule = "summoning"
    who: str
    # Empty if there was no room for it.
    figure: str


class FaithRenewed(Facts, frozen=True, tag="faith"):
    rule = "faith"

    who: str
    faith: int


class ManaRolled(TrialRolled, frozen=True, tag="mana"):
    rule = "mana"

    gems: int
    kept: int


class GemsTaken(Facts, frozen=True, tag="gems"):
    rule = "gems"

    who: str
    gems: Gems


# Maintenance, and the end


class AbilityRolled(Facts, frozen=True, tag="ability"):
    who: str
    talent: DieProcedure
    needed: int | None
    passed: bool
    on: str


class AbilityUsed(Facts, frozen=True, tag="used"):
    """`outcome` is a phrase, such as what was chosen or what came of it."""

    rule = "abilities"
    who: str
    ability: Words
    outcome: Words = ""


class UpkeepPaid(Facts, frozen=True, tag="upkeep"):
    rule = "upkeep"

    who: str
    name: str
    gems: Gems


class EffectEnded(Facts, frozen=True, tag="ended"):
    rule = "lasting"

    name: Words
    on: tuple[str, ...]


class Reinforced(Facts, frozen=True, tag="arrives"):
    rule = "reinforcements"

    army: str
    card: str


class BattleEnded(Facts, frozen=True, tag="outcome"):
    rule = "victory"

    result: Words


# Changes by hand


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
