"""Every figure, as the GM screen lists it."""

from collections.abc import Iterator

from engine.api import (
    Button,
    Choice,
    GmScreen,
    Group,
    Row,
    ScreenNumber,
    Switch,
    capitalised,
    remembered,
    secrecy_switches,
)
from engine.confrontation.data import samples
from engine.confrontation.data.trait_books import CONDITIONS
from engine.confrontation.gm import figure_edits
from engine.confrontation.messages import names
from engine.confrontation.messages.descriptions import Price
from engine.confrontation.messages.gm import FATES, GmButton
from engine.confrontation.model import changes
from engine.confrontation.model.armies import Army
from engine.confrontation.model.figures import Figure
from engine.confrontation.model.magic import STATS
from engine.confrontation.model.state import Battle, Lasting
from engine.confrontation.rules import stats
from engine.confrontation.rules.activation import cards
from engine.confrontation.rules.magic import gems

# The condition that each switch gives.
_CONDITIONS: dict[changes.State, str] = {"routed": "rout", "stunned": "stunned", "reeling": "charged"}
_KINDS = tuple(Choice(profile.id, profile.name) for profile in samples.PROFILES.values())


def gm_screen(battle: Battle) -> GmScreen:
    due = [army for army in battle.armies if cards.may_skip(battle, army)]
    return GmScreen(
        tuple(_group(battle, army) for army in battle.armies),
        kinds=_KINDS,
        sides=tuple(Choice(army.id, army.name) for army in reversed(battle.armies)),
        skips=tuple(Button(GmButton.skip(army.name), changes.Skip(army.id)) for army in due),
    )


def _group(battle: Battle, army: Army) -> Group:
    enemy = battle.other(army.id).name
    rows = tuple(_row(figure, battle.lasting_on(figure), enemy) for figure in battle.figures if figure.army == army.id)
    change = changes.AdjustRefusals(army.id, 0)
    refusals = ScreenNumber("refusals", names.COUNTERS["refusals"], army.refusals, 0, changes.MAX_NUMBER, change)
    return Group(army.id, army.name, rows, (refusals,))


@remembered
def _row(figure: Figure, lasting: tuple[Lasting, ...], enemy_army: str) -> Row:
    who, emblem, hidden = figure.id, figure.profile.emblem, figure.fate == "hidden"
    if figure.lost:
        bring_back = Button(GmButton.bring_back, changes.Put(who))
        return Row(who, figure.name, emblem, (), deeds=(bring_back,), state=FATES[figure.fate])
    return Row(
        who,
        figure.name,
        emblem,
        (*_counters(figure), *_characteristics(figure), *_gems(figure)),
        tuple(_switches(figure, lasting)),
        secrets=secrecy_switches(
            hidden, changes.Hide(who, not hidden), figure.veiled, changes.HideNumbers(who, not figure.veiled)
        ),
        deeds=(Button(GmButton.copy, changes.Copy(who)), Button(GmButton.remove, changes.Remove(who))),
        handovers=(Button(enemy_army, changes.Transfer(who)),),
        state=FATES.get(figure.fate, ""),
        put=changes.Put(who) if figure.standing or hidden else None,
    )


def _counters(figure: Figure) -> Iterator[ScreenNumber]:
    for counter in changes.COUNTERS:
        least, most = figure_edits.counter_range(figure, counter)
        if most:
            label, change = capitalised(names.COUNTERS[counter]), changes.Adjust(figure.id, counter, 0)
            short = GmButton.faith if counter == "faith" else label
            yield ScreenNumber(counter, label, getattr(figure, counter), least, most, change, short)


def _characteristics(figure: Figure) -> Iterator[ScreenNumber]:
    listed_stats: tuple[changes.Characteristic, ...] = (*STATS, "fear")
    for stat in listed_stats:
        if stat != "power" or figure.profile.magic:
            printed, change = figure_edits.base_stat(figure, stat), changes.AdjustStat(figure.id, stat, 0)
            yield ScreenNumber(stat, names.STATS[stat], printed, 0, changes.MAX_NUMBER, change)


def _gems(figure: Figure) -> Iterator[ScreenNumber]:
    magic = figure.profile.magic
    for element in dict.fromkeys(magic.elements if magic else ()):
        name, held, change = (
            names.ELEMENTS[element],
            figure.gems.count(element),
            changes.AdjustGems(figure.id, element, 0),
        )
        yield ScreenNumber(f"gems-{element}", Price.gems_of(name), held, 0, gems.capacity(figure), change, name)


def _switches(figure: Figure, lasting: tuple[Lasting, ...]) -> Iterator[Switch]:
    if not figure.profile.scenery:
        for state, condition in _CONDITIONS.items():
            on = getattr(figure, state)
            yield Switch(CONDITIONS.names[condition], on, changes.SetState(figure.id, state, not on))
    for each in lasting:
        yield Switch(stats.lasting_name(each), True, changes.Dispel(figure.id, each.name), each.text)
