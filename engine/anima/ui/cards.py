"""A character's card, cut so that a turn redraws only the few parts of it that change every turn."""

from collections.abc import Mapping
from functools import lru_cache

from engine.anima.model.options import Options
from engine.anima.model.state import Conflict, Fighter
from engine.anima.rules import conditions, turns
from engine.anima.rules.pools import cap
from engine.anima.rules.view import View
from engine.core.game.ui import Region

_ON_THE_CARD = (
    "id",
    "name",
    "side",
    "defeated",
    "offstage",
    "veiled",
    "hidden",
    "wounds",
    "tokens",
    "combo",
    "disarmed",
)


def regions(view: View, fighter: Fighter, players: Mapping[str, str]) -> dict[str, Region]:
    conflict, action, pledged = view.conflict, view.conflict.action, 0
    if action and action.stage == "gifts":
        pledged = action.dice if action.who == fighter.id else int(fighter.id in action.givers)
    if conflict.turn:
        active = conflict.turn.who == fighter.id
    else:
        active = conflict.phase == "play" and fighter in turns.yet_to_act(conflict)
    mine, focus = fighter.seat in view.viewer.seats, _focus(conflict, fighter)
    return {
        f"card-{fighter.id}": _card(fighter, players.get(fighter.seat, ""), focus, mine, view.viewer.gm),
        **_changing(fighter, conflict.options, active, pledged),
    }


def standing(conflict: Conflict, fighter: Fighter) -> dict[str, object]:
    """What a sheet shows of the card."""
    return {
        "fighter": fighter,
        "defense": conditions.defense(fighter),
        "action_cap": cap(conflict.options, fighter, "action"),
        "charge_cap": cap(conflict.options, fighter, "charge"),
        "focus": _focus(conflict, fighter),
        "conditions": _conditions(fighter),
    }


@lru_cache(maxsize=4096)
def _card(fighter: Fighter, player: str, focus: str, mine: bool, gm: bool) -> Region:
    role = "You" if mine else player or "Free seat"
    value = {
        **{name: getattr(fighter, name) for name in _ON_THE_CARD},
        "sheet": fighter.sheet,
        "role": "Eidolon" if fighter.summoner else fighter.sheet.kind.title() if fighter.side == "foes" else role,
        "mine": mine,
        "gm": gm,
        "defense": conditions.defense(fighter),
        "focus": focus,
        "conditions": _conditions(fighter),
    }
    return Region("anima/card.html", value)


@lru_cache(maxsize=2048)
def _changing(fighter: Fighter, options: Options, active: bool, pledged: int) -> dict[str, Region]:
    who, sheet = fighter.id, fighter.sheet
    parts = {f"turn-{who}": Region("anima/turn.html", (who, active, fighter.turn == "done" and not fighter.defeated))}
    if not fighter.veiled:
        trays = {
            "action": (fighter.action, cap(options, fighter, "action"), pledged),
            "strike": (fighter.strike, 0, 0),
            "charge": (fighter.charge, cap(options, fighter, "charge"), 0),
        }
        parts |= {f"tray-{pool}-{who}": Region("anima/tray.html", (who, pool, *tray)) for pool, tray in trays.items()}
        marks = (who, sheet.skills, fighter.marked_skills, sheet.traits, fighter.marked_traits)
        parts[f"marks-{who}"] = Region("anima/marks.html", marks)
    return parts


def _focus(conflict: Conflict, fighter: Fighter) -> str:
    focus = conflict.find(fighter.focus) if fighter.focus else None
    return focus.name if focus else ""


def _conditions(fighter: Fighter) -> list[tuple[str, str, bool]]:
    return [(c, conditions.MEANINGS[c], c in conditions.BOONS) for c in fighter.conditions]
