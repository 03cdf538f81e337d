"""Figures that a spell or a miracle brings to the table."""

from msgspec.structs import asdict, replace

from engine.api import require
from engine.confrontation.messages.abilities import RefusedUse
from engine.confrontation.model import events
from engine.confrontation.model.content import FORCE, Profile, Troop
from engine.confrontation.model.figures import Figure
from engine.confrontation.model.geometry import Point, onward, point_named
from engine.confrontation.model.hooks import Value
from engine.confrontation.model.magic import Creature, Invocation
from engine.confrontation.model.state import Battle
from engine.confrontation.model.usage import Condition, Record
from engine.confrontation.rules import setup, traits
from engine.confrontation.rules.concealment import hiding, naming
from engine.confrontation.rules.pathfinding.paths import Pathfinder
from engine.confrontation.rules.play import Play
from engine.confrontation.rules.space import contact

# For an invocation that gives no range of its own.
_BESIDE = 5


def limit(battle: Battle, user: Figure) -> int:
    """The summed Force of the figures that it may control."""
    return traits.of(battle, user).value(Value.SUMMONING_LIMIT, user.profile.rank_level)


def reach(invocation: Invocation) -> float:
    return invocation.range or _BESIDE


def check_limit(battle: Battle, user: Figure, invocation: Invocation) -> None:
    if invocation.summons:
        controlled = (other.profile.size for other in battle.standing() if other.record.summoner == user.id)
        force, most = sum(FORCE[size] for size in (invocation.summons.size, *controlled)), limit(battle, user)
        require(force <= most, RefusedUse.too_much_summoned(user.name, most, force))
        setup.check_room_for(naming.without_hidden(battle), 1)


def check_place(user: Figure, invocation: Invocation, place: str) -> None:
    if invocation.summons and place:
        creature = _figure(user, invocation.summons, point_named(place))
        require(contact.within(user, creature, reach(invocation)), RefusedUse.summoned_too_far(reach(invocation)))


def ahead_of(user: Figure, creature: Creature) -> Point:
    """Where it is put when nobody says."""
    return onward(user.at, user.facing, user.shape.half_length + _figure(user, creature, user.at).shape.half_length + 1)


def summon(play: Play, user: Figure, invocation: Invocation, wanted: Point | None) -> None:
    """At the nearest free place in range. It joins its summoner's card."""
    assert invocation.summons is not None
    battle = naming.without_hidden(play.state)
    creature = _figure(user, invocation.summons, wanted or ahead_of(user, invocation.summons))

    def is_in_range(place: Point) -> bool:
        return contact.within(user, replace(creature, at=place), reach(invocation))

    at = next(Pathfinder(battle, creature).nearest_free(creature.at, is_in_range, 2 * reach(invocation)), None)
    if at is None:
        play.log(events.Summoned(user.name, ""))
        return
    figure_id, name = naming.for_newcomer(battle, user.army, Troop(creature.name, creature.profile, at=at), False)
    creature = replace(creature, id=figure_id, name=name, at=at)
    naming.make_way(play, (creature,), ())
    play.set(figures=(*play.state.figures, creature))
    hiding.step_aside(play, creature)
    play.log(events.Summoned(user.name, name))


def _figure(user: Figure, creature: Creature, at: Point) -> Figure:
    """It costs nothing, and so is worth nothing to the enemy."""
    return Figure(
        "", creature.name, user.army, user.card, Profile(id="summoned", **asdict(creature)), at, user.facing,
        conditions=(Condition("just-summoned"),), record=Record(summoner=user.id), square=user.square,
    )  # fmt: skip
