"""Every figure, as the GM screen lists it."""

from cachetools import LRUCache, cached

from engine.confrontation.data import samples
from engine.confrontation.gm import figure_edits, roster
from engine.confrontation.model import changes
from engine.confrontation.model.state import Battle, Figure
from engine.confrontation.rules import cards, gems
from engine.core.game.gm_screen import Button, GmScreen, Group, Row, ScreenNumber, Switch, secrets
from engine.core.game.offers import Choice

_FATES = {"coming": "yet to arrive", "placing": "being deployed"}
_STATES: dict[changes.State, str] = {"routed": "Rout", "stunned": "Stunned", "reeling": "Charged"}


def ledger(battle: Battle) -> GmScreen:
    groups = tuple(
        Group(
            army.id,
            army.name,
            tuple(_row(battle, figure) for figure in battle.figures if figure.army == army.id),
            (ScreenNumber("refusals", "Refusals", army.refusals, 0, changes.MOST, changes.AdjustRefusals(army.id, 0)),),
        )
        for army in battle.armies
    )
    due = [army for army in battle.armies if cards.may_skip(battle, army)]
    return GmScreen(
        groups,
        kinds=tuple(Choice(profile.id, profile.name) for profile in samples.PROFILES.values()),
        sides=tuple(Choice(army.id, army.name) for army in reversed(battle.armies)),
        skips=tuple(Button(f"Skip this turn of {army.name}", changes.Skip(army.id)) for army in due),
    )


# A step changes few of them.
@cached(LRUCache(2048), key=lambda battle, figure: (figure, battle.lasting, battle.other(figure.army).name))
def _row(battle: Battle, figure: Figure) -> Row:
    who, profile, hidden = figure.id, figure.profile, figure.fate == "hidden"
    if figure.fate in ("fallen", "killed", "fled"):
        return Row(
            who, figure.name, profile.emblem, (), deeds=(Button("Bring back", changes.Put(who)),), state=figure.fate
        )
    ranges = {number: figure_edits.number_range(figure, number) for number in changes.NUMBERS}
    numbers = [
        ScreenNumber(
            number,
            label[0].upper() + label[1:],
            getattr(figure, number),
            low,
            high,
            changes.Adjust(who, number, 0),
            number.title(),
        )
        for number, (label, low, high) in ranges.items()
        if high
    ]
    for stat, label in changes.STAT_NAMES.items():
        if stat != "power" or profile.magic:
            numbers.append(
                ScreenNumber(
                    stat, label, figure_edits.base_stat(figure, stat), 0, changes.MOST, changes.AdjustStat(who, stat, 0)
                )
            )
    for element in dict.fromkeys(profile.magic.elements if profile.magic else ()):
        change = changes.AdjustGems(who, element, 0)
        numbers.append(
            ScreenNumber(
                f"gems-{element}",
                f"{element.title()} gems",
                figure.gems.count(element),
                0,
                gems.capacity(figure),
                change,
                element.title(),
            )
        )
    states = [
        Switch(label, getattr(figure, state), changes.SetState(who, state, not getattr(figure, state)))
        for state, label in _STATES.items()
        if not profile.scenery
    ]
    states += [
        Switch(lasting.name, True, changes.Dispel(who, lasting.name), lasting.text)
        for lasting in battle.lasting_on(figure)
    ]
    return Row(
        who, figure.name, profile.emblem, tuple(numbers), tuple(states),
        secrets=secrets(hidden, roster.Hide(who, not hidden), figure.veiled, roster.Veil(who, not figure.veiled)),
        deeds=(Button("Copy", roster.Copy(who)), Button("Remove", changes.Remove(who))),
        handovers=(Button(battle.other(figure.army).name, roster.Transfer(who)),),
        state=_FATES.get(figure.fate, ""),
        put=changes.Put(who) if figure.standing or hidden else None,
    )  # fmt: skip
