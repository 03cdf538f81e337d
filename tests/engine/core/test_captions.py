from typing import Annotated, Literal

import msgspec
from msgspec import Meta, field

from engine.core.captions import Caption, captions
from engine.core.content.forms import option_form
from engine.core.data import Data
from engine.core.messages import _

Rounding = Annotated[Literal["down", "up"], Caption(_("Halves"), values={"down": _("to less"), "up": _("to more")})]


class Options(Data, frozen=True):
    rounds: Annotated[int, Meta(ge=1), Caption(_("Rounds"), _("Of one dive each."))] = 3
    rounding: Rounding = "down"
    side: int = field(name="from", default=0)


def test_a_field_is_titled_by_its_caption_or_else_by_its_name_in_json():
    titles = {name: str(caption.title) for name, caption in captions(Options).items()}
    assert titles == {"rounds": "Rounds", "rounding": "Halves", "from": "from"}


def test_a_caption_does_not_change_what_is_read():
    assert msgspec.json.decode(b'{"rounding": "up"}', type=Options) == Options(rounding="up")


def test_the_editor_shows_descriptions_and_labels():
    rounds, rounding, _side = option_form(Options).fields
    assert str(rounds.hint) == "Of one dive each."
    assert [str(label) for label in rounding.words.values()] == ["To less", "To more"]
