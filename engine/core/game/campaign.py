"""The part of a game that carries players and pieces from one fight to the next."""

from collections.abc import Collection, Mapping, Sequence
from types import MappingProxyType
from typing import Any, Generic

from msgspec.structs import replace

from engine.core.data import Data, Id, Name, Text
from engine.core.dice.sources import Dice
from engine.core.errors import Refusal, require
from engine.core.game.party import PartyCommand
from engine.core.game.rules import Rules, Scenario
from engine.core.game.steps import State, Step
from engine.core.game.viewer import Viewer
from engine.core.messages import Words, _

_NEEDS_PARTY = _(
    "That scenario has no pieces for the players. Add it to a campaign as a scene, where it takes the party. "
    "Or give it pieces of its own."
)


class SampleScene(Data, Generic[Scenario], frozen=True):
    """A scene of a `SampleCampaign`. Its texts are Markdown, in which `[[Title]]` links to a page."""

    title: Name
    folder: str = ""
    # What the players read, and what only the GM does.
    text: str = ""
    notes: str = ""
    # With one, the scene is a fight.
    fight: Scenario | None = None


class SamplePage(Data, frozen=True):
    """A page in the journal of a `SampleCampaign`."""

    title: str
    text: str
    folder: str = ""
    # Everyone has it from the start.
    shown: bool = False


class SampleCampaign(Data, Generic[Scenario], frozen=True):
    """Scenes and pages that a new campaign can start with."""

    id: Id
    title: Name
    blurb: Text
    scenes: tuple[SampleScene[Scenario], ...]
    pages: tuple[SamplePage, ...] = ()
    # One person can play it against the computer, scene after scene.
    solo: bool = False
    # The GM's first commands, such as one that writes down the setting.
    opening: tuple[PartyCommand, ...] = ()


class Campaign(Generic[State, Scenario]):
    """How one game at a table leads to the next. In this base, nothing is carried over but the table options.

    A table has one state at a time, and its party is in that state. Each fight is laid out from the one before.
    """

    commands: tuple[type[PartyCommand], ...] = ()
    # By id.
    samples: Mapping[str, SampleCampaign[Scenario]] = MappingProxyType({})

    def __init__(self, rules: Rules[State, Any, Scenario, Any]) -> None:
        self.rules = rules

    # The party.

    def found(self, options: Data, dice: Dice) -> Step[State]:
        """A new campaign, which has had no fight. Its status is `preparing`, and nobody is shown its board."""
        return self.rules.start(next(iter(self.rules.samples.values())), options, dice)

    def play(self, state: State, viewer: Viewer, command: PartyCommand, dice: Dice) -> Step[State]:
        """The result of one of `commands`. The fight may be a secret, so no event or refusal may tell of it."""
        raise Refusal(_("This game keeps no party."))

    def task(self, view: Any) -> Words:
        """What waits for this viewer on the party's page, such as "take a benefit". It is asked after every step."""
        return ""

    def is_kept(self, view: Any, seat: str) -> bool:
        """Whether a seat's pieces have a history in the campaign, so that its player cannot bring others instead."""
        return False

    # Prepared fights.

    def opposition(self, scenario: Scenario) -> Scenario:
        """A scenario as a prepared fight holds it: the ground, the opposition, and room for the party."""
        return scenario

    def needs_party(self, scenario: Scenario) -> bool:
        """It has no pieces for the players, and so can be played only with a table's party."""
        return False

    def check_stands_alone(self, scenario: Scenario) -> None:
        require(not self.needs_party(scenario), _NEEDS_PARTY)

    def field(self, state: State, scenario: Scenario, dice: Dice, played: Collection[str] = ()) -> Step[State]:
        """A prepared fight, with the active party as it is now. The rest of the party waits on its bench.

        The present fight may be unfinished, and then costs and earns nothing until it is resumed. `played` are the
        seats that have a player.
        """
        return self.follow(state, scenario, dice)

    def leave(self, state: State, dice: Dice) -> Step[State]:
        """The party between fights, once an unfinished fight has been put away for `resume`."""
        return Step(state, ())

    def resume(self, left: State, now: State, dice: Dice) -> Step[State]:
        """A fight as it was left, with the house rules and all that the party has gained by `now`."""
        return Step(left, ())

    def guide(self, view: Any, scenario: Scenario) -> Words:
        """A rule of thumb for how hard a prepared fight is for the party, which needs no simulation."""
        return ""

    # The next sample or scenario, with pieces of its own for the players.

    def follow(self, state: State, scenario: Scenario, dice: Dice) -> Step[State]:
        """The next game, with whatever the characters carry out of this one, which is over or not yet begun."""
        return self.rules.start(scenario, self.rules.options(state), dice)

    def adopt(
        self, state: State, scenario: Scenario, same_cast: bool, dice: Dice, played: Collection[str] = ()
    ) -> Step[State]:
        """`follow` for a user's own scenario, with its options. Its sides take over the present seats in order."""
        seated = self.reseat(state, scenario, played)
        cast = self.recast(state, seated) if same_cast else seated
        return self.follow(replace(state, options=seated.options), cast, dice)

    def reseat(self, state: State, scenario: Scenario, played: Collection[str] = ()) -> Scenario:
        """A scenario with its sides in the present seats. Those in `played` have a player, and get places first."""
        return scenario

    def recast(self, state: State, scenario: Scenario) -> Scenario:
        """A scenario with the players' present pieces in place of its own, where `follow` does not carry them."""
        return scenario

    def without_pieces_of(self, state: State, seats: Sequence[str]) -> State:
        """For `recast`, which leaves a scenario's own pieces in a seat that has none."""
        return state

    def with_waiting(self, state: State, previous: State, seats: Sequence[str]) -> Step[State]:
        """A new game with these seats of the previous one on its bench, since it has no place for them."""
        return Step(state, ())
