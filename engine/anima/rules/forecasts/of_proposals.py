"""What a difficulty would mean for the player who has proposed a goal."""

from msgspec.structs import replace

from engine.anima.messages.goals import GoalText
from engine.anima.messages.terms import Count
from engine.anima.model.commands import AcceptGoal
from engine.anima.model.state import Action, Conflict
from engine.anima.rules import achievement, new_goals
from engine.api import Forecast

_STRIKE_DICE = (1, 3, 6)


def of_rating(conflict: Conflict, command: AcceptGoal) -> Forecast:
    proposal = new_goals.proposal_meant(conflict, command)
    goal, proposer = replace(proposal.goal, difficulty=command.difficulty), conflict.find(proposal.seat)
    if proposer is None:
        return Forecast("", remarks=(GoalText.guide,))
    skills = proposer.sheet.skills
    best = max(range(len(skills)), key=lambda place: skills[place].rating)
    chances = []
    for dice in _STRIKE_DICE:
        spec = achievement.roll_spec(conflict, Action(0, "achievement", proposer.id, "gifts", dice, best))
        chances.append((GoalText.with_dice(Count.strike_dice(dice)), achievement.chance(spec, goal)))
    return Forecast(GoalText.alone(goal.difficulty, proposer.name), chances=tuple(chances), remarks=(GoalText.guide,))
