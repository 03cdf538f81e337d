"""Every figure, as the GM screen lists it."""

from cachetools import LRUCache, cached

from engine.confrontation import cards, changes, gems, gm_cast, gm_figures, samples
from engine.confrontation.state import Battle, Figure
from engine.core.ledger import Deed, Group, Ledger, Number, Row, Switch, secrets
from engine.core.offers import Choice

_FATES = {"coming": "yet to arrive", "placing": "being deployed"}
_STATES: dict[changes.State, str] = {"routed": "Rout", "stunned": "Stunned", "reeling": "Charged"}


def ledger(battle: Battle) -> Ledger:
    groups = tuple(
        Group(
            army.id,
            army.name,
            tuple(_row(battle, figure) for figure in battle.figures if figure.army == army.id),
            (Number("Refusals", army.refusals, 0, changes.MOST, changes.AdjustRefusals(army.id, 0)),),
        )
        for army in battle.armies
    )
    due = [army for army in battle.armies if cards.may_skip(battle, army)]
    return Ledger(
        groups,
        kinds=tuple(Choice(profile.id, profile.name) for profile in samples.PROFILES.values()),
        sides=tuple(Choice(army.id, army.name) for army in reversed(battle.armies)),
        skips=tuple(Deed(f"Skip this turn of {army.name}", changes.Skip(army.id)) for army in due),
    )


# A step changes few of them.
@cached(LRUCache(2048), key=lambda battle, figure: (figure, battle.lasting, battle.other(figure.army).name))
def _row(battle: Battle, figure: Figure) -> Row:
    who, profile, hidden = figure.id, figure.profile, figure.fate == "hidden"
    if figure.fate in ("fallen", "killed", "fled"):
        return Row(
            who, figure.name, profile.emblem, (), deeds=(Deed("Bring back", changes.Put(who)),), state=figure.fate
        )
    ranges = {number: gm_figures.number_range(figure, number) for number in changes.NUMBERS}
    numbers = [
        Number(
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
                Number(label, gm_figures.base_stat(figure, stat), 0, changes.MOST, changes.AdjustStat(who, stat, 0))
            )
    for element in dict.fromkeys(profile.magic.elements if profile.magic else ()):
        change = changes.AdjustGems(who, element, 0)
        numbers.append(
            Number(
                f"{element.title()} gems", figure.gems.count(element), 0, gems.capacity(figure), change, element.title()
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
        secrets=secrets(hidden, gm_cast.Hide(who, not hidden), figure.veiled, gm_cast.Veil(who, not figure.veiled)),
        deeds=(Deed("Copy", gm_cast.Copy(who)), Deed("Remove", changes.Remove(who))),
        handovers=(Deed(battle.other(figure.army).name, gm_cast.Transfer(who)),),
        state=_FATES.get(figure.fate, ""),
        put=changes.Put(who) if figure.standing or hidden else None,
    )  # fmt: skip
