"""The bot in a combat: what it declares, how it places its dice, and how it meets each attack."""

from collections.abc import Callable

from msgspec.structs import replace

from engine.api import Answer, Decision
from engine.confrontation.bot import valuation
from engine.confrontation.bot.valuation import Stance
from engine.confrontation.model.commands import PlaceDice, Use
from engine.confrontation.model.figures import Figure
from engine.confrontation.model.frays import Fray
from engine.confrontation.model.state import Battle
from engine.confrontation.rules import uses
from engine.confrontation.rules.combat import blocks, combat_dice, declarations, outcomes
from engine.confrontation.rules.injury import damage

# In points: a choice must gain this much to be made.
_WORTH_IT = 0.05
# What a die that is kept is worth against a later attack, which may never come, as a share of its worth now.
_LATER = 0.75
# A Feint pays only when a blow does less than this share of what one of the enemy's does.
_FEEBLE = 0.3
# How much of its target's attacks a blow prevents, and how likely it is to get past a die in defence.
_SPOILT, _GUARDED = 0.3, 0.6
_WAYS = (valuation.guarded, valuation.all_out)


def place(battle: Battle, suggested: PlaceDice) -> PlaceDice | Use:
    """It first makes the choice that gains the most, for as long as one gains anything."""
    fray = battle.fray
    assert fray is not None
    worth, dice = _best_dice(battle, fray, suggested.army)
    gains: dict[Use, float] = {}
    for me in combat_dice.side(battle, fray, suggested.army):
        for option in uses.options(battle, me):
            if option.left and option.until != "standing":
                after = uses.after_choosing(battle, me, option)
                use = Use(figure=me.id, ability=option.held.trait.id, choice=option.name)
                gains[use] = _best_dice(after, after.fray or fray, me.army)[0] - worth
    if gains and max(gains.values()) > _WORTH_IT:
        return max(gains, key=gains.__getitem__)
    own = combat_dice.side(battle, fray, suggested.army)
    return replace(suggested, attack=tuple(me.id for me in own for _ in range(dice[me.id].attack)))


def answer(battle: Battle, decision: Decision) -> Answer | None:
    """None leaves the question to its default."""
    fray = battle.fray
    if fray is None or decision.kind not in ("declare", "block", "feint", "target"):
        return None
    if decision.kind == "declare":
        worths = _declarations(battle, fray, battle.figure(decision.piece))
    elif decision.kind == "block":
        worths = {choice.id: _guard_worth(battle, fray, choice.id) for choice in decision.choices}
    elif decision.kind == "target":
        me = battle.figure(decision.piece)
        targets = filter(None, (battle.find(each.id) for each in decision.choices))
        worths = {target.id: _target_worth(battle, fray, me, target) for target in targets}
    else:
        dealt, feared = _blow_and_answer(battle, decision.seat, fray)
        worths = {"no": dealt, "attack": _FEEBLE * feared}
    return Answer(decision.id, max((each.id for each in decision.choices), key=lambda each: worths.get(each, -1)))


def _declarations(battle: Battle, fray: Fray, me: Figure) -> dict[str, float]:
    worths = {"no": _best_dice(battle, fray, me.army)[0] + _WORTH_IT}
    for key, option in declarations.open_to(battle, me).items():
        worths[key] = _best_dice(uses.after_choosing(battle, me, option), fray, me.army)[0]
    return worths


def _target_worth(battle: Battle, fray: Fray, me: Figure, target: Figure) -> float:
    """The harm of a blow, which a die in defence may stop, and which may spoil the target's own attacks."""
    hand, dealt = fray.hand(target.id), valuation.blow(battle, me.army, me, target)
    spoilt = _SPOILT * hand.attack * valuation.blow(battle, me.army, target, me)
    return (dealt + spoilt) * (_GUARDED if hand.defence else 1)


def _blow_and_answer(battle: Battle, side: str, fray: Fray) -> tuple[float, float]:
    """What the attack under way would cost its target, and what a blow in return would cost the attacker."""
    strike = fray.strikes[0]
    attacker, target = battle.figure(strike.attacker), battle.figure(strike.target)
    back = damage.in_melee(battle, target, attacker)
    return valuation.harm(battle, side, target, outcomes.blow(battle, strike)), valuation.harm(
        battle, side, attacker, back
    )


def _guard_worth(battle: Battle, fray: Fray, choice: str) -> float:
    """The harm that it prevents now, that which the dice left over may prevent later, and any blow in return."""
    strike, guard = fray.strikes[0], blocks.guard_of(choice)
    me, hand = battle.figure(strike.target), fray.hand(strike.target)
    feared, dealt = _blow_and_answer(battle, me.army, fray)
    stops = float(blocks.chance(battle, strike, guard))
    left = hand.defence + hand.free - guard.dice + (stops if guard.sustained else 0)
    usual = float(blocks.chance(battle, replace(strike, roll=None), blocks.Guard(1)))
    later = _LATER * usual * min(left, blocks.attacks_to_come(battle, fray, me) - 1)
    # One attack in six fails outright, and one blow in return in three is stopped.
    in_return = dealt * (0.2 + stops) * 0.65 if guard.countered else 0
    return feared * (stops + later) + in_return + 1e-6 * stops


def _best_dice(battle: Battle, fray: Fray, army_id: str) -> tuple[float, dict[str, Stance]]:
    """Figure by figure, against the enemy's dice if they are placed, and otherwise against the worse of two answers."""
    figures = [battle.figure(figure_id) for figure_id in fray.figures]
    lone = max(figures, key=lambda figure: len(combat_dice.foes(battle, fray, figure)))
    others = combat_dice.foes(battle, fray, lone)
    leads = float(fray.lead == lone.army) if fray.hands else 1 - valuation.chance_to_lead(battle, lone, others)
    enemies = [figure for figure in figures if figure.army != army_id]
    ways = dict.fromkeys(tuple(_expected(battle, fray, each, way) for each in enemies) for way in _WAYS)
    answers = [{stance.figure.id: stance for stance in way} for way in ways]

    def worth(stances: dict[str, Stance]) -> float:
        orders = ((first, chance) for first, chance in ((True, leads), (False, 1 - leads)) if chance)
        gang = [stances[other.id] for other in others]
        to_lone = sum(
            chance * valuation.combat(battle, army_id, stances[lone.id], gang, first) for first, chance in orders
        )
        return to_lone if army_id == lone.army else -to_lone

    def at_worst(own: dict[str, Stance]) -> float:
        return min(worth(own | answer) for answer in answers)

    own = {me.id: _expected(battle, fray, me, valuation.guarded) for me in combat_dice.side(battle, fray, army_id)}
    for me in combat_dice.side(battle, fray, army_id):
        count = _dice_of(battle, fray, me)
        attacks = range(combat_dice.min_in_attack(battle, me, count), combat_dice.max_in_attack(battle, me, count) + 1)
        own[me.id] = max((Stance(me, n, count - n) for n in attacks), key=lambda each: at_worst(own | {me.id: each}))
    return at_worst(own), own


def _expected(battle: Battle, fray: Fray, figure: Figure, way: Callable[[Battle, Figure, int], Stance]) -> Stance:
    placed = fray.hand(figure.id).placed if fray.hands else None
    return Stance(figure, *placed) if placed else way(battle, figure, len(combat_dice.foes(battle, fray, figure)))


def _dice_of(battle: Battle, fray: Fray, figure: Figure) -> int:
    if fray.hands:
        return combat_dice.to_place(battle, figure, fray.hand(figure.id))
    return combat_dice.dice_against(battle, figure, len(combat_dice.foes(battle, fray, figure)))
