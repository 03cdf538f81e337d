"""The opening of a combat: Initiative, and placing the dice."""

from collections import Counter

from msgspec.structs import replace

from engine.confrontation.model.commands import HandOver, PlaceDice
from engine.confrontation.model.state import Battle, Figure, Fray, Hand
from engine.confrontation.rules import frays, orders, rolls, stats
from engine.confrontation.rules.play import Play
from engine.core.dice.modifiers import Modifier
from engine.core.errors import Late, require
from engine.core.game.events import note
from engine.core.game.orders import ASK
from engine.core.rules.decisions import Decision
from engine.core.words import dice


def side(battle: Battle, fray: Fray, army_id: str) -> list[Figure]:
    return [figure for figure in map(battle.figure, fray.figures) if figure.army == army_id]


def foes(battle: Battle, fray: Fray, figure: Figure) -> list[Figure]:
    """Scenery counts only when there is nobody else to fight."""
    enemies = side(battle, fray, battle.other(figure.army).id)
    return [enemy for enemy in enemies if not enemy.profile.scenery] or enemies


def begin(play: Play, _decision: Decision, choice: str) -> None:
    [fray] = [fray for fray in play.state.frays if str(fray.id) == choice]
    play.set(fray=replace(fray, stage="initiative"), frays=tuple(f for f in play.state.frays if f is not fray))
    play.restamp()
    play.log(note("combat", "combat", title=frays.title(play.state, fray.figures)))


def roll_initiative(play: Play) -> None:
    battle, fray = play.state, play.fray
    fighting = [[f for f in figures if not f.profile.scenery] for figures in frays.sides(battle, fray.figures)]
    if not all(fighting):
        _deal_dice(play, next((f.army for figures in fighting for f in figures), battle.lead))
    elif not battle.open:
        for figures in fighting:
            quickest = max(figures, key=lambda figure: rolls.bonus(stats.terms(battle, figure, "initiative")))
            numbers = (Modifier("for numbers", len(figures) - 1),) if len(figures) > 1 else ()
            terms = (*stats.terms(battle, quickest, "initiative"), *numbers)
            rolls.open_trial(play, quickest.army, quickest.id, "Initiative", terms)
    else:
        trials = rolls.close(play)
        for trial in trials:
            rolls.report("initiative", "initiative", play, trial)
        if winner := rolls.better(*trials):
            _deal_dice(play, winner.army)
        else:
            play.log(note("tied", "tests"))


def placer(battle: Battle) -> str:
    """The army that is to place its dice: the loser of Initiative, then the winner."""
    fray = battle.fray
    if fray is None or fray.stage != "place":
        return ""
    unplaced = {battle.figure(hand.figure).army for hand in fray.hands if hand.placed is None}
    return next((army for army in (battle.other(fray.lead).id, fray.lead) if army in unplaced), "")


def most_in_attack(figure: Figure, hand: Hand) -> int:
    return 0 if "stuck" in figure.deeds else hand.dice // 2 if figure.routed else hand.dice


def suggested_dice(battle: Battle, fray: Fray, army_id: str) -> PlaceDice:
    attack = [
        figure.id for figure in side(battle, fray, army_id) for _ in range(_sensible_attack(battle, fray, figure))
    ]
    return PlaceDice(army=army_id, attack=tuple(attack), stamp=battle.stamp)


def check_place(battle: Battle, command: PlaceDice) -> None:
    if battle.fray is None or not placer(battle):
        raise Late("No dice are being placed now.")
    if placer(battle) != command.army:
        raise Late("The loser of Initiative places dice first, and then the winner.")
    for figure_id, wanted in Counter(command.attack).items():
        figure = battle.figure(figure_id)
        require(figure in side(battle, battle.fray, command.army), f"{figure.name} is not yours in this combat.")
        hand = battle.fray.hand(figure_id)
        require(wanted <= hand.dice, f"{dice(wanted)} in attack; {figure.name} has {hand.dice}.")
        why = (
            "failed to disengage, so all its dice go in defence"
            if "stuck" in figure.deeds
            else f"is in rout, so at most {hand.dice // 2} of its {hand.dice} may attack"
        )
        require(wanted <= most_in_attack(figure, hand), f"{dice(wanted)} in attack; {figure.name} {why}.")


def place(play: Play, command: PlaceDice) -> None:
    for figure in side(play.state, play.fray, command.army):
        attack, hand = command.attack.count(figure.id), play.fray.hand(figure.id)
        play.update_hand(figure.id, attack=attack, defence=hand.dice - attack, placed=(attack, hand.dice - attack))
        if hand.dice:
            play.tell("placed", "dice", figure.id, attack=attack, defence=hand.dice - attack)
    if command.brisk:
        play.update_fray(brisk=(*play.fray.brisk, command.army))
    if command.hand_over:
        hand_over(play, HandOver(army=command.army))


def place_unasked(play: Play) -> bool:
    battle, fray, army_id = play.state, play.fray, placer(play.state)
    if not army_id:
        play.update_fray(stage="aim")
        return True
    free = any(most_in_attack(figure, fray.hand(figure.id)) for figure in side(battle, fray, army_id))
    if free and orders.given(battle, army_id, "dice") == ASK:
        return False
    place(play, suggested_dice(battle, fray, army_id))
    return True


def check_hand_over(battle: Battle, command: HandOver) -> None:
    if battle.fray is None or command.army in battle.fray.handed_over:
        raise Late("There is no combat to leave to your defaults.")


def hand_over(play: Play, command: HandOver) -> None:
    play.update_fray(handed_over=tuple(dict.fromkeys((*play.fray.handed_over, command.army))))


def _deal_dice(play: Play, lead: str) -> None:
    battle, fray = play.state, play.fray
    figures = map(battle.figure, fray.figures)
    hands = tuple(Hand(f.id, 0 if f.profile.scenery else 1 + len(foes(battle, fray, f))) for f in figures)
    play.update_fray(stage="place", lead=lead, hands=hands)
    play.tell_army("leads", "initiative", lead)


def _sensible_attack(battle: Battle, fray: Fray, figure: Figure) -> int:
    """Keeps a die for each attack to be expected, up to half of them, unless blocking is nearly hopeless."""
    hand, enemies = fray.hand(figure.id), foes(battle, fray, figure)
    hands = [fray.hand(enemy.id) for enemy in enemies]
    attacks = sum(other.attack if other.placed else (other.dice + 1) // 2 for other in hands)
    keenest = max(rolls.bonus(stats.terms(battle, enemy, "attack")) for enemy in enemies)
    hopeless = keenest - rolls.bonus(stats.terms(battle, figure, "defence")) > 2
    return min(most_in_attack(figure, hand), hand.dice - (0 if hopeless else min(attacks, hand.dice // 2)))
