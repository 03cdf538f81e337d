"""Table options. The first reading of each is the default. A reading is stored, so its spelling is an id."""

from typing import Annotated, Final, Literal

from msgspec import Meta

from engine.api import Caption, Data
from engine.confrontation.messages.options import Option, Reading

# The readings that the rules test for.
FREE_MEASURING: Final = "free"
DEFENCE_AT_MOST_ATTACK: Final = "defence at most attack"
DEFENCE_AT_LEAST_ATTACK: Final = "defence at least attack"
BEFORE_ATTACK_ROLL: Final = "before the attack roll"
STRENGTH_ALONE: Final = "STR"
ATTACKERS_PENALTY: Final = "attacker's penalty"
ADD_LEVELS: Final = "add levels"
SQUARE: Final = "square"

_MEASURING = Caption(
    Option.measuring, Option.measuring_hint, {FREE_MEASURING: Reading.free, "declare first": Reading.declare_first}
)
_SUSTAINED_DEFENCE = Caption(
    Option.sustained_defence,
    Option.sustained_defence_hint,
    {
        DEFENCE_AT_MOST_ATTACK: Reading.at_most,
        DEFENCE_AT_LEAST_ATTACK: Reading.at_least,
        "only the last die": Reading.last_die,
    },
)
_DEFENCE_COMMITTED = Caption(
    Option.defence_committed, values={"after the attack roll": Reading.after, BEFORE_ATTACK_ROLL: Reading.before}
)
_STRENGTH_DISENGAGE = Caption(
    Option.strength_disengage,
    values={STRENGTH_ALONE: Reading.strength, "STR minus RES": Reading.strength_less_resilience},
)
_WND = Caption(
    Option.wnd, values={ATTACKERS_PENALTY: Reading.attackers_penalty, "target's wound level": Reading.targets_level}
)
_STACKING = Caption(Option.stacking, values={"worsen a step": Reading.worsen, ADD_LEVELS: Reading.add})
_BASES = Caption(Option.bases, Option.bases_hint, {"round": Reading.round, SQUARE: Reading.square})
_AVATAR_MONK_FAITH = Caption(Option.avatar_monk_faith, Option.avatar_monk_faith_hint)


class Options(Data, frozen=True):
    measuring: Annotated[Literal["free", "declare first"], _MEASURING] = "free"
    sustained_defence: Annotated[
        Literal["defence at most attack", "defence at least attack", "only the last die"], _SUSTAINED_DEFENCE
    ] = "defence at most attack"
    defence_committed: Annotated[Literal["after the attack roll", "before the attack roll"], _DEFENCE_COMMITTED] = (
        "after the attack roll"
    )
    strength_disengage: Annotated[Literal["STR", "STR minus RES"], _STRENGTH_DISENGAGE] = "STR"
    wnd: Annotated[Literal["attacker's penalty", "target's wound level"], _WND] = "attacker's penalty"
    stacking: Annotated[Literal["worsen a step", "add levels"], _STACKING] = "worsen a step"
    avatar_monk_faith: Annotated[Literal[8, 4], _AVATAR_MONK_FAITH] = 8
    bases: Annotated[Literal["round", "square"], _BASES] = "round"
    points: Annotated[int, Meta(ge=0, le=9999), Caption(Option.points, Option.points_hint)] = 0


# A stored battle or scenario that names no shape has round bases.
FOR_NEW_BATTLES = Options(bases=SQUARE)
