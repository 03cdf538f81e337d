import base64
import zlib
from random import Random

import msgspec
import pytest

from engine.api import Lattice, Mask
from engine.core.patches import difference


@pytest.mark.parametrize("seed", range(10))
def test_masks_behave_as_sets_and_survive_json(seed):
    rng = Random(seed)
    lattice = Lattice(rng.randint(1, 40), rng.randint(1, 40))
    every = [(x, y) for x in range(lattice.columns) for y in range(lattice.rows)]
    one, other = ({cell for cell in every if rng.random() < 0.4} for _ in range(2))
    a, b = lattice.mask(one), msgspec.json.decode(msgspec.json.encode(lattice.mask(other)), type=Mask)
    assert [set(each.cells()) for each in (a | b, a & b, a - b)] == [one | other, one & other, one - other]
    assert {cell for cell in [*every, (-1, 0), (0, 99)] if cell in b} == other
    assert (a - a, len(a), hash(a | b)) == (Mask(), len(one), hash(Mask.union([b, Mask(), a])))


def test_runs_and_packed_bits_go_row_by_row():
    mask = Lattice(4, 2).mask([(0, 0), (1, 0), (3, 0), (2, 1)])
    assert list(mask.runs()) == [(0, 0, 2), (0, 3, 4), (1, 2, 3)]
    assert zlib.decompress(base64.b64decode(mask.packed)) == bytes([0b1101_0010])


def test_a_patch_holds_only_the_block_that_changed():
    lattice = Lattice(200, 200)
    known = lattice.rectangle((0, 0), (150, 150))
    assert [path for path, _ in difference(known, known | lattice.mask([(160, 3)]))] == [("blocks", 10)]


def test_cells_grow_only_on_a_huge_map():
    assert Lattice.over(120, 60.5) == Lattice(120, 61, 1)
    assert Lattice.over(1000, 500) == Lattice(400, 200, 2.5)
