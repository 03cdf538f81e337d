"""The opening of a combat: Initiative, and placing the dice."""

from msgspec.structs import replace

from engine.api import ASK, OMITTED, Decision, Late, Modifier, Refusal, Words, listed, require
from engine.confrontation.messages.refusals import RefusedCombat
from engine.confrontation.messages.rolls import Reason
from engine.confrontation.model import events
from engine.confrontation.model.commands import HandOver, PlaceDice
from engine.confrontation.model.figures import Figure
from engine.confrontation.model.frays import Fray, Hand
from engine.confrontation.model.hooks import Moment, Permission, Value
from engine.confrontation.model.state import Battle
from engine.confrontation.rules import choices, orders, rolls, traits
from engine.confrontation.rules.combat import frays, melee_tests
from engine.confrontation.rules.play import Play


def side(battle: Battle, fray: Fray, army_id: str) -> list[Figure]:
    return [figure for figure in map(battle.figure, fray.figures) if figure.army == army_id]


def foes(battle: Battle, fray: Fray, figure: Figure) -> list[Figure]:
    """Scenery counts only when there is nobody else to fight."""
    enemies = side(battle, fray, battle.other(figure.army).id)
    return [enemy for enemy in enemies if not enemy.profile.scenery] or enemies


def begin(play: Play, _decision: Decision, choice: str) -> None:
    [fray] = [fray for fray in play.state.frays if str(fray.id) == choice]
    play.set(fray=replace(fray, stage="declare"), frays=tuple(other for other in play.state.frays if other is not fray))
    play.restamp()
    play.log(events.CombatBegan(frays.title(play.state, fray.figures)))


def roll_initiative(play: Play) -> None:
    battle = play.state
    sides = frays.sides(battle, play.fray.figures)
    fighting = [[figure for figure in figures if not figure.profile.scenery] for figures in sides]
    if not all(fighting):
        _deal_dice(play, next((figure.army for figures in fighting for figure in figures), battle.lead))
    elif not battle.open:
        for figures in fighting:
            _open_initiative(play, figures)
    elif winner := rolls.settle_opposed(play, events.InitiativeRolled):
        _deal_dice(play, winner.army)


def dice_against(battle: Battle, figure: Figure, opponents: int) -> int:
    """How many combat dice it has."""
    if figure.profile.scenery:
        return 0
    return max(0, traits.of(battle, figure).value(Value.COMBAT_DICE, 1 + opponents))


def placer(battle: Battle) -> str:
    """The army that is to place its dice: the loser of Initiative, then the winner."""
    fray = battle.fray
    if fray is None or fray.stage != "place":
        return ""
    unplaced = {battle.figure(hand.figure).army for hand in fray.hands if hand.placed is None}
    return next((army for army in (battle.other(fray.lead).id, fray.lead) if army in unplaced), "")


def max_in_attack(battle: Battle, figure: Figure, dice: int) -> int:
    held = traits.of(battle, figure)
    if held.forbids(Permission.ATTACK):
        return 0
    return max(0, min(dice - max(0, held.value(Value.DEFENCE_DICE, 0)), held.value(Value.MAX_IN_ATTACK, dice)))


def min_in_attack(battle: Battle, figure: Figure, dice: int) -> int:
    held = traits.of(battle, figure)
    least = dice if held.forbids(Permission.DEFEND) else held.value(Value.ATTACK_DICE, 0)
    return max(0, min(least, max_in_attack(battle, figure, dice)))


def to_place(battle: Battle, figure: Figure, hand: Hand) -> int:
    """Its dice, less one that it has chosen to keep in hand."""
    return max(0, hand.dice - bool(traits.of(battle, figure).grants(Permission.HOLD_A_DIE)))


def dealt_again(battle: Battle, figure: Figure) -> Battle:
    """After a choice that may have changed how many dice it has yet to place."""
    fray = battle.fray
    if not (fray and any(hand.figure == figure.id and hand.placed is None for hand in fray.hands)):
        return battle
    dealt = Hand(figure.id, dice_against(battle, figure, len(foes(battle, fray, figure))))
    return replace(battle, fray=replace(fray, hands=tuple(dealt if h.figure == figure.id else h for h in fray.hands)))


def suggested_dice(battle: Battle, fray: Fray, army_id: str) -> PlaceDice:
    attack = [figure.id for figure in side(battle, fray, army_id) for _ in range(_ordered_attack(battle, fray, figure))]
    return PlaceDice(army=army_id, attack=tuple(attack), stamp=battle.stamp)


def check_place(battle: Battle, command: PlaceDice) -> None:
    if battle.fray is None or not placer(battle):
        raise Late(RefusedCombat.not_placing)
    if placer(battle) != command.army:
        raise Late(RefusedCombat.loser_first)
    own = side(battle, battle.fray, command.army)
    for figure in map(battle.figure, command.attack):
        require(figure in own, RefusedCombat.not_yours(figure.name))
    for figure in own:
        wanted, dice = command.attack.count(figure.id), to_place(battle, figure, battle.fray.hand(figure.id))
        require(wanted <= dice, RefusedCombat.too_many_dice(wanted, figure.name, dice))
        if wanted > max_in_attack(battle, figure, dice):
            raise Refusal(RefusedCombat.cannot_attack(wanted, _why_limited(battle, figure, dice)))
        least = min_in_attack(battle, figure, dice)
        require(wanted >= least, RefusedCombat.must_attack(wanted, figure.name, least))


def place(play: Play, command: PlaceDice) -> None:
    for figure in side(play.state, play.fray, command.army):
        hand = play.fray.hand(figure.id)
        attack, dice = command.attack.count(figure.id), to_place(play.state, figure, hand)
        defence, free = dice - attack, hand.dice - dice
        play.update_hand(figure.id, attack=attack, defence=defence, free=free, placed=(attack, defence))
        if hand.dice:
            play.log(events.DicePlaced(figure.name, attack, defence, free or OMITTED))
    if command.brisk:
        play.update_fray(brisk=(*play.fray.brisk, command.army))
    if command.hand_over:
        hand_over(play, HandOver(army=command.army))


def place_unasked(play: Play) -> bool:
    battle, fray, army_id = play.state, play.fray, placer(play.state)
    if not army_id:
        play.update_fray(stage="aim")
        return True
    free = [figure for figure in side(battle, fray, army_id) if _has_a_choice(battle, figure, fray.hand(figure.id))]
    if any(orders.given(battle, army_id, "dice", figure.id) == ASK for figure in free):
        return False
    for figure in free:
        orders.note_use(play, army_id, "dice", figure.id)
    place(play, suggested_dice(battle, fray, army_id))
    return True


def check_hand_over(battle: Battle, command: HandOver) -> None:
    if battle.fray is None or command.army in battle.fray.handed_over:
        raise Late(RefusedCombat.nothing_to_hand_over)


def hand_over(play: Play, command: HandOver) -> None:
    play.update_fray(handed_over=tuple(dict.fromkeys((*play.fray.handed_over, command.army))))


def _has_a_choice(battle: Battle, figure: Figure, hand: Hand) -> bool:
    if min_in_attack(battle, figure, hand.dice) < max_in_attack(battle, figure, hand.dice):
        return True
    return bool(hand.dice and choices.options(battle, figure, Moment.PLACING_DICE))


def _deal_dice(play: Play, lead: str) -> None:
    battle, fray = play.state, play.fray
    hands = tuple(
        Hand(figure.id, dice_against(battle, figure, len(foes(battle, fray, figure))))
        for figure in map(battle.figure, fray.figures)
    )
    play.update_fray(stage="place", lead=lead, hands=hands)
    play.log(events.InitiativeWon(battle.army(lead).name))


def _open_initiative(play: Play, figures: list[Figure]) -> None:
    """The quickest figure of a side rolls, with +1 for each companion."""
    quickest = max(figures, key=lambda figure: melee_tests.initiative(play.state, figure).bonus)
    spec = melee_tests.initiative(play.state, quickest)
    if companions := len(figures) - 1:
        spec = rolls.with_terms(spec, Modifier(Reason.numbers, companions))
    rolls.open_trial(play, quickest.army, quickest.id, spec)


def _why_limited(battle: Battle, figure: Figure, dice: int) -> Words:
    held = traits.of(battle, figure)
    if forbidding := held.forbids(Permission.ATTACK):
        return traits.why_forbidden(battle, figure, forbidding, Permission.ATTACK)
    reasons = listed(limit.reason for limit in held.modifiers(Value.MAX_IN_ATTACK, dice) if limit.amount < 0)
    if kept := held.modifiers(Value.DEFENCE_DICE):
        return RefusedCombat.kept_in_defence(figure.name, kept[0].reason)
    return RefusedCombat.attack_limit(figure.name, reasons, max_in_attack(battle, figure, dice), dice)


def _ordered_attack(battle: Battle, fray: Fray, figure: Figure) -> int:
    order, dice = orders.given(battle, figure.army, "dice", figure.id), to_place(battle, figure, fray.hand(figure.id))
    is_pressed = figure.wound or len(foes(battle, fray, figure)) > 1
    if order == orders.ATTACK:
        return max_in_attack(battle, figure, dice)
    if order == orders.DEFEND or (order == orders.CAREFUL and is_pressed):
        return min_in_attack(battle, figure, dice)
    return _sensible_attack(battle, fray, figure)


def _sensible_attack(battle: Battle, fray: Fray, figure: Figure) -> int:
    """Keeps a die for each attack to be expected, up to half of them, unless blocking is nearly hopeless."""
    dice, enemies = to_place(battle, figure, fray.hand(figure.id)), foes(battle, fray, figure)
    hands = [fray.hand(enemy.id) for enemy in enemies]
    attacks = sum(other.attack if other.placed else (other.dice + 1) // 2 for other in hands)
    best_attack = max(melee_tests.attack(battle, enemy).bonus for enemy in enemies)
    hopeless = best_attack - melee_tests.defence(battle, figure).bonus > 2
    in_defence = 0 if hopeless else min(attacks, dice // 2)
    wanted = max(dice - in_defence, 2 if traits.of(battle, figure).grants(Permission.PAIR_ATTACK_DICE) else 0)
    return max(min_in_attack(battle, figure, dice), min(max_in_attack(battle, figure, dice), wanted))
