"""Adjusting a roll before it is made, and rolling it again or cancelling it afterwards."""

import html
import re
from fractions import Fraction
from random import Random

import pytest

from engine.core.game.viewer import GM, PUBLIC
from engine.registry import installed_games
from tests.webapp.kit import Browser, Duel, Group, next_move
from webapp.replay.verify import verify
from webapp.tables import adjustments, past_rolls, pipeline, seeds
from webapp.tables.access import AS_GM
from webapp.tables.handlers import dispatch
from webapp.tables.parts.dice import PlayedStep

GAMES = ("anima", "confrontation", "tactics")


@pytest.fixture(autouse=True)
def known_dice(monkeypatch):
    rng = Random(1)
    monkeypatch.setattr(seeds.secrets, "token_bytes", lambda size=32: rng.randbytes(size or 32))


def latest(live):
    return live.log(GM)[-1]


def made_at(live, seq):
    return past_rolls.played_at(pipeline.request_at(live, AS_GM, None), seq, dispatch.handle, secret=True).rolls


def thrown_at(live, seq):
    return live.store.command_and_rolls(live.id, seq)[1]


def play_until(group, wanted):
    """The GM makes the computer's moves, up to a step whose throws are `wanted`. It gives that step's command."""
    live, rng = group.live, Random(0)
    for _ in range(600):
        command = next_move(live, rng) if live.status.waiting else None
        if command is None or live.status.preparing:
            command = group.api.get().json["offers"][0]["command"]
        group.gm.do(**command)
        if wanted([throw for throw in thrown_at(live, live.seq) if throw.faces]):
            return command
    raise AssertionError("No such step was played.")


def before_a_roll(group, kind):
    """Stops just before a command that makes a roll of this kind. It gives the command and that roll."""
    live = group.live
    purpose = live.game.rules.roll_kinds[kind].name
    command = play_until(group, lambda throws: any(throw.purpose == purpose for throw in throws))
    roll = next(roll for roll in made_at(live, live.seq) if roll.of.purpose == purpose)
    group.gm.do(type="restore", seq=live.seq - 1)
    return command, roll


def adjust(browser, whose, kind, **more):
    browser.do(type="adjust_roll", whose=whose, kind=kind, reason="Sun <in> eyes", **more)


def offered(table, who, label):
    return next(offer["command"] for offer in table.get(who).json["offers"] if offer["label"].startswith(label))


def maneuver(group):
    for label in ("Maneuver", "Roll"):
        group.ana.do(**offered(group.api, "wren", label))


def verified(group, tmp_path):
    group.gm.do(type="export")
    file = tmp_path / "table.fraytable"
    with group.gm.http.get(f"{group.gm.path}/export") as reply:
        file.write_bytes(reply.data)
    return verify(file, installed_games())


# Before


@pytest.mark.parametrize(
    ("ruleset", "kind"),
    [("anima", "strike"), ("anima", "maneuver"), ("tactics", "to_hit"), ("confrontation", "attack")],
)
def test_an_adjusted_roll_has_its_die_and_its_modifier_once_and_the_log_says_why(site, tmp_path, ruleset, kind):
    group = Group(site, ruleset)
    command, plain = before_a_roll(group, kind)
    adjust(group.gm, plain.of.piece or plain.of.roller, kind, dice=1, modifier=2)
    assert "1 die more and +2" in group.tom.page()
    group.gm.do(**command)
    live, seq = group.live, group.live.seq
    adjusted = [roll for roll in made_at(live, seq) if roll.adjustments]
    assert [len(roll.throws[0].faces) for roll in adjusted] == [len(plain.throws[0].faces) + 1]
    assert live.table.dice.waiting_adjustments == ()
    assert re.search(r"\+2(</b>)? Sun &lt;in&gt; eyes \(by hand\)", group.gm.http.get(f"{group.gm.path}/log").text)
    assert seq not in verified(group, tmp_path).uncompared


def test_the_odds_of_a_maneuver_count_an_adjustment_until_it_is_withdrawn(site):
    group = Group(site)
    key = next(offer.key for offer in group.live.game.rules.offers(group.live.view(GM)) if offer.piece == "wren")

    def dice_shown():
        return int(re.search(r"<strong>(\d+) dice", group.ana.ask("compose", offer=key).text)[1])

    plain = dice_shown()
    adjust(group.gm, "odile", "maneuver", dice=3)
    adjust(group.gm, "wren", "strike", dice=3)
    assert dice_shown() == plain
    adjust(group.gm, "wren", "maneuver", dice=-1)
    assert dice_shown() == plain - 1
    assert '<option value="maneuver" selected' in group.ana.ask("rolls", offer=key).text
    group.gm.do(type="withdraw_adjustment", adjustment=group.live.seq)
    assert dice_shown() == plain


def forecast_of(live, command):
    with adjustments.in_the_odds(live.table, live.game):
        return live.game.rules.forecast(live.view(GM), live.read(command))


def test_ten_more_on_to_hit_is_ten_more_in_a_hundred(site):
    group = Group(site, "tactics")
    live = group.live
    command, roll = before_a_roll(group, "to_hit")
    plain = forecast_of(live, command).parts[0].chances[0][1]
    adjust(group.gm, roll.of.roller, "to_hit", modifier=-10)
    assert forecast_of(live, command).parts[0].chances[0][1] == plain - Fraction(1, 10)
    group.gm.do(**command)
    assert next(event for event in latest(live).events if event.kind == "to_hit").facts["chance"] == plain * 100 - 10


def test_the_odds_of_a_shot_count_what_is_added_to_its_aim_and_its_damage(site):
    group = Group(site, "confrontation")
    live = group.live
    command, roll = before_a_roll(group, "aim")
    # With Bull's-eye, the aim's own modifier would take the damage to the foot of the table.
    command = {**command, "uses": []}
    adjust(group.gm, roll.of.piece, "aim", dice=1, modifier=40)
    plain = forecast_of(live, command)
    # Only a 1 on both dice can miss now.
    assert plain.chances[0][1] == Fraction(35, 36)
    adjust(group.gm, roll.of.roller, "damage", modifier=40)
    assert forecast_of(live, command).charts[0].outcomes[-1][1] > plain.charts[0].outcomes[-1][1]


def test_a_damage_roll_with_a_die_fewer_is_the_worst_two_of_three(site):
    group = Group(site, "confrontation")
    live = group.live
    purpose = live.game.rules.roll_kinds["damage"].name
    play_until(group, lambda throws: any(throw.purpose == purpose for throw in throws))
    seq, rolls = live.seq, made_at(live, live.seq)
    place = next(place for place, roll in enumerate(rolls) if roll.of.purpose == purpose)
    adjust(group.gm, rolls[place].of.piece, "damage", dice=-1, modifier=-40)
    group.gm.do(type="roll_again", seq=seq, roll=place)
    damage = next(event for event in latest(live).events if event.kind == "damage")
    assert len(damage.faces) == 3
    assert damage.modifiers[-1].amount == -40
    assert damage.facts["total"] == sum(term.amount for term in damage.modifiers)


def test_an_undo_gives_an_adjustment_back_and_the_next_game_ends_it(site):
    group = Group(site)
    adjust(group.gm, "wren", "maneuver", dice=1)
    maneuver(group)
    assert not group.live.table.dice.waiting_adjustments
    group.gm.do(type="undo")
    assert len(group.live.table.dice.waiting_adjustments) == 1
    group.gm.do(type="next_game", scenario=group.live.table.fight.scenario, end=True)
    assert not group.live.table.dice.adjustments


@pytest.mark.parametrize(
    ("wrong", "cause"),
    [
        ({"whose": "nobody"}, "everyone can see"),
        ({"kind": "luck"}, "maneuver, strike"),
        ({"dice": 0}, "more dice, fewer dice or a modifier"),
        ({"dice": 2}, "at most 3 dice"),
        ({"dice": 4}, "Enter 3 or less"),
        ({"reason": " "}, "reason"),
    ],
)
def test_a_wrong_adjustment_is_refused_with_its_cause(site, wrong, cause):
    group = Group(site)
    adjust(group.gm, "wren", "strike", dice=2)
    reply = group.gm.command(
        **{"type": "adjust_roll", "whose": "wren", "kind": "strike", "reason": "x", "dice": 1} | wrong
    )
    assert reply.status_code in (400, 422)
    assert cause in reply.text


# After


@pytest.mark.parametrize("ruleset", ["confrontation", "tactics"])
def test_rolling_again_keeps_the_earlier_dice_of_the_command(site, tmp_path, ruleset):
    group = Group(site, ruleset)
    live = group.live
    play_until(group, lambda throws: len({throw.purpose for throw in throws}) > 1)
    first, used = made_at(live, live.seq), live.table.dice.used
    for _ in range(2):
        site.restart()
        group.api.do("gm", type="roll_again", seq=live.seq, roll=1)
        live = group.live = site.services.registry.load(live.id)
        again = made_at(live, live.seq)
        assert (again[0], again[1].of) == (first[0], first[1].of)
        # Only the new dice come from the seed, and count as anyone's luck.
        assert [throw.faces for throw in thrown_at(live, live.seq)] == [t.faces for r in again[1:] for t in r.throws]
    assert live.table.dice.used > used
    group.gm = Browser(site)
    group.gm.open(f"/join/{group.api.keys['gm']}")
    seq = live.seq
    assert not {seq - 1, seq} & set(verified(group, tmp_path).uncompared)


@pytest.mark.parametrize("ruleset", GAMES)
def test_every_roll_of_a_stretch_of_play_can_be_rolled_again_and_that_undone(site, ruleset):
    group = Group(site, ruleset)
    live = group.live
    for _ in range(8):
        play_until(group, bool)
        seq, game = live.seq, live.table.game
        for number in range(len(past_rolls.numbered(PlayedStep(0, {}, made_at(live, seq)), secret=False))):
            group.gm.do(type="roll_again", seq=seq, roll=number)
            assert not live.game.rules.faults(live.table.game)
            assert group.gm.command(type="roll_again", seq=seq).status_code == 409
            group.gm.do(type="undo")
            assert live.table.game == game


@pytest.mark.parametrize("ruleset", GAMES)
def test_cancelling_takes_the_move_back_and_the_report_leaves_it_out(site, ruleset):
    group = Group(site, ruleset)
    live = group.live
    play_until(group, bool)
    play_until(group, bool)
    seq, text = live.seq, group.gm.page("/report.txt")
    group.gm.do(type="cancel_roll", seq=seq)
    assert live.table.game == live.table_at(seq - 1).game
    report = group.gm.page("/report.txt").splitlines()
    assert report[-1].endswith("is cancelled.")
    assert len(report) <= len(text.splitlines())


def test_a_line_of_the_log_leads_to_its_own_roll(site):
    group = Group(site, "tactics")
    play_until(group, lambda throws: len({throw.purpose for throw in throws}) > 1)
    seq = group.live.seq
    for line in (0, 1):
        dialog = html.unescape(group.ana.ask(f"rolls?seq={seq}&line={line}").text)
        assert set(re.findall(r'"roll":(\d+)', dialog)) == {str(line)}
        assert "The GM is asked first." in dialog


def test_real_dice_are_typed_afresh_for_a_roll_that_is_rolled_again(site):
    group = Group(site)
    live = group.live
    group.gm.do(type="real_dice")
    adjust(group.gm, "wren", "maneuver", dice=1)
    maneuver(group)
    count = live.table.dice.pending.count
    assert group.gm.command(type="withdraw_adjustment", adjustment=live.table.dice.adjustments[0].id).status_code == 409
    group.ana.do(type="faces", throw=live.table.dice.pending.id, faces="1" * count)
    group.ana.do(type="roll_again", seq=live.seq)
    group.gm.do(type="consent", proposal=1, agree=True)
    group.ana.do(type="faces", throw=live.table.dice.pending.id, faces="6" * count)
    assert [event.faces for event in latest(live).events if event.kind == "rolled"] == [(6,) * count]
    assert (live.table.dice.waiting_adjustments, live.table.proposals.open) == ((), None)


# Consent and secrets


def test_a_player_asks_the_gm_and_nobody_else_can_agree(site):
    group = Group(site)
    adjust(group.ana, "wren", "strike", modifier=1)
    assert not group.live.table.dice.adjustments
    assert "Ana proposes: The next roll of <b>Wren</b> (strike) gets <b>+1</b>" in group.gm.page()
    for player in (group.ana, group.tom):
        assert player.command(type="consent", proposal=1, agree=True).status_code == 403
    assert group.tom.command(type="consent", proposal=1, agree=False).status_code == 403
    group.gm.do(type="consent", proposal=1, agree=True)
    assert [each.modifier for each in group.live.table.dice.adjustments] == [1]
    assert group.ana.command(type="undo").status_code == 403


def test_with_no_gm_the_opponent_agrees_to_a_new_roll_without_seeing_it(site):
    duel = Duel(site)
    live = duel.live
    duel.play(until=lambda: any(event.faces for event in latest(live).events))
    seq, game, used = live.seq, live.table.game, live.table.dice.used
    duel.ana.do(type="roll_again", seq=seq)
    proposal = live.table.proposals.open
    assert (live.table.game, live.table.dice.used) == (game, used)
    assert (proposal.consequences, proposal.open_ended, proposal.undone_count > 0) == ((), True, True)
    assert "is rolled again." in duel.tom.page()
    duel.tom.do(type="consent", proposal=proposal.id, agree=True)
    assert live.table.dice.used > used


def test_a_secret_roll_is_the_gms_alone_and_players_cannot_tell_that_a_step_has_one(site):
    group = Group(site, "confrontation")
    live = group.live
    for figure in live.game.rules.pieces(live.view(GM)):
        group.gm.do(type="veil", figure=figure)
    play_until(group, lambda throws: throws and all(throw.secret for throw in throws))
    seq = live.seq
    with_secret, without = (group.ana.command(type="roll_again", seq=step) for step in (seq, 2))
    assert (with_secret.status_code, with_secret.text) == (without.status_code, without.text)
    assert group.ana.command(type="roll_again", seq=seq, secret=True).status_code == 403
    assert f'"seq":{seq},' not in html.unescape(group.ana.ask("rolls").text)
    assert f'"seq":{seq},' in html.unescape(group.gm.ask("rolls").text)
    group.gm.do(type="roll_again", seq=seq, secret=True)
    seen = live.log(PUBLIC)[-1].events
    assert seen[0].facts == {"who": "", "purpose": "", "shown": []}
    assert not any(event.dice for event in seen)


def test_a_tokens_roll_at_the_open_table_is_rolled_again(site):
    group = Group(site, "open", scenario="cellar")
    group.ana.do(type="roll_for", token="t1", name="Sword")
    rolled, used = group.live.seq, group.live.table.dice.used
    assert "Sword" in group.gm.ask(f"rolls?seq={rolled}").text
    group.gm.do(type="roll_again", seq=rolled)
    notes = group.api.get("display").json["log"][-1]["notes"]
    assert (notes[-1]["kind"], group.live.table.dice.used) == ("open_rolled", used + 1)
