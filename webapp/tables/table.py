"""A table's state. Chat has no part here, since all of it is in the log."""

from typing import Any

from msgspec import field
from msgspec.structs import replace

from engine.core.data import Data
from engine.core.game.viewer import Viewer
from webapp.tables.parts.chronicle import Chronicle
from webapp.tables.parts.dice import TableDice
from webapp.tables.parts.fight import Fight
from webapp.tables.parts.guest import Guest
from webapp.tables.parts.history import History
from webapp.tables.parts.journal import Journal
from webapp.tables.parts.people import People
from webapp.tables.parts.post import Post
from webapp.tables.parts.proposals import Proposals
from webapp.tables.parts.scenes import Scene, Scenes, ShownScene


class Table(Data, frozen=True):
    title: str
    # The state of the table's own game, which only its rules look into.
    own_state: Any = field(name="game")
    fight: Fight
    people: People = field(default_factory=People)
    scene: ShownScene = field(default_factory=ShownScene)
    scenes: Scenes = field(default_factory=Scenes)
    journal: Journal = field(default_factory=Journal)
    chronicle: Chronicle = field(default_factory=Chronicle)
    dice: TableDice = field(default_factory=TableDice)
    history: History = field(default_factory=History)
    proposals: Proposals = field(default_factory=Proposals)
    post: Post = field(default_factory=Post)
    # Nobody gave it a title, so it goes by its game's.
    untitled: bool = False
    # Names that people here chose, and that a sample has too. They are not translated at this table.
    own_names: tuple[str, ...] = ()
    # None until it has had an open scene.
    guest: Guest | None = None

    @property
    def game(self) -> Any:
        """The state that is being played: a guest's while one is up."""
        return self.guest.state if self.guest and self.guest.up else self.own_state

    @property
    def has_guest_up(self) -> bool:
        return self.guest is not None and self.guest.up

    @property
    def has_gm(self) -> bool:
        return not self.people.host

    @property
    def in_play(self) -> bool:
        """Everyone has the game in sight."""
        return self.scene.stage == "play"

    def hides_game_from(self, viewer: Viewer) -> bool:
        """This viewer sees the scene, and nothing of the game but their own sheets."""
        return self.scene.stage == "rest" or (self.scene.stage == "prepare" and not viewer.gm)

    def shows_map_scene_to(self, viewer: Viewer) -> bool:
        return self.scene.is_map and self.hides_game_from(viewer)

    def awaits_consent_of(self, viewer: Viewer) -> bool:
        proposal = self.proposals.open
        if proposal is None:
            return False
        return viewer.gm or (not self.has_gm and viewer.person in self.people.opponents(proposal.member))

    def was_proposed_by(self, viewer: Viewer) -> bool:
        proposal = self.proposals.open
        return proposal is not None and not viewer.gm and viewer.person == proposal.member

    @property
    def export_needs_consent(self) -> bool:
        return not self.has_gm and len(self.people.members) > 1

    def with_game(self, state: Any) -> "Table":
        if self.guest and self.guest.up:
            return replace(self, guest=replace(self.guest, state=state))
        return replace(self, own_state=state)

    def without_guest_up(self) -> "Table":
        """As its own game has it: between fights, while a guest is up."""
        if not (self.guest and self.guest.up):
            return self
        table = self.with_fight(scenario="", scene="", blurb="", unseen=self.guest.own_unseen).with_scene(stage="rest")
        return replace(table, guest=replace(self.guest, up=False))

    def with_fight(self, **changes: Any) -> "Table":
        return replace(self, fight=replace(self.fight, **changes))

    def with_people(self, **changes: Any) -> "Table":
        return replace(self, people=replace(self.people, **changes))

    def with_scene(self, **changes: Any) -> "Table":
        return replace(self, scene=replace(self.scene, **changes))

    def with_scenes(self, listed: tuple[Scene, ...]) -> "Table":
        return replace(self, scenes=Scenes(listed))

    def with_journal(self, **changes: Any) -> "Table":
        return replace(self, journal=replace(self.journal, **changes))

    def with_dice(self, **changes: Any) -> "Table":
        return replace(self, dice=replace(self.dice, **changes))

    def with_history(self, **changes: Any) -> "Table":
        return replace(self, history=replace(self.history, **changes))

    def with_proposals(self, **changes: Any) -> "Table":
        return replace(self, proposals=replace(self.proposals, **changes))
