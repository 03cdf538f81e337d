"""Turns, waits, dice and names tell an army nothing of the enemies that it has not seen."""

from itertools import groupby

import msgspec
import pytest
from msgspec.structs import replace

from engine.confrontation.game import GAME
from engine.confrontation.model import commands
from engine.core.dice.sources import ScriptedDice, SeededDice
from engine.core.game.orders import Order
from engine.core.game.viewer import GM, PUBLIC, Viewer
from engine.core.rules.decisions import Answer
from engine.core.vision.changes import SetFog
from tests.engine.confrontation.fogged import BLUE, HERO, MAGICIAN, OFFICER, RED, Fogged, duel, scenario, troop

# With these, blue wins every Tactical roll.
SLOW, QUICK = HERO | {"discipline": 0}, {"discipline": 12}
PARTY = [troop(name, 10, 5 + 10 * n, SLOW) for n, name in enumerate(("Ann", "Bo", "Cy"))]
OGRE = troop("Ogre", 85, 25, HERO | QUICK)
WARBAND = [OGRE, troop("Witch", 75, 5, MAGICIAN), troop("Chief", 75, 15, OFFICER)]
WARBAND += [troop(f"Rat{n}", 67, 5 + 7 * n) for n in range(3)]


class Threes(SeededDice):
    def _face(self, _sides):
        return 3


def two_idle_rounds(blues):
    """What red knows each time that it is asked, what it knows while blue has the lead, and its log."""
    rules, played, dice = GAME.rules, duel(reds=PARTY, blues=blues), Threes(b"")
    state = rules.start(played, played.options, dice).state
    asked, waiting, log = [], [], []
    while state.round < 3:
        view = rules.view(state, RED)
        seat = "red" if "red" in (wait.seat for wait in rules.status(view).waiting) else "blue"
        if seat == "red":
            asked.append(msgspec.json.encode((view, rules.offers(view))))
        elif state.stage == "activation":
            waiting.append(msgspec.json.encode(view))
        viewer = Viewer((seat,))
        step = rules.play(state, viewer, rules.offers(rules.view(state, viewer))[0].command, dice)
        state = step.state
        log += filter(None, (event.seen_by(RED) for event in step.events))
    return asked, [view for view, _ in groupby(waiting)], log


def test_an_army_is_asked_and_told_the_same_whether_one_enemy_is_unseen_or_six():
    (asked, waits, log), (asked_too, more_waits, same_log) = two_idle_rounds([OGRE]), two_idle_rounds(WARBAND)
    assert asked == asked_too
    assert log == same_log
    # Before each of red's three turns, and after the last. Blue's last three turns are one wait.
    assert [event.kind for event in log].count("fog_unseen") == len(more_waits) == 2 * 4
    assert set(waits) <= set(more_waits)


def test_a_battle_opens_that_was_stored_with_one_field_for_both_armies_unseen_turns():
    battle = Fogged().state
    stored = msgspec.json.decode(msgspec.json.encode(battle)) | {"unseen_turns": "blue"}
    assert msgspec.convert(GAME.rules.upgrade(stored, 1), type(battle)) == battle


def test_under_fog_a_magician_picks_its_gems_while_the_cards_are_ordered():
    game = Fogged(duel(blues=[troop("Witch", 75, 5, MAGICIAN)]))
    assert game.waiting == [("red", "put the cards in order"), ("blue", "put the cards in order")]
    game.do(commands.TakeGems(figure=game["Witch"].id, air=3), by=BLUE)
    assert game["Witch"].gems == ("air",) * 3


def test_gems_that_are_not_picked_by_then_are_the_suggested_ones():
    game = Fogged(duel(blues=[troop("Witch", 75, 5, MAGICIAN)]))
    game.do(commands.OrderCards(army="blue", cards=(game["Witch"].card,)), by=BLUE)
    assert (len(game["Witch"].gems), game["Witch"].gems_owed) == (3, 0)


def watched_from_the_dark(profile, light=0):
    reds = [troop("Ann", 26, 15, MAGICIAN, light=1), troop("Bo", 2, 2, HERO)]
    blues = [troop("Witch", 70, 15, profile, light=light), troop("Imp", 85, 2, HERO)]
    game = Fogged(duel(reds=reds, blues=blues, walls=(), dark=True))
    for figure in game.state.figures:
        if figure.gems_owed:
            game.do(commands.TakeGems(figure=figure.id, fire=3))
    return game.acting("Ann")


def bolt(game):
    return commands.Cast(figure=game["Ann"].id, spell="bolt", target=game["Ann"].id)


def test_only_a_mystic_in_sight_is_asked_whether_to_oppose():
    seen, unseen = watched_from_the_dark(MAGICIAN, light=1), watched_from_the_dark(MAGICIAN)
    assert seen.do(bolt(seen)).asked == [("oppose", "blue")]
    assert unseen.do(bolt(unseen), 3).asked == []
    assert (len(unseen["Witch"].gems), unseen.names()) == (3, ["Ann", "Bo"])


def test_an_unseen_mystic_opposes_by_standing_order_and_is_then_seen():
    game = watched_from_the_dark(MAGICIAN).order("blue", "oppose", "default")
    game.state = game.state.with_figure(replace(game["Witch"], gems=("air",)))
    game.do(bolt(game), 3, 2)
    assert (game["Witch"].gems, game.names()) == ((), ["Ann", "Bo", "Witch"])


@pytest.mark.parametrize(("light", "asked"), [(1, [("cancel", "blue")]), (0, [])])
def test_only_authority_in_sight_is_asked_whether_to_cancel_a_refusal(light, asked):
    game = watched_from_the_dark(OFFICER, light)
    game.piles([game["Ann"].card], [game["Imp"].card], (1, 0)).order("blue", "cards", "default").set(turn=None).settle()
    assert game.do(Answer(game.state.decisions[0].id, "refuse"), by=RED).asked == asked


@pytest.mark.parametrize(("light", "secret"), [(0, True), (1, False)])
def test_in_a_duel_a_roll_is_open_only_if_its_player_sees_an_enemy_that_sees_the_figure(light, secret):
    game = watched_from_the_dark(HERO, light).set(stage="rally", turn=None)
    game.state = game.state.with_figure(replace(game["Ann"], routed=True))
    assert "Ann" in game.names(BLUE)
    dice = ScriptedDice((5,))
    GAME.rules.play(game.state, GM, Order("red", "cancel", "ask"), dice)
    assert [roll.secret for roll in dice.rolls] == [secret]


@pytest.mark.parametrize("viewer", [RED, PUBLIC])
def test_fog_that_is_turned_on_before_the_fighting_leaves_no_count_in_names_or_ids(viewer):
    def with_unseen_rats(count):
        blues = [troop("Rat", 75, 15, count=count), troop("Rat", 20, 5, group="Near")]
        played = scenario(blues=[{**blues[0], "group": "Far"}, blues[1]], mode="off")
        game = Fogged(replace(played, armies=played.armies[::-1]))
        return game.do(SetFog(mode="sight")).seen(viewer).battle

    few, many = with_unseen_rats(1), with_unseen_rats(5)
    assert [figure.profile.name for figure in few.figures] == ["Ann", "Bo", "Rat"]
    assert (few.figures, few.cards) == (many.figures, many.cards)
