import re

import pytest

from engine.anima.game import GAME
from engine.core.content.drafts import checked
from engine.core.content.schema import SCENARIO
from engine.core.simulation import Party, play_out
from engine.testing import stored
from tests.engine.anima.party_kit import Campaign

SAMPLE = GAME.campaign.samples["late-spring"]
FIGHTS = {scene.fight.id: scene.fight for scene in SAMPLE.scenes if scene.fight}


def test_every_link_leads_to_a_page():
    texts = [*(scene.text + scene.notes for scene in SAMPLE.scenes), *(page.text for page in SAMPLE.pages)]
    assert set(re.findall(r"\[\[(.+?)]]", " ".join(texts))) == {page.title for page in SAMPLE.pages}


@pytest.mark.parametrize("fight", FIGHTS)
def test_each_conflict_passes_the_editors_checks_and_the_computer_finishes_it(fight):
    assert not checked(GAME.content.forms, SCENARIO, stored(FIGHTS[fight])).party
    party = Party(Campaign("summoner", "trickster").state, ())
    result, _commands = play_out(GAME, FIGHTS[fight], "1", party=party)
    assert result.winner in ("party", "foes")
