"""Characters who join a conflict that is already laid out."""

from msgspec.structs import replace

from engine.anima.model.content import Sheet, Side
from engine.anima.rules import naming, setup
from engine.anima.rules.play import Play
from engine.api import Label


def place(play: Play, sheet: Sheet, side: Side, benched: bool = False) -> str:
    """Adds a fresh character under a free name, and returns its id."""
    conflict, hidden = play.state, benched and side == "foes"
    setup.check_room_for(conflict.fighters, sheet)
    held = naming.labels(conflict)
    new_id, name = held.for_newcomer(Label(sheet.id, sheet.name), hidden)
    bonded = []
    for eidolon in sheet.eidolons:
        label = held.for_newcomer(Label(eidolon.id, eidolon.name), hidden)
        bonded.append(replace(eidolon, name=label.name))
    newcomers = setup.new_fighters(
        replace(sheet, id=new_id, name=name, eidolons=tuple(bonded)), side, conflict.table_rules
    )
    naming.relabel(play, held.making_way(Label(each.id, each.name) for each in newcomers))
    play.set(fighters=(*play.state.fighters, *newcomers))
    play.update(new_id, place="bench" if benched else "field")
    return new_id
