"""Every character, as the GM screen lists it."""

from functools import lru_cache

from engine.anima.data import samples
from engine.anima.gm import sheet_edits
from engine.anima.model import changes
from engine.anima.model.content import NUMBER_LIMIT, SIDE_NAMES
from engine.anima.model.options import Options
from engine.anima.model.state import FOES_SEAT, Conflict, Fighter
from engine.anima.rules import conditions, status, turns
from engine.core.game.gm_screen import Button, GmScreen, Group, Row, ScreenNumber, Switch, secrets
from engine.core.game.offers import Choice
from engine.core.game.viewer import Seat

_SHORT = {
    "action": "Action", "strike": "Strike", "charge": "Charge", "tokens": "Tokens", "wounds": "Wounds",
    "defense": "Defense", "wound_boxes": "Max wd.", "action_cap": "Max act.", "charge_cap": "Max ch.",
}  # fmt: skip
_AWAY = {"away": "not called"}


def ledger(conflict: Conflict) -> GmScreen:
    seats = status.seats(conflict)
    groups = tuple(
        Group(
            side,
            name.capitalize(),
            tuple(_row(conflict.options, seats, f) for f in conflict.fighters if f.side == side),
        )
        for side, name in SIDE_NAMES.items()
    )
    due = [conflict.fighter(conflict.turn.who)] if conflict.turn else turns.yet_to_act(conflict)
    return GmScreen(
        groups,
        kinds=tuple(Choice(sheet.id, sheet.name) for sheet in samples.CAST.values()),
        sides=tuple(Choice(group.id, group.name) for group in reversed(groups)),
        skips=tuple(Button(f"Skip {f.name}", changes.Skip(f.id)) for f in due if conflict.phase == "play"),
    )


# A step changes few of them.
@lru_cache(maxsize=2048)
def _row(options: Options, every_seat: tuple[Seat, ...], fighter: Fighter) -> Row:
    who, benched = fighter.id, fighter.place == "bench"
    numbers = []
    for number, label in sheet_edits.NUMBER_NAMES.items():
        low, now, high = sheet_edits.number_range(options, fighter, number)
        numbers.append(ScreenNumber(number, label, now, low, high, changes.Adjust(who, number, 0), _SHORT[number]))
    for n, skill in enumerate(fighter.sheet.skills):
        numbers.append(
            ScreenNumber(f"skill-{n}", skill.name, skill.rating, 0, NUMBER_LIMIT, changes.AdjustSkill(who, n, 0))
        )
    states = tuple(
        Switch(
            name.title(),
            name in fighter.conditions,
            changes.SetCondition(who, name, name not in fighter.conditions),
            meaning,
        )
        for name, meaning in conditions.MEANINGS.items()
    )
    bench, foe = changes.Bench(who, not benched), fighter.side == "foes" and not fighter.summoner
    deeds = [Button("Copy", changes.Copy(who)), Button("Remove", changes.Remove(who))]
    if not foe:
        deeds.append(Button("Bring in" if benched else "Bench", bench))
    seats = [seat for seat in every_seat if seat.id != fighter.seat]
    return Row(
        who, fighter.name, fighter.sheet.emblem, tuple(numbers), states,
        secrets=secrets(benched, bench, fighter.hidden, changes.Hide(who, not fighter.hidden)) if foe else (),
        deeds=() if fighter.summoner else tuple(deeds),
        handovers=tuple(
            Button("The GM" if seat.id == FOES_SEAT else f"{seat.name}’s player", changes.HandOver(who, seat.id))
            for seat in seats if foe
        ),
        state="defeated" if fighter.defeated else "benched" if benched and not foe else _AWAY.get(fighter.place, ""),
    )  # fmt: skip
