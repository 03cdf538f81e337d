"""Why a command cannot be played."""

from engine.api import Message, Messages, Msg, Words, _, message, named, plural


class Refused(Messages, prefix="confrontation.refused"):
    battle_over = _("The battle is over.")
    moved_on = _("Too late: the game has moved on since that was offered.")
    no_figure = _("There is no such figure.")
    no_army = _("There is no such army.")
    no_card = _("There is no such card.")
    bad_place = _("A place on the table is two numbers of centimetres, such as “12.5,30”.")
    not_on_table: Message[str] = message("{who} is not on the table.")
    forbidden: Message[str, Words] = message("{who} cannot do that, because of {ability}.")


class RefusedArmy(Messages, prefix="confrontation.refused.army"):
    same_ids = _("The two armies need different ids.")
    too_many_figures: Message[int] = message("A battle holds at most {most} figures.")
    too_many_in_all: Message[int] = message(
        "This battle has had {most} figures. Bring back one that was lost, or start another battle."
    )
    too_many_cards: Message[int, int] = message("An army fields at most {most} cards, not {cards}.")
    deploying: Message[str] = message("{army} has begun to deploy.")
    already_here: Message[str] = message("{army} is already in this battle.")
    nobody_at_start = _("Add a card that deploys at the start.")
    no_zone: Message[str] = message("Draw a zone for {army}.")
    zone_too_small: Message[str] = message(
        "The zone of {army} has too little clear ground for its figures. Draw it larger."
    )


class RefusedPlace(Messages, prefix="confrontation.refused.place"):
    table_full: Message[str] = message("There is no room on the table for {who}.")
    not_deploying: Message[str] = message("{who} is not being deployed.")
    outside_zone = _("A base must be deployed wholly inside its army’s zone.")
    off_table = _("A base must stay wholly on the table.")
    in_the_way: Message[Words] = message("There is no room there: {obstacle} is in the way.")
    touches: Message[str] = message(
        "That touches {enemy}. Only a charge, an engagement or a pursuit may end in contact."
    )
    already_deployed = _("That has already been deployed.")
    out_of_turn: Message[str] = message("Cards are deployed in turn, and {army} is next.")


class RefusedCards(Messages, prefix="confrontation.refused.cards"):
    already_ordered = _("The cards have already been put in order for this round.")
    wrong_pile: Message[int] = plural(
        "The pile must hold each of your {n} card once.", "The pile must hold each of your {n} cards once."
    )
    foreign_commander = _("The Tactical roll is made by one of your own figures.")
    not_your_turn = _("It is not your turn.")
    no_authority = _("Keeping the lead takes a figure with Authority to spare, and cards to play.")


class RefusedAction(Messages, prefix="confrontation.refused.action"):
    not_active: Message[str] = message("{who} acts when its card is played.")
    awaiting_opposition = _("The enemy has yet to say whether they oppose it.")
    after_disengaging = _("A figure that has disengaged may only walk or engage.")
    in_contact: Message[str] = message("{who} is in contact, and must disengage first.")
    # In these, `done` is from DEEDS_DONE.
    one_move: Message[str, Msg] = message("{who} has {done}, and has only one move.")
    charge_is_exclusive: Message[str, Msg] = message("{who} has {done}, and a charge is exclusive.")
    this_is_exclusive: Message[str, Msg] = message("{who} has {done}, and that is an exclusive action.")
    no_run_after: Message[str, Msg] = message("{who} has {done}, and a run cannot be combined with that.")
    turned_instead: Message[str, Msg] = message("{who} has {done}, which was its move.")
    that_was_exclusive: Message[str, Msg] = message("{who} has {done}, which is an exclusive action.")
    no_action_after: Message[str, Msg] = message("{who} has {done}, which cannot be combined with that.")
    one_action: Message[str, Msg] = message("{who} has {done}, and has only one action besides its move.")


class RefusedMove(Messages, prefix="confrontation.refused.move"):
    immobile: Message[str] = message("{who} cannot move.")
    waypoint_blocked = _("There is no room for the base at one of the waypoints.")
    # In these, `move` is from MOVE_NAMES.
    too_far: Message[str, Msg, float] = message("{cm} cm; {move} is {most}.")
    too_far_over_rough: Message[str, Msg, float] = message("{cm} cm with the rough ground; {move} is {most}.")
    too_far_with_levels: Message[str, Msg, float] = message("{cm} cm with the change of altitude; {move} is {most}.")
    no_way = _("No way there was found. If there is one, add a waypoint.")
    nowhere_to_face = _("Point at somewhere for it to face.")
    no_door: Message[str, int] = message("{who} must be within {reach} cm of a door.")
    in_doorway: Message[str] = message("{who} is standing in the doorway.")
    not_an_enemy = _("Only an enemy on the table can be assaulted.")
    cannot_fly: Message[str] = message("{who} cannot fly.")
    no_waypoints: Message[str] = message("{who} moves only forward, and takes no waypoints.")
    way_ahead_blocked: Message[str] = message("{who} moves only forward, and has no clear way there.")
    no_way_in: Message[str] = message("No way into contact with {target} was found. If there is one, add a waypoint.")
    surrounded: Message[str, int] = message("{target} already touches {most} enemies, the most that its base allows.")
    no_slot: Message[str] = message("Every slot round the base of {target} is taken.")
    nobody_in_reach = _("It can reach no enemy.")
    nobody_in_sight = _("It can reach no enemy in sight.")
    nobody_within: Message[float] = message("It can reach no enemy within {most} cm.")
    nobody_in_sight_within: Message[float] = message("It can reach no enemy in sight within {most} cm.")


class RefusedDisengage(Messages, prefix="confrontation.refused.disengage"):
    not_in_contact: Message[str] = message("{who} is not in contact with an enemy.")
    has_moved: Message[str] = message("{who} has had its move.")
    too_small = _("To disengage by STR, a figure must be larger than all of its opponents.")
    too_weak: Message[int, int] = message("To disengage by STR, its {strength} must exceed their RES of {resilience}.")


class RefusedShot(Messages, prefix="confrontation.refused.shot"):
    behind: Message[str, str] = message("{who} cannot see {target}, who is behind it.")
    out_of_sight: Message[str, str, Words] = message("{who} cannot see {target}: {obstacle} is in the way.")
    two_levels_away: Message[str] = message("{target} is two levels of altitude away, and out of reach.")
    no_weapon: Message[str] = message("{who} has no ranged weapon.")
    in_contact: Message[str] = message("{who} cannot shoot with an enemy in contact.")
    not_an_enemy = _("Only an enemy on the table can be shot at.")
    out_of_range: Message[str, float] = message("{cm} cm; long range is {most}.")


class RefusedCombat(Messages, prefix="confrontation.refused.combat"):
    not_splitting = _("The frays are not being split now.")
    not_the_splitter = _("The winner of the Tactical roll splits the frays.")
    apart: Message[str, str] = message("Opponents must touch, and {one} and {other} do not.")
    several_against_several: Message[Msg, int, int] = message(
        "{combat} is {ours} against {theirs}. A combat is one against one or several."
    )
    left_out: Message[str] = message("{who} touches an enemy, and must be in a combat.")
    not_placing = _("No dice are being placed now.")
    loser_first = _("The loser of Initiative places dice first, and then the winner.")
    not_yours: Message[str] = message("{who} is not yours in this combat.")
    too_many_dice: Message[int, str, int] = plural(
        "{n} die in attack; {who} has {dice}.", "{n} dice in attack; {who} has {dice}."
    )
    cannot_attack: Message[int, Words] = plural("{n} die in attack; {why}", "{n} dice in attack; {why}")
    attack_limit: Message[str, Words, int, int] = message(
        "{who} is {state}, so at most {most} of its {dice} may attack."
    )
    kept_in_defence: Message[str, Words] = message("{who} must keep the die from {ability} in defence.")
    must_attack: Message[int, str, int] = plural(
        "{n} die in attack; {who} must put at least {least} there.",
        "{n} dice in attack; {who} must put at least {least} there.",
    )
    nothing_to_hand_over = _("There is no combat to leave to your defaults.")
    not_a_survivor = _("Only the survivors of a combat that has just been won may pursue.")
    has_pursued: Message[str] = message("{who} has already pursued.")
    held: Message[str] = message("{who} still touches an enemy, and cannot move away.")
    no_pursuers = _("You have nobody who could pursue.")


class RefusedMagic(Messages, prefix="confrontation.refused.magic"):
    no_magician: Message[str] = message("{who} is no magician.")
    no_priest: Message[str] = message("{who} is no priest.")
    unknown_spell: Message[str] = message("{who} does not know that spell.")
    unknown_miracle: Message[str] = message("{who} does not know that miracle.")
    too_often: Message[str, int] = plural(
        "{name} may be tried {n} time a round.", "{name} may be tried {n} times a round."
    )
    needs_enemy: Message[str] = message("{name} targets an enemy on the table.")
    needs_friend: Message[str] = message("{name} targets a friend on the table.")
    needs_user: Message[str] = message("{name} targets only its own user on the table.")
    needs_figure: Message[str] = message("{name} targets a figure on the table.")
    too_few_gems: Message[str, Msg, str, Msg] = message("{name} costs {cost}; {who} has {held}.")
    too_much_mastery: Message[int, str, int] = plural(
        "{n} gem for mastery; {who} has {left} to spare.", "{n} gems for mastery; {who} has {left} to spare."
    )
    lacks_aspect: Message[str, Msg, int, str, int] = message("{name} needs {aspect} {needed}; {who} has {held}.")
    too_little_faith: Message[str, int, str, int] = message("{name} costs {cost} faith; {who} has {held}.")
    out_of_range: Message[str, str, float] = message("{cm} cm; the range of {name} is {range}.")
    too_much_bond: Message[int, str, int] = message("{bond} faith for the bond; {who} has {left} to spare.")
    no_gems_owed: Message[str] = message("{who} has no gems to pick.")
    foreign_element: Message[str, Msg] = message("{who} does not master {element}.")
    wrong_gem_count: Message[int, str, int] = plural("{n} gem; {who} takes {owed}.", "{n} gems; {who} takes {owed}.")


# fmt: off
DEEDS_DONE: dict[str, Msg] = named("confrontation.deed_done", {
    "turn": _("turned"), "walk": _("walked"), "run": _("run"), "cover": _("moved under cover"),
    "charge": _("charged"), "engage": _("engaged"), "fire": _("fired"), "cast": _("cast a spell"),
    "call": _("called a miracle"), "free": _("disengaged"), "stuck": _("failed to disengage"), "flee": _("fled"),
})
MOVE_NAMES: dict[str, Msg] = named("confrontation.move", {
    "walk": _("a walk"), "run": _("a run"), "cover": _("a move under cover"), "pursue": _("a pursuit"),
    "charge": _("a charge"), "engage": _("an engagement"),
})
# fmt: on
