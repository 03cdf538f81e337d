"""What a viewer may know. Everything is copied in by name, so a new field is secret until it is listed."""

from msgspec.structs import replace

from engine.api import BaseView, Decision, Share, Viewer, own_decision, share_of, showing
from engine.confrontation.model.armies import Army, Card
from engine.confrontation.model.commands import FigureOrder
from engine.confrontation.model.content import Profile
from engine.confrontation.model.figures import Figure
from engine.confrontation.model.frays import Fray, Hand, Strike
from engine.confrontation.model.plans import PlannedTurn
from engine.confrontation.model.state import Battle, Ending, Lasting, Mine, Rite, Turn
from engine.confrontation.model.trials import Trial
from engine.confrontation.model.usage import Record
from engine.confrontation.rules import orders
from engine.confrontation.rules.concealment import hidden_numbers
from engine.confrontation.rules.fog import known_battle
from engine.confrontation.rules.vision import maps
from engine.confrontation.rules.vision.unseen import with_hidden_watching

_profile = showing(
    Profile,
    "id name move initiative attack strength defence resilience courage discipline aim fear size cost emblem blurb "
    "character abilities weapon structure scenery magic faith air_move base rank people equipment artifacts bold",
)
_figure = showing(
    Figure,
    "id name army card at facing fate wound structure routed stunned reeling poison braved risen deeds invoked "
    "authority_used gems gems_owed endowed faith trail veiled gained conditions usage square altitude "
    "group light dark_sight",
    record=showing(
        Record, "charged combats has_rolled_damage leaps deaths summoner returning travelled broken_off serves set_by"
    ),
    profile=_profile,
)
_card = showing(Card, "id name army arrives")
_turn = showing(Turn, "cards charges")
_fray = showing(
    Fray,
    "id figures stage lead handed_over brisk declined exchanging",
    hands=showing(Hand, "figure dice attack defence placed free sustaining manner feintless"),
    strikes=showing(Strike, "attacker target guard sustained paired countered result", roll=hidden_numbers.whole_trial),
)
_rite = showing(Rite, "figure invocation target difficulty dice at")
_lasting = showing(Lasting, "id name text caster figures effects rounds upkeep")
_mine = showing(Mine, "army layer at strength kind laid")
_figure_order = showing(FigureOrder, "seat kind choice figure")
_planned = showing(PlannedTurn, "army choice cards actions ended begun")
_outcome = showing(Ending, "winner scores by_gm")


class View(BaseView, frozen=True):
    """The battle has the same shape as the real one, so that the rules can check a command against it."""

    battle: Battle
    share: Share | None = None


def view_of(battle: Battle, viewer: Viewer) -> View:
    figures = [_figure(figure) for figure in battle.figures if not battle.is_hidden_from(figure, viewer)]
    secret = {figure.id for figure in battle.figures if figure.veiled and not viewer.controls(figure.army)}
    figures = [hidden_numbers.figure(figure) if figure.id in secret else figure for figure in figures]
    unseen = {figure.id for figure in battle.figures if battle.is_hidden_from(figure, viewer)}
    rite = battle.rite and _rite(battle.rite)
    trials = [hidden_numbers.trial(trial, viewer, secret) for trial in battle.open]
    known = Battle(
        title=battle.title,
        blurb=battle.blurb,
        options=battle.options,
        house_rules=battle.house_rules,
        ground=battle.ground,
        armies=tuple(_army(battle, viewer, army) for army in battle.armies),
        cards=tuple(map(_card, battle.cards_in_view(viewer))),
        figures=tuple(other if viewer.controls(other.army) else _from_outside(other) for other in figures),
        rounds=battle.rounds,
        objectives=battle.objectives,
        open_doors=battle.open_doors,
        stage=battle.stage,
        round=battle.round,
        tactician=battle.tactician,
        lead=battle.lead,
        turn=battle.turn and _turn(battle.turn),
        refusing=battle.refusing,
        compelled=battle.compelled,
        contested=battle.contested,
        spent_authority=battle.spent_authority,
        frays=tuple(map(_fray, battle.frays)),
        fray=battle.fray and hidden_numbers.fray(_fray(battle.fray), viewer, secret),
        # The total of a roll for mana would tell how many gems the magician has.
        open=tuple(trial for trial in trials if not (trial.blank and battle.stage == "mana")),
        rite=replace(rite, difficulty=0) if rite and {rite.figure, rite.target} & secret else rite,
        lasting=tuple(_cast_by_none(each) if each.caster in unseen else each for each in map(_lasting, battle.lasting)),
        shown=tuple(hidden_numbers.roll(roll, viewer, secret) for roll in battle.shown),
        caption=battle.caption,
        showing=battle.showing,
        decisions=tuple(
            own_decision(decision) if viewer.controls(decision.seat) else _others_decision(decision, trials)
            for decision in battle.decisions
        ),
        by_post=battle.by_post,
        orders=orders.in_view(battle, viewer),
        figure_orders=tuple(
            _figure_order(order) for order in battle.figure_orders if orders.are_known_to(battle, viewer, order.seat)
        ),
        plans=tuple(_planned(turn) for turn in battle.plans if is_planner(viewer, battle.army(turn.army))),
        outcome=battle.outcome and _outcome(battle.outcome),
        stamp=battle.stamp,
        mines=_mines(battle, viewer),
        series=battle.series,
        defender=battle.defender,
    )
    if not maps.is_used(battle):
        return View(viewer, known)
    watched = with_hidden_watching(battle, viewer)
    share = share_of(maps.map_state(watched), viewer)
    return View(viewer, known_battle.of(watched, known, viewer, share), share)


def is_on_show(view: View, figure: Figure) -> bool:
    return figure.fate in ("standing", "hidden") or (figure.fate == "placing" and view.viewer.controls(figure.army))


def on_show(view: View) -> list[Figure]:
    """The figures that are drawn on the table for this viewer."""
    return [figure for figure in view.battle.figures if is_on_show(view, figure)]


def sees_cards(battle: Battle, viewer: Viewer, army: Army) -> bool:
    """A GM sees a player's cards only once the other side's are a player's too, and so is not their opponent."""
    other = battle.other(army.id)
    if army.id in viewer.seats and not viewer.borrowed:
        return True
    return viewer.controls(army.id) and (not army.sealed or (other.sealed and other.ordered))


def is_planner(viewer: Viewer, army: Army) -> bool:
    """A GM may be the opponent, so knows only the plans of an army whose cards the GM ordered."""
    if army.id in viewer.seats and not viewer.borrowed:
        return True
    return viewer.gm and not army.sealed


def _army(battle: Battle, viewer: Viewer, army: Army) -> Army:
    """By post, a GM needs `sealed` to know whose turns they may plan."""
    face_up = sees_cards(battle, viewer, army)
    return Army(
        army.id, army.name, army.emblem, army.blurb, army.zone, army.ordered,
        pile=army.pile if face_up else ("",) * len(army.pile),
        reserve=army.reserve if face_up else ("",) * len(army.reserve),
        reserved=army.reserved, refusals=army.refusals, commander=army.commander if face_up else "",
        to_bring=army.to_bring, sealed=army.sealed and battle.by_post and viewer.gm,
    )  # fmt: skip


def _mines(battle: Battle, viewer: Viewer) -> tuple[Mine, ...]:
    """Another's are put in order of place, since the order that they are kept in tells which is the trap."""
    own = (_mine(mine) for mine in battle.mines if viewer.controls(mine.army))
    others = sorted((mine.at, mine.army) for mine in battle.mines if mine.laid and not viewer.controls(mine.army))
    return (*own, *(Mine(army, "", at, 0, laid=True) for at, army in others))


def _cast_by_none(lasting: Lasting) -> Lasting:
    return replace(lasting, caster="")


def _others_decision(decision: Decision, trials: list[Trial]) -> Decision:
    """To say that it is about a 6 would show a hidden die."""
    tells = decision.kind == "six" and trials[int(decision.subject)].blank
    return Decision("hidden" if tells else decision.kind, decision.seat, "", "", (), "", id=decision.id)


def _from_outside(figure: Figure) -> Figure:
    """Where a figure is going to be deployed is its player's secret."""
    return replace(figure, at=(0.0, 0.0), facing=0.0) if figure.fate in ("placing", "coming") else figure
