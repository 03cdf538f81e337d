"""Panes: the parts of a page that are drawn only while it has them open. Each is asked for by a form's fields."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, Literal

import msgspec

from engine.core.data import Command
from engine.core.dice.adjustments import MAX_DICE_BY_HAND
from engine.core.errors import Late, Refusal
from engine.core.game.offers import Offer, why_not
from engine.core.game.ui import Region
from engine.core.game.viewer import Viewer
from engine.core.messages import _, worded
from webapp.common import form_fields
from webapp.render import house_rules, orders
from webapp.render.campaign import panel
from webapp.render.renderer import Renderer
from webapp.storage.store import as_json
from webapp.tables import adjustments, visibility
from webapp.tables.access import Participant
from webapp.tables.live_table import LiveTable

PaneName = Literal["compose", "overlay", "sheet", "campaign", "tab", "menu"]
Form = Sequence[tuple[str, str]]
# What to draw, or else JSON for a script.
Content = Region | str


def content(name: PaneName, live: LiveTable, who: Participant, form: Form) -> Content:
    """Under the table's lock. It may raise a `Refusal`."""
    if name == "campaign":
        return panel.content(live, who, dict(form))
    return _PANES[name](live.as_shown_to(who), who.viewer, form)


def drawn(renderer: Renderer, shown: Content) -> str:
    return shown if isinstance(shown, str) else str(renderer.draw(shown))


def game_in_view(live: LiveTable, viewer: Viewer) -> Any:
    if live.table.hides_game_from(viewer):
        raise Late(_("No game is being played just now."))
    return live.view(viewer)


def _compose(live: LiveTable, viewer: Viewer, form: Form) -> Region:
    """The form for one offer, with the choices made so far and their forecast."""
    game, view = live.game, game_in_view(live, viewer)
    offer = game.rules.offer(view, form_fields.first(form, "offer"))
    if offer is None:
        raise Late(_("That move is no longer open."))
    command, forecast = chosen_command(live, offer, form), None
    with suppress(Refusal), adjustments.in_the_odds(live.table, game):
        forecast = game.rules.forecast(view, command)
    value = {
        "offer": offer,
        "names": game.rules.pieces(view),
        "base": _unticked(offer),
        "chosen": msgspec.to_builtins(command),
        "forecast": forecast,
        "overlay": game.ui.overlay(view, offer.piece, command),
        "bonus_roll": game.rules.bonus_roll(command),
        "most_bonus_dice": MAX_DICE_BY_HAND,
        "problem": why_not(game.rules.check, view, command),
    }
    return Region("table/dock/composer.html", value)


def chosen_command(live: LiveTable, offer: Offer, form: Form) -> Command:
    """The ready-made command when the form is first opened, and after that whatever the player has picked."""
    if all(name != "command" for name, _value in form):
        return offer.command
    sent, values = form_fields.fields(form), _unticked(offer)
    # A field that the form did not have until now, or should have no longer, keeps its ready-made value.
    for param in offer.params:
        if param.name in sent and param.applies(values):
            picked, taken = sent[param.name], values.get(param.apart_from)
            if isinstance(picked, list):
                values[param.name] = [one for one in picked if one != taken]
            elif picked != taken:
                values[param.name] = picked
    return live.read(values, from_text=True)


def _unticked(offer: Offer) -> dict[str, Any]:
    """An offer's command with no box ticked, since a browser says nothing of the boxes that are not."""
    blanks: dict[str, object] = {
        param.name: [] if param.kind == "many" else False for param in offer.params if param.kind in ("many", "flag")
    }
    return {**msgspec.to_builtins(offer.command), **blanks}


def _overlay(live: LiveTable, viewer: Viewer, form: Form) -> str:
    """What to light on the map for the selected piece."""
    return as_json(worded(live.game.ui.overlay(game_in_view(live, viewer), form_fields.first(form, "piece"), None)))


def _sheet(live: LiveTable, viewer: Viewer, form: Form) -> Region:
    """Of the piece that is asked for, or else the viewer's own."""
    table, view, house = live.table, live.view(viewer), live.game.house
    in_sight = visibility.pieces_in_sight(table, live.game, viewer)
    pieces = [piece for piece in live.game.rules.pieces(view) if piece in in_sight or not table.hides_game_from(viewer)]
    own = [piece for piece in pieces if in_sight.get(piece) in viewer.seats]
    by_preference = (form_fields.first(form, "piece"), *viewer.seats, *own, *pieces)
    piece = next((piece for piece in by_preference if piece in pieces), "")
    is_own = piece in in_sight and viewer.controls(in_sight[piece])
    picture = table.journal.portraits.get(piece, "") if is_own else ""
    value = {
        "sheet": live.game.ui.sheet(view, piece) if piece else None,
        "piece": piece if is_own and live.game.ui.has_portraits else "",
        "house": house_rules.on_a_sheet(house, view, viewer, piece) if house and piece else None,
        "picture": picture,
        "crop": table.journal.crops.get(picture),
    }
    return Region("table/panels/sheet.html", value)


def _tab(live: LiveTable, viewer: Viewer, form: Form) -> Region:
    """One of the game's own, or the Orders tab."""
    if form_fields.first(form, "tab") == orders.TAB:
        return orders.tab(live, viewer)
    ui, view, asked = live.game.ui, game_in_view(live, viewer), dict(form)
    wanted = asked.pop("tab", "")
    if all(tab.id != wanted for tab in ui.tabs(view)):
        raise Late(_("This game has no such tab."))
    return ui.tab(view, wanted, _players(live), asked)


def _menu(live: LiveTable, viewer: Viewer, form: Form) -> Region:
    menu = live.game.ui.menu(game_in_view(live, viewer), _players(live), dict(form))
    if menu is None:
        raise Late(_("There is no menu for that."))
    return menu


def _players(live: LiveTable) -> dict[str, str]:
    return {seat: str(name) for seat, name in live.table.people.players.items()}


_PANES: dict[PaneName, Callable[[LiveTable, Viewer, Form], Content]] = {
    "compose": _compose,
    "overlay": _overlay,
    "sheet": _sheet,
    "tab": _tab,
    "menu": _menu,
}
