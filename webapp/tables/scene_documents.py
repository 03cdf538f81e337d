"""The long parts of a scene, which are stored as documents."""

from typing import Any

import msgspec

from engine.core.content.floor_plans import Plan
from engine.core.contract import Game
from engine.core.data import Data
from engine.core.errors import Refusal, require
from engine.core.messages import _
from webapp.tables import stored
from webapp.tables.documents import Documents, StepDocuments
from webapp.tables.parts.documents import DocumentId
from webapp.tables.parts.journal import Drawing
from webapp.tables.parts.scenes import Scene, StoredText

AnyDocuments = Documents | StepDocuments
MAX_SCENARIO_MB = 8


class LeftFight(Data, frozen=True):
    """A fight as it stood when another took its place."""

    # The ruleset's state, and the version that it is in.
    game: Any
    version: int
    scenario: str
    blurb: str = ""
    unseen: bool = False
    drawings: tuple[Drawing, ...] = ()
    portraits: dict[str, str] = msgspec.field(default_factory=dict)
    # The member in each seat, and the seats that the computer had.
    players: dict[str, str] = msgspec.field(default_factory=dict)
    bots: tuple[str, ...] = ()


def read_text(documents: AnyDocuments, text: StoredText) -> str:
    return text if isinstance(text, str) else documents.read(text, str)


def write_text(documents: StepDocuments, text: str) -> StoredText:
    return documents.write(text) if text else ""


def read_drawings(documents: AnyDocuments, scene: Scene) -> tuple[Drawing, ...]:
    return documents.read(scene.drawings, tuple[Drawing, ...]) if scene.drawings else ()


def read_scenario(documents: AnyDocuments, game: Game, scene: Scene) -> Any:
    if scene.scenario is None:
        raise Refusal(_("That scene holds no prepared fight."))
    return documents.read(scene.scenario, game.rules.scenario_type)


def write_scenario(documents: StepDocuments, game: Game, scenario: Any) -> DocumentId:
    """Without the players' pieces."""
    encoded = msgspec.json.encode(game.campaign.opposition(scenario))
    require(
        len(encoded) <= MAX_SCENARIO_MB * 2**20,
        _("A prepared fight is at most {limit} MB. Make its map smaller.", limit=MAX_SCENARIO_MB),
    )
    return documents.write(msgspec.Raw(encoded))


def read_left(documents: AnyDocuments, game: Game, left: DocumentId) -> LeftFight:
    """With its game in today's version."""
    fight = documents.read(left, LeftFight)
    try:
        state = stored.game_state(fight.game, fight.version, game)
    except msgspec.ValidationError:
        raise Refusal(_("The fight that was left in that scene is damaged. Start it again.")) from None
    return msgspec.structs.replace(fight, game=state, version=game.version)


def read_whole(documents: Documents, game: Game, scene: Scene) -> LeftFight | None:
    """Refuses a scene of which any part is damaged. It returns the fight that was left in it, for further checks."""
    read_text(documents, scene.text)
    read_text(documents, scene.notes)
    read_drawings(documents, scene)
    if scene.plan:
        documents.read(scene.plan, Plan)
    if scene.scenario:
        read_scenario(documents, game, scene)
    return read_left(documents, game, scene.left) if scene.left else None
