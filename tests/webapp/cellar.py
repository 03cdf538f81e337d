"""A table under fog in any game: three rooms in a row, each six squares across, with a door between each two.

Ana starts in the first. Rats wait in the second, and a lair in the third, which no test lets her see.
"""

import io

import msgspec
import numpy as np
from msgspec.structs import replace
from PIL import Image

from engine.api import MapWall
from engine.core.content.floor_plans import Backdrop, Plan, Segment
from engine.core.game.viewer import GM, Viewer
from engine.core.vision.state import FogSetting
from engine.open.model.ground import Ground
from engine.open.model.state import Scenario
from engine.open.model.tokens import Token
from engine.registry import installed_games
from tests.engine.confrontation import fogged
from tests.webapp.kit import Browser
from webapp.tables import access

GAMES = ("tactics", "confrontation", "open")
# A square in each game's own units, and in pixels.
SQUARE, PIXELS = {"tactics": 1, "confrontation": 5, "open": 1}, 20
ROOM_COLOURS = ((200, 40, 40), (40, 200, 40), (40, 40, 200))


def cellar_picture(lair_seed=0):
    """Lossless, so that no room alters another's pixels. The lair is speckled, from just past its wall."""
    pixels = np.repeat(np.array(ROOM_COLOURS, np.uint8), 6 * PIXELS, axis=0)[None].repeat(6 * PIXELS, axis=0)
    lair = pixels[:, 12 * PIXELS + PIXELS // 4 :]
    lair[:] = np.random.default_rng(lair_seed).integers(0, 256, lair.shape)
    file = io.BytesIO()
    Image.fromarray(pixels).save(file, "WEBP", lossless=True)
    return file.getvalue()


def _tactics(picture, lair):
    game = installed_games()["tactics"]
    spans = ((0, 2, "wall"), (2, 3, "door"), (3, 6, "wall"))
    walls = tuple(Segment((x, top), (x, bottom), kind) for x in (6, 12) for top, bottom, kind in spans)
    grid = replace(game.content.from_plan(Plan("Cellar", 18, 6, walls, picture), 1), fog=None)
    base = game.rules.samples["undercroft"]
    party, _, foes = base.clans
    rat = replace(foes.units[0], start=(9, 2), group="Rats")
    lurking = (replace(rat, id=name.lower(), name=name, start=(16, n), group="Lair") for n, name in enumerate(lair))
    clans = (
        replace(party, units=(replace(party.units[0], start=(2, 2)),)),
        replace(foes, zone=((17, 5), (17, 4), (17, 3), (17, 2)), units=(rat, *lurking)),
    )
    return replace(base, grid=grid, clans=clans, fog=FogSetting("sight", explores=True))


def _confrontation(picture, lair):
    lurking = (fogged.troop(name, 80, 5 + 8 * n, fogged.HERO, group="Lair") for n, name in enumerate(lair))
    scenario = fogged.scenario(reds=fogged.PARTY[:1], blues=(fogged.RATS, *lurking))
    return replace(scenario, ground=replace(scenario.ground, backdrop=Backdrop(picture, 0, 0, 90, 30)))


def _open(picture, lair):
    spans = ((2, 3, "door"), (0, 2, "wall"), (3, 6, "wall"))
    walls = tuple(MapWall((x, top), (x, bottom), kind) for top, bottom, kind in spans for x in (6, 12))
    lurking = (Token(name, at=(16.5, n + 0.5), group="Lair") for n, name in enumerate(lair))
    tokens = (Token("Hero", at=(2.5, 2.5), owner="red"), Token("Rat", at=(9.5, 2.5), group="Rats"), *lurking)
    ground = Ground(18, 6, Backdrop(picture, 0, 0, 18, 6), walls)
    return Scenario("cellar", "Cellar", "", ground=ground, fog=FogSetting("sight"), tokens=tokens)


def cellar_scenario(site, ruleset, lair=("Ogre",), lair_seed=0, picture=None):
    name = site.services.store.pictures.add(picture or cellar_picture(lair_seed))
    return {"tactics": _tactics, "confrontation": _confrontation, "open": _open}[ruleset](name, lair), name


class Cellar:
    def __init__(self, site, ruleset, **lair):
        self.site, self.square, game = site, SQUARE[ruleset], installed_games()[ruleset]
        scenario, self.picture = cellar_scenario(site, ruleset, **lair)
        self.live = site.services.registry.create(game, scenario, {}, from_form=True)
        site.services.store.pictures.give(self.live.id, self.picture)
        self.gm, self.ana = Browser(site), Browser(site)
        self.gm.open(f"/join/{self.key('gm')}")
        self.seat = "first" if ruleset == "tactics" else "red"
        while self.live.status.preparing:
            self.gm.do(**msgspec.to_builtins(game.rules.offers(self.live.view(GM))[0].command))
        self.ana.join(self.key("invite"), "Ana", self.seat)
        self.piece = next(piece for piece, seat in game.rules.owners(self.view()).items() if seat == self.seat)

    def key(self, role):
        return access.mint(self.site.services.store, self.live.id, role)[0]

    def view(self):
        return self.live.view(Viewer((self.seat,)))

    def at(self, x, y):
        return [x * self.square, y * self.square]

    def walk_to_the_door(self):
        if self.live.game.id == "open":
            self.ana.do(type="move", tokens=[self.piece], to=[5.5, 2.5])
        elif self.live.game.id == "tactics":
            self.ana.do(type="move", unit=self.piece, to="5,2")
        else:
            self.ana.do(type="move", figure=self.piece, to="28,15", pace="walk")

    def open_the_door(self):
        commands = (msgspec.to_builtins(offer.command) for offer in self.live.game.rules.offers(self.view()))
        self.ana.do(**next(command for command in commands if command["type"] == "door"))
