"""Every figure, as the GM screen lists it."""

from engine.confrontation import cards, gems, gm, gm_cast, samples
from engine.confrontation.lore import SHORT
from engine.confrontation.state import Battle, Figure
from engine.core.ledger import Deed, Group, Ledger, Number, Row, Switch, secrets
from engine.core.offers import Choice

_FATES = {
    "coming": "yet to arrive",
    "placing": "being deployed",
    "fallen": "fallen",
    "killed": "killed",
    "fled": "fled",
}
_STATES: dict[gm.State, str] = {"routed": "Rout", "stunned": "Stunned", "reeling": "Charged"}


def ledger(battle: Battle) -> Ledger:
    groups = tuple(
        Group(
            army.id,
            army.name,
            tuple(_row(battle, figure) for figure in battle.figures if figure.army == army.id),
            (Number("Refusals", army.refusals, 0, gm.MOST, gm.AdjustRefusals(army.id, 0)),),
        )
        for army in battle.armies
    )
    due = [army for army in battle.armies if cards.may_skip(battle, army)]
    return Ledger(
        groups,
        kinds=tuple(Choice(profile.id, profile.name) for profile in samples.PROFILES.values()),
        sides=tuple(Choice(army.id, army.name) for army in reversed(battle.armies)),
        skips=tuple(Deed(f"Skip this turn of {army.name}", gm.Skip(army.id)) for army in due),
    )


def _row(battle: Battle, figure: Figure) -> Row:
    who, profile, hidden = figure.id, figure.profile, figure.fate == "hidden"
    if figure.fate in ("fallen", "killed", "fled"):
        return Row(who, figure.name, profile.emblem, (), deeds=(Deed("Bring back", gm.Put(who)),), state=figure.fate)
    ranges = {number: gm.number_range(figure, number) for number in gm.NUMBERS}
    numbers = [
        Number(
            label[0].upper() + label[1:], getattr(figure, number), low, high, gm.Adjust(who, number, 0), number.title()
        )
        for number, (label, low, high) in ranges.items()
        if high
    ]
    for stat, label in (*SHORT.items(), ("fear", "FEAR")):
        if stat != "power" or profile.magic:
            numbers.append(Number(label, gm.base_stat(figure, stat), 0, gm.MOST, gm.AdjustStat(who, stat, 0)))  # type: ignore[arg-type]
    for element in dict.fromkeys(profile.magic.elements if profile.magic else ()):
        change = gm.AdjustGems(who, element, 0)
        numbers.append(
            Number(
                f"{element.title()} gems", figure.gems.count(element), 0, gems.capacity(figure), change, element.title()
            )
        )
    states = [
        Switch(label, getattr(figure, state), gm.SetState(who, state, not getattr(figure, state)))
        for state, label in _STATES.items()
        if not profile.scenery
    ]
    states += [
        Switch(lasting.name, True, gm.Dispel(who, lasting.name), lasting.text) for lasting in battle.lasting_on(figure)
    ]
    return Row(
        who, figure.name, profile.emblem, tuple(numbers), tuple(states),
        secrets=secrets(hidden, gm_cast.Hide(who, not hidden), figure.veiled, gm_cast.Veil(who, not figure.veiled)),
        deeds=(Deed("Copy", gm_cast.Copy(who)), Deed("Remove", gm.Remove(who))),
        handovers=(Deed(battle.other(figure.army).name, gm_cast.Transfer(who)),),
        state=_FATES.get(figure.fate, ""),
        put=gm.Put(who) if figure.standing or hidden else None,
    )  # fmt: skip
