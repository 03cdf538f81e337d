"""Going from one open scene to the next."""

from msgspec.structs import replace

from engine.api import GM, Character, Company, Plan, Seat, SeededDice, Viewer
from engine.core.content.floor_plans import Segment
from engine.open.game import GAME
from engine.open.model.cards import Card
from engine.open.model.commands import cards, tokens, turns
from engine.open.rules import sight

RULES, CAMPAIGN = GAME.rules, GAME.campaign
RED = Viewer(("red",))
CELLAR = Plan("Cellar", 10, 8, (Segment((5, 0), (5, 8), "wall"), Segment((0, 4), (5, 4), "open door")))


class Scenes:
    """Starts on an empty map, with Ada for the red seat and a rat."""

    def __init__(self):
        self.dice = SeededDice(b"")
        self.board = CAMPAIGN.found(RULES.options_type(), self.dice).state
        self.do(tokens.AddToken("Ada", at=(1.5, 1.5)), RED)
        self.do(tokens.AddToken("Rat"))

    def take(self, step):
        self.board = step.state
        assert not RULES.faults(self.board)

    def do(self, command, viewer=GM):
        self.take(RULES.play(self.board, viewer, command, self.dice))

    def go_on(self, plan=None, private=False):
        """Returns the scene that is left."""
        left = self.board
        self.take(CAMPAIGN.field(left, CAMPAIGN.blank("Next", plan), self.dice))
        self.stage(private)
        return left

    def stage(self, private):
        self.take(CAMPAIGN.staged(self.board, self.board.title, private, self.dice))

    def resume(self, left):
        self.take(CAMPAIGN.resume(left, self.board, self.dice))
        self.stage(private=False)

    def meet(self, *characters):
        seats = tuple(Seat(each.seat, each.name) for each in characters)
        self.take(CAMPAIGN.with_company(self.board, Company(seats, characters), self.dice))

    def token(self, name):
        return next(token for token in self.board.tokens if token.name == name)

    def ids(self, viewer=GM):
        return {token.name: token.id for token in RULES.view(self.board, viewer).board.tokens}


def test_a_resumed_scene_has_its_own_tokens_and_the_party_as_it_is_now_where_it_stood():
    play = Scenes()
    play.do(cards.SaveDeck("Fate", cards=(Card("Sun"), Card("Moon"))))
    first = play.go_on()
    assert play.ids() == {"Ada": "t1"}
    play.do(tokens.PutNumber(("t1",), "HP", 7), RED)
    play.do(cards.DrawCards("Fate"), RED)
    play.do(tokens.AddToken("Wolf"))
    play.do(tokens.AddToken("Mule"), RED)
    play.resume(first)
    assert play.ids() == {"Ada": "t1", "Rat": "t2", "Mule": "t4"}
    assert (play.token("Ada").at, play.token("Ada").numbers[0].value) == ((1.5, 1.5), 7)
    assert [(hand.seat, len(hand.cards)) for hand in play.board.decks[0].hands] == [("red", 1)]
    play.do(tokens.AddToken("Bat"))
    assert play.token("Bat").id == "t5"


def test_a_token_that_was_removed_elsewhere_leaves_the_turn_order_of_a_resumed_scene():
    play = Scenes()
    play.do(turns.JoinOrder(("t1", "t2")))
    play.do(turns.GoToTurn("t1"))
    first = play.go_on()
    play.do(tokens.RemoveTokens(("t1",)), RED)
    play.resume(first)
    assert ([entry.key for entry in play.board.order.entries], play.board.order.current) == (["t2"], "t2")


def test_tokens_that_are_hidden_during_a_private_set_up_leave_no_gap_in_names_or_ids():
    play = Scenes()
    play.go_on(private=True)
    for _ in range(3):
        play.do(tokens.AddToken("Orc"))
    *hidden, _shown = [token.id for token in play.board.tokens if token.owner == "gm"]
    play.do(tokens.HideTokens(tuple(hidden), True))
    play.stage(private=False)
    assert play.ids(RED) == {"Ada": "t1", "Orc": "t3"}


def test_under_fog_the_party_waits_by_the_map_and_explores_nothing_in_private():
    play = Scenes()
    play.go_on(CELLAR, private=True)
    assert (play.token("Ada").at[1] < 0, play.board.open_doors) == (True, (0,))
    play.do(tokens.MoveTokens(("t1",), (8.5, 1.5)))
    play.do(tokens.MoveTokens(("t1",), (1.5, 1.5)))
    play.stage(private=False)
    share = RULES.view(play.board, RED).share
    assert (share.knows((1.5, 1.5)), share.knows((8.5, 1.5))) == (True, False)


def test_a_copy_has_the_map_the_gms_tokens_and_the_fog_that_was_lifted_by_hand():
    play = Scenes()
    play.take(CAMPAIGN.field(play.board, RULES.samples["cellar"], play.dice))
    play.stage(private=False)
    original = replace(
        play.board, fog=replace(play.board.fog, uncovered=sight.layout_of(play.board.ground).lattice.everything())
    )
    play.take(CAMPAIGN.field(original, CAMPAIGN.as_set_up(original), play.dice))
    assert (play.board.ground, play.board.fog.uncovered) == (original.ground, original.fog.uncovered)
    assert sorted(play.ids()) == sorted(token.name for token in original.tokens)


def test_a_character_gets_one_token_which_follows_its_name_and_is_not_made_again():
    play = Scenes()
    wren, bo = Character("wren", "Wren", "swordwoman"), Character("bo", "Bo")
    play.meet(wren)
    assert (play.token("Wren").owner, play.token("Wren").emblem, play.token("Ada").owner) == (
        "wren",
        "swordwoman",
        "gm",
    )
    play.meet(replace(wren, name="Wrenna"))
    play.do(tokens.RemoveTokens((play.token("Wrenna").id,)))
    play.meet(replace(wren, name="Wrenna"), bo)
    assert list(play.ids()) == ["Ada", "Rat", "Bo"]
