from engine.testing import Conformance
from pearl_divers import GAME


class TestPearlDivers(Conformance):
    game = GAME
