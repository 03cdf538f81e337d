"""Gems of mana: paying with them, opposing with them, and picking their elements."""

from collections import Counter
from collections.abc import Iterable

from engine.api import Late, Msg, Refusal, event, listed, require
from engine.confrontation.messages import names
from engine.confrontation.messages.descriptions import Price
from engine.confrontation.messages.refusals import RefusedMagic
from engine.confrontation.model import events
from engine.confrontation.model.commands import TakeGems
from engine.confrontation.model.figures import Figure
from engine.confrontation.model.hooks import Value
from engine.confrontation.model.magic import ELEMENTS, Element, Gems, Magic
from engine.confrontation.model.state import Battle
from engine.confrontation.rules import traits
from engine.confrontation.rules.play import Play

OPPOSITE: dict[Element, Element] = {
    "air": "earth", "earth": "air", "water": "fire", "fire": "water", "light": "darkness", "darkness": "light",
}  # fmt: skip


def magic_of(figure: Figure) -> Magic:
    if figure.profile.magic is None:
        raise Refusal(RefusedMagic.no_magician(figure.name))
    return figure.profile.magic


def capacity(figure: Figure) -> int:
    """The most that any magician of its POW holds."""
    return 2 * magic_of(figure).power


def reserve(battle: Battle, figure: Figure) -> int:
    """How many it holds when it has recovered all that it can."""
    most = capacity(figure)
    return min(most, traits.of(battle, figure).value(Value.GEM_CAPACITY, most))


def room(battle: Battle, figure: Figure) -> int:
    return max(0, reserve(battle, figure) - len(figure.gems) - figure.gems_owed)


def in_order(gems: Iterable[Element]) -> Gems:
    return tuple(sorted(gems, key=ELEMENTS.index))


def in_words(gems: Iterable[Element]) -> Msg:
    counts = [Price.gems(count, names.ELEMENTS[element]) for element, count in Counter(in_order(gems)).items()]
    return listed(counts) if counts else Price.no_gems


def covers(held: Gems, cost: Gems) -> bool:
    return Counter(cost) <= Counter(held)


def less(held: Gems, cost: Gems) -> Gems:
    return in_order((Counter(held) - Counter(cost)).elements())


def pay(play: Play, figure_id: str, cost: Gems) -> None:
    play.update(figure_id, gems=less(play[figure_id].gems, cost))


def spare(held: Gems, count: int, first: str = "") -> Gems:
    """That many gems: of the element named, and then always of the most plentiful."""
    left, taken = Counter(held), []
    for _ in range(min(count, len(held))):
        element = max(+left, key=lambda element: (element == first, left[element]))
        left[element] -= 1
        taken.append(element)
    return in_order(taken)


def absorbing(held: Gems, cost: Gems, *, darkness_first: bool = False) -> Gems | None:
    """An opposing gem for each of the cost, if they are held. Darkness opposes every element, itself included."""
    left = Counter(held)
    paid: list[Element] = []
    # Those with no opposite to hand go first, since nothing but Darkness will do for them.
    lacking = Counter(OPPOSITE[element] for element in cost) - left
    for wanted in (*lacking.elements(), *(Counter(OPPOSITE[each] for each in cost) - lacking).elements()):
        still_owed = wanted != "darkness" and left["darkness"] > cost.count("light")
        gem: Element = wanted if left[wanted] and not (darkness_first and still_owed) else "darkness"
        if not left[gem]:
            return None
        left[gem] -= 1
        paid.append(gem)
    return in_order(paid)


def suggested(figure: Figure) -> TakeGems:
    """Keeps its gems in the proportions that its spells cost."""
    magic, held = magic_of(figure), Counter(figure.gems)
    needs = Counter(element for spell in magic.spells for element in (*spell.cost, *spell.upkeep))
    taken: Counter[Element] = Counter()
    for _ in range(figure.gems_owed):
        taken[max(magic.elements, key=lambda each: (needs[each] + 0.5) / (held[each] + taken[each] + 1))] += 1
    counts: dict[str, int] = {str(element): count for element, count in taken.items()}
    return TakeGems(figure=figure.id, **counts)


def check_take(battle: Battle, command: TakeGems) -> None:
    figure = battle.figure(command.figure)
    if not figure.gems_owed:
        raise Late(RefusedMagic.no_gems_owed(figure.name))
    picked = taken(command)
    for element in picked:
        require(
            element in magic_of(figure).elements, RefusedMagic.foreign_element(figure.name, names.ELEMENTS[element])
        )
    require(len(picked) == figure.gems_owed, RefusedMagic.wrong_gem_count(len(picked), figure.name, figure.gems_owed))


def take(play: Play, command: TakeGems) -> None:
    figure, picked = play[command.figure], taken(command)
    play.update(figure.id, gems=in_order((*figure.gems, *picked)), gems_owed=0)
    play.confide(figure, event(events.GemsTaken(figure.name, picked)))


def taken(command: TakeGems) -> Gems:
    return tuple(element for element in ELEMENTS for _ in range(getattr(command, element)))
