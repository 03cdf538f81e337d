"""Under fog, the number in a figure's name and id must not tell how many namesakes it has."""

from itertools import count
from zlib import crc32

import msgspec

from engine.api import MAX_NAME_LENGTH, Label
from engine.confrontation.model.content import Troop
from engine.confrontation.model.state import Battle

_LOWEST, _SPREAD = 20, 80


def are_scattered(battle: Battle, army_id: str) -> bool:
    """The army has an opponent from whom fog hides it. A defender knows who is coming."""
    return battle.fog.on and battle.defender in ("", army_id)


def card_stem(battle: Battle, army_id: str) -> str:
    """Under fog, one army's card ids must not tell how many the other has."""
    return f"card-{'ab'[battle.side(army_id)]}" if battle.fog.on else "card"


def scattered(battle: Battle, army_id: str, troop: Troop) -> Label:
    """With a number that looks random. A character keeps its bare name if that is free."""
    profile = troop.profile
    ids, names = {figure.id for figure in battle.figures}, {figure.name for figure in battle.figures}
    seed = crc32(msgspec.json.encode((army_id, troop)))
    numbers = (_LOWEST + crc32(str(n).encode(), seed) % (_SPREAD + n // _SPREAD * _SPREAD) for n in count())
    labels = (Label(f"{profile.id}-{n}", f"{profile.name[: MAX_NAME_LENGTH - 5]} {n}") for n in numbers)
    label = next(each for each in labels if each.id not in ids and each.name not in names)
    return Label(label.id, profile.name) if profile.character and profile.name not in names else label
