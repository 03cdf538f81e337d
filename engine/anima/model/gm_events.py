"""What the GM changes, as the log stores it. `who` is a name."""

from engine.api import OMITTED, Facts, Omittable, Words

# The entry in the rules reference that the core's own events link to here.
GM_RULE = "gm"


class Benched(Facts, frozen=True, tag="gm_bench"):
    rule = "gm"

    who: str
    benched: bool


class Added(Facts, frozen=True, tag="gm_copy"):
    rule = "gm"

    who: str


class NumbersHidden(Facts, frozen=True, tag="gm_hide"):
    rule = "hidden"

    who: str
    hidden: bool


class HandedOver(Facts, frozen=True, tag="gm_hand_over"):
    rule = "gm"

    who: str
    # Empty when the GM takes it back.
    to: Words


class Skipped(Facts, frozen=True, tag="gm_skip"):
    rule = "gm"

    who: str


class TraitMarked(Facts, frozen=True, tag="gm_trait"):
    rule = "gm"

    who: str
    trait: str
    marked: bool
    star: Omittable[bool] = OMITTED


class PassionSet(Facts, frozen=True, tag="gm_passion"):
    """It links to the new passion's rule."""

    who: str
    passion: str


class KindSet(Facts, frozen=True, tag="gm_kind"):
    rule = GM_RULE

    who: str
    kind: Words


class BondSet(Facts, frozen=True, tag="gm_bond"):
    rule = "bound"

    who: str
    # Empty when the bond ends.
    ally: str


class WeaponChanged(Facts, frozen=True, tag="gm_weapon"):
    rule = "weapons"

    who: str
    weapon: str


class PowerChanged(Facts, frozen=True, tag="gm_power"):
    rule = "powers"

    who: str
    power: str
    learnt: bool


class GoalAdded(Facts, frozen=True, tag="gm_goal"):
    rule = "goals"

    goal: Words
    difficulty: int


class GoalRemoved(Facts, frozen=True, tag="gm_goal_removed"):
    rule = "goals"

    goal: Words


class Extended(Facts, frozen=True, tag="gm_extend"):
    rule = "ending"

    limit: int
