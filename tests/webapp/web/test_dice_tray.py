"""Odds while typing, rolls within a text, and a person's saved rolls."""

import pytest

from tests.webapp.files.test_exports import document, exported, received
from tests.webapp.kit import Group
from tests.webapp.replay.test_checkable_dice import verified
from tests.webapp.tables.journal.kit import link_to, panel, write


@pytest.fixture
def group(site):
    return Group(site)


def saved(browser):
    return browser.page("/tray/saved")


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ("/r 2d6+3", "Average 10"),
        ("/gmroll d20+5>=15", "<b>55%</b> to succeed"),
        ("/w Tom I hit for [[d4]]", "Average 2.5"),
        ("/roll 10/(d6-1)", "divide by zero"),
        ("/roll 100d1000", "too many outcomes"),
    ],
)
def test_the_odds_of_a_line_that_is_being_typed(group, line, shown):
    assert shown in group.ana.ask("tray/odds", line=line).text


def test_a_sentence_has_its_totals_in_place_and_other_brackets_stay(group):
    group.ana.do(type="say", text="I hit <b> for [[2d1+3]] and [[d1[fire]]] in [[Room D4]]")
    group.ana.do(type="say", text="/say Type [[2d6]]")
    said = [entry["text"] for entry in group.api.get().json["log"][-2:]]
    assert said == ["I hit <b> for 5 (2d1+3) and 1 (d1 fire) in [[Room D4]]", "Type [[2d6]]"]
    assert 'I hit &lt;b&gt; for <strong class="total">5</strong> and' in group.tom.http.get(group.tom.path).text


@pytest.mark.parametrize(
    ("line", "why"),
    [("Take [[5d6>4]]", "Write >=4"), ("[[d6]]" * 11, "at most 10 rolls"), ("[[60d6]] [[41d6]]", "at most 100 dice")],
)
def test_a_sentence_with_a_bad_roll_is_not_said(group, line, why):
    reply = group.ana.command(type="say", text=line)
    assert (reply.status_code, why in reply.text) == (400, True)


def test_a_roll_in_a_whisper_is_secret_and_one_said_aloud_is_verified(group, tmp_path):
    group.ana.do(type="say", text="/w Tom xyzzy [[3d6]]")
    group.ana.do(type="say", text="/me swings for [[2d6+1]]")
    group.gm.do(type="export")
    export = document(exported(group.gm))
    status, found = verified(tmp_path, export)
    assert (status, found["dice"], set(found["uncompared"]) <= {1}) == (0, 2, True)
    emote = next(note for step in export["steps"] for note in step["notes"] if note["kind"] == "table_emote")
    emote["facts"]["inline"][0]["total"] += 1
    assert "other dice" in verified(tmp_path, export)[1]["error"]


def test_dice_in_a_page_are_a_button_unless_they_are_a_link(group):
    d20 = write(group, group.gm, "d20", to=["everyone"])
    write(group, group.gm, "D4 Crypt")
    page = write(group, group.gm, "Trap", "[[d20]] [[2d6*2 # spikes]] [[D4 Crypt|a door]] [[5d6>4]]", to=["everyone"])
    shown = panel(group.ana, page=page)
    assert (link_to(d20, "d20") in shown, shown.count("data-notation="), "Crypt" in shown) == (True, 1, False)
    assert 'data-notation="2d6*2 # spikes"' in shown
    assert group.ana.ask("tray/roll", dice="2d1*2 # spikes").text == "4"
    assert "rolls 2d1*2 for <bdi>spikes</bdi>" in group.tom.page()


def test_the_gms_roll_from_a_page_is_secret_unless_everyone_is_shown_the_text(group):
    assert group.gm.ask("tray/roll", dice="2d1 # pit trap").text == "2"
    group.gm.ask("tray/roll", dice="3d1 # weather", shown="true")
    assert ("pit trap" in group.tom.page(), "weather" in group.tom.page()) == (False, True)


def test_saved_rolls_are_one_persons_own(group):
    group.ana.do(type="keep_roll", name="Xyzzy", dice="D20 + 5")
    roll = group.live.seq
    assert 'data-says="/roll d20+5 # Xyzzy"' in saved(group.ana)
    as_ana = group.gm.http.get(group.gm.path.replace("/gm", f"/as-{group.ids['Ana']}/tray/saved")).text
    assert not any("Xyzzy" in page for page in (saved(group.tom), saved(group.gm), group.gm.page(), as_ana))
    assert group.tom.command(type="forget_roll", roll=roll).status_code == 409
    assert group.tom.command(type="keep_roll", roll=roll, name="Mine", dice="d4").status_code == 409
    group.ana.do(type="keep_roll", roll=roll, name="Dagger", dice="d4", secret=True)
    assert ("/gmroll d4 # Dagger" in saved(group.ana), "Xyzzy" in saved(group.ana)) == (True, False)
    group.ana.do(type="forget_roll", roll=roll)
    assert "Dagger" not in saved(group.ana)


def test_a_roll_that_could_not_be_rolled_is_not_kept_and_there_is_a_limit(group):
    assert "Write >=4" in group.ana.command(type="keep_roll", name="Pool", dice="5d6>4").text
    for number in range(30):
        group.ana.do(type="keep_roll", name=f"Roll {number}", dice="d6")
    assert "Remove one first" in group.ana.command(type="keep_roll", name="More", dice="d6").text


def test_saved_rolls_outlast_an_undo_a_restart_and_an_export(site, group):
    group.gm.do(type="keep_roll", name="Ambush", dice="2d6")
    group.gm.do(type="restore", seq=1)
    group.gm.do(type="export")
    export = exported(group.gm)
    site.restart()
    assert [roll.name for roll in site.services.registry.load(group.api.id).table.dice.saved_by("")] == ["Ambush"]
    assert "Ambush" in saved(received(site, export)[0])
