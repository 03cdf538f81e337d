"""What is drawn below the board: a hand of cards, and the combat being fought."""

from engine.api import Msg, Viewer
from engine.confrontation.messages import names
from engine.confrontation.model.armies import Army
from engine.confrontation.model.figures import Figure
from engine.confrontation.model.frays import Fray
from engine.confrontation.model.state import Battle
from engine.confrontation.rules import stats, strategy
from engine.confrontation.rules.combat import combat_dice, melee_tests
from engine.confrontation.rules.offers import army_menu
from engine.confrontation.rules.view import is_planner
from engine.confrontation.ui import chips, plans


def hand_of(battle: Battle, army: Army, viewer: Viewer) -> dict[str, object] | None:
    hand = {"army": army.id, "name": army.name, "side": battle.side(army.id), "round": battle.round}
    if battle.stage == "order" and not army.ordered:
        cards = _cards(battle, strategy.suggested_order(battle, army.id).cards)
        tests = {figure: strategy.tactical_test(battle, figure) for figure in strategy.commanders(battle, army.id)}
        commanders = [(figure.id, figure.name, test.bonus, test.count) for figure, test in tests.items()]
        abilities = [(battle.figure(each.offer.piece).name, each) for each in _chips(battle, army.id)]
        return hand | {"stamp": battle.stamp, "cards": cards, "commanders": commanders, "chips": abilities}
    pile, reserve = _cards(battle, army.pile), _cards(battle, army.reserve)
    planned = plans.of_army(battle, army.id) if is_planner(viewer, army) else None
    return hand | {"pile": pile, "reserve": reserve, "plan": planned} if pile or reserve else None


def combat_of(battle: Battle, fray: Fray, mine: list[str]) -> dict[str, object] | None:
    if not fray.hands or fray.stage == "pursuit":
        return None
    placer = combat_dice.placer(battle)
    placer = placer if placer in mine else ""
    suggested = combat_dice.suggested_dice(battle, fray, placer).attack if placer else ()

    own_chips = [chip for army_id in mine for chip in _chips(battle, army_id)]

    def fighter(figure: Figure) -> dict[str, object]:
        hand = fray.hand(figure.id)
        dice = combat_dice.to_place(battle, figure, hand)
        return {
            "figure": figure,
            "hand": hand,
            "numbers": _numbers(battle, figure),
            "placing": figure.army == placer,
            "suggested": suggested.count(figure.id),
            "dice": dice,
            "least": combat_dice.min_in_attack(battle, figure, dice),
            "most": combat_dice.max_in_attack(battle, figure, dice),
            "chips": [chip for chip in own_chips if chip.offer.piece == figure.id],
        }

    return {
        "id": fray.id,
        "stamp": battle.stamp,
        "sides": [(army.id, list(map(fighter, combat_dice.side(battle, fray, army.id)))) for army in battle.armies],
        "lead": fray.lead,
        "striking": fray.stage != "place",
        "placer": placer,
        "in_hand": [(army, battle.army(army).name) for army in mine if army not in fray.handed_over],
    }


def _chips(battle: Battle, army_id: str) -> list[chips.Chip]:
    return chips.of(battle, army_menu.in_the_prompt(battle, battle.army(army_id)))


def _cards(battle: Battle, card_ids: tuple[str, ...]) -> list[tuple[str, str, str, int]]:
    """The id, the name, the emblem and the figures left of each card that is face up."""
    cards = []
    for card in map(battle.card, filter(None, card_ids)):
        figures = [figure for figure in battle.figures if figure.card == card.id]
        emblem = figures[0].profile.emblem if figures else "hidden"
        cards.append((card.id, card.name, emblem, sum(figure.standing for figure in figures)))
    return cards


def _numbers(battle: Battle, figure: Figure) -> list[tuple[str, Msg, int]]:
    """Each with the id of its tip, and its name."""
    return [
        ("att", names.STATS["attack"], melee_tests.attack(battle, figure).bonus),
        ("str", names.STATS["strength"], stats.value(battle, figure, "strength", melee=True)),
        ("def", names.STATS["defence"], melee_tests.defence(battle, figure).bonus),
        ("res", names.STATS["resilience"], stats.value(battle, figure, "resilience", melee=True)),
    ]
