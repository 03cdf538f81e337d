"""Importing, exporting, and bringing one's own things to a table."""

import json

from playwright.sync_api import expect

from e2e.pages import confrontation_board, tactics_board
from e2e.pages.library_editor import Author
from e2e.support.harness import PHONE, Server
from tests.webapp.files.kit import uvtt
from tests.webapp.kit import picture


def test_pasted_cells_are_previewed_and_a_bad_one_loses_nothing(server, person):
    author = Author(person(**PHONE), server, "Confrontation 3").library()
    cells = "Nom\tMOU\tINI\tATT\tFOR\tDEF\tRES\tCOU\tDIS\tValeur\nÉclaireur\t12,5\t3\ttrois\t4\t3\t5\t3\t2\t14"
    author.page.get_by_text("Or paste cells").click()
    author.page.get_by_label("Pasted cells").fill(cells)
    author.person.button("Preview them").click()
    expect(author.page.locator("#pasting")).to_contain_text("Row 2, column D (ATT): expected a whole number")
    expect(author.page.get_by_label("Pasted cells")).to_have_value(cells)
    author.page.get_by_label("Pasted cells").fill(cells.replace("trois", "3"))
    author.person.button("Preview them").click()
    expect(author.page.get_by_role("article", name="Éclaireur")).to_contain_text("MOV12.5")
    author.page.get_by_role("link", name="Cancel").click()
    expect(author.page.get_by_label("Pasted cells")).to_have_value(cells.replace("trois", "3"))
    author.person.button("Preview them").click()
    author.person.button("Add it to my library").click()
    expect(author.totals).to_contain_text("14 points")
    expect(author.library().page.get_by_label("Pasted cells")).to_have_value("")


def test_an_imported_map_opens_overhead_and_its_walls_stop_a_unit(server, person):
    author = Author(person(), server, "Grid Tactics")
    document = uvtt([[(3, 0), (3, 1)], [(3, 2), (3, 4)]], doors=[((3, 1), (3, 2), True)], size=(6, 4), image=True)
    author.upload("cellar.dd2vtt", json.dumps(document).encode())
    expect(author.page.get_by_role("note")).to_contain_text("starts under fog")
    author.person.button("Add it to my library").click()
    author.tool("Fog")
    author.page.get_by_label("Players see").select_option(label="The whole map")
    author.saved()
    author.page.get_by_label("It opens in exploring").uncheck()
    author.saved()
    author.person.button("Make a scenario on it").click()
    for clan, unit in (("Blue clan", "Cutpurse"), ("Orange clan", "Bulwark")):
        author.open(clan)
        author.add("unit", unit)
        author.done()
    gm = author.start()
    expect(gm.button("Overhead view")).to_have_attribute("aria-pressed", "true")
    for _ in range(2):
        gm.send(gm.dock.locator(".question .primary").first)
    if "Cutpurse" not in gm.dock.inner_text() and not gm.page.locator("[data-moves=cutpurse]").is_visible():
        gm.send(gm.button("Wait", gm.dock))
    tactics_board.select(gm, "Cutpurse")
    tactics_board.await_lit(gm, "reach", "2,1")
    assert not any(int(tile[0]) > 2 for tile in tactics_board.lit(gm, "reach"))
    gm.tab("GM")
    gm.button("Open or close a door").click()
    gm.send(tactics_board.Tile(gm, 3, 1))
    tactics_board.await_lit(gm, "reach", "3,1")


def test_a_map_that_only_names_its_picture_is_given_it_in_the_preview(server, person):
    author = Author(person(**PHONE), server, "Grid Tactics")
    author.upload("cellar.dd2vtt", json.dumps(uvtt([[(3, 0), (3, 20)]]) | {"image": "cellar.avif"}).encode())
    expect(author.page.get_by_text("The file only names its picture")).to_contain_text("cellar.avif")
    author.page.get_by_label("For the game").select_option("confrontation")
    chosen = {"name": "cellar.avif", "mimeType": "image/avif", "buffer": picture((90, 30), "AVIF")}
    author.page.get_by_label("Choose the picture").set_input_files(chosen)
    expect(author.page.get_by_label("Remarks")).to_contain_text("stretched to fit")
    expect(author.page.get_by_label("For the game")).to_have_value("confrontation")
    author.person.button("Add it to my library").click()
    expect(author.page.locator("#drop-picture")).to_have_js_property("hidden", False)


def test_a_player_edits_their_character_before_play_and_keeps_it_on_another_device(server, group, person):
    tom = group.tom
    tom.button("Edit Odile", tom.dock).click()
    author = Author(tom, server, "Anima Prime")
    author.at("Odile")
    author.fill(Name="Odile the Grey", Wound_boxes=4)
    tom.button("Use it at the table").click()
    tom.live()
    expect(group.gm.card("Odile the Grey")).to_be_visible()
    expect(group.gm.log).to_contain_text("Tom brings Odile the Grey in place of Odile")

    group.ana.button("Bring your own instead", group.ana.dock).click()
    Author(group.ana, server, "Anima Prime").pick("Captain Harrow")
    expect(group.gm.log).to_contain_text("Ana brings Captain Harrow in place of Wren")

    author.library()
    tom.button("Show the link").click()
    laptop = person()
    laptop.page.goto(tom.page.get_by_label("Library link", exact=True).input_value())
    laptop.button("Use it in this browser").click()
    expect(laptop.page.get_by_role("link", name="Odile the Grey")).to_be_visible()


def test_what_is_typed_while_the_server_is_down_is_saved_when_it_returns(server, person):
    author = Author(person(), server, "Anima Prime").new("goal")
    server.kill()
    author.field("Name").fill("Mend the bell")
    expect(author.page.locator("#saving")).to_have_text("Not saved yet")
    server.start()
    author.saved()
    author.page.reload()
    expect(author.field("Name")).to_have_value("Mend the bell")


def test_two_players_move_their_table_to_another_server_and_play_on(server, person, tmp_path_factory):
    ana, tom = confrontation_board.begin(server, person)
    confrontation_board.deploy(ana, tom)
    ana.say("Same time next week")
    ana.tab("Seats")
    ana.page.get_by_text("Export the table").click()
    ana.send("Export it")
    expect(ana.page.get_by_role("link", name="Download the file")).to_have_count(0)
    tom.send("Agree")
    with ana.page.expect_download() as download:
        ana.page.get_by_role("link", name="Download the file").click()
    places = confrontation_board.place_of(ana, "Mire Troll")

    other = Server(tmp_path_factory.mktemp("other"))
    try:
        Author(ana, other, "Anima Prime").upload("t.fraytable", download.value.path().read_bytes())
        ana.button("I am Ana").click()
        tom.page.goto(ana.live().link("Tom’s link"))
        tom.button("I am Tom").click()
        expect(tom.live().log).to_contain_text("Same time next week")
        assert confrontation_board.place_of(tom, "Mire Troll") == places
        tom.send("Seal the order")
        expect(ana.log).to_contain_text("Tom is back")
        ana.reach(tom.seq)
        ana.send("Seal the order")
        expect(tom.log).to_contain_text("Tactical")
    finally:
        other.kill()
