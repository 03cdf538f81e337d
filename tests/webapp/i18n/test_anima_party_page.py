import pytest

from engine.anima.game import GAME
from engine.anima.model import party_commands as p
from engine.core.messages import in_language
from tests.engine.anima.party_kit import ADA, BO, Campaign
from tests.playthroughs.recording import RENDERER
from tests.webapp.i18n.test_marked_text import MadeUp, english_in

STEPS = ("", "offers", "new", "name", "passion", "talents", "powers", "story", "review", "pick", "words", "gm")


@pytest.mark.parametrize("seat", [ADA, BO])
def test_the_party_page_has_no_unmarked_text(seat):
    game = Campaign().do(p.NewCharacter("Ana")).do(p.NewCharacter("Tom"))
    game.do(p.DraftWords(seat=ADA, traits=("1", "2", "3"), skills=("1", "2", "3"))).do(p.WaiveSheet(ADA))
    game.do(p.WriteSeed("group", "1")).do(p.AskForScene(seat=ADA))
    with in_language(MadeUp()):
        regions = [GAME.ui.party(game.view(), {}, {"seat": seat, "step": step}) for step in STEPS]
        pages = [RENDERER.draw(region) for region in regions]
    assert english_in(pages) == []
