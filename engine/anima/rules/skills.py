"""Skill dice, skill marks, and the reward for marking all three."""

from engine.anima.messages.questions import Question, Reply
from engine.anima.messages.refusals import Refused
from engine.anima.model import events
from engine.anima.model.hooks import Fact, Value
from engine.anima.model.state import Conflict, Fighter
from engine.anima.rules import pools
from engine.anima.rules.play import Play
from engine.anima.rules.traits import traits_of
from engine.api import Choice, Decision, Modifier, require

SKILLS_FOR_REWARD = 3
REWARD_DICE = 2
REWARD_CHOICES = (
    Choice("charge", Reply.reward_charge),
    Choice("strike", Reply.reward_strike),
    Choice("both", Reply.reward_both),
)
# Each choice, at the place of the number of charge dice that it gives. The other dice are strike dice.
_BY_CHARGE_DICE = ("strike", "both", "charge")


def check_skill(fighter: Fighter, skill: int) -> None:
    require(0 <= skill < len(fighter.sheet.skills), Refused.no_skill(fighter.name))


def best_skill(fighter: Fighter) -> int:
    """The highest that is not marked yet, or else the highest."""
    skills = fighter.sheet.skills
    return max(range(len(skills)), key=lambda place: (place not in fighter.marked_skills, skills[place].rating))


def skill_dice(conflict: Conflict, fighter: Fighter, place: int) -> list[Modifier]:
    skill = fighter.sheet.skills[place]
    traits = traits_of(conflict, fighter).given({Fact.RATING: skill.rating})
    return [Modifier(skill.name, skill.rating), *traits.modifiers(Value.SKILL_DICE, skill.rating)]


def mark(play: Play, who: str, skill: int) -> None:
    play.update(who, marked_skills=tuple(sorted({*play[who].marked_skills, skill})))


def completes_marks(fighter: Fighter, skill: int) -> bool:
    return len({*fighter.marked_skills, skill}) == SKILLS_FOR_REWARD


def reward_question(conflict: Conflict, fighter: Fighter) -> list[Decision]:
    if len(fighter.marked_skills) < SKILLS_FOR_REWARD:
        return []
    room_for_charge = pools.fitting(conflict.table_rules, fighter, "charge", REWARD_DICE)
    default = _BY_CHARGE_DICE[room_for_charge]
    return [Decision("reward", fighter.seat, fighter.id, Question.reward(fighter.name), REWARD_CHOICES, default)]


def take_reward(play: Play, who: str, choice: str) -> None:
    charge_due = _BY_CHARGE_DICE.index(choice)
    charge = pools.gain(play, who, "charge", charge_due)
    strike = pools.gain(play, who, "strike", REWARD_DICE - charge_due)
    play.update(who, marked_skills=())
    play.log_numbers(who, events.Rewarded(play[who].name, strike, charge, lost=REWARD_DICE - charge - strike))
