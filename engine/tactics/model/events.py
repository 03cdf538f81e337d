"""What the log records. Each kind has a macro in templates/tactics/events.html. Units and clans go by name."""

from engine.api import OMITTED, Facts, Omittable, Opening, Words
from engine.tactics.model.grid import Side
from engine.tactics.model.state import Moment


class BattleOpened(Opening, frozen=True, tag="battle"):
    pass


class Waiting(Facts, frozen=True, tag="waiting"):
    """A clan has no place in this battle, and is on the bench."""

    rule = "deployment"

    who: str


class ClanDeployed(Facts, frozen=True, tag="deployed"):
    rule = "deployment"

    clan: str


# Rounds and turns.


class RoundBegan(Facts, frozen=True, tag="round"):
    rule = "rounds"

    round: int
    last: bool


class InitiativeRolled(Facts, frozen=True, tag="initiative"):
    rule = "initiative"

    clan: str
    roll: int
    bid: int
    # It breaks a tie.
    again: bool
    # Where traits have changed it.
    total: Omittable[int] = OMITTED
    # Where several dice were thrown.
    sides: Omittable[int] = OMITTED


class OrderSet(Facts, frozen=True, tag="order"):
    rule = "initiative"

    clans: tuple[str, ...]


class Moved(Facts, frozen=True, tag="moved"):
    rule = "move"

    who: str
    tiles: int
    rush: bool


class Ambushed(Facts, frozen=True, tag="ambushed"):
    rule = "ambush"

    who: str


class Obstructed(Facts, frozen=True, tag="obstructed"):
    """A move, or the line of an Action, met something that the unit had not seen."""

    rule = "fog"

    who: str


class MoveTakenBack(Facts, frozen=True, tag="taken_back"):
    rule = "move"

    who: str
    # The first release had no limit.
    once: Omittable[bool] = OMITTED


class DoorUsed(Facts, frozen=True, tag="door"):
    rule = "doors"

    who: str
    opened: bool


class Waited(Facts, frozen=True, tag="waited"):
    rule = "wait"

    who: str


class TurnLost(Facts, frozen=True, tag="slept"):
    """Its rule is the id of the condition that took the turn."""

    who: str


# Clashes.


class Used(Facts, frozen=True, tag="used"):
    """Its rule is the same as `how`."""

    who: str
    technique: str
    how: str
    targets: tuple[str, ...]
    risky: bool


class Reacted(Facts, frozen=True, tag="reacted"):
    rule = "reactions"

    who: str
    reaction: str


class SwaggerSpent(Facts, frozen=True, tag="broke"):
    rule = "breaks"

    clan: str
    moment: Moment
    amount: int
    tier: int


class ToHitRolled(Facts, frozen=True, tag="to_hit"):
    rule = "to-hit"

    target: str
    chance: int
    roll: int
    hit: bool
    side: Side
    # Where several dice were thrown.
    sides: Omittable[int] = OMITTED


class SwaggerEarned(Facts, frozen=True, tag="swagger_earned"):
    rule = "risky"

    clan: str
    full: bool


class AmountRolled(Facts, frozen=True, tag="rolled"):
    rule = "damage"

    does: str
    dice: int
    sides: int
    total: int


class Damaged(Facts, frozen=True, tag="damaged"):
    rule = "damage"

    who: str
    amount: int
    left: int
    # The first release did not record it.
    lost: Omittable[int] = OMITTED


class Healed(Facts, frozen=True, tag="healed"):
    rule = "damage"

    who: str
    amount: int
    revived: bool


class CannotRise(Facts, frozen=True, tag="cannot_rise"):
    rule = "knock-out"

    who: str


class KnockedOut(Facts, frozen=True, tag="knocked_out"):
    rule = "knock-out"

    who: str


# Banes and boons. Those with no rule of their own link to the condition's.


class AfflictionRolled(Facts, frozen=True, tag="affliction"):
    rule = "banes"

    who: str
    bane: str
    chance: int
    roll: int
    took: bool
    # Where several dice were thrown.
    sides: Omittable[int] = OMITTED


class ConditionGained(Facts, frozen=True, tag="condition_set"):
    who: str
    condition: str
    turns: int


class ConditionEnded(Facts, frozen=True, tag="condition_lifted"):
    who: str
    condition: str


class HpFromCondition(Facts, frozen=True, tag="tick"):
    """A bane takes HP and a boon gives it, unless `gains` says otherwise."""

    who: str
    condition: str
    amount: int
    gains: Omittable[bool] = OMITTED


class SwaggerFromCondition(Facts, frozen=True, tag="condition_swagger"):
    clan: str
    condition: str
    amount: int


# Charging.


class ChargingBegan(Facts, frozen=True, tag="charging"):
    rule = "charging"

    who: str
    ability: str
    # Empty for a tile.
    target: str
    turns: int
    # Only the unit's own turns count.
    own: bool


class Released(Facts, frozen=True, tag="released"):
    rule = "charging"

    who: str
    ability: str
    targets: tuple[str, ...]


class Fizzled(Facts, frozen=True, tag="fizzled"):
    rule = "charging"

    who: str
    ability: str
    reason: Words


class ChannelBroken(Facts, frozen=True, tag="channel_broken"):
    rule = "charging"

    who: str
    ability: str


# Victory.


class Withdrew(Facts, frozen=True, tag="withdrew"):
    rule = "victory"

    who: str


class BattleEnded(Facts, frozen=True, tag="ended"):
    rule = "victory"

    result: Words


# Campaigns.


class ClanNews(Facts, frozen=True, tag="clan_news"):
    rule = "campaign"

    news: Words


class UnitFate(Facts, frozen=True, tag="unit_fate"):
    rule = "injuries"

    news: Words


# What is read in place of an event that would give hidden numbers away.


class SecretHit(Facts, frozen=True, tag="veiled_hit"):
    rule = "hidden"

    target: str
    hit: bool


class SecretHpChange(Facts, frozen=True, tag="veiled_hp"):
    rule = "hidden"

    who: str
    gains: bool
    # The amount is not 0.
    some: bool


# The GM's changes, besides those among the core's common events.


class GmExtended(Facts, frozen=True, tag="gm_extend"):
    rule = "victory"

    limit: int


class GmChangedClan(Facts, frozen=True, tag="gm_clan"):
    rule = "gm"

    clan: str
    benched: bool
    team: int


class GmSwungDoor(Facts, frozen=True, tag="gm_door"):
    rule = "doors"

    opened: bool


class GmAdded(Facts, frozen=True, tag="gm_add"):
    rule = "gm"

    who: str
    clan: str


class GmPut(Facts, frozen=True, tag="gm_put"):
    rule = "gm"

    who: str


class GmHandedOver(Facts, frozen=True, tag="gm_hand_over"):
    rule = "gm"

    who: str
    clan: str


class GmSkipped(Facts, frozen=True, tag="gm_skip"):
    rule = "gm"

    who: str
