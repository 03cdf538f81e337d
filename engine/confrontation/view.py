"""What a viewer may know. Everything is copied in by name, so a new field is secret until it is listed."""

from msgspec.structs import replace

from engine.confrontation import veils
from engine.confrontation.state import Army, Battle, Figure
from engine.core.contract import BaseView
from engine.core.decisions import Decision
from engine.core.viewer import Viewer


class View(BaseView, frozen=True):
    """The battle has the same shape as the real one, so that the rules can check a command against it."""

    battle: Battle


def view_of(battle: Battle, viewer: Viewer) -> View:
    figures = [figure for figure in battle.figures if viewer.gm or figure.fate != "hidden"]
    secret = {figure.id for figure in figures if figure.veiled and not viewer.controls(figure.army)}
    figures = [veils.figure(figure) if figure.id in secret else figure for figure in figures]
    # A card that is in play was known before its figures were hidden.
    cards = {f.card for f in figures} | {card for army in battle.armies for card in (*army.pile, *army.reserve)}
    cards |= set(battle.turn.cards if battle.turn else ())
    rite = battle.rite
    known = Battle(
        title=battle.title,
        blurb=battle.blurb,
        options=battle.options,
        ground=battle.ground,
        armies=tuple(_army(army, sees_cards(battle, viewer, army)) for army in battle.armies),
        cards=tuple(card for card in battle.cards if card.id in cards),
        figures=tuple(f if viewer.controls(f.army) else _from_outside(f) for f in figures),
        rounds=battle.rounds,
        objectives=battle.objectives,
        open_doors=battle.open_doors,
        stage=battle.stage,
        round=battle.round,
        tactician=battle.tactician,
        lead=battle.lead,
        turn=battle.turn,
        refusing=battle.refusing,
        compelled=battle.compelled,
        frays=battle.frays,
        fray=battle.fray and veils.fray(battle.fray, secret),
        open=tuple(veils.trial(trial, secret) for trial in battle.open),
        rite=replace(rite, difficulty=0) if rite and {rite.figure, rite.target} & secret else rite,
        lasting=battle.lasting,
        shown=tuple(veils.roll(roll, secret) for roll in battle.shown),
        caption=battle.caption,
        showing=battle.showing,
        decisions=tuple(
            d if viewer.controls(d.seat) else Decision(d.kind, d.seat, "", "", (), "", id=d.id)
            for d in battle.decisions
        ),
        orders=tuple(order for order in battle.orders if viewer.controls(order.seat)),
        outcome=battle.outcome,
        stamp=battle.stamp,
    )
    return View(viewer, known)


def sees_cards(battle: Battle, viewer: Viewer, army: Army) -> bool:
    """A GM sees a player's cards only once the other side's are a player's too, and so is not their opponent."""
    other = battle.other(army.id)
    if army.id in viewer.seats and not viewer.borrowed:
        return True
    return viewer.controls(army.id) and (not army.sealed or (other.sealed and other.ordered))


def _army(army: Army, face_up: bool) -> Army:
    return Army(
        army.id, army.name, army.emblem, army.blurb, army.zone, army.ordered,
        pile=army.pile if face_up else ("",) * len(army.pile),
        reserve=army.reserve if face_up else ("",) * len(army.reserve),
        reserved=army.reserved, refusals=army.refusals, commander=army.commander if face_up else "",
    )  # fmt: skip


def _from_outside(figure: Figure) -> Figure:
    """Where a figure is going to be deployed is its player's secret."""
    return replace(figure, at=(0.0, 0.0), facing=0.0) if figure.fate in ("placing", "coming") else figure
