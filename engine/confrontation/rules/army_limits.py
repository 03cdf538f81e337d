"""The limits on an army, most of them as shares of the points that the players have agreed."""

from collections.abc import Iterable, Iterator

from engine.api import Limit, Msg, Words, about, listed
from engine.confrontation.data.trait_books import BUILT_IN, Books
from engine.confrontation.data.words import canonical
from engine.confrontation.messages.army_limits import LimitName, Measure
from engine.confrontation.model.content import ArmyList, Profile, Troop
from engine.confrontation.model.hooks import Permission, Value
from engine.confrontation.rules import traits

# In percent.
MIN_CHARACTERS, MAX_CHARACTERS, MAX_ONE_FIGURE, MAX_MACHINES, MAX_ALLIES = 15, 50, 50, 30, 30
FIGURES_PER_100_POINTS = 5
_MAX_NAMED = 5


def limits(army: ArmyList, points: int, books: Books = BUILT_IN) -> list[Limit]:
    troops = [troop for troop in army.troops if troop.count and not troop.profile.scenery]
    return [*_shares(troops, points, books), *_by_figure(troops, points, books)]


def value(troops: Iterable[Troop]) -> int:
    return sum(troop.count * troop.profile.value for troop in troops)


def max_artifacts(profile: Profile, books: Books) -> int:
    return traits.of_profile(profile, books).value(Value.ARTIFACTS, 0)


def is_machine(profile: Profile) -> bool:
    return not profile.scenery and (profile.rank == "war-machine" or profile.structure > 0)


def _shares(troops: list[Troop], points: int, books: Books) -> Iterator[Limit]:
    def at_most(name: Msg, counted: Iterable[Troop], percent: int) -> Limit:
        spent, most = value(counted), points * percent // 100
        return Limit(name, Measure.points(spent, most), spent <= most)

    yield at_most(LimitName.points, troops, 100)
    characters = [troop for troop in troops if troop.profile.character]
    spent, least, most = value(characters), -(-points * MIN_CHARACTERS // 100), points * MAX_CHARACTERS // 100
    yield Limit(LimitName.characters, Measure.between(spent, least, most), least <= spent <= most)
    yield at_most(LimitName.allies, _allies(troops, _people(troops, books), books), MAX_ALLIES)
    yield at_most(LimitName.machines, _machines_and_crews(troops), MAX_MACHINES)


def _by_figure(troops: list[Troop], points: int, books: Books) -> Iterator[Limit]:
    figures, most = sum(troop.count for troop in troops), points * FIGURES_PER_100_POINTS // 100
    yield Limit(LimitName.figures, Measure.figures(figures, most), figures <= most)
    dearest, most = max((troop.profile.value for troop in troops), default=0), points * MAX_ONE_FIGURE // 100
    yield Limit(LimitName.one_figure, Measure.points(dearest, most), dearest <= most)
    yield _broken_by(LimitName.characters_once, _repeated_characters(troops))
    people = _people(troops, books)
    unwelcome = [troop for troop in _allies(troops, people, books) if not _may_join(troop.profile, people, books)]
    yield _broken_by(LimitName.may_join, [troop.profile.name for troop in unwelcome])
    carriers = (troop.profile for troop in troops if troop.profile.artifacts)
    laden = [each.name for each in carriers if len(each.artifacts) > max_artifacts(each, books)]
    yield _broken_by(LimitName.artifacts, laden)


def _broken_by(name: Msg, culprits: list[str]) -> Limit:
    measure: Words = Measure.broken_by(listed(culprits[:_MAX_NAMED])) if culprits else ""
    return Limit(name, measure, not culprits)


def _repeated_characters(troops: list[Troop]) -> list[str]:
    counts: dict[str, int] = {}
    for troop in troops:
        if troop.profile.character:
            counts[troop.profile.name] = counts.get(troop.profile.name, 0) + troop.count
    return [name for name, count in counts.items() if count > 1]


def _machines_and_crews(troops: list[Troop]) -> list[Troop]:
    counted = (troop for troop in troops if is_machine(troop.profile) or troop.serves)
    return [troop for troop in counted if troop.profile.rank != "artillery"]


def _people(troops: list[Troop], books: Books) -> str:
    """The one with the most points in the army. A people of which any army could hire them all comes last."""
    weights: dict[str, tuple[int, int]] = {}
    for troop in troops:
        if people := canonical(troop.profile.people):
            native, everyone = weights.get(people, (0, 0))
            points = value([troop])
            weights[people] = native + (0 if _may_join(troop.profile, "", books) else points), everyone + points
    return max(weights, key=weights.__getitem__, default="")


def _allies(troops: list[Troop], people: str, books: Books) -> list[Troop]:
    return [troop for troop in troops if _is_ally(troop.profile, people, books)]


def _is_ally(profile: Profile, people: str, books: Books) -> bool:
    """Cards name one people in several ways, as "Marsh" and "Marsh Clans", so a word in common is enough."""
    if not profile.people:
        return _may_join(profile, people, books)
    return set(canonical(profile.people).split("-")).isdisjoint(people.split("-"))


def _may_join(profile: Profile, people: str, books: Books) -> bool:
    held = traits.of_profile(profile, books)
    return bool(held.grants(Permission.JOIN_AS_ALLY, **about(people, *people.split("-"))))
