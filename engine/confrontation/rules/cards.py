"""The Activation phase, turn by turn: drawing, reserving, refusing, and Authority."""

from itertools import combinations

from engine.confrontation.model.commands import EndTurn
from engine.confrontation.model.state import Army, Battle, Figure, Turn
from engine.confrontation.rules import contact, rout
from engine.confrontation.rules.play import Play
from engine.core.errors import Late, require
from engine.core.game.offers import Choice
from engine.core.rules.decisions import Decision
from engine.core.words import listed

TOP = "top"


def has_cards(army: Army) -> bool:
    return bool(army.pile or army.reserve)


def reserve_limit(battle: Battle, army: Army) -> int:
    return 2 if army.id == battle.tactician else 1


def authority(battle: Battle, army_id: str) -> Figure | None:
    able = (f for f in battle.standing(army_id) if f.has("authority") and not (f.routed or f.authority_used))
    return next(able, None)


def choices(battle: Battle, army: Army, *, named: bool = False) -> tuple[Choice, ...]:
    """A card is chosen by where it lies, so that the question itself holds no secret."""
    places = {TOP: (army.pile[0], "the top card")} if army.pile else {}
    places |= {str(n): (card, f"reserved card {n + 1}") for n, card in enumerate(army.reserve)}
    names = {key: battle.card(card).name if named and card else plain for key, (card, plain) in places.items()}
    open_ = [
        Choice("+".join(keys), f"Play {listed(names[key] for key in keys)}")
        for size in range(1, len(places) + 1)
        for keys in combinations(places, size)
    ]
    if army.pile and army.reserved < reserve_limit(battle, army) and _worth_waiting(battle, army):
        open_.append(Choice("reserve", f"Reserve {names[TOP]}", "Reserve: it waits in secret for a later turn."))
    if has_cards(battle.other(army.id)):
        if army.refusals and not battle.compelled:
            open_.append(Choice("refuse", f"Refuse ({army.refusals} left)", "Refuse: the enemy plays instead."))
        if figure := authority(battle, army.id):
            open_.append(
                Choice(
                    "pass",
                    "Pass, by Authority",
                    f"Pass: the enemy plays instead. {figure.name} allows it once a round.",
                )
            )
    return tuple(open_)


def questions(battle: Battle) -> list[Decision]:
    army, other = battle.army(battle.lead), battle.other(battle.lead)
    if battle.refusing:
        answers = (Choice("yes", "Cancel the Refusal"),) if authority(battle, other.id) else ()
        text = f"{army.name} refuses to play. Use Authority to make them?"
        return [
            Decision("cancel", other.id, "", text, (*answers, Choice("no", "Let it stand")), "yes" if answers else "no")
        ]
    if battle.turn or not has_cards(army):
        return []
    open_ = choices(battle, army)
    return [Decision("cards", army.id, "", "Your turn to play a card.", open_, open_[0].id)]


def decide_cards(play: Play, decision: Decision, choice: str) -> None:
    army = play.state.army(decision.seat)
    if choice == "reserve":
        play.update_army(army.id, pile=army.pile[1:], reserve=(*army.reserve, army.pile[0]), reserved=army.reserved + 1)
        play.tell_army("reserved", "reserve", army.id)
        pass_lead(play)
    elif choice == "refuse":
        play.update_army(army.id, refusals=army.refusals - 1)
        play.tell_army("refused", "refusals", army.id)
        play.set(refusing=True)
    elif choice == "pass":
        _use_authority(play, army.id, "pass")
        pass_lead(play)
    else:
        _play_cards(play, army, choice.split("+"))


def decide_cancel(play: Play, decision: Decision, choice: str) -> None:
    play.set(refusing=False, compelled=choice == "yes")
    if choice == "yes":
        _use_authority(play, decision.seat, "cancel")
    else:
        pass_lead(play)


def may_keep_lead(battle: Battle) -> bool:
    return bool(authority(battle, battle.lead)) and all(map(has_cards, battle.armies))


def may_skip(battle: Battle, army: Army) -> bool:
    return battle.stage == "activation" and battle.lead == army.id


def skip(play: Play, army: Army) -> None:
    """Ends the turn, and if no card has been played, discards the one that would have been."""
    if not play.state.turn:
        play.update_army(army.id, **({"pile": army.pile[1:]} if army.pile else {"reserve": army.reserve[1:]}))
    play.set(turn=None, rite=None, refusing=False)
    pass_lead(play)


def check_end_turn(battle: Battle, command: EndTurn) -> None:
    if not battle.turn or battle.lead != command.army:
        raise Late("It is not your turn.")
    require(not battle.rite, "The enemy has yet to say whether they oppose it.")
    if command.keep_lead:
        require(may_keep_lead(battle), "Keeping the lead takes a figure with Authority to spare, and cards to play.")


def end_turn(play: Play, command: EndTurn) -> None:
    play.set(turn=None)
    if command.keep_lead:
        _use_authority(play, command.army, "keep")
        play.restamp()
    else:
        pass_lead(play)


def pass_lead(play: Play) -> None:
    play.set(lead=play.state.other(play.state.lead).id, compelled=False)
    play.restamp()


def _worth_waiting(battle: Battle, army: Army) -> bool:
    """Reserving the last card of the round would only bring the same turn round again."""
    return has_cards(battle.other(army.id)) or len(army.pile) > 1


def _use_authority(play: Play, army_id: str, use: str) -> None:
    figure = authority(play.state, army_id)
    assert figure is not None
    play.update(figure.id, authority_used=True)
    play.tell("authority", "authority", figure.id, use=use)


def _play_cards(play: Play, army: Army, keys: list[str]) -> None:
    cards = tuple(army.pile[0] if key == TOP else army.reserve[int(key)] for key in keys)
    reserve = tuple(card for card in army.reserve if card not in cards)
    play.update_army(army.id, pile=army.pile[1:] if TOP in keys else army.pile, reserve=reserve)
    play.set(turn=Turn(cards), compelled=False)
    play.restamp()
    play.clear_stage()
    figures = play.state.on_card(*cards)
    play.tell_army("played", "activation", army.id, cards=[play.state.card(c).name for c in cards], empty=not figures)
    for figure in figures:
        if figure.routed and not contact.opponents(play.state, figure):
            play.did(figure.id, "flee")
            rout.flee(play, figure.id)
