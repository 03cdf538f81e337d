"""Goals and starting conditions, laid out for editing."""

from engine.anima.editor import checks, labels, summaries
from engine.anima.messages.goals import GoalText
from engine.anima.model.content import Goal, GoalEffect, StartingCondition
from engine.api import NAME_FIELD, Field, Form, _, starting_name

_PEOPLE = ("character", "adversary")

_GOAL = Form(
    "goal",
    _("goal"),
    lambda: Goal("goal", starting_name(_("New goal")), 4, side="party"),
    (
        NAME_FIELD,
        Field("difficulty", _("Difficulty"), GoalText.guide),
        Field("side", _("Open to"), _("One that is open to either side can be denied."), words=labels.GOAL_SIDES),
        Field("after", _("Locked until"), words={"": _("Not locked")}, among=("goal",), placed=True),
        Field(
            "foes_after",
            _("In a race, the adversaries need"),
            _("The last link of their chain. The party needs the one above."),
            when=("side", (None,)),
            words={"": _("Not a race")},
            among=("goal",),
            placed=True,
        ),
        Field("story", _("What happens in the story")),
        Field("effects", _("Effects"), _("With none, it changes only the story."), "result", inline=True),
        Field(
            "each",
            _("Individual: a copy for"),
            _("Effects on a copy’s owner come with that copy, and the others with the last one."),
            group=_("Other kinds of goal"),
            words=labels.COPIES,
            among=_PEOPLE,
        ),
        Field("undo_difficulty", _("Reversible: undone at difficulty"), _("0 is final.")),
        Field("undo_name", _("Name of the goal that undoes it"), _("It may be left empty.")),
        Field("standing", _("A standing option, which stays open")),
    ),
    kept=True,
    plural=_("Goals"),
    family="goal",
    piece=True,
    check=checks.check_goal,
    summary=summaries.of_goal,
)
_EFFECT = Form(
    "result",
    _("effect"),
    lambda: GoalEffect("defense", "foes", -1),
    (
        Field("do", _("Effect"), words=labels.GOAL_VERBS),
        Field(
            "whom", _("On whom"), when=("do", ("defense", "inflict", "lift")), words=labels.GOAL_SUBJECTS, among=_PEOPLE
        ),
        Field("amount", _("By how much"), when=("do", ("defense",))),
        Field(
            "condition", _("Condition"), when=("do", ("inflict", "lift", "overarch")), words=labels.CONDITION_OR_NONE
        ),
    ),
)
_STARTING_CONDITION = Form(
    "starting",
    _("condition"),
    lambda: StartingCondition("slowed"),
    (
        Field("condition", _("Condition"), words=labels.CONDITION_NAMES),
        Field("whom", _("On whom"), words=labels.WHOLE_SIDES, among=_PEOPLE),
    ),
)

FORMS = (_GOAL, _EFFECT, _STARTING_CONDITION)
