"""Why a command cannot be played."""

from engine.api import Message, Messages, Words, _, message, plural


class Refused(Messages, prefix="open.refused"):
    no_seat = _("Take a seat to play.")
    gm_only = _("Only the GM can do that.")
    no_such_seat = _("There is no such seat.")
    no_such_change = _("A GM cannot make that change in this game.")

    no_such_token = _("There is no such token on the map.")
    no_such_kind = _("The only kind of piece here is “token”.")
    not_yours: Message[str] = message("{who} is not yours. The GM can hand it to you.")
    locked: Message[str] = message("{who} is locked. Unlock it first.")
    too_many_tokens: Message[int] = message("You can have at most {limit} tokens on a map.")
    sight_is_the_gms = _("Under fog, only the GM sets a token’s size, light and dark sight.")
    off_the_map: Message[str] = message("{who} is beside the map. Under fog, the GM puts it on.")
    showed_ground = _("That move showed new ground. Ask the GM to undo it.")
    door_too_far: Message[str] = message("{who} is too far from that door.")

    no_such_number: Message[str, str] = message("{who} has no number called “{name}”.")
    not_a_number: Message[str, int] = message(
        "“{typed}” is not a whole number up to {limit}. Type 12 to set it, or -7 or +3 to change it."
    )
    number_taken: Message[str, str] = message("{who} already has a number called “{name}”.")
    too_many_numbers: Message[int] = message("A token has at most {limit} numbers.")
    no_such_roll: Message[str, str] = message("{who} has no saved roll called “{name}”.")
    roll_taken: Message[str, str] = message("{who} already has a saved roll called “{name}”.")
    too_many_rolls: Message[int] = message("A token has at most {limit} saved rolls.")
    too_many_markers: Message[int] = message("A token has at most {limit} markers.")

    no_such_mark = _("That area or text is no longer on the map.")
    mark_not_yours = _("You can change only your own areas and text.")
    no_text = _("Type the text first.")
    no_extent = _("Drag from where the area starts to where it ends.")
    too_many_marks: Message[int] = message("You can have at most {limit} areas and texts on a map.")

    no_such_entry = _("That is no longer in the turn order.")
    cannot_roll: Message[str, Words] = message("{who} cannot roll for the turn order. {problem}")
    empty_order = _("Add someone to the turn order first.")
    not_your_turn = _("It is not your turn.")
    turn_passed = _("That turn is already over.")
    entry_taken: Message[str] = message("“{name}” is already in the turn order.")
    too_many_entries: Message[int] = message("The turn order holds at most {limit} entries that are not tokens.")

    no_such_deck = _("There is no such deck.")
    deck_taken: Message[str] = message("There is already a deck called “{name}”.")
    too_many_decks: Message[int] = message("A table has at most {limit} decks.")
    too_few_cards: Message[str, int] = plural("{deck} has only {n} card left.", "{deck} has only {n} cards left.")
    key_needs_gathering = _("The key shows every hand, so it is shown only when all the cards are gathered.")
    exposed: Message[str] = message("Everyone has seen the key to the order of {deck}. The GM must shuffle it first.")
    nothing_to_shuffle = _("The pile and the discards are empty. Gather the cards instead.")
    none_face_up = _("None of those cards is face up.")
    already_there = _("That card is already there.")
    nobody_to_deal_to = _("Nobody has taken a seat yet.")
    no_such_card = _("That card is not in your hand or on the table.")
    no_such_table = _("There is no such random table.")
    table_taken: Message[str] = message("There is already a random table called “{name}”.")
    too_many_tables: Message[int] = message("A table has at most {limit} random tables.")
    too_heavy: Message[int] = message("The weights of a random table add up to at most {limit}.")
    uneven_dice: Message[int] = message("Those rows do not cover the totals of {count} like dice.")

    empty_list = _("Type or paste at least one line.")
    bad_line: Message[int, str, Words] = message("Line {number}, “{text}”: {why}")
    only_a_number = _("It has a number, and nothing else.")
    zero_count = _("A count or a weight is at least 1.")
    long_line: Message[int] = message("A line is at most {limit} characters long.")
    too_many_cards: Message[int] = message("A deck has at most {limit} cards.")
    too_many_rows: Message[int] = message("A random table has at most {limit} rows.")
    no_range = _("It has no number or range, as the other rows have.")
    backward_range = _("A range goes from low to high.")
    range_out_of_turn: Message[int] = message("It should start at {number}. For a weight, write it as in “3 x Wolves”.")

    cells_too_small: Message[int] = message("Those cells are too small. A map is at most {limit} cells across.")
    cells_too_large = _("A cell cannot be larger than the map.")
    map_size: Message[int] = message("A map is from 1 to {limit} squares on each side.")
