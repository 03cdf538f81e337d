"""Skill dice, skill marks, and the reward for marking all three."""

from engine.anima.model.state import Conflict, Fighter, Play
from engine.anima.rules.pools import fitting, gain
from engine.core.dice.modifiers import Modifier
from engine.core.errors import require
from engine.core.game.offers import Choice
from engine.core.rules.decisions import Decision

SKILLS_FOR_REWARD = 3
# Charge dice, then strike dice.
REWARDS = {"charge": (2, 0), "strike": (0, 2), "both": (1, 1)}
REWARD_CHOICES = (
    Choice("charge", "2 charge dice"),
    Choice("strike", "2 strike dice"),
    Choice("both", "One of each"),
)


def check_skill(fighter: Fighter, skill: int) -> None:
    require(0 <= skill < len(fighter.sheet.skills), f"{fighter.name} has no such skill.")


def skill_dice(fighter: Fighter, index: int) -> list[Modifier]:
    skill = fighter.sheet.skills[index]
    slowed = "slowed" in fighter.conditions and skill.rating > 0
    return [Modifier(skill.name, skill.rating), *([Modifier("Slowed", -1)] if slowed else [])]


def mark(play: Play, who: str, skill: int) -> None:
    play.update(who, marked_skills=tuple(sorted({*play[who].marked_skills, skill})))


def completes_marks(fighter: Fighter, skill: int) -> bool:
    return len({*fighter.marked_skills, skill}) == SKILLS_FOR_REWARD


def reward_question(conflict: Conflict, fighter: Fighter) -> list[Decision]:
    if len(fighter.marked_skills) < SKILLS_FOR_REWARD:
        return []
    default = ("strike", "both", "charge")[fitting(conflict.options, fighter, "charge", 2)]
    question = f"{fighter.name} has marked all three skills. Take a reward."
    return [Decision("reward", fighter.seat, fighter.id, question, REWARD_CHOICES, default)]


def take_reward(play: Play, who: str, choice: str) -> None:
    due = REWARDS[choice]
    charge, strike = gain(play, who, "charge", due[0]), gain(play, who, "strike", due[1])
    play.update(who, marked_skills=())
    play.confide("reward", "skills", who, charge=charge, strike=strike, lost=sum(due) - charge - strike)
