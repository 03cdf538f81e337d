"""The limits on an army. The log stores those that an army breaks."""

from engine.api import Message, Messages, Words, _, message


class LimitName(Messages, prefix="confrontation.limit"):
    points = _("Points")
    characters = _("Characters")
    allies = _("Allies")
    machines = _("War machines and crews")
    figures = _("Figures")
    one_figure = _("Dearest figure")
    characters_once = _("Each Character once")
    may_join = _("Each Ally may join")
    artifacts = _("Artifacts within each figure’s limit")


class Measure(Messages, prefix="confrontation.limit_measure"):
    points: Message[int, int] = message("{spent} of {most} points")
    between: Message[int, int, int] = message("{spent} points, of {least} to {most}")
    figures: Message[int, int] = message("{count} of {most}")
    broken_by: Message[Words] = message("not so for {names}")
