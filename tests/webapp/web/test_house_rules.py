"""The pages on which house rules are read and made, and who may use them."""

import html
import json

import pytest

from engine.core.errors import Malformed
from tests.webapp.files.kit import checked
from tests.webapp.files.test_exports import document, exported
from tests.webapp.kit import Duel, Group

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
