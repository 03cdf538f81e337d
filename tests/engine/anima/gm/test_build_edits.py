from engine.anima.game import GAME
from engine.anima.model import changes
from engine.anima.model import commands as c
from engine.anima.rules.contract import RULES
from engine.anima.ui import cards
from engine.core.game.viewer import PUBLIC
from engine.core.messages import worded
from tests.engine.anima.kit import Game, ada, imp, ogre, sheet
from tests.engine.scripted import refused


def test_the_gm_s_changes_to_type_weakness_and_weapon_count_in_the_next_strike():
    game, strike = Game([ada(strike=1)]), c.Strike(who="ada", target="ogre", dice=1, element="fire")
    game.do(changes.Fit("ada", "elemental-fire")).do(changes.Fit("ada", "slaying-swarm"))
    game.do(changes.SetKind("ogre", "swarm")).do(changes.SetWeakness("ogre", "Vulnerable (fire)"))
    assert game.forecast(strike).summary == "5 dice"
    game.do(changes.Unfit("ada", 1)).do(changes.SetWeakness("ogre", "Vulnerable (fire)", on=False))
    assert game.forecast(strike).summary == "1 die"
    with refused("has that effect already"):
        game.do(changes.Fit("ada", "elemental-fire"))


def test_only_a_repeatable_power_can_be_given_twice():
    game = Game([ada(powers=["open-bond", "heal"])]).do(changes.Teach("ada", "open-bond"))
    assert game["ada"].sheet.powers[-1].name == "Open Bond 2"
    with refused("already has Heal"):
        game.do(changes.Teach("ada", "heal"))


def test_a_bond_follows_a_hidden_ally_and_does_not_give_it_away():
    game = (
        Game(foes=[ogre(), imp(), sheet("Gnat")], opener=None).do(changes.Bench("imp")).do(changes.Bind("ogre", "imp"))
    )
    assert game.view(PUBLIC).conflict.fighter("ogre").sheet.bound_to == ""
    assert "Imp" not in game.log(PUBLIC)
    with refused("only to an ally"):
        game.do(changes.Bind("ogre", "ada"))
    game.do(changes.Bench("imp", False)).do(c.Begin()).do(changes.Adjust("imp", "wounds", 3))
    assert game["ogre"].defeated


def test_a_card_shows_resistances_and_immunities_unless_the_numbers_are_hidden():
    def shown():
        conflict = RULES.view(game.state, PUBLIC).conflict
        states = cards.regions(conflict, PUBLIC, conflict.fighters, {})["states-ogre"]
        return [worded(words) for words, _tip in states.value["protections"]]

    game = Game(foes=[ogre(powers=["elemental-resistance-fire", "element-immunity-frost", "condition-immunity-hexed"])])
    assert shown() == ["Defense 4 against fire", "Immune to frost", "Never Hexed"]
    game.do(changes.HideNumbers("ogre", True))
    assert shown() == []


def test_a_row_of_a_spreadsheet_keeps_elements_repeats_and_weapon_effects():
    powers = ("elemental lance: fire", "Open Bond", "Open Bond", "Heal", "Heal")
    row = {
        "name": "Iris",
        "skills": ("Kites 4",),
        "powers": powers,
        "weapon_effects": ("keen", "Warding (Frost)", "Shiny"),
    }
    iris, remarks = GAME.content.entry(row)
    cells = GAME.content.cells(iris)
    assert cells["powers"] == ("Elemental Lance (fire)", "Open Bond", "Open Bond 2", "Heal")
    assert cells["weapon_effects"] == ("Keen", "Warding (frost)")
    assert worded(remarks) == ["“Shiny” is not a standard weapon effect, so it is left out."]
    assert GAME.content.entry({key: cells[key] for key in row})[0] == iris
