import pytest

from engine.api import GM, PUBLIC, NotYours, Refusal
from engine.open.model.tokens import MAX_PLAYER_TOKENS
from tests.engine.open.kit import BLUE, RED, RULES, Table


def test_a_player_adds_and_moves_their_own_token_but_not_anothers():
    table = Table()
    ana = table.add("Ana", by=RED)
    table.do(RED, "move", tokens=[ana], to=(3.2, 4.9))
    assert (table.token("Ana").at, table.token("Ana").owner, table.token("Ana").colour) == ((3.5, 4.5), "red", "red")
    with pytest.raises(NotYours, match="Ana is not yours"):
        table.do(BLUE, "move", tokens=[ana], to=(1, 1))
    with pytest.raises(NotYours, match="Take a seat"):
        table.do(PUBLIC, "move", tokens=[ana], to=(1, 1))


def test_several_tokens_keep_their_places_beside_the_first():
    table = Table()
    ids = [table.add("Wolf", 1, 1), table.add("Bear", 3, 2)]
    table.do(GM, "move", tokens=ids, to=(11.4, 5.6))
    assert [token.at for token in table.state.tokens] == [(11.5, 5.5), (13.5, 6.5)]


def test_a_token_cannot_be_lost_far_off_the_map():
    table = Table()
    table.do(GM, "move", tokens=[table.add("Wolf")], to=(-900, 900), snap=False)
    assert table.token("Wolf").at == (-3, 23)


@pytest.mark.parametrize(("kind", "more"), [("move", {"to": (1, 1)}), ("remove_tokens", {})])
def test_a_locked_token_stays(kind, more):
    table = Table()
    chest = table.add("Chest")
    table.do(GM, "edit_tokens", tokens=[chest], locked=True)
    with pytest.raises(Refusal, match="locked"):
        table.do(GM, kind, tokens=[chest], **more)


def test_copies_are_numbered_have_the_sheet_and_stand_on_free_cells():
    table = Table()
    wolf = table.add("Wolf", 4, 4)
    table.do(GM, "put_number", tokens=[wolf], name="HP", value=9, look="bar")
    table.do(GM, "copy_tokens", tokens=[wolf]).do(GM, "copy_tokens", tokens=[wolf])
    assert table.names() == ["Wolf", "Wolf 2", "Wolf 3"]
    assert table.numbers("Wolf 3") == {"HP": 9}
    assert len({token.at for token in table.state.tokens}) == 3


def test_an_edit_changes_only_the_fields_that_it_names():
    table = Table()
    ana = table.add("Ana", by=RED)
    table.do(GM, "edit_tokens", tokens=[ana], facing=90).do(RED, "edit_tokens", tokens=[ana], notes="Owes Tom")
    assert (table.token("Ana").facing, table.token("Ana").notes) == (90, "Owes Tom")
    assert table.do(RED, "edit_tokens", tokens=[ana], facing=None).token("Ana").facing is None
    assert table.token("Ana", BLUE).notes == ""


def test_only_the_gm_hands_a_token_over():
    table = Table()
    mule = table.add("Mule")
    table.do(GM, "edit_tokens", tokens=[mule], owner="blue")
    assert (table.token("Mule").owner, table.token("Mule").colour) == ("blue", "blue")
    with pytest.raises(NotYours):
        table.do(BLUE, "edit_tokens", tokens=[mule], owner="red")


def test_a_hidden_token_is_refused_as_one_that_is_not_there():
    table = Table()
    spy = table.add("Spy", hidden=True)
    assert (table.names(RED), table.log(RED)) == ([], [])
    for token in (spy, "u99"):
        with pytest.raises(Refusal, match="no such token"):
            table.do(RED, "move", tokens=[token], to=(1, 1))


def test_a_players_hidden_token_is_known_to_them_alone():
    table = Table()
    ana = table.add("Ana", by=RED)
    table.do(GM, "hide_tokens", tokens=[ana]).do(RED, "move", tokens=[ana], to=(1, 1))
    assert (table.names(RED), table.names(BLUE), table.log(BLUE)) == (["Ana"], [], [])


def test_the_third_of_three_hidden_wolves_is_revealed_as_if_it_were_the_only_one():
    pack, lone = Table(), Table()
    for x in (1, 2):
        pack.add("Wolf", x, 1, hidden=True)
    for table in (pack, lone):
        table.do(GM, "hide_tokens", tokens=[table.add("Wolf", 3, 1, hidden=True)], hidden=False)
    assert (pack.board(RED), pack.log(RED)) == (lone.board(RED), lone.log(RED))
    assert pack.names() == ["Wolf 3", "Wolf 2", "Wolf"]


def test_a_number_that_a_person_typed_into_a_name_is_kept():
    table = Table()
    table.do(GM, "hide_tokens", tokens=[table.add("Agent 47", hidden=True)], hidden=False)
    assert table.names(RED) == ["Agent 47"]


def test_a_hidden_namesake_gives_way_to_a_players_token():
    table = Table()
    table.add("Wolf", hidden=True)
    table.add("Wolf", by=RED)
    assert (table.names(RED), table.names()) == (["Wolf"], ["Wolf 2", "Wolf"])


def test_a_player_has_a_limit_of_their_own():
    table = Table()
    for _ in range(MAX_PLAYER_TOKENS):
        table.add("Rat", by=RED)
    with pytest.raises(Refusal, match="at most 30 tokens"):
        table.add("Rat", by=RED)
    table.add("Cat", by=BLUE)


def test_areas_are_their_makers_and_a_hidden_text_is_the_gms():
    table = Table()
    table.do(RED, "put_mark", shape="cone", at=(1, 1), to=(4, 1))
    table.do(GM, "put_mark", shape="text", at=(5, 5), text="Pit trap", hidden=True)
    (cone,) = table.board(BLUE).marks
    assert table.log(BLUE) == []
    with pytest.raises(NotYours):
        table.do(BLUE, "remove_mark", mark=cone.id)
    assert [mark.text for mark in table.do(RED, "remove_mark", mark=cone.id).board().marks] == ["Pit trap"]


def test_a_token_hidden_before_any_player_is_seated_leaves_no_gap_in_ids_or_numbers():
    table = Table()
    table.do(GM, "hide_tokens", tokens=[table.add("Wolf"), table.add("Wolf")])
    assert (table.add("Wolf"), table.names(RED)) == ("t1", ["Wolf"])


def test_a_token_that_a_player_has_seen_keeps_its_id_and_number_while_it_is_hidden():
    table = Table()
    table.state = RULES.with_players(table.state, {"red": "Ana"})
    table.do(GM, "hide_tokens", tokens=[table.add("Wolf")])
    assert (table.add("Wolf"), table.names(RED)) == ("t2", ["Wolf 2"])


def test_handing_tokens_over_cannot_take_a_seat_past_its_limit():
    table = Table().do(GM, "import_tokens", tokens=[{"name": "Rat"}] * 31)
    rats = [token.id for token in table.state.tokens]
    with pytest.raises(Refusal, match="Red can have at most 30 tokens"):
        table.do(GM, "edit_tokens", tokens=rats, owner="red")
    table.do(GM, "edit_tokens", tokens=rats[1:], owner="red").do(GM, "edit_tokens", tokens=rats[1:], owner="red")
    assert [token.owner for token in table.state.tokens].count("red") == 30
