import base64
import io

import pytest
from PIL import Image
from werkzeug.http import parse_options_header

from engine.core.errors import Malformed
from tests.webapp.files.kit import checked, uvtt
from tests.webapp.kit import Group, picture
from tests.webapp.owner import Owner


def test_an_avif_picture_is_offered_read_and_turned_upright(site):
    group, exif = Group(site), Image.Exif()
    exif[0x0112] = 6
    name = group.gm.upload(picture((40, 30), "AVIF", colour="blue", exif=exif)).text
    kept = Image.open(io.BytesIO(group.gm.fetch(name).data))
    assert (kept.format, kept.size) == ("WEBP", (30, 40))
    assert kept.getpixel((9, 9)) == pytest.approx((0, 0, 255), abs=8)
    assert "image/avif" in group.gm.page("/campaign?section=journal&edit=new")


def test_a_map_may_hold_an_avif_picture(tmp_path):
    def holding(data):
        return uvtt() | {"image": base64.b64encode(data).decode()}

    avif = picture(format="AVIF")
    assert checked(tmp_path, holding(avif))["image"]
    with pytest.raises(Malformed, match="damaged, or was cut short"):
        checked(tmp_path, holding(avif[:-12] + bytes(12)))
    with pytest.raises(Malformed, match="That is a picture"):
        checked(tmp_path, avif)


@pytest.mark.parametrize(
    ("name", "saved"),
    [
        ("🐉🧙‍♂️", "🐉🧙‍♂️"),
        ("किले की लड़ाई", "किले की लड़ाई"),
        ('Cut & run: a/b "c"\u202e', "Cut & run a b c"),
        ("???", "Fraytable"),
    ],
)
def test_a_download_has_its_own_name(site, name, saved):
    thing = Owner(site).new("anima", "power")
    thing.edit("type", "name", text=name)
    thing.edit("type", "text", text="It glows.")
    with thing.owner.http.get(f"/library/items/{thing.id}/export.fraytable") as reply:
        assert parse_options_header(reply.headers["Content-Disposition"])[1]["filename"] == f"{saved}.fraytable"
