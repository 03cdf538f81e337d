"""Grid Tactics' campaign at a table: what takes the table's dice, history, forms or seats."""

import json

import msgspec

from engine.tactics.data.samples import SCENARIOS
from tests.webapp.kit import Browser, Group

SEAT = "party-1"


def founded(site):
    """A GM runs the sample campaign, and Ana has a ready-made clan."""
    group = Group(site, "tactics", campaign="salt-road")
    group.ana.join(group.api.keys["invite"], "Ana")
    group.ana.do(type="found_clan")
    return group


def under_way(group):
    group.gm.do(type="show_scene", scene=group.live.table.scenes.listed[0].id)
    group.ana.do(type="deployed", clan=SEAT)
    group.gm.do(type="deployed", clan="tollmen")


def clan(live):
    return live.table.game.party.record(SEAT)


def test_the_roll_for_death_is_made_with_real_dice_by_the_clans_player(site):
    group = founded(site)
    form = {"numbers.injuries": "death", "numbers.win_coin": "60"}
    group.gm.ask("commands", command=json.dumps({"type": "set_campaign_numbers", "numbers": {}}), **form)
    under_way(group)
    group.gm.do(type="hp", unit="bryn", by=-99)
    group.gm.do(type="real_dice")
    group.gm.do(type="end", team=1)
    group.ana.do(type="faces", throw=group.live.table.dice.pending.id, faces="1")
    assert [member.name for member in clan(group.live).members] == ["Aldous", "Cass", "Dory", "Edda"]
    assert clan(group.live).due.coin == 60


def test_rewards_that_are_undone_and_given_again_count_once(site):
    group = founded(site)
    under_way(group)
    for _ in range(2):
        group.gm.do(type="end", team=1)
        group.gm.do(type="give_rewards", seat=SEAT)
        assert clan(group.live).coin == 150
        group.gm.do(type="undo")
        group.gm.do(type="undo")
    assert (clan(group.live).coin, clan(group.live).due) == (100, None)


def test_a_player_brings_their_own_clan_before_the_first_battle(site):
    group = founded(site)
    own = msgspec.json.decode(msgspec.json.encode(SCENARIOS["mill-terraces"].clans[1]))
    group.ana.do(type="bring", seat=SEAT, content=own)
    under_way(group)
    assert [unit.name for unit in group.live.table.game.units_of(SEAT)] == ["Corvin", "Nix", "Morrow"]


def test_a_lone_player_is_asked_for_a_clan_and_is_given_its_rewards_at_once(site):
    ana = Browser(site)
    ana.submit("/tables", ruleset="tactics", solo_campaign="salt-road")
    assert "Make your clan" in ana.page()
    live = site.services.registry.load(ana.path.split("/")[2])
    ana.do(type="found_clan")
    ana.do(type="show_scene", scene=live.table.scenes.listed[0].id)
    ana.do(type="end", team=1)
    assert (clan(live).coin, clan(live).due) == (150, None)


def test_a_player_can_neither_pick_for_a_private_battle_nor_tell_that_there_is_one(site):
    group = founded(site)
    rest = {"type": "pick", "seat": SEAT, "unit": f"{SEAT}-1", "fielded": False}
    with_no_battle = group.ana.command(**rest)
    group.gm.do(type="show_scene", scene=group.live.table.scenes.listed[0].id, private=True)
    reply = group.ana.command(**rest)
    assert (reply.status_code, reply.text) == (422, with_no_battle.text)
    group.gm.do(**rest)


def test_a_player_cannot_put_a_battle_out_of_sight_by_taking_back_what_they_did_before_it(site):
    group = founded(site)
    scene = group.live.table.scenes.listed[0].id
    group.gm.do(type="show_scene", scene=scene, private=True)
    group.ana.do(type="rename_clan", seat=SEAT, name="Otters")
    group.gm.do(type="show_scene", scene=scene)
    assert (group.ana.command(type="retract").status_code, group.live.table.in_play) == (422, True)
