"""Authority: the verb `use_authority`. Each figure that has it is a counter for deployment, and one for each round."""

from collections.abc import Iterator

from engine.api import Choice, Decision, Words
from engine.confrontation.messages.questions import Question, Reply
from engine.confrontation.model import events
from engine.confrontation.model.figures import Figure
from engine.confrontation.model.hooks import Verb
from engine.confrontation.model.state import Battle
from engine.confrontation.rules import traits
from engine.confrontation.rules.play import Play
from engine.confrontation.rules.vision import unseen


def holders(battle: Battle, army_id: str) -> Iterator[Figure]:
    """The figures whose counters their player may spend in this turn."""
    fates = ("standing", "placing") if battle.stage == "deploy" else ("standing",)
    for figure in () if army_id in battle.spent_authority else battle.figures:
        is_ready = figure.army == army_id and figure.fate in fates and not figure.authority_used
        if is_ready and traits.of(battle, figure).doing(Verb.USE_AUTHORITY):
            yield figure


def holder(battle: Battle, army_id: str) -> Figure | None:
    return next(holders(battle, army_id), None)


def use(play: Play, army_id: str, how: events.AuthorityUse) -> None:
    """Unless this overrules a counter, the enemy may now overrule it. `lead` stays the army whose turn it is."""
    figure = max(holders(play.state, army_id), key=lambda each: unseen.is_in_the_open(play.state, each))
    if how in ("cancel", "overrule") and figure.standing:
        play.expose(figure)
    play.update(figure.id, authority_used=True)
    play.set(spent_authority=(*play.state.spent_authority, army_id), contested="" if how == "overrule" else how)
    play.log(events.AuthorityUsed(figure.name, how))


def question(battle: Battle, army_id: str, text: Words, cancelling: Words) -> Decision:
    """Whether to spend a counter on cancelling something."""
    answers: tuple[Choice, ...] = (Choice("no", Reply.allow_refusal),)
    if holder(battle, army_id):
        answers = (Choice("yes", cancelling), *answers)
    return Decision("cancel", army_id, "", text, answers, answers[0].id, battle.contested)


def overruling_question(battle: Battle) -> Decision:
    spender = battle.army(battle.spent_authority[-1])
    return question(battle, battle.other(spender.id).id, Question.overrule(spender.name), Reply.overrule)
