"""The party's page: the two armies, and the score of their series."""

from collections.abc import Mapping

from engine.api import Region
from engine.confrontation.model.series import MAX_SERIES_LENGTH
from engine.confrontation.rules import series
from engine.confrontation.rules.view import View


def page(view: View, players: Mapping[str, str]) -> Region:
    """An army that has no player may be the GM's secret, so it is not named."""
    battle, viewer = series.as_shown(view.battle), view.viewer
    wins = series.wins(battle)
    sides = [
        {
            "seat": army.id,
            "name": army.name if army.id in players or viewer.amends else "",
            "emblem": army.emblem if army.id in players or viewer.amends else "",
            "player": players.get(army.id, ""),
            "wins": wins[army.id],
            "to_bring": army.to_bring and army.id in viewer.seats,
        }
        for army in battle.armies
    ]
    value = {
        "sides": sides,
        "fought": [(each, dict(each.scores)) for each in series.fought(battle)],
        "length": battle.series.length,
        "lengths": range(2, MAX_SERIES_LENGTH + 1),
        "decided": series.is_decided(battle),
        "amends": viewer.amends,
    }
    return Region("confrontation/series.html", value)
