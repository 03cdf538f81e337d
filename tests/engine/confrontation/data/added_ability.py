"""The checks that test_added_ability.py runs in a process of their own, since abilities are read on import."""

from fractions import Fraction
from random import Random

from engine.confrontation.game import GAME
from engine.confrontation.model import commands
from engine.confrontation.model.basics import Ability
from engine.core.messages import worded
from engine.core.simulation import bot_command
from tests.engine.confrontation.kit import Game, blue, red
from tests.playthroughs.recording import RENDERER

DUELLIST = ("duellist", 2)


def is_offered_in_the_editor():
    field = GAME.content.forms["ability"].slots["name"].field
    assert str(field.words["duellist"]) == "Duellist"
    assert list(GAME.content.forms["ability"].check(Ability("duellist", 2))) == []


def is_imported_and_exported():
    numbers = dict.fromkeys(("mov", "ini", "att", "str", "def", "res", "cou", "dis"), 3)
    for written in ("Duellist/2", "duelliste/2"):
        troop, remarks = GAME.content.entry({"name": "Ana", **numbers, "abilities": (written,)})
        assert (troop.profile.abilities, remarks) == ((Ability("duellist", 2),), [])
        assert GAME.content.cells(troop)["abilities"] == ("Duellist/2",)


def is_on_the_sheet_and_its_tip_is_in_the_reference():
    sheet = RENDERER.draw(GAME.ui.sheet(Game(red("a", 50, 50, DUELLIST)).view(), "a"))
    assert 'data-term="ability-duellist" tabindex="0">Duellist/2</b><br>+2 STR in melee.' in sheet
    reference = RENDERER._templates.get_template("confrontation/rules.html").render(game=GAME)
    assert '<dt id="term-ability-duellist">Duellist/X</dt>' in reference
    assert "our default</span> +X STR in melee." in reference


def counts_in_play():
    # Every attack is a 1. The damage dice are 3 and 4: a total of 6, where a trooper would have 4.
    game = Game(red("a", 50, 50, DUELLIST), blue("b", 52.5, 50)).combat_phase(5, 2).place("blue", b=2)
    game.place("red", 1, 3, 4, 1, 1, a=1)
    assert game.logged("attack")[0]["total"] == 4
    [hit] = [event for event in game.events if event.kind == "damage"]
    assert ("Duellist", 2) in [(term.reason, term.amount) for term in worded(hit.modifiers)]
    assert hit.facts["total"] == 6


def counts_in_forecasts():
    def kills(*abilities):
        game = Game(red("a", 50, 50, *abilities), blue("b", 60, 50)).turn("a")
        [chart] = game.forecast(commands.Assault(figure="a", target="b")).charts
        return dict(chart.outcomes)["Killed"]

    # A trooper kills with 5-6, 6-5 and 6-6. With +2 STR, 5-5 does too.
    assert (kills(), kills(DUELLIST)) == (Fraction(3, 36), Fraction(4, 36))


def counts_for_the_bot():
    for duellist, other in (("b", "c"), ("c", "b")):
        places = {"b": 44, "c": 56}
        enemies = blue(duellist, 60, places[duellist], ("duellist", 9)), blue(other, 60, places[other])
        game = Game(red("a", 50, 50, attack=6, defence=4), *enemies).turn("a").piles([], []).set(round=6)
        assert bot_command(GAME, game.state, "red", Random(0)).target == other


if __name__ == "__main__":
    is_offered_in_the_editor()
    is_imported_and_exported()
    is_on_the_sheet_and_its_tip_is_in_the_reference()
    counts_in_play()
    counts_in_forecasts()
    counts_for_the_bot()
