"""Authority: the verb `use_authority`. Once a round it keeps the lead, passes, or cancels a Refusal."""

from engine.confrontation.model import events
from engine.confrontation.model.hooks import Verb
from engine.confrontation.model.state import Battle, Figure
from engine.confrontation.rules import traits
from engine.confrontation.rules.play import Play


def holder(battle: Battle, army_id: str) -> Figure | None:
    """A figure that can still use it this round."""
    for figure in battle.standing(army_id):
        if not figure.authority_used and traits.of(battle, figure).doing(Verb.USE_AUTHORITY):
            return figure
    return None


def use(play: Play, army_id: str, how: events.AuthorityUse) -> None:
    figure = holder(play.state, army_id)
    assert figure is not None
    play.update(figure.id, authority_used=True)
    play.log(events.AuthorityUsed(figure.name, how))
