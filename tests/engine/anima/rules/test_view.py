from fractions import Fraction

import msgspec

from engine.anima.model import changes
from engine.anima.model import commands as c
from engine.core.errors import NotYours
from engine.core.game.viewer import GM, PUBLIC
from tests.engine.anima.kit import TWO, Game, ada, imp, ogre, sheet
from tests.engine.scripted import refused, seat


def as_text(value):
    return msgspec.json.encode(value).decode()


def read_by(game, viewer):
    return [seen for event in game.events if (seen := event.seen_by(viewer))]


def test_a_hidden_defense_is_unknown_to_the_forecast_and_absent_from_the_log():
    game = Game([ada(strike=4)], [ogre(hidden=True, defense=73, wound_boxes=59, strike=47)])
    strike = c.Strike(who="ada", target="ogre", dice=4)
    wounds, successes = game.forecast(strike, by=seat("ada")).charts
    assert (wounds.outcomes, dict(successes.outcomes)["4"]) == ((), Fraction(16, 81))
    game.do(strike, 3, 3, 3, 3)
    for secret in ("73", "59", "47"):
        assert secret not in as_text([game.view(seat("ada")), read_by(game, seat("ada"))])
        assert secret in as_text(game.view(GM))
    assert '"defense":73' in as_text(read_by(game, GM))


def test_a_hidden_adversarys_maneuver_shows_neither_faces_nor_gains():
    game = Game(foes=[ogre(hidden=True)], opener="foes").maneuver("ogre", TWO, 3, 3, 3, 3, 6, 6)
    told = [event for event in read_by(game, PUBLIC) if event.facts.get("who") == "Ogre"]
    assert [(event.kind, event.faces, event.modifiers) for event in told] == [("rolled", (), ())]
    assert "successes" not in told[0].facts
    assert game.view(PUBLIC).conflict.last_action.faces == ()


def test_the_gm_hides_and_reveals_an_adversary_but_not_a_player():
    game = Game().do(changes.HideNumbers("ogre"))
    assert game.view(PUBLIC).conflict.fighter("ogre").veiled
    assert game.do(changes.HideNumbers("ogre", hidden=False)).view(PUBLIC).conflict.fighter("ogre") == game["ogre"]
    with refused("Only an adversary"):
        game.do(changes.HideNumbers("ada"))


def test_an_adversarys_uncalled_eidolon_does_not_exist_for_players():
    game = Game([ada(strike=1)], [ogre(eidolons=(sheet("Wyrm"),))])
    assert "Wyrm" not in as_text(game.view(seat("ada")))
    with refused("no such character"):
        game.do(c.Strike(who="ada", target="ogre_wyrm", dice=1), by=seat("ada"))


def test_nobody_gets_a_forecast_from_anothers_numbers():
    with refused("not yours", NotYours):
        Game(foes=[ogre(hidden=True)]).forecast(c.Maneuver(who="ogre", skill=0, dice=1), by=seat("ada"))


def test_a_hidden_summoners_eidolon_is_hidden_too():
    game = Game(foes=[ogre(hidden=True, eidolons=(sheet("Wyrm"),))]).put("ogre_wyrm", place="field")
    assert game.view(PUBLIC).conflict.fighter("ogre_wyrm").veiled


def test_nothing_is_told_of_an_adversary_on_the_bench():
    game = Game(foes=[ogre(action=1), imp()]).put("ogre", conditions=("poisoned",)).do(changes.Bench("ogre"))
    game.do(changes.Rename("ogre", "Secret Boss")).do(changes.Adjust("ogre", "action", -1)).do(changes.Copy("ogre"))
    assert "Secret Boss" not in as_text([game.view(PUBLIC), read_by(game, PUBLIC)])
