import re

import pytest
from msgspec import to_builtins

from engine.core.content.drafts import checked
from engine.tactics.data.campaigns import SAMPLES
from engine.tactics.game import GAME
from tests.engine.tactics.rules.party.kit import Campaign

SALT_ROAD = SAMPLES["salt-road"]


@pytest.mark.parametrize("scene", SALT_ROAD.scenes, ids=lambda scene: scene.title)
def test_each_battle_passes_the_editors_checks_and_takes_one_clan_or_four(scene):
    assert checked(GAME.content.forms, "scenario", to_builtins(scene.fight)).title == scene.title
    places = scene.fight.clans[0].places
    for clans, fielded in ((1, min(5, places)), (4, places)):
        assert sum(bool(unit.member) for unit in Campaign(clans).field(scene.fight).state.fielded()) == fielded


def test_every_link_leads_to_a_page():
    texts = [*(page.text for page in SALT_ROAD.pages), *(scene.text + scene.notes for scene in SALT_ROAD.scenes)]
    assert set(re.findall(r"\[\[(.+?)\]\]", " ".join(texts))) == {page.title for page in SALT_ROAD.pages}
