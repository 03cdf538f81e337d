from engine.api import GM
from engine.confrontation.model.changes import End
from engine.confrontation.model.commands import Split
from engine.confrontation.rules.view import view_of
from engine.confrontation.ui.overlay import overlay
from engine.core.dice.sources import ScriptedDice
from engine.registry import installed_games
from tests.engine.confrontation.kit import Game, blue, red


def test_the_outlines_follow_a_split_that_is_being_changed():
    game = Game(red("a", 50, 50), blue("b", 52.5, 50), red("c", 52.5, 52.5), blue("d", 50, 52.5)).combat_phase()

    def widths(*pairs):
        drawn = overlay(view_of(game.state, GM), "", Split(army="red", pairs=pairs))
        return [round(max(x for x, _ in outline) - min(x for x, _ in outline)) for outline in drawn.outlines]

    side_by_side, one_above_another = widths("a+b", "c+d"), widths("a+d", "b+c")
    assert len(side_by_side) == len(one_above_another) == 2
    assert min(side_by_side) >= max(one_above_another) + 2


def test_no_figure_is_left_to_be_deployed_once_the_battle_is_ended_by_hand():
    game = installed_games()["confrontation"]
    ford = game.rules.samples["ford"]

    def draggable(battle):
        regions = game.ui.regions(game.rules.view(battle, GM), {})
        return [name for name, region in regions.items() if name.startswith("figure-") and region.value["draggable"]]

    deploying = game.rules.start(ford, ford.options, ScriptedDice()).state
    assert draggable(deploying)
    assert draggable(game.gm.override(deploying, End(), ScriptedDice()).state) == []
