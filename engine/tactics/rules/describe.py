"""A technique's numbers in a line."""

from engine.core.words import counted
from engine.tactics.model.content import Technique
from engine.tactics.rules import damage


def summary(technique: Technique, tier: int) -> str:
    t = technique
    span = f"{t.least}–{t.most}" if t.least < t.most else str(t.most)
    dice = f"{damage.table_dice(tier, t.column)}d{t.sides} ({t.column.title()})" if t.column else f"{t.dice}d{t.sides}"
    parts = [
        f"{'Melee, range' if t.melee else 'Range'} {span}" if t.most else "Around itself" if t.size else "On itself",
        {"one": "", "line": "a line", "cross": f"a cross of {t.size}", "burst": f"a burst of {t.size}"}[t.area],
        "friend and foe alike" if t.affects == "everyone" else "",
        {"damage": f"{dice} damage", "healing": f"{'revives with' if t.affects == 'fallen' else 'heals'} {dice}"}.get(
            t.does, ""
        ),
        f"{t.rate}% {t.bane.title()} for {counted(t.turns, 'turn')}" if t.bane else "",
        f"{t.boon.title()} for {counted(t.turns, 'turn')}" if t.boon else "",
        "cures all banes" if t.cures else "",
    ]
    return " · ".join(filter(None, parts))
