"""The parts of the page, each as the smallest value that it can be drawn from."""

from collections.abc import Mapping

import shapely
from cachetools import LRUCache, cached

from engine.confrontation.model.geometry import Point, between
from engine.confrontation.model.magic import ELEMENTS, SHORT, Miracle
from engine.confrontation.model.state import Army, Battle, Blow, Figure, Trial
from engine.confrontation.rules import (
    activation,
    describe,
    frays,
    invocations,
    pursuit,
    stats,
    suggestions,
    victory,
    wounds,
)
from engine.confrontation.rules.view import View
from engine.confrontation.ui import prompts
from engine.confrontation.ui.charts import CHARTS
from engine.core.game.ui import Region
from engine.core.game.viewer import Viewer

_OUTLINE_MARGIN = 0.5
_ROLLS_SHOWN = 3


def regions(view: View, players: Mapping[str, str]) -> dict[str, Region]:
    battle, viewer = view.battle, view.viewer
    figures, onlooker = on_show(view), not (viewer.gm or viewer.seats)
    lit = {
        figure.id: suggestions.is_done(battle, figure) and not figure.blank
        for figure in activation.active(battle)
        if not battle.rite
    }
    lit |= {figure.id: False for figure in (*pursuit.pursuers(battle), *(f for f in figures if f.fate == "placing"))}
    mine = [army for army in battle.armies if viewer.runs(army.id, players)]
    parts = {
        "board": _region("board", onlooker),
        "armies": _region("armies", [_army(view, army, players) for army in battle.armies]),
        "terrain": _region("terrain", (battle.ground, battle.open_doors)),
        "features": _region("features", _features(battle)),
        "outlines": _region("outlines", {"frays": _outlines(battle), "combat": battle.stage in ("split", "combat")}),
        "figures": _region("figures", [figure.id for figure in figures]),
        **{f"figure-{f.id}": _region("figure", _figure(view, f, lit.get(f.id))) for f in figures},
        **{f"badges-{f.id}": _region("badges", _badges(battle, f)) for f in figures},
        "links-between": _region("links", _links(battle, viewer)),
        "stage": _region("stage", _stage(battle)),
        "game-prompts": _region("prompts", onlooker),
        "hands": _region("hands", [hand for army in mine if (hand := prompts.hand_of(battle, army))]),
        "fray": _region("fray", battle.fray and prompts.combat_of(battle, battle.fray, [army.id for army in mine])),
    }
    if viewer.amends:
        tools = {"over": battle.stage == "over", "armies": [(a.id, a.name) for a in battle.armies], "gm": viewer.gm}
        lost = [(f.id, f.name) for f in battle.figures if f.fate in ("fallen", "killed", "fled")]
        doors = viewer.gm and any(wall.door for wall in battle.ground.walls)
        parts["game-tools"] = _region("tools", tools | {"rounds": battle.rounds, "lost": lost, "doors": doors})
    return parts


def on_show(view: View) -> list[Figure]:
    return [
        f
        for f in view.battle.figures
        if f.fate in ("standing", "hidden") or (f.fate == "placing" and view.viewer.controls(f.army))
    ]


def sheet(view: View, piece: str) -> Region:
    battle, figure = view.battle, view.battle.figure(piece)
    known = [
        (k, describe.invocation(k), describe.aspects(k) if isinstance(k, Miracle) else "")
        for k in invocations.known_to(figure)
    ]
    value = {
        "army": battle.army(figure.army).name,
        "abilities": [describe.ability(ability) for ability in figure.profile.abilities],
        "known": known,
        "lasting": list(battle.lasting_on(figure)),
        "amends": view.viewer.amends and battle.stage != "over",
        "stats": SHORT,
        "elements": ELEMENTS,
    }
    return _region("sheet", _figure(view, figure, None) | value)


def _region(name: str, value: object) -> Region:
    return Region(f"confrontation/{name}.html", value)


def _figure(view: View, figure: Figure, done: bool | None) -> dict[str, object]:
    """`done` is None unless it is the figure's turn."""
    battle = view.battle
    return {
        "figure": figure,
        "side": battle.side(figure.army),
        "lit": done is not None,
        "done": bool(done),
        "yours": view.viewer.controls(figure.army),
        "numbers": _numbers(battle, figure),
        "states": describe.states(battle, figure),
    }


@cached(LRUCache(2048), key=lambda battle, figure: (figure, battle.lasting))
def _numbers(battle: Battle, figure: Figure) -> Mapping[str, object]:
    numbers = {short: stats.value(battle, figure, stat) for stat, short in SHORT.items()}
    return {**numbers, "MOV": f"{stats.movement(battle, figure):g}"}


def _badges(battle: Battle, figure: Figure) -> dict[str, object]:
    shown = {name: getattr(figure, name) for name in ("id", "at", "radius", "structure", "wound")}
    shown["structure"] = "?" if figure.blank and figure.structure else figure.structure
    return shown | {"states": describe.states(battle, figure)}


def _army(view: View, army: Army, players: Mapping[str, str]) -> dict[str, object]:
    battle, side = view.battle, view.battle.side(army.id)
    return {
        "id": army.id,
        "name": army.name,
        "emblem": army.emblem,
        "side": side,
        "player": "You" if army.id in view.viewer.seats else players.get(army.id, ""),
        "score": victory.scores(battle)[side],
        "unit": "objective" if battle.objectives else "point",
        "cards": (len(army.pile), len(army.reserve), army.refusals) if battle.stage in ("lead", "activation") else None,
        "tactician": army.id == battle.tactician,
        "magicians": [(f.name, f.gems) for f in battle.standing(army.id) if f.profile.magic and not f.blank],
        "priests": [(f.name, f.faith) for f in battle.standing(army.id) if f.profile.faith and not f.blank],
    }


def _features(battle: Battle) -> dict[str, object]:
    deploying = {figure.army for figure in battle.figures if figure.fate == "placing"}
    holders = [(objective, victory.holder(battle, objective)) for objective in battle.objectives]
    return {
        "zones": [(side, army.zone) for side, army in enumerate(battle.armies) if army.id in deploying],
        "objectives": [(objective, battle.side(holder) if holder else None) for objective, holder in holders],
        "fallen": [(f.at, f.radius, f.name) for f in battle.figures if f.fate == "fallen"],
    }


def _outlines(battle: Battle) -> list[tuple[list[Point], bool]]:
    """Round each fray, or each combat once they are split, with whether it is the one being fought."""
    if battle.stage == "combat":
        groups = [fray.figures for fray in (*battle.frays, battle.fray) if fray and fray.figures]
    else:
        pairs = frays.pairs_in(battle, frays.proposal(battle)) if battle.stage == "split" else frays.contacts(battle)
        groups = frays.groups(pairs)
    return [(_outline(battle, group), bool(battle.fray and battle.fray.figures == group)) for group in groups]


@cached(LRUCache(1024), key=lambda battle, group: tuple((f.at, f.radius) for f in map(battle.figure, group)))
def _outline(battle: Battle, group: tuple[str, ...]) -> list[Point]:
    bases = [shapely.Point(f.at).buffer(f.radius + _OUTLINE_MARGIN, quad_segs=4) for f in map(battle.figure, group)]
    return [
        (round(x, 2), round(y, 2)) for x, y in shapely.get_coordinates(shapely.union_all(bases).convex_hull).tolist()
    ]


def _links(battle: Battle, viewer: Viewer) -> dict[str, object] | None:
    if battle.stage != "split":
        return None
    kept, links = frays.proposal(battle).pairs, []
    for pair in frays.contacts(battle):
        a, b = map(battle.figure, pair)
        where = between(a.at, b.at, a.radius / (a.radius + b.radius))
        links.append(("+".join(pair), frays.title(battle, pair), where, "+".join(pair) in kept))
    return {"links": links, "offer": f"{battle.tactician}.resplit" if viewer.controls(battle.tactician) else ""}


def _stage(battle: Battle) -> dict[str, object]:
    def about(roll: Trial | Blow) -> tuple[str, int]:
        figure = battle.find(roll.target if isinstance(roll, Blow) else roll.figure)
        army = battle.army(roll.army if isinstance(roll, Trial) else battle.figure(roll.target).army)
        return (figure or army).name, battle.side(army.id)

    latest = battle.open or battle.shown
    blows = [roll for roll in latest if isinstance(roll, Blow) and roll.faces]
    return {
        "id": f"{battle.showing}.{sum(len(trial.throws) for trial in battle.open)}",
        "rolls": [(*about(roll), isinstance(roll, Blow), roll) for roll in latest[-_ROLLS_SHOWN:]],
        "caption": battle.caption,
        "victim": about(blows[-1])[0] if blows else "",
        "double_six": bool(blows) and blows[-1].faces == (6, 6),
        "cell": wounds.cell(blows[-1].faces, blows[-1].total) if blows else None,
        "table": CHARTS["wounds"],
    }
