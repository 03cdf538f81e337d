"""What an army sees and knows, and what its view and its log hold."""

import msgspec
from msgspec.structs import replace

from engine.api import PUBLIC, WITHHELD_PICTURE, Backdrop
from engine.confrontation.game import GAME
from engine.confrontation.model import changes, commands
from engine.core.game.viewer import GM
from engine.core.vision.changes import DrawWall, SetDoor, SetFog, ShowGround
from tests.engine.confrontation import fogged
from tests.engine.confrontation.fogged import BLUE, FIRST_DOOR, HERO, RED, Fogged, scenario, troop, wall
from tests.engine.confrontation.kit import box
from tests.engine.scripted import refused


def walls_known(game):
    return [(each.a, each.b, each.door) for each in game.seen().battle.ground.walls]


def test_an_army_behind_a_closed_door_knows_only_its_own_room():
    game = Fogged()
    assert game.names() == game.names(PUBLIC) == ["Ann", "Bo"]
    assert walls_known(game) == [
        ((30, 12.5), (30, 17.5), True),
        ((30, 0), (30, 12.5), False),
        ((30, 17.5), (30, 30), False),
    ]
    sent = msgspec.json.encode((game.seen(), [event.seen_by(RED) for event in game.events])).decode()
    assert not [word for word in ("Rat", "Ogre", "Lair", "62.0") if word in sent]
    assert game.names(GM) == ["Ann", "Bo", "Ogre", "Rat", "Rat"]


def test_the_defender_is_the_gms_and_knows_the_ground_but_not_where_the_explorers_are():
    game = Fogged()
    assert [seat.gm_only for seat in GAME.rules.seats(game.seen())] == [False, True]
    assert game.names(BLUE) == ["Ogre", "Rat", "Rat"]
    assert game.seen(BLUE).share.knows((5, 5))


def test_a_window_lets_sight_by_but_not_a_figure():
    game = Fogged(scenario(walls=[wall(30, 0, 30, window=True), wall(60, 0, 30)]))
    assert game.names() == ["Ann", "Bo", "Rat", "Rat"]
    with refused("No way"):
        game.go("Ann", 35, 15, by=GM)


def test_in_the_dark_a_figure_sees_by_a_light_or_within_its_dark_sight():
    def sees_the_ogre(ogre=(), lights=(), **ann):
        # Their centres are 20 cm apart, so the edge of the ogre's base is 18.75 cm from Ann's centre.
        reds, blues = [troop("Ann", 10, 15, HERO, **ann)], [troop("Ogre", 30, 15, HERO, group="Lair", **dict(ogre))]
        return "Ogre" in Fogged(scenario(reds, blues, walls=[], dark=True, lights=lights)).names()

    assert [sees_the_ogre(dark_sight=18), sees_the_ogre(dark_sight=19)] == [False, True]
    assert [sees_the_ogre(light=15), sees_the_ogre(light=22)] == [False, True]
    assert sees_the_ogre(ogre={"light": 3})
    assert sees_the_ogre(lights=[{"at": (33, 15), "range": 5}])


def test_explorers_with_no_light_get_torches_in_the_dark():
    seen = Fogged(scenario(dark=True)).seen().share
    assert [seen.sees((19.5, 15.5)), seen.sees((21.5, 15.5))] == [True, False]


def test_a_locked_door_is_known_to_be_locked_once_it_is_tried():
    game = Fogged(scenario(walls=fogged.rooms(locked=True))).go("Ann", 28, 15)
    assert not game.seen().battle.ground.walls[0].locked
    game.door("Ann", FIRST_DOOR)
    assert game.last("fog_locked") == {"who": "Ann"}
    assert not game.state.open_doors
    with refused("locked"):
        game.door("Ann", FIRST_DOOR)
    assert game.do(SetDoor(FIRST_DOOR, locked=False)).door("Ann", FIRST_DOOR).state.open_doors


def test_a_secret_door_is_a_wall_until_the_gm_reveals_it_even_with_fog_off():
    for mode in ("sight", "off"):
        hidden_door = scenario(blues=[fogged.OGRE], walls=fogged.rooms(secret=True), mode=mode, explores=False)
        game = Fogged(hidden_door).acting("Ann")
        game.do(changes.Put(game["Ann"].id, "28,15"))
        assert ((30, 0), (30, 30), False) in walls_known(game)
        with refused("within 1 cm of a door"):
            game.door("Ann", FIRST_DOOR)
        game.do(SetDoor(FIRST_DOOR, secret=False)).door("Ann", FIRST_DOOR)
        assert game.last("door") == {"who": "Ann", "opened": True}


def test_a_figure_that_starts_hidden_stays_so_in_plain_sight_until_the_gm_reveals_it():
    game = Fogged(scenario(blues=[troop("Ghost", 20, 5, HERO, hidden=True), fogged.OGRE]))
    assert game.names() == ["Ann", "Bo"]
    game.do(changes.Hide(game["Ghost"].id, False))
    assert game.names() == ["Ann", "Bo", "Ghost"]
    assert game.state.is_halted


def test_terrain_is_known_only_as_far_as_it_has_been_seen_and_the_picture_has_no_address():
    played = scenario(
        terrain=[{"name": "a pool", "outline": box(20, 2, 50, 6)}, {"name": "a pit", "outline": box(70, 2, 75, 6)}]
    )
    game = Fogged(replace(played, ground=replace(played.ground, backdrop=Backdrop("a" * 64, 0, 0, 90, 30))))
    ground = game.seen().battle.ground
    # One cell past the wall at 30.
    assert [(piece.name, sorted(piece.outline)) for piece in ground.terrain] == [("a pool", sorted(box(20, 2, 31, 6)))]
    assert ground.backdrop.picture == WITHHELD_PICTURE


def test_revealed_by_the_gm_shows_a_room_and_those_in_it_until_it_is_covered():
    game = Fogged(scenario(mode="revealed")).do(ShowGround("room", ((45, 5),)))
    assert game.names() == ["Ann", "Bo", "Rat", "Rat"]
    assert game.do(ShowGround("room", ((45, 5),), uncover=False)).names() == ["Ann", "Bo"]
    assert game.do(SetFog("off")).names() == ["Ann", "Bo", "Ogre", "Rat", "Rat"]


def test_a_wall_that_the_gm_draws_blocks_sight_and_moves_aside_a_base_that_it_cuts():
    game = Fogged(scenario(walls=[wall(60, 0, 30)]))
    assert "Rat" in game.names()
    game.do(DrawWall((35, 0), (35, 30))).do(DrawWall((0, 25), (20, 25)))
    assert game.names() == ["Ann", "Bo"]
    assert abs(game["Bo"].at[1] - 25) >= 0.8


def test_a_figure_that_is_lost_out_of_sight_is_not_in_the_enemys_score_or_log():
    game = Fogged()
    game.do(changes.Remove(game["Ogre"].id))
    assert game.names() == ["Ann", "Bo"]
    assert game.events[-1].seen_by(RED) is None
    assert [army["score"] for army in GAME.ui.regions(game.seen(), {})["armies"].value] == [0, 0]


def test_a_command_that_names_an_unseen_figure_is_refused_as_if_there_were_none():
    game = Fogged(fogged.duel()).acting("Ann")
    for target in (game["Ogre"].id, "nobody"):
        with refused("no such figure"):
            game.do(commands.Fire(figure=game["Ann"].id, target=target), by=RED)


def test_the_numbers_of_namesakes_and_of_cards_do_not_count_the_enemy():
    few, many = (Fogged(fogged.duel(reds=[troop("Rat", 10, 15, count=n)])) for n in (2, 9))
    assert few.seen(BLUE).battle.cards == many.seen(BLUE).battle.cards
    numbers = sorted(int(figure.name.split()[1]) for figure in many.state.figures if figure.army == "red")
    assert numbers[0] >= 20
    assert numbers[-1] - numbers[0] > 9


def test_a_move_pushes_only_the_patches_of_wall_that_it_shows():
    game = Fogged(scenario(blues=[fogged.OGRE])).go("Ann", 28, 15)
    before = GAME.ui.regions(game.seen(), {})
    after = GAME.ui.regions(game.door("Ann", FIRST_DOOR).seen(), {})
    changed = [
        name for name in after if name.startswith(("terrain", "walls", "pieces")) and after[name] != before[name]
    ]
    assert changed == ["walls-1", "walls-2"]


def test_explorers_know_and_deploy_on_only_the_part_of_their_zone_that_is_in_line_with_them():
    played = scenario()
    wide = replace(played.armies[0], zone=tuple(box(0, 0, 58, 30)))
    game = Fogged()
    game.state = GAME.rules.start(replace(played, armies=(wide, played.armies[1])), played.options, None).state
    assert game.seen().battle.army("red").zone == tuple(box(0, 0, 30, 30))
    with refused("cannot see"):
        game.do(commands.Place(figure=game["Ann"].id, to="40,5"), by=RED)
    assert game.do(commands.Place(figure=game["Ann"].id, to="25,5"), by=RED)["Ann"].at == (25, 5)


def test_the_table_in_words_has_the_doors_that_are_known():
    lines = [str(sighting.words) for sighting in GAME.ui.board_text(Fogged().seen())]
    assert [line for line in lines if "door" in line] == ["A closed door: 30 across, 15 down."]
