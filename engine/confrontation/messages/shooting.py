"""What is said about the abilities of shooters, and about artillery."""

from engine.api import Message, Messages, Msg, Words, _, message, named, plural


class RefusedFire(Messages, prefix="confrontation.refused.fire"):
    only_fires: Message[str, Words] = message("{who} does nothing but fire, because of {ability}.")
    heavy = _("Heavy artillery cannot both move and fire.")
    no_crew: Message[str, int] = message(
        "{who} needs a crewman within {reach} cm, who is free to act and touches no enemy."
    )
    off_table = _("Aim at a point on the table.")
    not_in_a_pursuit = _("That ability goes with a charge or an engagement, and not with a pursuit.")
    in_hiding: Message[str] = message("{target} is in hiding, and cannot be chosen as a target.")


class ShotTerm(Messages, prefix="confrontation.shot_term"):
    assaulting = _("while assaulting")
    gunner: Message[str] = message("AIM of {who}")
    damaged = _("damaged machine")
    halved = _("halved, off the point of impact")
    slowed: Message[int] = plural("for {n} figure struck", "for {n} figures struck")
    scatter = _("Where the shot lands")


class ShotOdds(Messages, prefix="confrontation.shot_odds"):
    wounding = _("to wound or kill")
    wounding_plainly = _("to wound or kill with a plain shot")
    wounding_with: Message[Words] = message("to wound or kill with {ability}")
    shots: Message[int] = plural(
        "It has {n} shot left, counting this one.", "It has {n} shots left, which may have different targets."
    )
    assault_hit: Message[int] = message("the shot hits, against {difficulty}")
    assault_wound = _("the shot wounds or kills")
    wounding_figure: Message[str] = message("to wound or kill {who}")
    wounding_friend: Message[str] = message("to wound or kill {who}, a friend")
    zone: Message[float] = message("It strikes every base within {cm} cm. Click the table to aim at a point.")
    scatters: Message[int] = message("A miss lands {cm} cm away.")
    runs_on_after_a_kill = _("After a kill, the shot runs on.")
    runs_on_after_a_wound = _("After a wound, the shot runs on.")


# By the face of the die, clockwise from straight ahead.
# fmt: off
SCATTER_WAYS: dict[int, Msg] = named("confrontation.scatter", {
    1: _("long"), 2: _("long and to the right"), 3: _("short and to the right"), 4: _("short"),
    5: _("short and to the left"), 6: _("long and to the left"),
})
# fmt: on
