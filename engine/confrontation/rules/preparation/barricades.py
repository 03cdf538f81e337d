"""Sapper: the verb `set_barricades`. A barricade is scenery that is deployed along with the figure that sets it."""

from contextlib import suppress

from msgspec.structs import replace

from engine.api import Label, Refusal
from engine.confrontation.data import samples
from engine.confrontation.model.figures import Figure
from engine.confrontation.model.geometry import onward
from engine.confrontation.model.hooks import Verb
from engine.confrontation.model.state import Battle
from engine.confrontation.model.usage import Condition, Record
from engine.confrontation.rules import deployment, setup, traits
from engine.confrontation.rules.concealment import hiding, naming
from engine.confrontation.rules.pathfinding.paths import Pathfinder
from engine.confrontation.rules.play import Play

MAX_BARRICADES = 6
# It is small so that it hides nobody, and a cavalry base is 5 cm long.
_PROFILE = replace(samples.PROFILES["barricade"], size="small", base="cavalry", resilience=8, structure=4)
_SPACING = 6


def review(play: Play) -> None:
    """Gives each Sapper that is being deployed its barricades, and sets them down when it is."""
    for barricade in [figure for figure in play.state.figures if figure.record.set_by and figure.fate == "placing"]:
        sapper = play.state.find(barricade.record.set_by)
        if sapper and sapper.standing:
            at = next(Pathfinder(play.state, barricade).nearest_free(barricade.at), barricade.at)
            play.update(barricade.id, fate="standing", at=at, record=Record())
            hiding.step_aside(play, play[barricade.id])
        elif not (sapper and _allowance(play.state, sapper)):
            play.set(figures=tuple(figure for figure in play.state.figures if figure.id != barricade.id))
    for sapper in [figure for figure in play.state.figures if figure.fate == "placing"]:
        if allowance := _allowance(play.state, sapper):
            given = sum(figure.record.set_by == sapper.id for figure in play.state.figures)
            # With no room on the table, it goes without.
            with suppress(Refusal):
                for number in range(given, allowance):
                    _add(play, sapper, number - (allowance - 1) / 2)


def _allowance(battle: Battle, figure: Figure) -> int:
    outcome = traits.of(battle, figure).doing(Verb.SET_BARRICADES)
    is_due = figure.fate == "placing" and figure.card and not figure.record.returning
    return min(MAX_BARRICADES, outcome.amount) if outcome and is_due else 0


def _add(play: Play, sapper: Figure, aside: float) -> None:
    """In a row across the Sapper's front. `aside` is its place in that row, from the middle."""
    battle, across = naming.without_hidden(play.state), (sapper.facing + 90) % 360
    setup.check_room_for(battle, 1)
    figure_id, name = naming.labels(battle).for_newcomer(Label(_PROFILE.id, _PROFILE.name), False)
    wanted = onward(onward(sapper.at, sapper.facing, _SPACING), across, aside * _SPACING)
    barricade = Figure(
        figure_id, name, sapper.army, "", _PROFILE, wanted, across, "placing", structure=_PROFILE.structure,
        conditions=(Condition("low-cover", until="battle"),), record=Record(set_by=sapper.id), square=sapper.square,
    )  # fmt: skip
    barricade = replace(barricade, at=deployment.suggested_place(battle, barricade))
    naming.make_way(play, (barricade,), ())
    play.set(figures=(*play.state.figures, barricade))
