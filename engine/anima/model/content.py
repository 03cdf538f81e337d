"""What a scenario is made of: characters, powers, weapons and goals."""

from typing import Annotated, Literal, TypeVar

from msgspec import Meta

from engine.anima.model.options import Options
from engine.anima.model.trait_ids import Condition, Passion, WeaponRule
from engine.api import MAX_NAME_LENGTH, MAX_ROWS, BaseScenario, Data, Id, Name, Reference, Text

MAX_NUMBER = 99
MAX_CHARACTERS, MAX_GOALS, MAX_POWERS = 60, 40, 40

Amount = Annotated[int, Meta(ge=0, le=MAX_NUMBER)]
Positive = Annotated[int, Meta(ge=1, le=MAX_NUMBER)]
Shift = Annotated[int, Meta(ge=-MAX_NUMBER, le=MAX_NUMBER)]
T = TypeVar("T")
MAX_FEW = 12
Few = Annotated[tuple[T, ...], Meta(max_length=MAX_FEW)]
Faction = Annotated[str, Meta(max_length=MAX_NAME_LENGTH)]

Side = Literal["party", "foes"]
Kind = Literal["individual", "squad", "swarm"]
RollKind = Literal["maneuver", "strike", "achievement"]
PowerKind = Literal["action", "strike", "achievement", "boost", "passive"]
Targets = Literal["none", "enemy", "ally", "allies", "every_enemy", "fallen", "own_eidolon", "enemy_eidolon"]
PowerVerb = Literal[
    "inflict", "lift", "darken", "brighten", "refresh", "drain", "wound", "heal",
    "combo", "summon", "banish", "dice", "widen", "uncap", "gate", "vortex", "spawn", "clear",
]  # fmt: skip
# These need no target.
ON_THE_CONFLICT = ("darken", "brighten", "gate", "clear")
GoalVerb = Literal["defense", "inflict", "lift", "overarch", "darken", "brighten", "rearm", "end"]
# The one effect of a goal that is made during a conflict.
GoalOutcome = Literal["story", "defense", "inflict", "lift", "overarch", "darken", "brighten", "end"]
# Of a goal that was open at the end: it can still be met in a scene, it was met, or it is lost.
Ruling = Literal["open", "met", "lost"]
# Whom a goal affects, without naming anyone. No id starts with "@".
# The owner is the achiever or, of an individual goal, the one whose copy it is.
OWNER, ALLIES, ENEMIES, EVERYONE = "@owner", "@allies", "@enemies", "@everyone"


class Effect(Data, frozen=True):
    """One thing that a power does."""

    do: PowerVerb
    amount: Amount = 1
    conditions: Few[Condition] = ()
    on: Literal["target", "user", "recipient"] = "target"
    against: Kind | None = None


class PowerOption(Data, frozen=True):
    id: Id
    name: Name
    cost: Amount
    extra_targets: Amount = 0
    effects: Few[Effect] = ()


class Power(Data, frozen=True):
    """A power with no effects is text only: the engine takes its cost, and the GM applies it."""

    id: Id
    name: Name
    kind: PowerKind
    text: Text
    cost: Amount = 0
    targets: Targets = "none"
    individuals_only: bool = False
    adversaries_only: bool = False
    options: Few[PowerOption] = ()
    effects: Few[Effect] = ()
    # A condition that its target must have.
    only_if: Condition | None = None
    # The id of the standard power whose hooks it has, whatever it is called on this sheet.
    rule: Reference = ""

    @property
    def standard_id(self) -> str:
        return self.rule or self.id

    def does(self, verb: PowerVerb) -> bool:
        return any(effect.do == verb for effect in self.effects)


class WeaponEffect(Data, frozen=True):
    """Bonus dice on one kind of roll, perhaps against one type only, a condition given with a wound, or a rule."""

    roll: RollKind = "strike"
    dice: Amount = 0
    against: Kind | None = None
    inflicts: Condition | None = None
    # The id of a standard weapon effect that is on the hooks. With one, the other fields do nothing.
    rule: WeaponRule | None = None


class Weapon(Data, frozen=True):
    name: Name
    effects: Few[WeaponEffect] = ()


class Skill(Data, frozen=True):
    name: Name
    rating: Amount


class Sheet(Data, frozen=True):
    id: Id
    name: Name
    skills: Annotated[tuple[Skill, ...], Meta(min_length=1, max_length=3)]
    emblem: Id = "cowled"
    blurb: Text = ""
    kind: Kind = "individual"
    defense: Amount = 2
    wound_boxes: Positive = 3
    # The pools at the start. A number left out comes from the table's options.
    action: Amount | None = None
    strike: Amount = 0
    charge: Amount = 0
    action_cap: Positive | None = None
    charge_cap: Positive | None = None
    traits: Few[Name] = ()
    passion: Passion | None = None
    loves: str = ""
    nemesis: str = ""
    nemesis_faction: Faction = ""
    faction: Faction = ""
    weaknesses: Few[Name] = ()
    powers: Annotated[tuple[Power, ...], Meta(max_length=MAX_POWERS)] = ()
    weapon: Weapon | None = None
    eidolons: Annotated[tuple["Sheet", ...], Meta(max_length=12)] = ()
    level: Amount = 0
    hidden: bool = False
    # An eidolon whose numbers come from its level.
    by_level: bool = False
    # An eidolon's further wound boxes. The rules keep this in step with its summoner's powers.
    bond_boxes: Amount = 0
    # The id of the ally whose defeat it shares.
    bound_to: str = ""
    # Left out, an adversary's threat is worked out from its numbers.
    threat: Amount | None = None


class GoalEffect(Data, frozen=True):
    do: GoalVerb
    # A character's id, a side, or one of OWNER, ALLIES, ENEMIES and EVERYONE.
    whom: str = ""
    amount: Shift = 0
    condition: Condition | None = None


class Goal(Data, frozen=True):
    id: Id
    name: Annotated[str, Meta(min_length=1, max_length=80)]
    difficulty: Positive
    story: Text = ""
    # With a side it is a parallel goal, and without one it is unique.
    side: Side | None = None
    after: str = ""
    effects: Few[GoalEffect] = ()
    # In a race, what the adversaries must achieve first, in place of `after`.
    foes_after: str = ""
    # An individual goal has a copy for each of these characters, and for each character of these sides.
    each: Few[str] = ()
    # Of the goal that undoes a reversible one. With 0 it is final.
    undo_difficulty: Amount = 0
    undo_name: Annotated[str, Meta(max_length=80)] = ""
    # A standing option stays open however often it is achieved.
    standing: bool = False


class StartingCondition(Data, frozen=True):
    condition: Condition
    # A character's id, or a side.
    whom: str = "party"


class Cast(Data, frozen=True):
    """Characters kept together, for either side of a conflict."""

    name: Name
    members: Annotated[tuple[Sheet, ...], Meta(max_length=MAX_ROWS)] = ()
    blurb: Text = ""


class Scenario(BaseScenario, frozen=True):
    party: tuple[Sheet, ...]
    foes: tuple[Sheet, ...]
    goals: Annotated[tuple[Goal, ...], Meta(max_length=MAX_GOALS)] = ()
    round_limit: Positive = 30
    darkness: bool = False
    options: Options = Options()
    overarching: Few[Condition] = ()
    conditions: Few[StartingCondition] = ()
