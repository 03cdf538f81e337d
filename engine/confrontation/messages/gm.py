"""The GM's screen, and why a change by hand cannot be made."""

from engine.api import Message, Messages, Msg, _, message, named, p_


class RefusedChange(Messages, prefix="confrontation.refused.change"):
    too_many_abilities: Message[int] = message("A figure has at most {limit} abilities.")
    gem_range: Message[str, int] = message("{who} holds from 0 to {most} gems.")
    counter_range: Message[str, Msg, int, int] = message("{who}’s {number} runs from {least} to {most}.")
    stat_range: Message[Msg, int] = message("{stat} is a number from 0 to {most}.")
    refusal_range: Message[int] = message("Refusals run from 0 to {most}.")
    scenery: Message[str] = message("{who} is scenery.")
    no_modifier = _("A modifier of 0 would change nothing.")
    already_ended: Message[str] = message("That is no longer on {who}.")
    not_deployed: Message[str] = message("{who} has yet to be deployed.")
    army_deploying: Message[str] = message("{who}’s army is still being deployed.")
    no_room: Message[str] = message("There is no room there for {who}.")
    crowded = _("That would put more enemies round a base than it allows.")
    no_door = _("There is no door there.")
    not_their_turn: Message[str] = message("It is not the turn of {army}.")
    too_many_hidden: Message[int] = message("At most {most} figures can be hidden.")


class GmButton(Messages, prefix="confrontation.gm_button"):
    skip: Message[str] = message("Skip this turn of {army}")
    bring_back = _("Bring back")
    copy = _("Copy")
    remove = _("Remove")
    faith = _("Faith")


# fmt: off
FATES: dict[str, Msg] = named("confrontation.fate", {
    "coming": _("yet to arrive"), "placing": _("being deployed"), "fallen": _("fallen"), "killed": _("killed"),
    "fled": p_("state", "fled"),
})
# fmt: on
