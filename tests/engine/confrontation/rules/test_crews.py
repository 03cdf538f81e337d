from engine.confrontation.rules import crews, next_battle, setup
from tests.engine.confrontation.prepared import Prepared, gun, troop


def battery(guns=1, crew=2, serves="Gun"):
    return Prepared([gun(count=guns, at=(12, 30)), troop("crew", count=crew, serves=serves, aim=4)], [troop("b")])


def cards(battle):
    return [sorted(each.profile.name for each in battle.figures if each.card == card.id) for card in battle.cards]


def test_a_machine_goes_on_its_crews_card_with_the_crew_beside_it():
    game = battery()
    assert cards(game.state) == [["crew", "crew", "gun"], ["b"]]
    game.put("gun-1", 15, 10).deploy("red")
    assert [each.gap(game["gun-1"]) <= 1 for each in crews.crew_of(game.state, game["gun-1"])] == [True, True]


def test_machines_are_shared_among_the_crews_cards():
    assert cards(battery(guns=2, crew=4).state) == [["crew", "crew", "gun"], ["crew", "crew", "gun"], ["b"]]


def test_a_machine_that_nobody_serves_keeps_its_card_and_fires_by_itself():
    game = battery(serves="a catapult").deploy("red")
    assert cards(game.state) == [["gun"], ["crew", "crew"], ["b"]]
    assert crews.gunner(game.state, game["gun-1"]) == game["gun-1"]


def test_the_next_battle_keeps_the_pairing():
    game = battery(guns=2, crew=4)
    following = setup.lay_out(next_battle.recast(game.state, game.scenario), game.state.options)
    assert cards(following) == cards(game.state)
