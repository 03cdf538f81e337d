"""Party commands at random, among moves, the GM's changes, leaving, resuming and going back."""

from contextlib import suppress
from random import Random

import msgspec
import pytest

from engine.anima.data.catalogue import WEAPON_EFFECTS
from engine.anima.data.packages import PACKAGES
from engine.anima.data.powers import POWERS
from engine.anima.data.samples import SCENARIOS
from engine.anima.game import GAME
from engine.anima.model import changes
from engine.anima.model import party_commands as p
from engine.anima.model.options import Options
from engine.anima.rules.party import records
from engine.api import GM, PUBLIC, Refusal, SetAttendance, Step, Viewer
from engine.core.dice.sources import SeededDice
from tests.engine.anima.party_kit import WORDS
from tests.playthroughs.recording import RENDERER
from tests.soaks import LONG

CAMPAIGN, RULES = GAME.campaign, GAME.rules
STEPS = (
    "",
    "offers",
    "new",
    "seeds",
    "name",
    "passion",
    "talents",
    "powers",
    "gear",
    "story",
    "pick",
    "words",
    "equip",
    "gm",
)


def party_command(state, rng):
    pick, party = rng.choice, state.party
    seat = pick([*records.names(state), "nobody"])
    draft = pick(list(party.drafts) or [seat])
    power = pick([pick(list(POWERS)), "open-bond", "empower-eidolons", "soulsmith", "weapon-upgrade", "summoning"])
    held = pick(
        [each.id for fighter in state.fighters if fighter.id == seat for each in fighter.sheet.powers] or [power]
    )
    scene = pick([each.id for each in party.scenes] or [0])
    weapon = {
        "name": "Edge",
        "effects": tuple(pick(["", pick(list(WEAPON_EFFECTS))]) for _ in range(rng.randint(1, 2))),
    }
    eidolon = {"ready": pick(["spring-hart", "thunder-roc"]), "replaces": pick(["", "rime-pack", "wick"])}
    benefit = pick(["refill", "gate", "nothing", "trait.0", "star.1", f"heal.{seat}", f"refit.{seat}"])
    return pick(
        [
            p.NewCharacter(f"Hero {rng.randrange(8)}"),
            p.DraftWords(seat=draft, **WORDS),
            p.DraftPackage(seat=draft, package=pick(list(PACKAGES))),
            p.DraftPower(seat=draft, power=power, with_needs=True),
            p.DropDraftPower(seat=draft, power=power),
            p.DraftWeapon(seat=draft, **weapon),
            p.DraftEidolon(seat=draft, **eidolon),
            pick([p.FinishCharacter(seat=draft), p.WaiveSheet(draft), p.DiscardDraft(seat=seat)]),
            p.WriteSetting("Islands"),
            p.WriteSeed(pick(["setting", "group", "character"]), "Trouble", seat),
            p.SettleSeed(len(party.seeds), dropped=rng.random() < 0.2),
            p.WriteStory(seat=seat, targets=("Home",), seed="A debt"),
            p.Reword(seat=seat, passion=pick(["love", "fear", "vengeance"]), loves=pick(["", draft])),
            pick([p.GrantPick(seat, pick(["", power])), p.WithdrawPick(seat), p.SetMethod(seat, "story")]),
            p.SpendPick(seat=seat, power=power),
            p.SwapPower(seat, held, power),
            p.FitWeapon(seat=seat, **weapon),
            p.BondEidolon(seat=seat, **eidolon),
            p.GiveModule(seat, power),
            p.Equip(seat=seat, powers=party.member(seat).modules[: rng.randrange(4)]),
            pick(
                [
                    SetAttendance(seat, pick(["absent", "retired"])),
                    p.Die(seat=seat),
                    *[SetAttendance(seat, "active")] * 5,
                ]
            ),
            p.AskForScene(seat=seat),
            p.JoinScene(seat=seat, scene=scene, joined=rng.random() < 0.7),
            p.OpenScene(scene),
            p.CloseScene(scene),
            p.TakeBenefit(seat=seat, choice=benefit),
            p.MakeChallenge(seat=seat, against=(pick([*records.names(state), seat]),)),
            p.AnswerChallenge(seat=pick(party.challenge.seats) if party.challenge else seat, agree=True),
            p.StartChallenge(),
        ]
    )


class Table:
    def __init__(self, seed):
        self.rng, self.dice = Random(seed), SeededDice(bytes([seed]))
        options = Options(power_slots=seed % 3 == 2, trait_bonuses=seed % 2 == 1)
        begun = (
            RULES.start(SCENARIOS["toll-bridge"], options, self.dice)
            if seed % 2
            else CAMPAIGN.found(options, self.dice)
        )
        self.history, self.left = [begun.state], []

    def step(self):
        rng, dice, state = self.rng, self.dice, self.history[-1]
        chance, sample = rng.random(), rng.choice(list(SCENARIOS.values()))
        if chance < 0.65:
            command = party_command(state, rng)
            player = Viewer((getattr(command, "seat", ""),), person="someone")
            return CAMPAIGN.play(state, rng.choice([GM, player]), command, dice)
        if chance < 0.83 and (offers := RULES.offers(RULES.view(state, GM))):
            return RULES.play(state, GM, rng.choice(offers).command, dice)
        if chance < 0.92:
            who = rng.choice([*records.names(state), "nobody"])
            edits = [changes.Bench(who, rng.random() < 0.3), changes.Adjust(who, "wounds", 2), changes.Copy(who)]
            return GAME.gm.override(state, rng.choice([*edits, changes.CallScene(), *[changes.End()] * 3]), dice)
        if chance < 0.94:
            return Step(RULES.rewound(rng.choice(self.history[-30:]), state), ())
        if chance < 0.96 and self.left:
            return CAMPAIGN.resume(self.left.pop(), state, dice)
        if chance < 0.97:
            return CAMPAIGN.adopt(state, sample, rng.random() < 0.5, dice)
        if state.phase != "over" and state.standing("foes"):
            self.left.append(state)
        return CAMPAIGN.leave(state, dice) if chance < 0.98 else CAMPAIGN.field(state, sample, dice)


def made_here(state):
    return {member.seat for member in state.party.members if member.starting}


def draw_pages(state, rng):
    seat = rng.choice([*records.names(state), "latest"])
    for viewer in (GM, Viewer((seat,), person="someone"), PUBLIC):
        view = RULES.view(state, viewer)
        CAMPAIGN.task(view)
        GAME.ui.regions(view, {})
        RENDERER.drawing(GAME.ui.party(view, {seat: "Ana"}, {"seat": seat, "step": rng.choice(STEPS)}))
    GAME.gm.screen(RULES.view(state, GM))


@pytest.mark.parametrize("seed", range(120 if LONG else 6))
def test_nothing_crashes_breaks_a_rule_or_loses_a_character(seed):
    table, accepted = Table(seed), 0
    for _ in range(500):
        before = table.history[-1]
        with suppress(Refusal):
            step = table.step()
            table.history.append(step.state)
        if table.history[-1] is before:
            continue
        accepted += 1
        assert RULES.faults(step.state) == []
        assert made_here(before) <= made_here(step.state)
        assert not [each.kind for each in step.events if RENDERER.lacks_macro("anima", each)]
        for each in step.events:
            RENDERER.sentence("anima", each)
        if accepted % 4 == 0:
            assert msgspec.json.decode(msgspec.json.encode(step.state), type=RULES.state_type) == step.state
            draw_pages(step.state, table.rng)
    assert accepted > 100
