from hashlib import sha256

import pytest
from msgspec.structs import replace

from engine.api import GM, NotYours, Refusal
from engine.open.game import GAME
from tests.engine.open.kit import BLUE, RED, RULES, Table

OMENS = ("Anvil", "Bell", "Crow", "Dusk", "Ember", "Frost")
SECRET_FACES, CUT = list(range(1, 21)), [7, 93, 41, 2, 68, 15]


def hashed(text):
    return sha256(text.encode()).hexdigest()


# By the method in the manual.
KEY = hashed(",".join(map(str, SECRET_FACES)))
ORDER = sorted(OMENS, key=lambda name: hashed(f"{KEY}:7,93,41,2,68,15:{OMENS.index(name)}"))


@pytest.fixture
def table():
    table = Table()
    table.state = RULES.with_players(table.state, {"red": "Ana", "blue": "Tom"})
    return table.do(GM, "write_deck", faces=SECRET_FACES + CUT, name="Omens", text="\n".join(OMENS))


def places(table, viewer=GM):
    """Where this viewer sees each card to be."""
    [deck] = table.board(viewer).decks
    found = {"table": deck.laid, "discards": deck.discards, **{hand.seat: hand.cards for hand in deck.hands}}
    named = {place: [deck.cards[n].name if n >= 0 else "?" for n in cards] for place, cards in found.items() if cards}
    return {"pile": len(deck.pile), **named}


def move(table, viewer, name, to, **more):
    return table.do(viewer, "move_card", deck="Omens", card=OMENS.index(name), to=to, **more)


def typed(text):
    return [card.name for card in Table().do(GM, "write_deck", name="Deck", text=text).state.decks[0].cards]


def test_a_draw_takes_the_top_cards_and_the_others_see_only_how_many(table):
    table.do(RED, "draw_cards", deck="Omens", count=2)
    assert places(table, RED) == places(table, GM) == {"pile": 4, "red": ORDER[:2]}
    assert places(table, BLUE) == {"pile": 4, "red": ["?", "?"]}
    assert [table.log(viewer)[0][1]["cards"] for viewer in (RED, BLUE)] == [ORDER[:2], []]
    assert {card.name for card in table.board(BLUE).decks[0].cards} == {"?"}


def test_not_even_the_gm_sees_the_pile_or_its_key(table):
    [deck] = table.board(GM).decks
    assert (set(deck.pile), deck.shuffle.key, deck.shuffle.promise) == ({-1}, "", hashed(KEY))


def test_a_deal_goes_to_each_player_or_to_nobody(table):
    with pytest.raises(Refusal, match="only 6 cards left"):
        table.do(GM, "deal", deck="Omens", count=4)
    with pytest.raises(Refusal, match="Choose who gets the cards"):
        table.do(GM, "deal", deck="Omens", seats=[])
    with pytest.raises(NotYours):
        table.do(RED, "deal", deck="Omens")
    table.do(GM, "deal", deck="Omens", count=2).do(GM, "deal", deck="Omens", seats=["gm"])
    assert places(table, BLUE) == {"pile": 1, "red": ["?", "?"], "blue": ORDER[2:4], "gm": ["?"]}


def test_a_card_is_passed_played_taken_and_discarded(table):
    top = ORDER[0]
    move(table.do(RED, "draw_cards", deck="Omens"), RED, top, "hand", seat="gm")
    assert [table.log(viewer)[0][1]["card"] for viewer in (RED, BLUE)] == [top, ""]
    assert places(move(table, GM, top, "table"), BLUE) == {"pile": 5, "table": [top]}
    assert places(move(table, BLUE, top, "hand"), RED) == {"pile": 5, "blue": ["?"]}
    assert places(move(table, BLUE, top, "discards"), RED) == {"pile": 5, "discards": [top]}
    with pytest.raises(Refusal, match="already there"):
        move(table, RED, top, "discards")


def test_a_card_in_another_hand_is_refused_just_as_one_in_the_pile(table):
    table.do(RED, "draw_cards", deck="Omens")
    for name in ORDER[:2]:
        with pytest.raises(Refusal, match="not in your hand or on the table"):
            move(table, BLUE, name, "table")


def test_shuffling_takes_in_the_discards_and_gathering_takes_in_all(table):
    table.do(RED, "draw_cards", deck="Omens").do(BLUE, "draw_cards", deck="Omens", count=2, face_up=True)
    table.do(BLUE, "clear_cards", deck="Omens").do(BLUE, "draw_cards", deck="Omens", face_up=True)
    assert places(table) == {"pile": 2, "red": ORDER[:1], "discards": ORDER[1:3], "table": ORDER[3:4]}
    assert places(table.do(GM, "shuffle", deck="Omens")) == {"pile": 4, "red": ORDER[:1], "table": ORDER[3:4]}
    assert places(table.do(GM, "shuffle", deck="Omens", gather=True)) == {"pile": 6}


def test_a_pile_that_an_undo_brings_back_after_its_key_was_shown_must_be_shuffled(table):
    before = table.state
    with pytest.raises(Refusal, match="only when all the cards are gathered"):
        table.do(GM, "shuffle", deck="Omens", show_key=True)
    table.do(GM, "shuffle", deck="Omens", gather=True, show_key=True)
    assert [name for _number, name in table.log(RED)[0][1]["order"]] == ORDER
    table.state = RULES.rewound(before, table.state)
    with pytest.raises(Refusal, match="Everyone has seen the key"):
        table.do(RED, "draw_cards", deck="Omens")
    assert places(table.do(GM, "shuffle", deck="Omens").do(RED, "draw_cards", deck="Omens"))["pile"] == 5


@pytest.mark.parametrize(
    ("kind", "fact", "value", "found"),
    [
        ("open_key", "key", "0" * 64, "not the one that was promised"),
        ("open_key", "cut", [1] * 6, "another order"),
        ("open_key", "order", list(enumerate(OMENS)), "another order"),
        ("open_drawn", "cards", ORDER[1:2], "not the top one"),
    ],
)
def test_the_audit_finds_a_false_key_cut_order_or_draw(table, kind, fact, value, found):
    log = [*table.events, *table.do(RED, "draw_cards", deck="Omens").events]
    log += table.do(GM, "shuffle", deck="Omens", gather=True, show_key=True).events
    assert list(map(str, RULES.audit(log))) == ["1 shuffle matches its key.", "1 shuffle’s key was not shown."]
    with pytest.raises(Refusal, match=found):
        RULES.audit([replace(each, facts=each.facts | {fact: value}) if each.kind == kind else each for each in log])


def test_renaming_a_deck_leaves_the_hands_but_changing_a_card_gathers_them(table):
    table.do(RED, "draw_cards", deck="Omens")
    table.do(GM, "write_deck", name="Signs", text="\n".join(OMENS), replaces="Omens")
    assert places(table) == {"pile": 5, "red": ORDER[:1]}
    table.do(GM, "write_deck", name="Signs", text="\n".join(reversed(OMENS)), replaces="Signs")
    assert places(table) == {"pile": 6}


def test_an_edit_keeps_each_cards_picture():
    cards = [{"name": "img 1", "picture": "a" * 64}, {"name": "Bell", "picture": "b" * 64}]
    table = Table().do(GM, "save_deck", name="Deck", cards=cards)
    for text in ("Anvil\nBell", "2 x Bell\nAnvil\nCrow"):
        table.do(GM, "write_deck", name="Deck", text=text, replaces="Deck")
    pictures = [(card.name, card.picture[:1]) for card in table.state.decks[0].cards]
    assert pictures == [("Bell", "b"), ("Bell", "b"), ("Anvil", "a"), ("Crow", "")]


def test_standard_decks_have_each_card_once_and_a_name_of_their_own():
    table = Table()
    for kind in ("52", "54", "tarot"):
        table.do(GM, "standard_deck", name="Cards", kind=kind)
    sizes = [(deck.name, len(set(deck.cards)), len(deck.pile)) for deck in table.state.decks]
    assert sizes == [("Cards", 52, 52), ("Cards 2", 54, 54), ("Cards 3", 78, 78)]


@pytest.mark.parametrize(
    "text",
    [
        "2 x Ambush\n3 of Cups",
        "2x Ambush\r\n\r\n  3 of Cups  ",
        "- 2 × Ambush\n- 3 of Cups",
        "Ambush x2\n3 of Cups",
        "Card\tCopies\nAmbush\t2\n3 of Cups\t1",
        "| Copies | Card |\n|--:|---|\n| 2 | Ambush |\n| 1 | 3 of Cups |",
    ],
)
def test_a_list_of_cards_is_read_in_its_usual_forms(text):
    assert typed(text) == ["Ambush", "Ambush", "3 of Cups"]


def test_the_editor_gets_a_list_that_reads_back_as_the_same_cards():
    names = ["Ambush", "Ambush", "2 x 4", "Damage x2", "- 1", "3 Xenos", "7"]
    table = Table().do(GM, "save_deck", name="Deck", cards=[{"name": name} for name in names])
    editor = GAME.ui.tab(RULES.view(table.state, GM), "cards", {}, {"deck": "Deck"})
    assert typed(editor.value["text"]) == names


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("Bell\n\n0 x Crow", "Line 3, “0 x Crow”: A count or a weight is at least 1."),
        ("Bell\n3 x", "Line 2, “3 x”: It has a number, and nothing else."),
        ("Bell\n999999999 x Crow", "Line 2, “999999999 x Crow”: A deck has at most 200 cards."),
        ("a" * 301, "Line 1, .*at most 300 characters"),
        (" \n", "at least one line"),
    ],
)
def test_a_bad_line_is_named(text, error):
    with pytest.raises(Refusal, match=error):
        typed(text)
