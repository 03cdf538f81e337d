"""The eleven conditions, and the numbers that they change."""

from engine.anima.model.content import Condition, RollKind
from engine.anima.model.state import Conflict, Fighter, Play
from engine.anima.rules.pools import end_poison_if_empty
from engine.core.dice.modifiers import Modifier
from engine.core.game.events import note

MEANINGS: dict[Condition, str] = {
    "blinded": "Rolls one die fewer.",
    "darksighted": "Ignores Blinded and Darkness.",
    "diseased": "Heals no wounds until the conflict is over.",
    "empowered": "Strikes with one die more.",
    "hexed": "Pays one charge die more for each power.",
    "poisoned": "Loses an action die as each of their turns starts, until none is left.",
    "quickened": "Maneuvers with one die more.",
    "shielded": "Has one more defense.",
    "slowed": "Gets one die fewer from each skill.",
    "weakened": "Strikes as if each enemy had one more defense.",
}
BOONS: tuple[Condition, ...] = ("darksighted", "empowered", "quickened", "shielded")


def inflict(play: Play, who: str, condition: Condition) -> None:
    if condition in play[who].conditions:
        play.tell("condition_kept", "conditions", who, condition=condition)
        return
    play.update(who, conditions=(*play[who].conditions, condition))
    play.tell("condition_set", condition, who, condition=condition)
    end_poison_if_empty(play, who)


def lift(play: Play, who: str, condition: Condition) -> None:
    if condition in play[who].conditions:
        play.update(who, conditions=tuple(c for c in play[who].conditions if c != condition))
        play.tell("condition_lifted", condition, who, condition=condition)


def set_darkness(play: Play, dark: bool) -> None:
    if play.state.darkness != dark:
        play.set(darkness=dark)
        play.log(note("darkness", "darkness", dark=dark))


def roll_modifiers(conflict: Conflict, roller: Fighter, kind: RollKind) -> list[Modifier]:
    has = roller.conditions
    modifiers = []
    if kind == "maneuver" and "quickened" in has:
        modifiers.append(Modifier("Quickened", 1))
    if kind == "strike" and "empowered" in has:
        modifiers.append(Modifier("Empowered", 1))
    if "darksighted" not in has and ("blinded" in has or conflict.darkness):
        modifiers.append(Modifier("Blinded" if "blinded" in has else "Darkness", -1))
    return modifiers


def defense_modifiers(target: Fighter, attacker: Fighter | None = None) -> list[Modifier]:
    modifiers = [Modifier("defense", target.sheet.defense)]
    if target.defense_shift:
        modifiers.append(Modifier("goals achieved", target.defense_shift))
    if "shielded" in target.conditions:
        modifiers.append(Modifier("Shielded", 1))
    if attacker and "weakened" in attacker.conditions:
        modifiers.append(Modifier("Weakened attacker", 1))
    return modifiers


def defense(target: Fighter, attacker: Fighter | None = None) -> int:
    return max(1, sum(modifier.amount for modifier in defense_modifiers(target, attacker)))


def hex_surcharge(user: Fighter) -> int:
    return int("hexed" in user.conditions)


def action_dice_on_turn(fighter: Fighter) -> int:
    """The Action Pool once this character's turn has started, and poison has taken its die."""
    poison_due = fighter.turn == "waiting" and "poisoned" in fighter.conditions
    return max(0, fighter.action - poison_due)
