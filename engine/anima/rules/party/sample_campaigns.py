"""The sample campaigns in data/campaigns.json, whose adversaries are made from the templates."""

from typing import Any

import msgspec

from engine.anima.data.samples import with_powers
from engine.anima.model.content import Scenario
from engine.anima.model.party_commands import WriteSeed, WriteSetting
from engine.anima.rules import designs
from engine.api import SampleCampaign, SamplePage, SampleScene, bundled

Entry = dict[str, Any]


def _adversary(entry: Entry) -> Entry:
    """An entry gives only what differs from its template."""
    own = {field: value for field, value in entry.items() if field != "template"}
    return with_powers(msgspec.to_builtins(designs.adversary((), entry["template"])) | own)


def _scene(entry: Entry) -> SampleScene[Scenario]:
    fight = None
    if "fight" in entry:
        foes = [_adversary(foe) for foe in entry["fight"]["foes"]]
        fight = msgspec.convert({**entry["fight"], "title": entry["title"], "party": [], "foes": foes}, Scenario)
    return SampleScene(entry["title"], entry["folder"], entry["text"], entry["notes"], fight)


def _campaign(entry: Entry) -> SampleCampaign[Scenario]:
    return SampleCampaign(
        entry["id"],
        entry["title"],
        entry["blurb"],
        scenes=tuple(map(_scene, entry["scenes"])),
        pages=msgspec.convert(entry["pages"], tuple[SamplePage, ...]),
        opening=(WriteSetting(**entry["setting"]), WriteSeed("setting", entry["setting_seed"])),
    )


CAMPAIGNS = {entry["id"]: _campaign(entry) for entry in bundled("engine.anima.data", "campaigns")}
