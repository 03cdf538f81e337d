"""The parts of the page, each as the smallest value that it can be drawn from."""

from collections.abc import Mapping

from msgspec.structs import replace

from engine.anima.messages.progress import PC_VERDICTS, VERDICTS
from engine.anima.messages.terms import SIDE_TITLES_IF, SIDES
from engine.anima.model.state import Conflict, Fighter, PastStrike
from engine.anima.rules import descriptions
from engine.anima.rules.goals import is_closed
from engine.anima.rules.offers import proposals
from engine.anima.rules.view import View
from engine.anima.ui import cards, goals, latest_roll
from engine.api import Region, remembered

_MAX_EARLIER_STRIKES = 6


def regions(view: View, players: Mapping[str, str]) -> dict[str, Region]:
    conflict, present = view.conflict, on_show(view)
    rows = {side: [fighter.id for fighter in present if fighter.side == side] for side in SIDES}
    may_call_scene = view.viewer.gm and conflict.phase == "over" and not conflict.decisions
    proposer = proposals.proposer(conflict, view.viewer)
    prompts = {"strikes": _strikes_to_describe(view, players), "may_call_scene": may_call_scene}
    # Viewers mostly differ only in their questions and orders. Without those, they share the work on the board.
    on_board = replace(conflict, decisions=(), orders=(), plans=())
    parts = {
        "board": Region(
            "anima/board.html",
            {
                "rows": rows,
                "gate_until": conflict.gate_until,
                "titles": SIDE_TITLES_IF[conflict.among_pcs],
                "darkness": conflict.darkness,
                "conditions": goals.conflict_conditions(conflict),
            },
        ),
        "propose": Region("anima/propose.html", proposer.id if proposer else ""),
        **_middle(on_board),
        "game-prompts": Region("anima/prompts.html", prompts),
    }
    parts |= cards.regions(on_board, view.viewer, present, players)
    if view.viewer.gm:
        parts["game-tools"] = Region("anima/tools.html", _gm_tools(conflict))
    return parts


def on_show(view: View) -> list[Fighter]:
    """Those on the field, and for the GM the hidden adversaries too."""

    def is_shown(fighter: Fighter) -> bool:
        return fighter.place == "field" or (view.viewer.gm and fighter.out_of_sight and fighter.place == "bench")

    return list(filter(is_shown, view.conflict.fighters))


@remembered
def _middle(conflict: Conflict) -> Mapping[str, Region]:
    return {
        "goals": Region("anima/goals.html", goals.rows(conflict)),
        "stage": Region("anima/stage.html", latest_roll.summary(conflict)),
    }


def _strikes_to_describe(view: View, players: Mapping[str, str]) -> list[dict[str, object]]:
    """One is asked for at a time, or those that nobody cares to describe would pile up.

    The page shows the others only to someone who had begun to type.
    """
    conflict = view.conflict
    strikers = (fighter for fighter in conflict.fighters if fighter.may_describe or fighter.undescribed)
    own = [fighter for fighter in strikers if view.viewer.runs(fighter.seat, players)]
    latest = conflict.last_action.who if conflict.last_action else ""
    invited = [fighter for fighter in own if fighter.may_describe]
    asked = min(invited, key=lambda fighter: fighter.id != latest, default=None)
    current = descriptions.current_strike(asked) if asked else None

    earlier = [(fighter, past) for fighter in own for past in fighter.undescribed if past != current]
    earlier.sort(key=lambda pair: pair[1].action, reverse=True)
    prompts = [_strike_prompt(asked, current, asked=True)] if asked else []
    prompts += [_strike_prompt(fighter, past, asked=False) for fighter, past in earlier[:_MAX_EARLIER_STRIKES]]
    return prompts


def _strike_prompt(fighter: Fighter, strike: PastStrike | None, asked: bool) -> dict[str, object]:
    return {"who": fighter.id, "name": fighter.name, "strike": strike, "asked": asked}


def _gm_tools(conflict: Conflict) -> dict[str, object]:
    return {
        "phase": conflict.phase,
        "darkness": conflict.darkness,
        "round_limit": conflict.round_limit,
        "goals": [
            (goal.id, goal.name) for goal in conflict.goals if not (is_closed(conflict, goal) or conflict.among_pcs)
        ],
        "among_pcs": conflict.among_pcs,
        "verdicts": [(side, (PC_VERDICTS if conflict.among_pcs else VERDICTS)[side]) for side in SIDES],
        "overarching": conflict.overarching,
        "present": [(fighter.id, fighter.name) for fighter in conflict.fighters if fighter.place == "field"],
    }
