"""The parts of the page, each as the smallest value that it can be drawn from."""

from collections.abc import Mapping
from operator import attrgetter

from msgspec.structs import replace

from engine.api import Data, Region, Viewer, _, number_in, remembered
from engine.confrontation.data.trait_books import Books
from engine.confrontation.messages import names
from engine.confrontation.messages.rolls import Purpose
from engine.confrontation.model.armies import Army
from engine.confrontation.model.figures import Figure
from engine.confrontation.model.footprint import Footprint
from engine.confrontation.model.geometry import Point, between, heading
from engine.confrontation.model.hooks import Permission
from engine.confrontation.model.magic import ELEMENTS, STATS, Miracle
from engine.confrontation.model.state import Battle, Lasting
from engine.confrontation.model.trials import Blow, Trial
from engine.confrontation.rules import descriptions, mines, stats, suggestions, traits, victory
from engine.confrontation.rules.activation import actions
from engine.confrontation.rules.combat import frays, pursuit
from engine.confrontation.rules.holding.figure_traits import FigureTraits
from engine.confrontation.rules.injury import wound_table
from engine.confrontation.rules.magic import gems, invocations, mystical
from engine.confrontation.rules.offers import ability_menu
from engine.confrontation.rules.post import rehearsal
from engine.confrontation.rules.preparation import infiltration
from engine.confrontation.rules.view import View, on_show
from engine.confrontation.ui import chips, known_ground, plans, prompts, states
from engine.confrontation.ui.outlines import outline_round

_ROLLS_SHOWN = 3


class _Token(Data, frozen=True):
    """All that a figure on the table is drawn from."""

    figure: Figure
    side: int
    held: FigureTraits
    lasting: tuple[Lasting, ...]
    books: Books
    # None unless it is the figure's turn.
    done: bool | None


def regions(view: View, players: Mapping[str, str]) -> dict[str, Region]:
    battle, viewer = view.battle, view.viewer
    figures, onlooker = on_show(view), not (viewer.gm or viewer.seats)
    mine = [army for army in battle.armies if viewer.runs(army.id, players)]
    on_table = _without_hands(battle)
    parts = {
        "board": _region("board", onlooker),
        "armies": _region("armies", [_army(view, army, players) for army in battle.armies]),
        **_for_everyone(on_table),
        "figures": _region("figures", [figure.id for figure in sorted(figures, key=attrgetter("altitude"))]),
        "links-between": _region("links", _links(battle, viewer)),
        "plans": _region("plans", list(plans.lines(battle))),
        "game-prompts": _region("prompts", onlooker),
        "hands": _region("hands", [hand for army in mine if (hand := prompts.hand_of(battle, army, viewer))]),
        "fray": _region("fray", battle.fray and prompts.combat_of(battle, battle.fray, [army.id for army in mine])),
    }
    if view.share and view.share.hides:
        parts |= known_ground.regions(battle.ground, battle.open_doors)
    tokens = _tokens(_without_hands(rehearsal.while_drafting(battle)) if battle.plans else on_table)
    for figure in figures:
        token = tokens[figure.id]
        parts |= _figure_regions(token, token.done is not None and viewer.controls(figure.army))
    if viewer.amends:
        parts["game-tools"] = _region("tools", _tools(battle, viewer))
    return parts


def sheet(view: View, piece: str) -> Region:
    battle, figure = view.battle, view.battle.figure(piece)
    known = [
        (each, descriptions.invocation(each), descriptions.aspects(each) if isinstance(each, Miracle) else "")
        for each in invocations.known_to(figure)
    ]
    value = {
        "army": battle.army(figure.army).name,
        "abilities": states.abilities(battle, figure),
        "chips": chips.of(battle, ability_menu.of_figure(battle, figure)) if view.viewer.controls(figure.army) else [],
        "reserve": gems.reserve(battle, figure) if figure.profile.magic else 0,
        "war_monk": bool(traits.of(battle, figure).grants(Permission.FIGHT_AS_WARRIOR)),
        "known": known,
        "aura": mystical.aura(battle, figure) if figure.profile.faith else 0,
        "lasting": [(lasting.name, stats.lasting_name(lasting)) for lasting in battle.lasting_on(figure)],
        "amends": view.viewer.amends and battle.stage != "over",
        "stats": [(stat, names.STATS[stat]) for stat in STATS],
        "elements": ELEMENTS,
        "orders": plans.figure_orders(battle, figure) if plans.takes_orders(view, figure) else [],
    }
    return _region("sheet", _figure(_token(battle, figure, None), False) | value)


def _without_hands(battle: Battle) -> Battle:
    """Viewers mostly differ only in their cards, questions and orders. Without those, they share the table."""
    armies = tuple(replace(army, pile=(), reserve=(), commander="") for army in battle.armies)
    return replace(battle, armies=armies, decisions=(), orders=(), figure_orders=(), plans=())


@remembered
def _for_everyone(battle: Battle) -> Mapping[str, Region]:
    return {
        "terrain": _region("terrain", (battle.ground, battle.open_doors)),
        "features": _region("features", _features(battle)),
        "outlines": _region("outlines", {"frays": _outlines(battle), "combat": battle.stage in ("split", "combat")}),
        "stage": _region("latest_rolls", _latest_rolls(battle)),
    }


@remembered
def _tokens(battle: Battle) -> Mapping[str, _Token]:
    done = _done_by_figure(battle)
    return {figure.id: _token(battle, figure, done.get(figure.id)) for figure in battle.figures if not figure.lost}


def _token(battle: Battle, figure: Figure, done: bool | None) -> _Token:
    held, books = traits.of(battle, figure), traits.books(battle)
    return _Token(figure, battle.side(figure.army), held, battle.lasting_on(figure), books, done)


def _done_by_figure(battle: Battle) -> dict[str, bool]:
    """For each figure whose turn it is, whether it has nothing left to do."""
    if battle.stage == "over":
        return {}
    active = [] if battle.rite else actions.active(battle)
    if battle.stage == "explore":
        return {figure.id: False for figure in active if figure.army != battle.defender}
    done = {figure.id: not figure.blank and suggestions.is_done(battle, figure) for figure in active}
    placing = (figure for figure in battle.figures if figure.fate == "placing")
    return done | {figure.id: False for figure in (*pursuit.pursuers(battle), *infiltration.waiting(battle), *placing)}


def _tools(battle: Battle, viewer: Viewer) -> dict[str, object]:
    return {
        "over": battle.stage == "over",
        "armies": [(army.id, army.name) for army in battle.armies],
        "gm": viewer.gm,
        "rounds": battle.rounds,
        "lost": [(figure.id, figure.name) for figure in battle.figures if figure.lost],
        "doors": viewer.gm and any(wall.door for wall in battle.ground.walls),
    }


def _region(name: str, value: object) -> Region:
    return Region(f"confrontation/{name}.html", value)


@remembered
def _figure_regions(token: _Token, draggable: bool) -> Mapping[str, Region]:
    return {
        f"figure-{token.figure.id}": _region("figure", _figure(token, draggable)),
        f"badges-{token.figure.id}": _region("badges", _badges(token)),
    }


def _figure(token: _Token, draggable: bool) -> dict[str, object]:
    figure = token.figure
    return {
        "figure": figure,
        "side": token.side,
        "lit": token.done is False,
        "draggable": draggable,
        "numbers": stats.all_values(figure.profile, token.lasting, token.held),
        "states": states.states_under(figure, token.held, token.lasting, token.books),
    }


def _badges(token: _Token) -> dict[str, object]:
    figure = token.figure
    return {
        "id": figure.id,
        "number": number_in(figure.name),
        "at": figure.at,
        "radius": figure.radius,
        "altitude": figure.altitude,
        "structure": "?" if figure.blank and figure.structure else figure.structure,
        "wound": figure.wound,
        "states": states.states_under(figure, token.held, token.lasting, token.books),
    }


def _army(view: View, army: Army, players: Mapping[str, str]) -> dict[str, object]:
    battle, side = view.battle, view.battle.side(army.id)
    return {
        "id": army.id,
        "name": army.name,
        "emblem": army.emblem,
        "side": side,
        "player": _("You") if view.viewer.sits_in(army.id) else players.get(army.id, ""),
        "score": victory.scores(battle)[side],
        "by_objectives": bool(battle.objectives),
        "cards": (len(army.pile), len(army.reserve), army.refusals)
        if battle.stage in ("lead", "activation") and not army.veiled
        else None,
        "tactician": army.id == battle.tactician,
        "magicians": [
            (figure.name, figure.gems)
            for figure in battle.standing(army.id)
            if figure.profile.magic and not figure.blank
        ],
        "priests": [
            (figure.name, figure.faith)
            for figure in battle.standing(army.id)
            if figure.profile.faith and not figure.blank
        ],
    }


def _features(battle: Battle) -> dict[str, object]:
    deploying = {figure.army for figure in battle.figures if figure.fate == "placing"}
    holders = zip(battle.objectives, victory.holders(battle) if battle.objectives else (), strict=True)
    return {
        "zones": [(side, army.zone) for side, army in enumerate(battle.armies) if army.id in deploying],
        "objectives": [(objective, battle.side(holder) if holder else None) for objective, holder in holders],
        "mines": [(mine.at, mine.kind, battle.side(mine.army), mines.TRIGGER) for mine in battle.mines],
        "fallen": [(_rim(other.footprint), other.name) for other in battle.figures if other.fate == "fallen"],
    }


def _outlines(battle: Battle) -> list[tuple[list[Point], bool]]:
    """Round each fray, or each combat once they are split, with whether it is the one being fought."""
    if battle.stage == "combat":
        groups = [fray.figures for fray in (*battle.frays, battle.fray) if fray and fray.figures]
    else:
        pairs = frays.pairs_in(battle, frays.proposal(battle)) if battle.stage == "split" else frays.contacts(battle)
        groups = frays.groups(pairs)
    return [(outline_round(battle, group), bool(battle.fray and battle.fray.figures == group)) for group in groups]


def _rim(base: Footprint) -> list[Point]:
    return [(round(x, 2), round(y, 2)) for x, y in base.outline()]


def _latest_rolls(battle: Battle) -> dict[str, object]:
    latest = battle.open or battle.shown
    blow = next((roll for roll in reversed(latest) if isinstance(roll, Blow) and roll.faces), None)
    return {
        "id": f"{battle.showing}.{sum(len(trial.throws) for trial in battle.open)}",
        "rolls": [_roll(battle, roll) for roll in latest[-_ROLLS_SHOWN:]],
        "caption": battle.caption,
        "victim": battle.figure(blow.target).name if blow else "",
        "double_six": blow is not None and blow.faces == (6, 6),
        "cell": blow and wound_table.cell(blow.faces, blow.total, blow.rows or 0),
    }


def _roll(battle: Battle, roll: Trial | Blow) -> dict[str, object]:
    if isinstance(roll, Blow):
        target = battle.figure(roll.target)
        return {"who": target.name, "side": battle.side(target.army), "damage": roll}
    roller = battle.find(roll.figure) or battle.army(roll.army)
    purpose = _("Tactical roll") if roll.purpose == Purpose.tactical else roll.purpose
    return {"who": roller.name, "side": battle.side(roll.army), "damage": None, "trial": roll, "purpose": purpose}


def _links(battle: Battle, viewer: Viewer) -> dict[str, object] | None:
    if battle.stage != "split":
        return None
    kept, links = frays.proposal(battle).pairs, []
    for pair in frays.contacts(battle):
        a, b = map(battle.figure, pair)
        near, far = (figure.footprint.extent(heading(a.at, b.at)) for figure in (a, b))
        where = between(a.at, b.at, near / (near + far))
        links.append(("+".join(pair), frays.title(battle, pair), where, "+".join(pair) in kept))
    return {"links": links, "offer": f"{battle.tactician}.resplit" if viewer.controls(battle.tactician) else ""}
