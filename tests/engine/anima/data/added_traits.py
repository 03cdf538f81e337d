"""The checks that test_added_traits.py runs in a process of their own, since traits are read on import."""

import sys
from fractions import Fraction
from random import Random

from engine.anima.game import GAME
from engine.anima.model import changes
from engine.anima.model import commands as c
from engine.core.game.ui import Region
from engine.core.game.viewer import PUBLIC
from engine.core.simulation import bot_command
from tests.engine.anima.kit import RENDERER, Game, ada, imp, ogre
from webapp.files.values import value_of
from webapp.render.renderer import PageRenderer

STRIKE = c.Strike(who="ada", target="ogre", dice=2)


def drawn(region):
    return " ".join(RENDERER.draw(region).split())


def reference():
    return drawn(Region("anima/rules.html", None))


def sheet(game, who):
    return drawn(GAME.ui.sheet(game.view(), who))


def card(game, who):
    return PageRenderer(RENDERER, GAME.ui.regions(game.view(), {})).region(f"card-{who}")


def offered_in_editor(form, field):
    return [str(label) for label in GAME.content.forms[form].slots[field].field.words.values()]


def imported(**written):
    written = {"name": "Ada", "skills": "Best 4", **written}
    cells = {each.key: value_of(each, written[each.key]) for each in GAME.content.columns if each.key in written}
    character, remarks = GAME.content.entry(cells)
    assert not remarks
    return character


def bots_move(game):
    return bot_command(GAME, game.state, "ada", Random(1))


def conditions():
    for form, field in (("effect", "conditions"), ("gift", "inflicts"), ("result", "condition")):
        assert "Enraged" in offered_in_editor(form, field)
    assert '<dt id="rule-enraged">Enraged</dt>' in reference()

    game = Game([ada(strike=2)])
    assert "Enraged" in [str(switch.label) for switch in GAME.gm.screen(game.view()).groups[0].rows[0].conditions]
    assert isinstance(bots_move(game), c.Maneuver)
    game.do(changes.SetCondition("ada", "enraged"))
    assert 'data-term="enraged"' in card(game, "ada")
    assert 'aria-label="Defense 1"' in card(game, "ada")
    assert "<b>Enraged.</b> Strikes with two dice more" in sheet(game, "ada")
    assert dict(game.forecast(STRIKE).chances)["Wound"] == Fraction(8, 9)
    assert isinstance(bots_move(game), c.Strike)
    assert game.do(STRIKE, 3, 3, 3, 3)["ogre"].wounds == 2
    assert "Ada is now Enraged." in game.log()


def passions():
    assert "Pride" in offered_in_editor("character", "passion")
    assert imported(passion="Pride").passion == "pride"
    assert '<dt id="rule-pride">Pride</dt>' in reference()

    game = Game().do(changes.SetPassion("ada", "pride")).do(changes.Award("ada"))
    assert "Two charge dice each time you earn" in sheet(game, "ada")
    assert game["ada"].charge == 2
    assert "Pride: Ada gains 2 charge dice for earning a token." in game.log()


def weaknesses():
    assert "“Brittle”" in str(GAME.content.forms["adversary"].slots["weaknesses"].field.hint)
    assert '<dt id="rule-brittle">Brittle</dt>' in reference()

    game = Game([ada(strike=2)], [imp(), ogre(weaknesses=imported(weaknesses="Brittle").weaknesses, wound_boxes=2)])
    assert 'data-term="brittle"' in card(game, "ogre")
    assert "Brittle" in sheet(game, "ogre")
    assert dict(game.forecast(STRIKE).chances)["Defeat"] == Fraction(4, 9)
    assert bots_move(game).target == "ogre"
    assert game.do(STRIKE, 3, 3)["ogre"].defeated


def powers():
    assert "Sure Strike" in [power.name for _form, power in GAME.content.stock()]
    assert "Each 2 is a success on this strike." in reference()
    assert "Sure Strike" in sheet(Game(), "ada")

    game = Game([ada(strike=4, charge=2, powers=imported(powers="Sure Strike").powers)])
    sure = c.Strike(who="ada", target="ogre", dice=2, powers=("sure-strike",))
    assert "Each 2 is a success on this strike." in sheet(game, "ada")
    assert dict(game.forecast(sure).chances)["Wound"] == Fraction(25, 36)
    assert bots_move(game).powers == ("sure-strike",)
    assert game.do(sure, 2, 2)["ogre"].wounds == 1
    assert "Ada strikes Ogre: 2 successes." in game.log(PUBLIC)
    assert "For the GM" not in game.log()


if __name__ == "__main__":
    {check.__name__: check for check in (conditions, passions, weaknesses, powers)}[sys.argv[1]]()
