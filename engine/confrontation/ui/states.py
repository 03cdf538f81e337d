"""What is so of a figure just now, and what its abilities are, as its badges and its sheet word them."""

from engine.api import Data, Msg, Words, _, joined, n_
from engine.confrontation.data.trait_books import ABILITIES, CONDITIONS
from engine.confrontation.model.content import Profile
from engine.confrontation.model.state import Battle, Figure, Lasting
from engine.confrontation.rules import descriptions, stats, traits
from engine.confrontation.rules.traits import FigureTraits


class State(Data, frozen=True):
    # "secret", "spell", or the kind of a condition. It picks the badge's look.
    kind: str
    name: Words
    meaning: Words


_HIDDEN = State("secret", _("Hidden"), _("The players know nothing of it, and it takes no part."))
_NUMBERS_HIDDEN = State("secret", _("Numbers hidden"), _("The other side cannot see them."))


def states(battle: Battle, figure: Figure) -> tuple[State, ...]:
    return states_under(figure, traits.of(battle, figure), battle.lasting_on(figure))


def states_under(figure: Figure, held: FigureTraits, lasting: tuple[Lasting, ...]) -> tuple[State, ...]:
    found = [_HIDDEN] if figure.fate == "hidden" else []
    if figure.veiled and not figure.blank:
        found.append(_NUMBERS_HIDDEN)
    for condition in held.conditions.held:
        found.append(State(condition.trait.kind, condition.name, CONDITIONS.text(condition.trait.id, condition.rating)))
    return (*found, *map(_lasting, lasting))


def abilities(profile: Profile) -> list[tuple[str, Words, Words]]:
    """The id, the name and the meaning of each."""
    return [
        (each.name, _rated(ABILITIES.names[each.name], each.value), ABILITIES.text(each.name, each.value))
        for each in profile.abilities
        if each.name in ABILITIES
    ]


def _rated(name: Msg, rating: int) -> Words:
    return joined("/", (name, str(rating))) if rating else name


def _lasting(lasting: Lasting) -> State:
    time_left = n_("{n} round", "{n} rounds", lasting.rounds) if lasting.rounds else _("kept up")
    name = joined(" · ", (stats.lasting_name(lasting), time_left))
    return State("spell", name, descriptions.effects(lasting.effects) or lasting.text)
