"""Units' names and ids, which tell nothing of hidden units."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.api import COUNTED_IDS, NAMES, Label, Labels, Relabelling, without_pieces
from engine.tactics.model.state import Battle, Unit
from engine.tactics.rules.play import Play


def label(unit: Unit) -> Label:
    return Label(unit.id, unit.name)


def labels(battle: Battle) -> Labels:
    return Labels(map(label, battle.units), map(label, battle.lurkers), COUNTED_IDS)


def labelled(unit: Unit, new: Label) -> Unit:
    return replace(unit, id=new.id, sheet=replace(unit.sheet, id=new.id, name=new.name))


def distinct(unit: Unit, others: Sequence[Unit]) -> Unit:
    """With a number after its id or its name, if one of the others has that."""
    ids, names = {other.id for other in others}, {other.name for other in others}
    unit_id = COUNTED_IDS.free(unit.id, ids) if unit.id in ids else unit.id
    name = NAMES.free(unit.name, names) if unit.name in names else unit.name
    return labelled(unit, Label(unit_id, name))


def relabel(play: Play, changes: Relabelling, before: Labels | None = None) -> None:
    """Only a plan may hold the id of a hidden unit, or of any unit during deployment."""
    if not changes:
        return
    battle = play.state
    play.log((before or labels(battle)).told(changes))

    def changed(unit: Unit) -> Unit:
        return labelled(unit, changes[unit.id]) if unit.id in changes else unit

    play.set(units=tuple(map(changed, battle.units)), lurkers=tuple(map(changed, battle.lurkers)))
    play.set(plans=without_pieces(battle.plans, changes))
