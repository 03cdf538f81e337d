"""Chooses what the Party page shows, by the `seat` and the `step` in its address."""

from collections.abc import Mapping

from engine.anima.rules.party import records
from engine.anima.rules.view import View
from engine.anima.ui.party import offering, overview, steps
from engine.api import Region


def region(view: View, players: Mapping[str, str], asked: Mapping[str, str]) -> Region:
    """An address that no longer fits, such as that of a discarded sheet, shows the whole party."""
    seat, step = asked.get("seat", ""), asked.get("step", "")
    if step == "new":
        return steps.first_step(view.conflict)
    if step == "seeds":
        return overview.settled_seeds(view.conflict)
    if step == "offers" and view.viewer.amends:
        return offering.region(view.conflict)
    if seat == "latest":
        seat = next((each for each in reversed(view.conflict.party.drafts) if view.viewer.controls(each)), "")
    if (
        seat in records.names(view.conflict)
        and view.viewer.controls(seat)
        and (found := steps.region(view, seat, step))
    ):
        return found
    return overview.region(view, players)
