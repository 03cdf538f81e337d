"""The reasons for which a command about fog, doors or exploring is refused."""

from engine.core.messages import Message, Messages, _, message


class FogRefused(Messages, prefix="core.fog"):
    """The refusals that games with fog share."""

    no_such_door = _("There is no such door.")
    no_such_light = _("There is no light there.")
    no_wall_there = _("There is no wall, door or window there.")
    no_such_group = _("No such group is waiting.")
    off_the_map = _("That place is off the map.")
    too_short = _("A wall needs two different ends.")
    too_many_walls: Message[int] = message("A map holds at most {limit} walls, doors and windows.")
    too_many_lights: Message[int] = message("A map holds at most {limit} lights.")
    fog_is_off = _("Fog is off, so the players see the whole map.")
    not_enclosed = _("Walls do not enclose that place. Use the brush or the rectangle.")
    not_exploring = _("Nobody is exploring now.")
    nobody_sighted = _("No enemy has been sighted.")
    paused = _("The GM has paused exploring.")
    halted = _("An enemy is in sight. Wait for the GM to start the fight or let it pass.")
    locked = _("That door is locked.")
    unseen_ground = _("You cannot see that place.")
