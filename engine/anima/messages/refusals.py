"""Why a command is refused, in the order of the rulebook."""

from engine.api import Message, Messages, Words, _, message, named, plural


class Refused(Messages, prefix="anima.refused"):
    needs_condition: Message[str, Words] = message("{power} needs a target who is {condition}.")
    vortex_blocks: Message[str] = message("A vortex blocks charge powers until {who} next acts.")
    cannot_spawn: Message[str] = message("{who} cannot spawn a swarm.")
    too_many_swarms: Message[str, int] = plural(
        "{who} can have {n} swarm at a time.", "{who} can have {n} swarms at a time."
    )
    has_struck: Message[str] = message("{who} has struck already in this round.")
    not_that_element: Message[str] = message("{who} cannot give a strike that element.")
    one_element: Message[Words] = message("A strike has only one element, and this one would have {elements}.")
    no_character = _("There is no such character in this conflict.")
    no_goal = _("There is no such goal in this conflict.")
    forbidden: Message[Words, str] = message("{trait} keeps {who} from doing that.")

    # Before a conflict, and between two.
    gm_begins = _("The GM begins the conflict.")
    already_begun = _("The conflict has already begun.")
    too_many_characters: Message[int] = message("A conflict holds at most {limit} characters.")
    name_taken: Message[str] = message("There is already someone called {name}.")
    kept_character = _("That character belongs to the campaign. Change them, or make another, on the Party page.")
    still_in_play = _("End this conflict before starting the next.")
    no_party = _("Nobody in the party can fight yet. Make or heal a character on the Party page, or bring one back.")
    no_foes = _("There is nobody to fight. Show a prepared fight, or add an adversary on the GM screen.")
    needs_healing: Message[str] = message("{who} is defeated, and must heal a wound before the next conflict.")
    party_defeated = _("The whole party is defeated. Call a character scene first, so they can heal.")
    scene_in_conflict = _("Character scenes come between conflicts.")
    scene_unfinished = _("Some players have yet to take their benefit from the last scene.")

    # Turns.
    not_begun = _("The GM has not begun the conflict yet.")
    over = _("The conflict is over.")
    absent: Message[str] = message("{who} is not in the conflict.")
    defeated: Message[str] = message("{who} is defeated.")
    out_of_fight: Message[str] = message("{who} is out of the fight.")
    other_sides_turn: Message[Words] = message("It is the turn of {side}.")
    no_turn_left: Message[str] = message("{who} has no turn left, and this is the last round.")
    acts_next_round: Message[str] = message("{who} acts again next round.")
    wait_for: Message[str] = message("Wait for {who} to finish their turn.")
    roll_unsettled: Message[str] = message("{who}’s roll must be settled first.")
    stale: Message[str] = message("Too late: {who} has moved since that was chosen.")
    not_repeatable = _("An extra action can only be a strike, an achievement or a power.")
    has_acted: Message[str] = message("{who} has acted. One more action costs an Awesome Token.")
    needs_no_extra: Message[str] = message("{who} has not acted yet, and needs no extra action.")
    must_act: Message[str] = message("{who} has not acted yet. Catching your breath is always open.")

    # Maneuvers and gifts.
    no_skill: Message[str] = message("{who} has no such skill.")
    no_action_dice: Message[str, Words] = message("{who} has no action dice{when}. Catch your breath to regain some.")
    few_action_dice: Message[str, Words, Words] = message("{who} has only {dice}{when}.")
    after_poison = _(" once the poison has taken one")
    after_turn_start = _(" once their turn has started")
    maneuver_dice: Message[int, int] = message("A maneuver takes 1 to {limit} action dice, not {asked}.")
    gifts_closed = _("Too late: that maneuver is no longer taking gifts.")
    not_an_ally = _("Only another player on the same side may give a die.")
    gift_from_eidolon = _("A gift comes from a player’s own character, not from an eidolon.")
    already_gave: Message[str] = message("{who} has already given a die.")
    nothing_to_give: Message[str] = message("{who} has no action die to give.")

    # Rerolls.
    no_trait_bonuses = _("This table does not use trait bonuses.")
    no_trait_to_spend: Message[str] = message("{who} has no such trait to spend.")
    reroll_settled = _("Too late: that roll can no longer be rerolled.")

    # Strikes.
    no_strike_dice: Message[str] = message("{who} has no strike dice. Maneuver to earn some.")
    roll_dice: Message[int, int] = message("A roll takes 1 to {limit} strike dice, not {asked}.")
    few_strike_dice: Message[str, Words] = message("{who} has only {dice}.")
    not_an_enemy: Message[str] = message("A strike is aimed at an enemy, and {who} is not one.")
    same_target = _("The second target must be another enemy.")
    no_weakness: Message[str, Words] = message("{who} has no {weakness}.")
    nothing_to_describe: Message[str] = message("{who} has no strike waiting to be described.")
    already_described: Message[str] = message("That strike by {who} is no longer waiting to be described.")

    # Goals.
    goal_achieved: Message[Words] = message("“{goal}” has already been achieved.")
    goal_not_open: Message[Words, Words] = message("“{goal}” is not open to {side}.")
    goal_locked: Message[Words, Words] = message("“{goal}” is locked until “{first}” is achieved.")
    no_open_goal: Message[Words] = message("No goal is open to {side}.")

    # Powers.
    no_power: Message[str, Words] = message("{who} has no such {kind} power.")
    power_repeated = _("A power can be used only once in an action.")
    cannot_pay: Message[Words, str, Words | int] = message("That costs {dice}, and {who} has {held}.")
    cannot_pay_more: Message[Words, Words, str, Words | int] = message(
        "That costs {dice} while {trait}, and {who} has {held}."
    )
    adversaries_only: Message[str] = message("{power} is for adversaries only.")
    no_option: Message[str] = message("{power} has no such option.")
    no_recipient: Message[str] = message("{power} needs an ally in the fight to receive it.")
    takes_no_target: Message[str] = message("{power} takes no chosen target.")
    nobody_to_target: Message[str, Words] = message("{power} is used on {whom}, and there is none.")
    target_missing: Message[str, Words] = message("{power} is used on {whom}. Pick one.")
    wrong_target: Message[str, Words, str] = message("{power} is used on {whom}, which {who} is not.")
    too_many_targets: Message[str, Words, int] = message("{power} reaches {targets}, not {asked}.")
    too_few_targets = _("Pick the further target that the option pays for.")
    individuals_only: Message[str, Words, str] = message(
        "{who} is a {kind}, and {power} reaches only individuals without a boost."
    )
    cannot_heal: Message[str, Words] = message("{who} is {trait}, and cannot heal in this conflict.")
    pay_more: Message[int, str] = plural(
        "Put at least {n} charge die into {power}.", "Put at least {n} charge dice into {power}."
    )
    fixed_cost: Message[str] = message("{power} has a fixed cost.")

    # Eidolons.
    not_bonded: Message[str, str] = message("{eidolon} is not bonded to {who}.")
    eidolon_defeated: Message[str] = message("{eidolon} is defeated, and cannot be called until healed.")
    one_eidolon: Message[str] = message("One eidolon at a time: {eidolon} is already here.")
    nothing_to_dismiss: Message[str] = message("{who} has no eidolon here to dismiss.")
    dismissed_late = _("An eidolon is dismissed at the start of the turn, before acting.")

    # Awesome Tokens.
    few_tokens: Message[Words, str, Words | int] = message("That takes {tokens}, and {who} has {held}.")
    cannot_disarm = _("Only an enemy who is still in the fight can be disarmed.")
    unarmed: Message[str] = message("{who} holds no Soulbound Weapon.")

    # Passions.
    nobody_to_pick: Message[Words] = message("Only {passions} are about someone in particular.")
    pick_stands: Message[str] = message("{who}’s pick stands for this conflict.")
    wrong_pick: Message[Words, Words] = message(
        "{of_enemy} is of an enemy in the conflict, and {for_ally} is for another character on your side."
    )


# Whom a power is used on, as in "Shield is used on …".
TARGETS = named(
    "anima.targets",
    {
        "enemy": _("an enemy who is still in the fight"),
        "ally": _("someone on your side who is still in the fight"),
        "allies": _("those on your side who are still in the fight"),
        "fallen": _("a defeated ally"),
        "own_eidolon": _("an eidolon bonded to you"),
        "enemy_eidolon": _("an enemy’s eidolon"),
    },
)
