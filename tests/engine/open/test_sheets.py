from fractions import Fraction

import pytest

from engine.api import GM, NotYours, Refusal
from engine.open.model.commands.tokens import RollFor
from tests.engine.open.kit import BLUE, RED, RULES, Table


def with_ana():
    table = Table()
    ana = table.add("Ana", by=RED)
    for name, value, shown in (("HP", 12, "all"), ("Str", 3, "owner"), ("Curse", -2, "gm")):
        table.do(
            GM, "put_number", tokens=[ana], name=name, value=value, shown=shown, look="bar" if value > 9 else "sheet"
        )
    return table, ana


def test_each_number_is_shown_to_all_to_its_owner_or_to_the_gm():
    table, _ = with_ana()
    assert [list(table.numbers("Ana", who)) for who in (BLUE, RED, GM)] == [
        ["HP"],
        ["HP", "Str"],
        ["HP", "Str", "Curse"],
    ]


@pytest.mark.parametrize(("name", "readers"), [("HP", [BLUE, RED, GM]), ("str", [RED, GM]), ("Curse", [GM])])
def test_a_change_is_logged_for_those_who_see_the_number(name, readers):
    table, ana = with_ana()
    table.do(GM, "adjust_number", tokens=[ana], name=name, by=-1)
    assert [who for who in (BLUE, RED, GM) if table.log(who)] == readers


def test_showing_a_number_while_changing_it_does_not_tell_what_it_was():
    table, ana = with_ana()
    table.do(GM, "put_number", tokens=[ana], name="Curse", value=0, shown="all")
    assert table.log(BLUE) == [("open_edited", {"names": ["Ana"], "part": "number", "label": "Curse"})]


def test_an_edit_is_logged_with_the_part_that_each_reader_may_know_of():
    table, ana = with_ana()
    table.do(GM, "edit_tokens", tokens=[ana], facing=90, notes="A spy")
    assert [facts["part"] for _kind, facts in table.log(BLUE)] == ["facing"]
    table.do(GM, "edit_tokens", tokens=[ana], notes="A friend")
    assert table.log(BLUE) == []
    assert [facts["part"] for _kind, facts in table.log(RED)] == ["notes"]


@pytest.mark.parametrize(("by", "left"), [(-5, 7), (-30, 0), (4, 12)])
def test_a_bar_stops_at_nothing_and_at_its_maximum(by, left):
    table, ana = with_ana()
    assert table.do(RED, "adjust_number", tokens=[ana], name="HP", by=by).numbers("Ana")["HP"] == left


def test_a_player_cannot_find_the_gms_number_by_its_name():
    table, ana = with_ana()
    with pytest.raises(Refusal, match="no number called"):
        table.do(RED, "adjust_number", tokens=[ana], name="Curse", by=1)
    with pytest.raises(Refusal, match="no number called"):
        table.do(RED, "roll_for", token=ana, dice="d20+@curse")
    table.do(RED, "put_number", tokens=[ana], name="Curse", value=1)
    assert table.numbers("Ana") == {"HP": 12, "Str": 3, "Curse 2": -2, "Curse": 1}
    with pytest.raises(NotYours):
        table.do(RED, "put_number", tokens=[ana], name="HP", shown="gm")


def test_a_saved_roll_uses_the_number_as_it_is_now():
    table, ana = with_ana()
    table.do(RED, "put_roll", token=ana, name="Sword", dice="d20+@str")
    table.do(RED, "put_number", tokens=[ana], name="Str", value=4)
    ((kind, facts),) = table.do(RED, "roll_for", [11], token=ana, name="sword").log(BLUE)
    assert (kind, facts["label"], facts["roll"]["total"]) == ("open_rolled", "Sword", 15)
    assert not table.last_dice.rolls[0].secret


def test_a_roll_that_names_no_number_of_the_token_is_not_saved():
    table, ana = with_ana()
    with pytest.raises(Refusal, match="dex"):
        table.do(RED, "put_roll", token=ana, name="Bow", dice="d20+@dex")


def test_players_get_only_the_total_of_a_roll_that_uses_a_secret_number():
    table, ana = with_ana()
    table.do(GM, "roll_for", [11], token=ana, dice="d20+@curse")
    assert table.log(RED) == [("open_rolled_total", {"who": "Ana", "label": "", "total": 9})]
    assert table.last_dice.rolls[0].secret


def test_a_secret_roll_is_for_the_owner_and_the_gm():
    table, ana = with_ana()
    table.do(RED, "roll_for", token=ana, dice="d6", secret=True)
    assert [bool(table.log(who)) for who in (BLUE, RED, GM)] == [False, True, True]


def test_the_odds_count_the_tokens_numbers():
    table, ana = with_ana()
    forecast = RULES.forecast(RULES.view(table.state, RED), RollFor(ana, dice="d4+@str"))
    assert [(str(bar[0]), bar[1]) for bar in forecast.charts[0].outcomes] == [
        (str(n), Fraction(1, 4)) for n in (4, 5, 6, 7)
    ]


@pytest.mark.parametrize(
    ("name", "typed", "value"),
    [("HP", "9", 9), ("HP", "-7", 5), ("HP", "− ７", 5), ("HP", "+3", 12), ("HP", "=-2", -2), ("Str", "+1", 1)],
)
def test_a_sign_changes_a_bar_but_is_part_of_a_number_on_the_sheet(name, typed, value):
    table, ana = with_ana()
    table.do(RED, "type_number", tokens=[ana], name=name, typed=typed)
    assert table.numbers("Ana")[name] == value


@pytest.mark.parametrize("typed", ["", "-", "1.5", "2d6", "7-", "1000001"])
def test_what_is_no_whole_number_is_refused(typed):
    table, ana = with_ana()
    with pytest.raises(Refusal, match="is not a whole number"):
        table.do(RED, "type_number", tokens=[ana], name="HP", typed=typed)


def test_typing_for_several_tokens_passes_over_those_without_the_number():
    table, ana = with_ana()
    table.do(GM, "type_number", tokens=[table.add("Barrel"), ana], name="HP", typed="4")
    assert (table.numbers("Ana")["HP"], table.numbers("Barrel")) == (4, {})


def test_a_new_maximum_keeps_a_full_bar_full_and_leaves_another_alone():
    table, ana = with_ana()
    assert table.do(RED, "put_number", tokens=[ana], name="HP", maximum=20).numbers("Ana")["HP"] == 20
    table.do(RED, "adjust_number", tokens=[ana], name="HP", by=-5)
    assert table.do(RED, "put_number", tokens=[ana], name="HP", maximum=30).numbers("Ana")["HP"] == 15


def test_a_roll_for_the_turn_order_that_cannot_be_made_names_the_token():
    table, ana = with_ana()
    table.do(GM, "initiative_dice", dice="d20+@str")
    with pytest.raises(Refusal, match=r"Barrel cannot roll for the turn order\. There is no number called “str”"):
        table.do(GM, "join_order", tokens=[ana, table.add("Barrel")])


def test_a_secret_number_stays_so_in_a_roll_when_a_public_one_has_nearly_its_name():
    table = Table()
    ogre = table.add("Ogre")
    table.do(GM, "put_number", tokens=[ogre], name="To hit", value=1, shown="all")
    table.do(GM, "put_number", tokens=[ogre], name="to_hit", value=7, shown="gm")
    table.do(GM, "roll_for", [10], token=ogre, dice="d20+@to_hit")
    assert [(kind, facts["total"]) for kind, facts in table.log(RED)] == [("open_rolled_total", 17)]
