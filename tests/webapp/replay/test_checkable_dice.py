import hashlib
import hmac
import json
from collections import Counter
from itertools import count
from random import Random

import msgspec
import pytest
from click.testing import CliRunner

from engine.core.simulation import bot_command
from engine.registry import installed_games
from tests.webapp.files.test_exports import document, exported, play, received
from tests.webapp.kit import Group, sample_with_pieces
from webapp.cli.commands import cli
from webapp.replay.luck import Luck


def verified(tmp_path, content):
    path = tmp_path / "table.fraytable"
    path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
    result = CliRunner().invoke(cli, ["verify", str(path), "--json"])
    return result.exit_code, json.loads(result.stdout)


@pytest.fixture(params=installed_games())
def export(site, request, monkeypatch):
    """Two games, with an undo, a secret roll and some real dice."""
    seeds = count()
    monkeypatch.setattr("webapp.tables.seeds.new_seed", lambda: b"seed %d" % next(seeds))
    group = Group(site, request.param, scenario=sample_with_pieces(request.param))
    play(group, 70)
    group.gm.do(type="undo")
    group.ana.do(type="say", text="/gmroll 3d20")
    group.gm.do(type="next_game", scenario=group.live.table.fight.scenario, end=True)
    group.tom.do(type="say", text="/roll 4d6")
    group.gm.do(type="real_dice")
    play(group, 40)
    group.gm.do(type="export")
    return exported(group.gm)


def a_die(entry):
    """Where a roll or a game's event holds its first face: a list and an index. The open table logs dice notation."""
    if entry.get("faces"):
        return entry["faces"], 0
    return (entry["facts"]["roll"]["thrown"][0], 1) if entry.get("kind") == "open_rolled" else None


def test_verify_accepts_a_true_export_and_rejects_any_one_die_changed(tmp_path, export):
    steps = document(export)["steps"]
    status, found = verified(tmp_path, export)
    assert (status, found["dice"]) == (0, sum(len(roll["faces"]) for step in steps for roll in step["rolls"]))
    assert set(found["uncompared"]) <= {1}
    # The two between them are for the secret rolls.
    assert found["hashes"] == [hashlib.sha256(seed).hexdigest() for seed in (b"seed 0", b"seed 3")]

    for part in ("rolls", "notes"):
        changed = document(export)
        step, (holder, at) = next((s, die) for s in changed["steps"][1:] for each in s[part] if (die := a_die(each)))
        holder[at] = 1 + (holder[at] == 1)
        status, found = verified(tmp_path, changed)
        assert (status, found["error"].startswith(f"Step {step['seq']}:")) == (1, True)


def test_verify_rejects_a_dropped_roll_a_changed_chat_roll_and_a_swapped_seed(site, tmp_path):
    group = Group(site)
    group.ana.do(type="say", text="/roll 2d20")
    group.gm.do(type="export")
    dropped, changed, swapped = (document(exported(group.gm)) for _ in range(3))
    dropped["steps"][-2] |= {"rolls": [], "notes": []}
    changed["steps"][-2]["notes"][0]["facts"]["thrown"][0][1] += 1
    next(value for path, value in swapped["steps"][-1]["patch"] if path == ["seeds"])[0]["revealed"] = "00" * 32
    errors = [verified(tmp_path, each)[1]["error"] for each in (dropped, changed, swapped)]
    assert [words in error for words, error in zip(("are listed", "log shows", "hash"), errors, strict=True)] == [
        True
    ] * 3


def test_verify_rejects_a_changed_total_of_a_tokens_roll(site, tmp_path):
    group = Group(site, "open", scenario="cellar")
    group.ana.do(type="roll_for", token="t1", name="Sword")
    group.gm.do(type="export")
    changed = document(exported(group.gm))
    assert verified(tmp_path, changed)[0] == 0
    changed["steps"][-2]["notes"][0]["facts"]["roll"]["total"] += 1
    assert "log shows" in verified(tmp_path, changed)[1].get("error", "")


def test_the_documented_method_gives_the_same_dice_and_the_live_seed_stays_secret(site):
    table = site.table("tactics")
    [first] = table.get("display").json["seeds"]
    table.do("gm", type="say", text="/roll 5d20")
    table.do("gm", type="end")
    retired, live = table.get("display").json["seeds"]
    seed = bytes.fromhex(retired["revealed"])
    assert (first["revealed"], live["revealed"], hashlib.sha256(seed).hexdigest()) == ("", "", first["hash"])
    dice = [(roll.sides, face) for _, roll in site.services.store.rolls(table.id) for face in roll.faces]
    for n, (sides, face) in enumerate(dice):
        assert int(hmac.new(seed, f"{n}:0".encode(), "sha256").hexdigest(), 16) % sides + 1 == face
    assert hashlib.sha256(site.services.store.load(table.id).seed).hexdigest() == live["hash"] != first["hash"]


def test_a_table_that_has_moved_and_played_on_verifies_whole(site, tmp_path):
    group = Group(site)
    group.ana.do(type="say", text="/roll 2d6")
    group.gm.do(type="export")
    gm, _ = received(site, exported(group.gm))
    gm.do(type="say", text="/roll 3d6")
    gm.do(type="export")
    status, found = verified(tmp_path, exported(gm))
    assert (status, found["dice"], len(found["hashes"])) == (0, 5, 2)


def test_the_dice_page_counts_each_persons_open_rolls_only(site):
    group = Group(site)
    group.ana.do(type="say", text="/roll 12d6")
    group.ana.do(type="say", text="/gmroll 3d6")
    group.gm.do(type="say", text="/gmroll d20")
    page = group.tom.http.get(f"/t/{group.api.id}/dice").text
    assert ("12 × d6" in page, "d20" in page) == (True, False)
    assert site.http.get(f"/t/{group.api.id}/dice").status_code == 403


def test_luck_compares_with_fair_dice():
    luck = Luck("Ana", 6, False, Counter({1: 10, 6: 25}))
    # A d6 has a variance of 35/12, so the mean of 35 has one of 1/12.
    assert luck.usual == pytest.approx((3.5 - 0.5658, 3.5 + 0.5658), abs=1e-4)
    assert (luck.mean, luck.bars[5]) == (160 / 35, ("6", 25, 35 / 6))
    assert Luck("Ana", 100, False, Counter({10: 3, 11: 2})).bars[:2] == [("1+", 3, 0.5), ("11+", 2, 0.5)]


def test_a_roll_against_hidden_numbers_stays_off_the_dice_page(site):
    group = Group(site, "tactics")
    for unit in group.live.table.game.units:
        group.gm.do(type="veil", unit=unit.id)
    while b'"sides":100' not in bytes(list(site.services.store.history(group.api.id, group.live.seq))[-1].secret_rolls):
        seat = group.live.status.waiting[0].seat
        group.gm.do(**msgspec.to_builtins(bot_command(group.live.game, group.live.table.game, seat, Random(0))))
    assert "d100" not in group.tom.http.get(f"/t/{group.api.id}/dice").text


def dice_record(browser, live, reveal=True):
    if reveal:
        browser.http.post(f"/t/{live.id}/dice/reveal", headers={"X-CSRFToken": browser.token})
    with browser.http.get(f"/t/{live.id}/dice/record.json") as reply:
        return json.loads(reply.data)


def test_a_player_checks_every_open_roll_without_the_gm_the_first_steps_too(site, tmp_path):
    group = Group(site, "tactics")
    play(group, 6)
    group.ana.do(type="say", text="/roll 4d6")
    rolled = [(seq, roll) for seq, roll in site.services.store.rolls(group.live.id)]
    assert (rolled[0][0], "The table" in group.ana.http.get(f"/t/{group.live.id}/dice").text) == (1, True)

    record = dice_record(group.ana, group.live)
    status, found = verified(tmp_path, record)
    assert (status, found["dice"], found["unrevealed"]) == (0, sum(len(roll.faces) for _, roll in rolled), 0)
    record["seeds"][0]["rolls"][-1]["faces"][0] += 1
    assert verified(tmp_path, record)[0] == 1


def test_a_revealed_seed_gives_the_open_rolls_and_neither_the_secret_ones_nor_their_number(site):
    group = Group(site)
    group.ana.do(type="say", text="/roll 3d1000")
    group.gm.do(type="say", text="/gmroll 5d1000")
    group.ana.do(type="say", text="/roll 3d1000")
    group.gm.do(type="end")
    seed = bytes.fromhex(group.api.get("pike").json["seeds"][0]["revealed"])
    stream = [int(hmac.new(seed, f"{n}:0".encode(), "sha256").hexdigest(), 16) % 1000 + 1 for n in range(50)]
    events = [
        told for entry in group.api.get().json["log"] for told in entry["notes"] if told["kind"] == "table_rolled"
    ]
    first, secret, second = ([face for _, face, _ in told["facts"]["thrown"]] for told in events)
    assert first + second == stream[:6]
    assert not any(stream[n : n + 5] == secret for n in range(45))
