"""Anima Prime's party at a table, where seats, undo and the API meet it."""

import json
import re

from tests.webapp.kit import Group


def conflict(group):
    return group.live.table.game


def with_ada(site):
    group = Group(site, campaign="late-spring")
    group.ana.join(group.api.keys["invite"], "Ana")
    group.ana.do(type="new_character", name="Ada")
    return group


def test_the_sample_begins_with_its_setting_seed_and_its_gm_can_change_the_options(site):
    group = with_ada(site)
    assert [seed.kind for seed in conflict(group).party.seeds] == ["setting"]
    assert "Powers of a new character" in group.gm.page("/house-rules")
    group.api.do("gm", type="options", options={"starting_powers": 2})
    group.ana.do(type="draft_package", seat="pc-1", package="captain")
    assert [power.name for power in conflict(group).party.drafts["pc-1"].sheet.powers] == ["Leadership", "Heal"]


def test_a_restore_to_the_very_start_leaves_a_player_their_character(site):
    group = with_ada(site)
    assert group.ana.command(type="waive_sheet", seat="pc-1").status_code == 403
    group.api.do("gm", type="waive_sheet", seat="pc-1")
    group.api.do("gm", type="show_scene", scene="s1-1")
    group.api.do("gm", type="restore", seq=1)
    assert [fighter.name for fighter in conflict(group).standing()] == ["Ada"]
    assert group.live.table.people.players == {"pc-1": "Ana"}


def test_a_character_scene_is_played_under_a_picture_while_a_conflict_waits(site):
    group = with_ada(site)
    gm = group.api
    gm.do("gm", type="waive_sheet", seat="pc-1")
    gm.do("gm", type="show_scene", scene="s1-1")
    gm.do("gm", type="begin")
    assert "between conflicts" in gm.post("gm", {"type": "open_character_scene"}).text
    gm.do("gm", type="show_scene", scene="s1-2")
    gm.do("gm", type="open_character_scene")
    group.ana.do(type="spend_pick", seat="pc-1", power="heal")
    gm.do("gm", type="show_scene", scene="s1-1")
    assert (conflict(group).phase, conflict(group).fighter("pc-1").sheet.powers[0].name) == ("play", "Heal")


def party_page(browser, query=""):
    return browser.page(f"/campaign?section=party&{query}")


def submit(browser, query, form_id, **fields):
    """Posts a form of the Party page with the command that the page gave it. A list's name ends in [] there."""
    form = re.search(rf'<form id="{form_id}".*?</form>', party_page(browser, query), re.DOTALL)[0]
    named = {f"{name}[]" if isinstance(value, list) else name: value for name, value in fields.items()}
    assert set(named) <= set(re.findall(r'name="([^"]+)"', form))
    reply = browser.ask("commands", command=re.search(r'name="command" value="(\{.*?\})"', form)[1], **named)
    assert reply.status_code == 204, reply.text


def click(browser, query, label):
    button = rf'<button[^>]*? value="(\{{[^<>]*?\}})"[^>]*>\s*{re.escape(label)}\s*</button>'
    browser.do(**json.loads(re.search(button, party_page(browser, query))[1]))


def play_a_scene(group):
    submit(group.gm, "", "open-character-scene", text="")
    click(group.gm, "", "Close the scene and give benefits")


def with_modules(site, *powers):
    group = with_ada(site)
    group.api.do("gm", type="options", options={"power_slots": True})
    group.api.do("gm", type="waive_sheet", seat="pc-1")
    for power in powers:
        submit(group.gm, "seat=pc-1&step=gm", "give-module-pc-1", power=power)
    return group


def test_a_player_fills_and_empties_power_slots_by_their_form(site):
    group = with_modules(site, "heal", "slow")
    assert "takes the benefit of a character scene" in party_page(group.ana, "seat=pc-1&step=equip")
    for ticked in ({"powers": ["heal", "slow"]}, {}):
        play_a_scene(group)
        submit(group.ana, "seat=pc-1&step=equip", "character-pc-1-equip", **ticked)
        assert [power.id for power in conflict(group).fighter("pc-1").sheet.powers] == ticked.get("powers", [])


def test_a_refit_is_asked_for_by_the_weapons_form_and_taken_as_a_soulsmiths_benefit(site):
    group = with_modules(site, "soulbound-weapon", "soulsmith")
    group.api.do("gm", type="equip", seat="pc-1", powers=["soulbound-weapon", "soulsmith"])
    for effect in ("keen", "piercing"):
        submit(group.ana, "seat=pc-1&step=gear", "character-pc-1-gear", name="Maul", effects=[effect])
    assert "Your request is with the Soulsmith" in party_page(group.ana, "seat=pc-1&step=gear")
    play_a_scene(group)
    click(group.ana, "", "Refit Maul: Piercing")
    assert [effect.rule for effect in conflict(group).fighter("pc-1").sheet.weapon.effects] == ["piercing"]


def test_the_gm_offers_a_house_rules_power_and_an_eidolon_and_a_player_takes_them(site):
    group = with_ada(site)
    effects = [{"hook": "value", "of": "strike.dice", "amount": 3}]
    rule = {"book": "powers", "id": "sunder", "name": "Sunder", "kind": "strike", "effects": effects}
    group.api.do("gm", type="house_rule", rule=rule)
    assert "Sunder" not in party_page(group.ana, "step=offers")
    submit(group.gm, "step=offers", "offer-power-sunder", cost="3")
    design = {"name": "Ash Owl", "skill": "Gliding", "level": "2", "weakness": "Weak Spot", "powers": ["sunder"]}
    submit(group.gm, "step=offers", "offer-eidolon", **design)
    # The setting's own powers are listed first.
    click(group.ana, "seat=pc-1&step=powers", "Add")
    group.ana.do(type="draft_power", seat="pc-1", power="open-bond", with_needs=True)
    click(group.ana, "seat=pc-1&step=gear", "Bond")
    sheet = conflict(group).party.drafts["pc-1"].sheet
    assert (sheet.powers[0].name, sheet.powers[0].cost, sheet.eidolons[0].name) == ("Sunder", 3, "Ash Owl")
    assert "Sunder" in party_page(group.gm, "step=offers")


def test_the_party_page_and_its_refusals_tell_nothing_of_a_conflict_that_is_being_prepared(site):
    group = with_ada(site)
    group.ana.do(type="draft_words", seat="pc-1", passion="fear")
    group.api.do("gm", type="waive_sheet", seat="pc-1")
    group.api.do("gm", type="next_game", scenario="toll-bridge", end=True, prepare=True)
    foe = conflict(group).standing("foes")[0]
    group.ana.do(type="reword", seat="pc-1", passion="love")
    group.ana.do(type="reword", seat="pc-1", passion="fear")
    steps = ("", "words", "pick", "story", "offers", "gm")
    seen = group.ana.page() + "".join(party_page(group.ana, f"seat=pc-1&step={step}") for step in steps)
    assert ("Ada" in seen, foe.name in seen, conflict(group).title in seen) == (True, False, False)
    for command, field in [
        ({"type": "spend_pick"}, "seat"),
        ({"type": "reword", "seat": "pc-1", "passion": "love"}, "loves"),
    ]:
        of_the_foe, of_nobody = (group.ana.command(**command, **{field: who}) for who in (foe.id, "nobody"))
        assert (of_the_foe.status_code, of_the_foe.text) == (of_nobody.status_code, of_nobody.text)
    group.ana.do(type="reword", seat="pc-1", name=foe.name)
