"""Random party commands, GM's changes and battles. The kit checks `faults` after each."""

from collections import Counter
from contextlib import suppress
from random import Random

import msgspec
import pytest

from engine.core.dice.sources import SeededDice
from engine.core.errors import Refusal
from engine.core.game.party import SetAttendance
from engine.core.game.viewer import GM, PUBLIC, Viewer
from engine.core.random_play import meddling
from engine.core.simulation import bot_command
from engine.tactics.data import classes
from engine.tactics.data.samples import SCENARIOS
from engine.tactics.game import GAME
from engine.tactics.model import changes
from engine.tactics.model import party_commands as p
from engine.tactics.model.numbers import Numbers
from engine.tactics.model.state import Battle
from tests.engine.tactics.rules.party.kit import CAMPAIGN, Campaign, ambush
from tests.soaks import LONG

BATTLES = [ambush(), *SCENARIOS.values(), *(scene.fight for scene in CAMPAIGN.samples["salt-road"].scenes)]


def party_command(party, rng):
    record = rng.choice(party.records)
    if not record.members:
        return p.Hire(record.id, "Lancer")
    seat, member = record.id, rng.choice(record.members)
    role, item = rng.choice(list(classes.CLASSES)), rng.choice(list(classes.PRICES))
    some = tuple(each for each in member.learned if rng.random() < 0.7)
    numbers = Numbers(injuries="death", death_face=3, readied_items=rng.randint(0, 6), rewards="at_once")
    commands = (
        p.FoundClan(), p.RaiseTier(seat), p.Buy(seat, item), p.Buy(seat, item, member.id), p.Sell(seat, item),
        p.Hire(seat, role), p.Design(seat, member.id, role), p.ChangeClass(seat, member.id, role),
        p.Learn(seat, member.id, rng.choice(classes.CLASSES[member.role].abilities).id),
        p.Equip(seat, member.id, some, record.store[:2]), p.Heal(seat, member.id), p.Dismiss(seat, member.id),
        p.Pick(seat, member.id), p.Pick(seat, member.id, False), p.GiveRewards(seat),
        p.SetMember(seat, member.id, rng.randint(0, 6), rng.random() < 0.3),
        p.RenameMember(seat, member.id, role), p.SetNumbers(rng.choice([numbers, Numbers()])),
        SetAttendance(seat, rng.choice(["active", "active", "absent", "retired"])),
    )  # fmt: skip
    return rng.choice(commands)


def random_step(game, left, rng, dice):
    state, luck = game.state, rng.random()
    waiting = GAME.rules.status(game.view(PUBLIC)).waiting
    if luck < 0.5:
        return "party", CAMPAIGN.play(state, GM, party_command(state.party, rng), dice)
    if luck < 0.52 and waiting:
        left.append(state)
        return "leave", CAMPAIGN.leave(state, dice)
    if luck < 0.55 and left:
        return "resume", CAMPAIGN.resume(rng.choice(left), state, dice)
    if not waiting:
        return "field", CAMPAIGN.field(state, rng.choice(BATTLES), dice)
    if luck < 0.58:
        return "end", GAME.gm.override(state, changes.End(rng.randint(0, 2)), dice)
    if luck < 0.62:
        return "bench", GAME.gm.override(state, changes.BenchClan(rng.choice(state.clans).id, rng.random() < 0.3), dice)
    if luck < 0.72:
        return "meddle", GAME.gm.override(state, meddling(GAME.gm.screen(game.view()), rng), dice)
    seat = rng.choice(waiting).seat
    return "move", GAME.rules.play(state, Viewer((seat,)), bot_command(GAME, state, seat, rng), dice)


@pytest.mark.parametrize("seed", range(40 if LONG else 3))
def test_a_random_campaign_has_no_faults_and_no_clan_owes_anything(seed):
    game, rng, dice, left, done = Campaign(clans=2), Random(seed), SeededDice(bytes([seed])), [], Counter()
    for _ in range(400):
        with suppress(Refusal):
            kind, step = random_step(game, left, rng, dice)
            game.take(step)
            done[kind] += 1
        assert all(record.coin >= 0 and record.renown >= 0 for record in game.state.party.records)
    assert msgspec.json.decode(msgspec.json.encode(game.state), type=Battle) == game.state
    assert done["party"] > 50
    assert any(record.battles for record in game.state.party.records)
