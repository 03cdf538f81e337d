"""The open table's cards, through the whole application."""

import pytest

from tests.webapp.files.test_exports import document, exported
from tests.webapp.kit import Group, picture
from tests.webapp.replay.test_checkable_dice import verified

OMENS = [f"Omen-{letter}" for letter in "ABCDEFGH"]


@pytest.fixture
def group(site):
    """Ana and Tom hold two cards each."""
    group = Group(site, "open")
    group.gm.do(type="write_deck", name="Omens", text="\n".join(OMENS))
    group.gm.do(type="deal", deck="Omens", count=2)
    return group


def held(group):
    [deck] = group.live.table.game.decks
    return [[deck.cards[card].name for card in hand.cards] for hand in deck.hands]


def test_an_export_with_shuffles_and_table_rolls_verifies_and_a_changed_one_does_not(group, tmp_path):
    group.ana.do(type="draw_cards", deck="Omens")
    group.gm.do(type="undo")
    group.tom.do(type="draw_cards", deck="Omens", face_up=True)
    group.gm.do(type="write_table", name="Road", text="[[2d6]] wolves\n[[2d6]] rats", shared=True)
    group.ana.do(type="roll_table", table="Road")
    group.tom.do(type="roll_table", table="Road", secret=True)
    group.gm.do(type="shuffle", deck="Omens", gather=True, show_key=True)
    group.gm.do(type="export")
    export = exported(group.gm)
    status, found = verified(tmp_path, export)
    # Two cuts of six dice, and one open roll of three.
    assert (status, found["dice"], found["uncompared"]) == (0, 15, [])
    assert found["audited"] == ["1 shuffle matches its key.", "1 shuffle’s key was not shown."]

    tamperings = [
        ("open_drawn", lambda facts: facts["cards"].reverse(), "not the top one"),
        ("open_table_rolled", lambda facts: facts["roll"].update(total=3 - facts["roll"]["total"]), "other dice"),
    ]
    for kind, tamper, error in tamperings:
        changed = document(export)
        tamper(next(note for step in changed["steps"] for note in step["notes"] if note["kind"] == kind)["facts"])
        status, found = verified(tmp_path, changed)
        assert (status, error in found["error"]) == (1, True)


def test_with_the_open_seed_revealed_a_player_has_nothing_of_another_hand_or_the_pile(site, group):
    tom, table = group.tom, f"/t/{group.api.id}"
    socket = tom.listen()
    socket.emit("pane", {"name": "tab", "serial": 1, "form": "tab=cards"})
    group.ana.do(type="draw_cards", deck="Omens")
    assert tom.http.post(f"{table}/dice/reveal", headers={"X-CSRFToken": tom.token}).status_code == 200

    paths = ["play", "handouts", "play/log", "play/search?q=omen", "play/report.txt", "play/board-text", "dice"]
    paths += ["play/tab?tab=cards", "play/tab?tab=cards&deck=Omens", "dice/record.json", "replay-play"]
    paths += [f"replay-play/frame?seq={seq}" for seq in range(1, group.live.seq + 1)]
    replies = {path: tom.http.get(f"{table}/{path}") for path in paths}
    replies["api"] = group.api.get("blue")
    assert {reply.status_code for reply in replies.values()} == {200}
    sent = "".join(reply.text for reply in replies.values()) + str(socket.get_received())
    assert [name for name in OMENS if name in sent] == sorted(held(group)[1])
    assert group.live.table.game.decks[0].shuffle.key not in sent
    for path in ("handouts", "play/tab?tab=cards"):
        assert held(group)[1][0] in replies[path].text

    first_seed = replies["dice/record.json"].json["seeds"][0]
    assert first_seed["revealed"]
    assert [len(roll["faces"]) for roll in first_seed["rolls"]] == [6]


def test_only_the_gm_undoes_a_draw_and_the_same_card_comes_again(group):
    shuffled_at = group.live.seq - 1
    group.ana.do(type="draw_cards", deck="Omens")
    drawn = held(group)
    assert "Ask the GM" in group.ana.command(type="retract").text
    assert "no roll that can still be changed" in group.gm.command(type="roll_again", seq=shuffled_at).text
    group.gm.do(type="undo")
    assert len(held(group)[0]) == 2
    group.ana.do(type="draw_cards", deck="Omens")
    assert held(group) == drawn


def test_a_cards_picture_is_served_only_to_those_who_see_the_card(group):
    name = group.gm.upload(picture(), "portrait").text
    group.gm.do(type="save_deck", name="Faces", cards=[{"name": "One", "picture": name}])
    group.ana.do(type="draw_cards", deck="Faces")
    assert [player.fetch(name).status_code for player in (group.ana, group.tom)] == [200, 404]
