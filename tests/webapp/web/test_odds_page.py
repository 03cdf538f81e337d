"""The calculator's form."""

import re


def choices(site, question, field):
    page = site.http.get(f"/odds?question={question}").text
    return re.findall(r'<option value="(\w+)"', re.search(rf'<select name="{field}">.*?</select>', page)[0])


def test_choices_are_in_the_order_of_their_meaning(site):
    assert choices(site, "tactics/damage", "range") == ["minor", "medium", "major", "massive"]
    assert choices(site, "tactics/hit", "from") == ["front", "side", "behind"]
    assert choices(site, "confrontation/test", "wound") == ["none", "light", "serious", "critical"]
    assert choices(site, "confrontation/mana", "rank") == ["initiate", "adept", "master", "virtuoso"]


def test_charging_takes_a_minor_abilitys_one_die_to_three(site):
    assert "An average of <b>10.50</b>" in site.http.get("/odds?question=tactics/damage&charged=1").text
