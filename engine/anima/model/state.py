"""A conflict at one moment."""

from collections.abc import Container, Mapping
from typing import Literal, NamedTuple

from msgspec.structs import replace

from engine.anima.messages.refusals import Refused
from engine.anima.model.commands import Plan
from engine.anima.model.content import (
    Amount,
    GoalEffect,
    Positive,
    RollKind,
    Ruling,
    Sheet,
    Side,
    StartingCondition,
    Weapon,
)
from engine.anima.model.options import Options
from engine.anima.model.party import Party, Vitals
from engine.api import (
    OMITTED,
    Audience,
    Data,
    Decision,
    HouseRules,
    Id,
    Modifier,
    Omittable,
    Order,
    Plans,
    Refusal,
    RollSpec,
    Text,
    Words,
)

FOES_SEAT = "adversaries"
# Where a goal named a character who is gone or out of sight.
NOBODY = "@nobody"


class PastStrike(Data, frozen=True):
    """A strike that nobody has described yet."""

    action: int
    round: int
    # Their names.
    targets: tuple[str, ...]


class Fighter(Data, frozen=True):
    id: str
    sheet: Sheet
    side: Side
    seat: str
    summoner: str = ""
    # "away" is an eidolon that has not been called. One that is "gone" is in no view, and is about to be forgotten.
    place: Literal["field", "bench", "away", "gone"] = "field"
    action: int = 0
    strike: int = 0
    charge: int = 0
    tokens: int = 0
    wounds: int = 0
    defeated: bool = False
    defense_shift: int = 0
    combo: int = 0
    # The ids of built-in conditions, and of the table's own.
    conditions: tuple[Id, ...] = ()
    marked_skills: tuple[int, ...] = ()
    marked_traits: tuple[int, ...] = ()
    # Those of the marked traits that have a star in place of a check.
    starred_traits: tuple[int, ...] = ()
    disarmed: bool = False
    # Whom the passion is about, and whether that can still be picked.
    focus: str = ""
    may_pick: bool = False
    entered: bool = False
    turn: Literal["waiting", "begun", "done"] = "waiting"
    # Counts this character's moves. A command quotes it, so that a stale one is refused.
    stamp: int = 0
    may_describe: bool = False
    undescribed: tuple[PastStrike, ...] = ()
    # The Charge Pool escapes the halving at the end of this conflict.
    glorious: bool = False
    # How many are still to be taken from a character scene.
    benefits: int = 0
    # It has come from an earlier conflict.
    seasoned: bool = False
    hidden: bool = False
    # A player character, or their eidolon, who is on the side "foes" for a fight among player characters.
    rival: bool = False
    # Only in a view: the numbers here are blanks, not the real ones.
    veiled: bool = False
    # For one with several actions in a round: how many are used, and whether one of them was a strike.
    actions_used: int = 0
    has_struck: bool = False
    # It is blocking everyone's charge powers.
    vortex: bool = False
    # The id of whoever spawned it.
    spawner: str = ""

    @property
    def name(self) -> str:
        return self.sheet.name

    @property
    def standing(self) -> bool:
        return self.place == "field" and not self.defeated

    @property
    def of_the_party(self) -> bool:
        return self.side == "party" or self.rival

    @property
    def player_character(self) -> bool:
        return self.of_the_party and not self.summoner

    @property
    def weapon(self) -> Weapon | None:
        return None if self.disarmed else self.sheet.weapon

    @property
    def out_of_sight(self) -> bool:
        """An adversary whom the players cannot see at all."""
        return not self.of_the_party and self.place != "field"

    @property
    def insiders(self) -> Audience | None:
        """Who may know this character's numbers, or None for everyone."""
        return Audience((self.seat,)) if self.hidden or self.out_of_sight else None


class GoalInPlay(Data, frozen=True):
    """A scenario's `Goal`, or one that the rules have made, whose name is a message."""

    id: Id
    name: Words
    difficulty: Positive
    story: Text = ""
    side: Side | None = None
    after: str = ""
    effects: tuple[GoalEffect, ...] = ()
    foes_after: str = ""
    each: tuple[str, ...] = ()
    undo_difficulty: Amount = 0
    undo_name: str = ""
    standing: bool = False
    # The characters whose copies of an individual goal are achieved.
    settled: tuple[str, ...] = ()
    # What would undo a reversible goal that is achieved.
    reversal: tuple[GoalEffect, ...] = ()
    # The goal that this one undoes and, if that is individual, whose copy.
    undoes: str = ""
    undoes_for: str = ""
    # What the GM said of it, if it was still open when the conflict ended.
    ruling: Ruling | Literal[""] = ""

    def without(self, unseen: Container[str]) -> "GoalInPlay":
        """With no mention of these characters."""
        return replace(
            self,
            effects=tuple(effect for effect in self.effects if effect.whom not in unseen),
            reversal=tuple(effect for effect in self.reversal if effect.whom not in unseen),
            each=tuple(NOBODY if who in unseen else who for who in self.each),
            settled=tuple(who for who in self.settled if who not in unseen),
            undoes_for=NOBODY if self.undoes_for in unseen else self.undoes_for,
        )

    def with_ids(self, ids: Mapping[str, str]) -> "GoalInPlay":
        """After these characters have been given new ids."""
        return replace(
            self,
            effects=tuple(replace(effect, whom=ids.get(effect.whom, effect.whom)) for effect in self.effects),
            reversal=tuple(replace(effect, whom=ids.get(effect.whom, effect.whom)) for effect in self.reversal),
            each=tuple(ids.get(who, who) for who in self.each),
            settled=tuple(ids.get(who, who) for who in self.settled),
            undoes_for=ids.get(self.undoes_for, self.undoes_for),
        )


class Proposal(Data, frozen=True):
    """A goal that a player has asked for. It is not in play until it is accepted."""

    id: int
    seat: str
    # The name of the proposer's character.
    who: str
    goal: GoalInPlay
    # In a fight among player characters, the other seats that have agreed to it.
    agreed: tuple[str, ...] = ()


class Blow(Data, frozen=True):
    target: str
    wounds: int


class Part(Data, frozen=True):
    """What one character puts into a maneuver or an achievement."""

    who: str
    skill: int = 0
    dice: int = 0
    powers: tuple[str, ...] = ()
    charge_paid: int = 0
    # The dice of a maneuver that its leader has handed them.
    strike: int = 0
    charge: int = 0


class Action(Data, frozen=True):
    """A roll on its way from being declared to being done."""

    id: int
    kind: RollKind
    who: str
    # At "gifts" it is not rolled yet, and allies may give dice or join it.
    stage: Literal["gifts", "reroll", "pick", "share", "cover", "reward", "done"]
    # The roller's own action or strike dice in the roll.
    dice: int = 0
    skill: int = 0
    text: str = ""
    givers: tuple[str, ...] = ()
    targets: tuple[str, ...] = ()
    goal: str = ""
    charge_paid: int = 0
    pool: tuple[Modifier, ...] = ()
    faces: tuple[int, ...] = ()
    rerolls: int = 0
    # The places in `faces` of the dice last thrown.
    thrown: tuple[int, ...] = ()
    # Wounds yet to be marked, and the allies who will not take the first of them, or will not join.
    blows: tuple[Blow, ...] = ()
    declined: tuple[str, ...] = ()
    felled: tuple[str, ...] = ()
    gained_strike: int = 0
    gained_charge: int = 0
    wounds: int = 0
    achieved: bool = False
    # The roll without its pool, if a trait changed how its dice count.
    altered_spec: Omittable[RollSpec] = OMITTED
    element: str = ""
    # For an achievement: the leader's powers, whose copy of an individual goal it is for, and whether it is to deny it.
    powers: tuple[str, ...] = ()
    whose: str = ""
    deny: bool = False
    # Allies may join it, and these have.
    combined: bool = False
    helpers: tuple[Part, ...] = ()
    # Only in a view: what went into the roll is left out, since a participant's numbers are hidden.
    veiled: bool = False

    @property
    def parts(self) -> tuple[Part, ...]:
        """The leader's, and then the helpers'."""
        return Part(self.who, self.skill, self.dice, self.powers, self.charge_paid), *self.helpers

    @property
    def participants(self) -> tuple[str, ...]:
        return self.who, *(part.who for part in self.helpers)

    def without(self, unseen: Container[str]) -> "Action | None":
        """With no mention of these characters. One of their own is none at all."""
        if any(who in unseen for who in self.participants):
            return None
        return replace(
            self,
            whose="" if self.whose in unseen else self.whose,
            declined=tuple(who for who in self.declined if who not in unseen),
            targets=tuple(who for who in self.targets if who not in unseen),
            blows=tuple(blow for blow in self.blows if blow.target not in unseen),
            felled=tuple(who for who in self.felled if who not in unseen),
        )


class Turn(Data, frozen=True):
    who: str
    acted: bool = False
    # Something irreversible was done, so withdrawing a maneuver does not free the turn for an ally.
    committed: bool = False
    strained: bool = False


class Outcome(Data, frozen=True):
    winner: Side | None
    reason: Literal["defeat", "goal", "gm", "rounds"]


class TableRules(NamedTuple):
    """All of a conflict that the size of a character's pools and their wound boxes depend on."""

    options: Options
    house_rules: HouseRules = ()


class Conflict(Data, frozen=True):
    title: str
    blurb: str
    options: Options
    fighters: tuple[Fighter, ...]
    goals: tuple[GoalInPlay, ...]
    round_limit: int
    darkness: bool = False
    # The last round in which a gate to Beyond stands. With no gate it is 0.
    gate_until: int = 0
    achieved: tuple[str, ...] = ()
    phase: Literal["setup", "play", "over"] = "setup"
    round: int = 0
    opener: Side = "party"
    side: Side = "party"
    turn: Turn | None = None
    action: Action | None = None
    last_action: Action | None = None
    decisions: tuple[Decision, ...] = ()
    orders: tuple[Order, ...] = ()
    by_post: bool = False
    plans: Plans[Plan] = ()
    # By post: the seat that last moved by hand, which is asked rather than given its defaults. It is in no view.
    present: str = ""
    # The seats whose players have given orders by post, which the GM may not know.
    private_orders: tuple[str, ...] = ()
    outcome: Outcome | None = None
    # What the latest character scene after this conflict is about.
    scene: str | None = None
    # The last id given to an action or a decision. It runs on from one conflict to the next.
    serial: int = 0
    house_rules: HouseRules = ()
    party: Party = Party()
    # The party as this conflict began, in case it is left unfinished.
    before: tuple[Vitals, ...] = ()
    # The unique goals that were achieved only to close them.
    denied: tuple[str, ...] = ()
    proposals: tuple[Proposal, ...] = ()
    # The ids of the conditions that cover everyone.
    overarching: tuple[Id, ...] = ()
    # They are set when the conflict begins.
    starting_conditions: tuple[StartingCondition, ...] = ()
    # Both sides are player characters: the challengers are "party", and the challenged are "foes".
    among_pcs: bool = False

    @property
    def table_rules(self) -> TableRules:
        return TableRules(self.options, self.house_rules)

    @property
    def last_round(self) -> bool:
        return self.round >= self.round_limit

    def find(self, who: str) -> Fighter | None:
        for fighter in self.fighters:
            if fighter.id == who:
                return fighter
        return None

    def fighter(self, who: str) -> Fighter:
        if found := self.find(who):
            return found
        raise Refusal(Refused.no_character)

    def goal(self, goal_id: str) -> GoalInPlay:
        for goal in self.goals:
            if goal.id == goal_id:
                return goal
        raise Refusal(Refused.no_goal)

    def standing(self, side: Side | None = None) -> list[Fighter]:
        if side is None:
            return [fighter for fighter in self.fighters if fighter.standing]
        return [fighter for fighter in self.on_field(side) if not fighter.defeated]

    def on_field(self, side: Side) -> list[Fighter]:
        """Standing or defeated."""
        return [fighter for fighter in self.fighters if fighter.side == side and fighter.place == "field"]

    def enemies(self, of: Fighter) -> list[Fighter]:
        return self.standing(other_side(of.side))

    def allies(self, of: Fighter) -> list[Fighter]:
        return [fighter for fighter in self.standing(of.side) if fighter.id != of.id]

    def eidolons(self, of: Fighter) -> list[Fighter]:
        return [fighter for fighter in self.fighters if fighter.summoner == of.id]


def other_side(side: Side) -> Side:
    return "foes" if side == "party" else "party"
