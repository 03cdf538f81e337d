import hashlib

import pytest

from engine.core.errors import Malformed
from tests.webapp.kit import picture
from webapp.files import packages


def test_a_picture_with_a_second_one_after_it_is_refused(tmp_path):
    data = picture(format="WEBP") + picture(format="WEBP", colour="blue")
    name, path = hashlib.sha256(data).hexdigest(), tmp_path / "map.fraytable"
    with path.open("wb") as file:
        packages.write(file, packages.content_document("map", "tactics", name), [name], lambda _name: data)
    with pytest.raises(Malformed, match="not the one that was exported"):
        packages.unpack(path, tmp_path)
