"""What a new campaign starts with."""

from typing import Any

from engine.core.contract import Game
from engine.core.data import Data
from engine.core.dice.sources import Dice
from engine.core.errors import Malformed
from engine.core.game.campaign import SampleCampaign
from engine.core.game.viewer import GM
from engine.core.messages import _, listed
from webapp.tables import scene_list
from webapp.tables.documents import StepDocuments
from webapp.tables.journal.samples import with_sample_pages
from webapp.tables.parts.scenes import Scene
from webapp.tables.scene_documents import write_scenario, write_text
from webapp.tables.table import Table


def sample_named(game: Game, sample_id: str) -> SampleCampaign[Any]:
    samples, typed = game.campaign.samples, sample_id[:40]
    if sample_id in samples:
        return samples[sample_id]
    if not samples:
        raise Malformed(_("There is no campaign “{typed}”. {game} has no samples.", typed=typed, game=game.name))
    raise Malformed(
        _("There is no campaign “{typed}”. {game} has {known}.", typed=typed, game=game.name, known=listed(samples))
    )


def first_state(game: Game, sample: SampleCampaign[Any] | None, options: Data, dice: Dice) -> Any:
    state = game.campaign.found(options, dice).state
    for command in sample.opening if sample else ():
        state = game.campaign.play(state, GM, command, dice).state
    return state


def with_sample(table: Table, game: Game, sample: SampleCampaign[Any], documents: StepDocuments) -> Table:
    scenes = (
        Scene(
            f"s1-{place}",
            each.title,
            scene_list.played_kind(game) if each.fight else "picture",
            each.folder,
            text=write_text(documents, each.text),
            notes=write_text(documents, each.notes),
            scenario=write_scenario(documents, game, each.fight) if each.fight else None,
        )
        for place, each in enumerate(sample.scenes)
    )
    return with_sample_pages(table.with_scenes(scene_list.in_folders(scenes)), sample.pages, documents)
