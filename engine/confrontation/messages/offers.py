"""The buttons and fields that a player is offered."""

from engine.api import Message, Messages, Msg, Words, _, message, p_, plural


class ArmyOffer(Messages, prefix="confrontation.army_offer"):
    deploy_all: Message[str] = message("Deploy all of {army}")
    deploy_cards: Message[Msg] = message("Deploy {cards}")
    suggested_order = _("Take the suggested order")
    end_turn = _("End the turn")
    keep_lead = _("End it and go again (Authority)")
    keep_lead_hint = _("Uses Authority, once a round, to take the next turn too.")
    accept_split = _("Fight them as outlined")
    change_split = _("Change the split")
    pairs = _("Who fights whom")
    suggested_dice = _("Place them as suggested")
    hand_over = _("Fight on with my defaults")
    stay = _("Stay put")
    take_gems: Message[Msg] = message("Take {gems}")
    other_gems = _("Pick other gems")
    other_gems_hint: Message[Msg, Words] = message("{gain} Its spells: {spells}.")
    spell_cost: Message[str, Msg] = message("{name}, {cost}")


class Prompt(Messages, prefix="confrontation.prompt"):
    """The line above a player's buttons."""

    deploy = _("Drag your figures about in your zone. The enemy cannot see them yet.")
    reinforce = _("Reinforcements have come. Drag them into place in your zone.")
    order = _("The order of the cards.")
    cast = _("Pick a spell below, or drag the magician to move.")
    call = _("Pick a miracle below, or drag the priest to move.")
    fire = _("Fire from where you stand, or drag a lit figure to move.")
    move = _("Drag a lit figure to move, or onto an enemy to charge.")
    disengage = _("End the turn to stay and fight, or try to disengage.")
    door = _("There is a door within reach.")
    turn = _("They can only turn now.")
    ambush = _("A hidden figure can act, which reveals it. Pick it, and then a place or an enemy.")
    split = _("Split the frays into combats. To change the split, click a link between two figures.")
    dice = _("The combat dice.")
    pursue = _("Pursuit: drag a survivor up to half its MOV, or into another combat.")
    gems: Message[str, int] = plural("{who} gains {n} gem.", "{who} gains {n} gems.")
    more_gems: Message[str, int, Msg] = plural(
        "{who} gains {n} gem, on top of {held}.", "{who} gains {n} gems, on top of {held}."
    )


class Action(Messages, prefix="confrontation.action"):
    place = _("Place")
    deploy = _("Deploy this card")
    turn = _("Turn")
    move = _("Move")
    walk: Message[float] = message("Walk {most} cm")
    run: Message[float] = message("Run {most} cm")
    cover: Message[float] = message("Under cover {most} cm")
    or_in_the_air: Message[Msg, float] = message("{pace} ({most} flying)")
    charge = p_("verb", "Charge")
    engage = _("Engage")
    pursue = _("Pursue")
    pursue_into_contact = _("Pursue into contact")
    disengage = _("Disengage")
    fire = p_("verb", "Fire")
    open_door = _("Open the door")
    close_door = _("Close the door")


class Hint(Messages, prefix="confrontation.hint"):
    place = _("Anywhere in your zone.")
    deploy = _("Shows only this card’s figures. The enemy then deploys one of theirs.")
    turn = _("A figure sees the half of the table ahead of it. With no form open, drag the handle in front of it.")
    move = _("Walk, run or move under cover.")
    reveals = _("This reveals it.")
    walk = _("It may also shoot, cast or call.")
    run = _("It does nothing else.")
    cover = _("Shots at it are 2 harder this round. It does nothing else.")
    charge = _("Up to twice its MOV, at an enemy in sight. Enough Force gives them −1.")
    engage = _("Into contact with no need for sight, and no penalty for the enemy.")
    pursue = _("Up to half its MOV.")
    pursue_into_contact = _("It fights again if their combat is still to come.")
    disengage = _("Success lets it walk or engage. After a failure, all its combat dice go in defence.")
    fire: Message[str, int, float, float, float] = message("{weapon}: STR {strength}, at {short}/{medium}/{long} cm.")
    door = _("It costs nothing.")


class Level(Messages, prefix="confrontation.level"):
    ground = _("On the ground")
    low = _("Level 1")
    high = _("Level 2")


ALTITUDES = (Level.ground, Level.low, Level.high)


class FieldLabel(Messages, prefix="confrontation.field"):
    to = _("To")
    via = _("Waypoints")
    toward = _("Toward")
    pace = _("Pace")
    altitude = _("Altitude")
    target = _("Target")
    side = _("Side")
    by = _("By")
    mastery = _("Further gems, for a die each")
    spare = _("Taken first from")
    summoned_at = _("Summoned at")
    bond = _("Further faith, for a die each")
