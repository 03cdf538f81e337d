import pytest

from engine.api import GM, Late, NotYours, Refusal
from tests.engine.open.kit import BLUE, RED, RULES, Table


def fight():
    """Ana acts on 15, the wolf on 10 and Tom on 5."""
    table = Table()
    ids = table.add("Ana", by=RED), table.add("Wolf"), table.add("Tom", by=BLUE)
    table.do(GM, "join_order", [5, 15, 10], tokens=[ids[2], ids[0], ids[1]])
    return table.do(GM, "next_turn"), *ids


def turn(table, viewer=GM):
    status = RULES.status(RULES.view(table.state, viewer))
    return str(status.phase), status.waiting[0].seat, status.waiting[0].piece


def test_turns_go_from_the_highest_down_and_then_a_new_round_begins():
    table, *_ = fight()
    seen = [turn(table)] + [turn(table.do(GM, "next_turn")) for _ in range(3)]
    assert seen == [
        ("Round 1", "red", "Ana"),
        ("Round 1", "gm", "Wolf"),
        ("Round 1", "blue", "Tom"),
        ("Round 2", "red", "Ana"),
    ]


def test_a_token_rolls_its_own_initiative_if_it_has_one():
    table = Table()
    ana = table.add("Ana", by=RED)
    table.do(RED, "put_roll", token=ana, name="initiative", dice="2d6+1")
    assert table.do(RED, "join_order", [3, 4], tokens=[ana]).state.order.entries[0].value == 8


def test_a_player_ends_only_their_own_turn_and_a_double_click_ends_one():
    table, ana, *_ = fight()
    with pytest.raises(NotYours):
        table.do(BLUE, "next_turn")
    table.do(RED, "next_turn", entry=ana)
    with pytest.raises(Late):
        table.do(GM, "next_turn", entry=ana)


def test_a_run_of_hidden_entries_reads_as_one_turn_of_the_gms():
    table, *_ = fight()
    for name, value in (("Roof", 14), ("Flood", 13)):
        table.do(GM, "add_entry", name=name, value=value, hidden=True)
    assert len(table.board(RED).order.entries) == 3
    assert table.do(RED, "next_turn").log(RED) == [("open_turn_ended", {}), ("open_turn", {"who": ""})]
    before = table.board(RED)
    assert (table.do(GM, "next_turn").log(RED), table.board(RED)) == ([], before)
    assert (turn(table, RED), turn(table)) == (("Round 1", "gm", ""), ("Round 1", "gm", "Flood"))


def test_a_hidden_token_rolls_in_secret_and_keeps_its_place_when_revealed():
    table, *_ = fight()
    spy = table.add("Spy", hidden=True)
    table.do(GM, "join_order", [12], tokens=[spy])
    assert (table.log(RED), table.last_dice.rolls[0].secret) == ([], True)
    table.do(GM, "hide_tokens", tokens=[spy], hidden=False)
    assert turn(table.do(GM, "next_turn"), RED) == ("Round 1", "gm", "Spy")


def test_removing_the_token_whose_turn_it_is_passes_the_turn():
    table, _ana, wolf, _tom = fight()
    table.do(GM, "next_turn").do(GM, "remove_tokens", tokens=[wolf])
    assert turn(table) == ("Round 1", "blue", "Tom")


def test_a_marker_runs_out_after_so_many_of_its_tokens_turns():
    table, _ana, wolf, _tom = fight()
    table.do(GM, "put_marker", tokens=[wolf], name="Stunned", turns=2).do(GM, "put_marker", tokens=[wolf], name="Wet")
    left = [[m.turns for m in table.do(GM, "next_turn").token("Wolf").markers] for _ in range(5)]
    assert left == [[2, 0], [1, 0], [1, 0], [1, 0], [0]]
    assert ("open_marker_out", {"who": "Wolf", "marker": "Stunned"}) in table.log(RED)


def test_a_marker_on_a_token_with_no_turn_counts_rounds():
    table, *_ = fight()
    table.do(GM, "put_marker", tokens=[table.add("Torch")], name="Lit", turns=1)
    assert [len(table.do(GM, "next_turn").token("Torch").markers) for _ in range(3)] == [1, 1, 0]


def test_the_dice_of_one_roll_for_the_order_are_limited_however_many_tokens_roll():
    table = Table().do(GM, "import_tokens", tokens=[{"name": "Rat"}] * 51).do(GM, "initiative_dice", dice="100d6")
    rats = [token.id for token in table.state.tokens]
    with pytest.raises(Refusal, match="Roll for fewer tokens at once"):
        table.do(GM, "join_order", tokens=rats)
    assert len(table.do(GM, "join_order", tokens=rats[1:]).state.order.entries) == 50
