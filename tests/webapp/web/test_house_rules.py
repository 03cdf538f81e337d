"""The pages on which house rules are read and made, and who may use them."""

import html
import json
import re

import pytest
from werkzeug.datastructures import MultiDict

from engine.core.errors import Malformed
from engine.core.messages import in_language
from tests.webapp.files.kit import checked
from tests.webapp.files.test_exports import document, exported
from tests.webapp.i18n.test_marked_text import MadeUp, english_in
from tests.webapp.kit import Duel, Group
from webapp.house.drafts import SORTS

HAWK = {
    "book": "abilities", "name": "Hawk <b>", "kind": "passive",
    "0.sort": "roll", "0.subject": "aim", "0.part": "total", "0.how": "add", "0.amount": "2", "0.when[]": "character",
}  # fmt: skip
SENTENCE = "Add 2 to the total of its Aim tests, if it is a Character."


def test_the_gm_makes_a_rule_and_everyone_reads_it_as_text(site):
    group = Group(site, "confrontation")
    assert group.ana.ask("house-rules/save", **HAWK).status_code == 403
    assert group.ana.http.get(f"{group.ana.path}/house-rules/edit").status_code == 403
    assert group.gm.ask("house-rules/save", **HAWK).status_code == 200
    listed = group.ana.http.get(f"{group.ana.path}/house-rules/list").text
    assert SENTENCE in listed
    assert "Hawk &lt;b&gt;" in listed
    assert "Change house rules" not in listed
    assert SENTENCE in group.ana.page("/log")


def test_with_no_gm_the_opponent_is_shown_the_whole_rule_and_must_agree(site):
    duel = Duel(site)
    duel.ana.ask("house-rules/save", **HAWK)
    assert duel.live.table.game.house_rules == ()
    assert SENTENCE in duel.tom.page()
    duel.tom.do(type="consent", proposal=1, agree=True)
    assert [rule.id for rule in duel.live.table.game.house_rules] == ["hawk-b"]

    duel.tom.ask("house-rules/options", stacking="add levels")
    assert "The table option" in duel.ana.page()
    duel.ana.do(type="consent", proposal=2, agree=False)
    assert duel.live.table.game.options.stacking == "worsen a step"


def test_a_new_rule_cannot_take_the_place_of_one_with_its_name(site):
    gm = Group(site, "confrontation").gm
    gm.ask("house-rules/save", **HAWK)
    for name in ("hawk b", "Fierce"):
        reply = gm.ask("house-rules/save", **HAWK | {"name": name})
        assert (reply.status_code, "already a rule called" in reply.text) == (422, True)


@pytest.mark.parametrize("amount", ["", "nan", "inf", "1e400", "two", "100"])
def test_a_wrong_amount_is_named_and_the_form_keeps_the_rest(site, amount):
    gm, typed = Group(site, "confrontation").gm, HAWK | {"0.amount": amount}
    assert "Effect 1." in gm.ask("house-rules/save", **typed).text
    assert 'value="Hawk <b>"' in html.unescape(gm.ask("house-rules/form", **typed).text)


def test_a_name_from_outside_a_table_leads_to_the_editor(site):
    gm = Group(site, "confrontation").gm
    assert 'name="name" value="Hawk"' in gm.open("/house-rules/confrontation?name=Hawk&x=number").text


def test_an_export_holds_the_rules_and_an_import_checks_each_version_of_them(site, tmp_path):
    gm = Group(site, "confrontation").gm
    gm.ask("house-rules/save", **HAWK)
    gm.ask("house-rules/drop", book="abilities", id="hawk-b")
    gm.do(type="export")
    table = document(exported(gm))
    checked(tmp_path, table)
    spoilt = json.loads(json.dumps(table).replace('"aim.total"', '"aim.luck"'))
    with pytest.raises(Malformed, match=r"house rule that cannot be used\. Hawk <b>: Effect 1"):
        checked(tmp_path, spoilt)


@pytest.mark.parametrize("ruleset", ["anima", "confrontation", "tactics"])
def test_every_sort_of_effect_can_be_added_and_saved_and_is_marked_for_translation(site, ruleset):
    group = Group(site, ruleset)
    gm, pages = group.gm, []
    for number, book in enumerate(book for book in group.live.game.house.catalogue.books.values() if book.kinds):
        typed = MultiDict({"book": book.id, "name": str(number)})
        with in_language(MadeUp()):
            pages.append(gm.http.get(f"{gm.path}/house-rules/edit?book={book.id}").text)
            for sort in SORTS:
                pages.append(gm.ask("house-rules/form", **typed.to_dict(flat=False), add=sort).text)
                typed = as_submitted(pages[-1])
        reply = gm.ask("house-rules/save", **typed.to_dict(flat=False))
        assert reply.status_code == 200, reply.text
        assert len(group.live.table.game.house_rules[-1].effects) >= 4
    with in_language(MadeUp()):
        pages += [gm.http.get(gm.path + part).text for part in ("/house-rules", "/house-rules/list", "/sheet", "/log")]
    assert english_in(pages) == []


def as_submitted(page):
    """What a browser would send for a form as it was drawn."""
    typed = MultiDict(re.findall(r'<input[^>]* name="([^"]+)" value="([^"]*)"', page))
    for name, options in re.findall(r'(?s)<select name="([^"]+)">(.*?)</select>', page):
        values = re.findall(r'value="([^"]*)" selected', options) or re.findall(r'value="([^"]*)"', options)
        typed.add(name, values[0])
    return typed


def test_an_unknown_name_on_a_pasted_card_links_to_the_editor(site):
    gm = Group(site, "confrontation").gm
    card = "Scout\nMOV 10 INI 3 ATT 3 STR 5 DEF 3 RES 5 COU 3 DIS 3\nHawk/2\n10 AP"
    preview = gm.submit("/library/confrontation/paste", text=card).text
    link = html.unescape(re.search(r'href="(/house-rules/[^"]+)"', preview)[1])
    editor = gm.open(link).text
    assert 'name="name" value="Hawk"' in editor
    assert 'value="number" selected' in editor
