"""Unmarking one of the traits on a sheet to reroll all the failed dice."""

from msgspec.structs import replace

from engine.anima.messages.questions import Question, Reply
from engine.anima.messages.terms import ROLLS, Count, Reason
from engine.anima.model import events
from engine.anima.model.hooks import Permission
from engine.anima.model.state import Action, Conflict, Fighter
from engine.anima.rules import rolls
from engine.anima.rules.play import Play
from engine.anima.rules.traits import traits_of
from engine.api import Choice, Decision, Modifier, RollSpec

KEEP = "keep"


def roll_spec(action: Action) -> RollSpec:
    """The failed dice alone. The successes already made are added, so that its total is that of the whole roll."""
    spec, failed = rolls.spec_of(action), len(rolls.failed_dice(action))
    kept = Modifier(Reason.successes_kept, len(action.faces) - failed)
    return replace(spec, purpose=ROLLS["reroll"], dice=failed, pool=(), modifiers=(*spec.modifiers, kept))


def question(conflict: Conflict, action: Action) -> list[Decision]:
    roller = conflict.fighter(action.who)
    choices = _traits_to_spend(roller)
    if roller.summoner:
        choices += _traits_to_spend(conflict.fighter(roller.summoner))
    failed = len(rolls.failed_dice(action))
    if not failed or not choices or traits_of(conflict, roller).forbids(Permission.REROLL):
        return []
    asked = Question.reroll(roller.name, Count.successes(rolls.successes(action)), failed)
    return [Decision("reroll", roller.seat, roller.id, asked, (Choice(KEEP, Reply.keep), *choices), KEEP)]


def _traits_to_spend(owner: Fighter) -> list[Choice]:
    return [
        Choice(f"{owner.id}.{place}", Reply.reroll(owner.sheet.traits[place]), Reply.reroll_hint(owner.name))
        for place in owner.marked_traits
    ]


def reroll(play: Play, choice: str) -> None:
    owner_id, _, number = choice.rpartition(".")
    owner, spent, action = play[owner_id], int(number), play.action
    play.update(owner_id, marked_traits=tuple(place for place in owner.marked_traits if place != spent))

    failed = rolls.failed_dice(action)
    fresh = rolls.throw(play, roll_spec(action)).faces
    replaced = dict(zip(failed, fresh, strict=True))
    faces = tuple(replaced.get(place, face) for place, face in enumerate(action.faces))
    play.update_action(faces=faces, thrown=failed, rerolls=action.rerolls + 1)

    cover = events.Rerolled(play[action.who].name, action.kind)
    rolls.log_dice(play, replace(cover, trait=owner.sheet.traits[spent]), cover, fresh, (), cover.rule)
