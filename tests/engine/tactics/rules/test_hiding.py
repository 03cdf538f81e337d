from engine.core.dice.sources import SeededDice
from engine.core.game.viewer import GM, PUBLIC
from engine.tactics.game import GAME
from engine.tactics.model import changes
from engine.tactics.model import commands as c
from engine.tactics.model.grid import name_of
from engine.tactics.model.options import Options
from engine.tactics.rules.contract import RULES
from tests.engine.scripted import Scripted, refused, seat


class Mill(Scripted):
    """The first sample, at the first turn: `me` may act, and `foe` is an enemy."""

    game = GAME

    def __init__(self):
        super().__init__()
        self.state, dice = (
            RULES.start(RULES.samples["mill-terraces"], Options(), SeededDice(b"")).state,
            SeededDice(b""),
        )
        while self.state.phase != "turns":
            self.state = RULES.play(self.state, GM, RULES.offers(self.view())[0].command, dice).state
        self.me = self.state.standing(self.state.order[0])[0]
        self.foe, self.player = self.state.enemies(self.me)[0], seat(self.me.clan)

    def path(self):
        """Three tiles that `me` would cross."""
        before = GAME.ui.overlay(self.view(), self.me.id, None)["before"]
        free = set(before) - {name_of(unit.tile) for unit in self.state.units}
        chains = ([before.get(before[end]), before[end], end] for end in sorted(free))
        return next(chain for chain in chains if set(chain) <= free and before[chain[0]] == name_of(self.me.tile))


def test_moving_into_a_hidden_unit_stops_before_it_reveals_it_and_cannot_be_taken_back():
    game = Mill()
    first, second, third = game.path()
    game.do(changes.Hide(game.foe.id)).do(changes.Put(game.foe.id, second))
    assert second in GAME.ui.overlay(game.view(game.player), game.me.id, None)["reach"]
    game.do(c.Move(unit=game.me.id, to=third), by=game.player)
    assert [name_of(game.view(PUBLIC).battle.unit(unit.id).tile) for unit in (game.me, game.foe)] == [first, second]
    with refused("no move to take back"):
        game.do(c.TakeBack(unit=game.me.id))


def test_a_clan_is_not_beaten_while_a_unit_hides_and_is_revealed_when_nobody_else_is_left():
    game = Mill()
    for unit in game.state.enemies(game.me):
        game.do(changes.Hide(unit.id))
    assert game.state.outcome is None
    for unit in game.state.standing()[1:]:
        game.do(changes.Hide(unit.id))
    assert game.do(changes.Hide(game.me.id)).state.lurkers == ()


def test_hidden_numbers_are_in_no_forecast_and_no_note():
    game = Mill()
    game.do(changes.Put(game.foe.id, game.path()[0])).do(changes.HideNumbers(game.foe.id))
    game.do(changes.AdjustStat(game.foe.id, "hp", 700)).do(changes.AdjustHp(game.foe.id, 700)).do(
        changes.SetCondition(game.foe.id, "sleep")
    )
    attack = c.Attack(unit=game.me.id, target=game.foe.id)
    [part] = game.forecast(attack, game.player).parts
    assert (part.chances, part.charts, bool(game.forecast(attack).parts[0].chances)) == ((), (), True)
    step = RULES.play(game.state, game.player, attack, SeededDice(b"hit"))
    for viewer, kinds in ((game.player, {"veiled_hit", "veiled_hp"}), (seat(game.foe.clan), {"to_hit", "damaged"})):
        about_foe = [event for event in (*game.events, *step.events) if game.foe.name in event.facts.values()]
        seen = {told.kind for event in about_foe if (told := event.seen_by(viewer))}
        assert seen & {"veiled_hit", "veiled_hp", "to_hit", "damaged"} == kinds
        assert ("gm_number" in seen) == (viewer != game.player)
    assert RULES.view(step.state, game.player).battle.unit(game.foe.id).hp == 1
