"""The sample campaign, read from the data beside this file."""

from typing import Any

import msgspec

from engine.api import SampleCampaign, bundled
from engine.tactics.data import classes
from engine.tactics.model.content import Scenario


def _clan(clan: dict[str, Any]) -> dict[str, Any]:
    """Its units know the first few `abilities` of their classes. With no zone, it has the tiles that they start on."""
    abilities, units = clan.pop("abilities", 0), clan.get("units", [])
    sheets = [classes.unit(tier=clan["tier"], abilities=abilities, **unit) for unit in units]
    return {"zone": [sheet.start for sheet in sheets], **clan, "units": sheets}


def _scene(scene: dict[str, Any]) -> dict[str, Any]:
    fight = scene["fight"]
    prize = {**fight["prize"], "items": [classes.ITEMS[item] for item in fight["prize"].get("items", ())]}
    clans = [_clan(clan) for clan in fight["clans"]]
    return {**scene, "title": fight["title"], "fight": {**fight, "clans": clans, "prize": prize}}


def _campaign(name: str) -> SampleCampaign[Scenario]:
    raw = bundled(__package__, name)
    return msgspec.convert({**raw, "scenes": [_scene(scene) for scene in raw["scenes"]]}, SampleCampaign[Scenario])


SAMPLES = {campaign.id: campaign for campaign in (_campaign("salt_road"),)}
