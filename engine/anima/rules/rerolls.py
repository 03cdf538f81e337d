"""Unmarking one of the traits on a sheet to reroll all the failed dice."""

from collections.abc import Iterator

from msgspec.structs import replace

from engine.anima.messages.questions import Question, Reply
from engine.anima.messages.refusals import Refused
from engine.anima.messages.terms import ROLLS, Count, Reason
from engine.anima.model import events
from engine.anima.model.commands import DescribeReroll
from engine.anima.model.hooks import Permission
from engine.anima.model.state import Action, Conflict, Fighter
from engine.anima.rules import rolls
from engine.anima.rules.play import Play
from engine.anima.rules.traits import traits_of
from engine.api import OMITTED, Choice, Decision, Late, Modifier, RollSpec, require

KEEP = "keep"


def bonus_dice(conflict: Conflict, choice: str, described: bool = False) -> tuple[Modifier, ...]:
    """What the option of trait bonuses adds to a reroll with this trait."""
    if not conflict.options.trait_bonuses:
        return ()
    owner, place = _trait_meant(conflict, choice)
    earned = {Reason.star: place in owner.starred_traits, Reason.described: described}
    return tuple(Modifier(reason, 1) for reason, applies in earned.items() if applies)


def roll_spec(action: Action, bonus: tuple[Modifier, ...] = ()) -> RollSpec:
    """The failed dice and any bonus. The successes already made are added, so its total is that of the whole roll."""
    spec, failed = rolls.spec_of(action), len(rolls.failed_dice(action))
    kept = Modifier(Reason.successes_kept, len(action.faces) - failed)
    return replace(spec, purpose=ROLLS["reroll"], dice=failed, pool=bonus, modifiers=(*spec.modifiers, kept))


def terms(spec: RollSpec) -> tuple[Modifier, ...]:
    """The arithmetic of a reroll's dice, if there is any."""
    return (Modifier(Reason.failed_dice, spec.dice), *spec.pool) if spec.pool else ()


def question(conflict: Conflict, action: Action) -> list[Decision]:
    roller = conflict.fighter(action.who)
    choices = [choice for owner in rolls.trait_owners(conflict, action) for choice in _traits_to_spend(conflict, owner)]
    failed = len(rolls.failed_dice(action))
    if not failed or not choices or traits_of(conflict, roller).forbids(Permission.REROLL):
        return []
    asked = Question.reroll(roller.name, Count.successes(rolls.successes(action)), failed)
    return [Decision("reroll", roller.seat, roller.id, asked, (Choice(KEEP, Reply.keep), *choices), KEEP)]


def _traits_to_spend(conflict: Conflict, owner: Fighter) -> Iterator[Choice]:
    for place in owner.marked_traits:
        choice = f"{owner.id}.{place}"
        label = Reply.starred_reroll if bonus_dice(conflict, choice) else Reply.reroll
        yield Choice(choice, label(owner.sheet.traits[place]), Reply.reroll_hint(owner.name))


def _trait_meant(conflict: Conflict, choice: str) -> tuple[Fighter, int]:
    owner, _, place = choice.rpartition(".")
    return conflict.fighter(owner), int(place)


def check_described(conflict: Conflict, command: DescribeReroll) -> None:
    require(conflict.options.trait_bonuses, Refused.no_trait_bonuses)
    for decision in conflict.decisions:
        if (decision.id, decision.kind, decision.piece) == (command.decision, "reroll", command.who):
            traits = [choice.id for choice in decision.choices if choice.id != KEEP]
            require(command.choice in traits, Refused.no_trait_to_spend(conflict.fighter(command.who).name))
            return
    raise Late(Refused.reroll_settled)


def reroll_described(play: Play, command: DescribeReroll) -> None:
    play.set(decisions=())
    reroll(play, command.choice, described=True, text=command.text.strip())


def reroll(play: Play, choice: str, described: bool = False, text: str = "") -> None:
    action, (owner, spent) = play.action, _trait_meant(play.state, choice)
    spec = roll_spec(action, bonus_dice(play.state, choice, described))
    play.update(
        owner.id,
        marked_traits=tuple(place for place in owner.marked_traits if place != spent),
        starred_traits=tuple(place for place in owner.starred_traits if place != spent),
    )

    rolled = rolls.throw(play, spec)
    failed, fresh = rolls.failed_dice(action), rolled.faces
    replaced = dict(zip(failed, fresh, strict=False))
    faces = (*(replaced.get(place, face) for place, face in enumerate(action.faces)), *fresh[len(failed) :])
    thrown = (*replaced, *range(len(action.faces), len(faces)))
    play.update_action(faces=faces, thrown=thrown, rerolls=action.rerolls + 1)

    cover = events.Rerolled(play[action.who].name, action.kind)
    facts = replace(cover, trait=owner.sheet.traits[spent], text=text or OMITTED)
    rolls.log_dice(play, facts, cover, fresh, terms(rolled.spec), "trait-bonuses" if spec.pool else cover.rule)
