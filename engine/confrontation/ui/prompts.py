"""What is drawn below the board: a hand of cards, and the combat being fought."""

from engine.confrontation.model.magic import SHORT
from engine.confrontation.model.state import Army, Battle, Fray
from engine.confrontation.rules import combat, leadership, rolls, stats, strategy


def hand_of(battle: Battle, army: Army) -> dict[str, object] | None:
    def faces(card_ids: tuple[str, ...]) -> list[tuple[str, str, str, int]]:
        held = [(battle.card(card), [f for f in battle.figures if f.card == card]) for card in card_ids if card]
        return [
            (c.id, c.name, figures[0].profile.emblem if figures else "hidden", sum(f.standing for f in figures))
            for c, figures in held
        ]

    hand = {"army": army.id, "name": army.name, "side": battle.side(army.id), "round": battle.round}
    if battle.stage == "order" and not army.ordered:
        command = strategy.suggested_order(battle, army.id)
        commanders = [
            (f.id, f.name, rolls.bonus(leadership.terms(battle, f, "discipline")), leadership.leads(f))
            for f in strategy.commanders(battle, army.id)
        ]
        return hand | {"stamp": battle.stamp, "cards": faces(command.cards), "commanders": commanders}
    pile, reserve = faces(army.pile), faces(army.reserve)
    return hand | {"pile": pile, "reserve": reserve} if pile or reserve else None


def combat_of(battle: Battle, fray: Fray, mine: list[str]) -> dict[str, object] | None:
    if not fray.hands or fray.stage == "pursuit":
        return None
    placer = combat.placer(battle)
    suggested = combat.suggested_dice(battle, fray, placer).attack if placer in mine else ()
    rows = [
        {
            "figure": figure,
            "hand": fray.hand(figure.id),
            "numbers": {
                SHORT[s]: rolls.bonus(stats.terms(battle, figure, s))
                for s in ("attack", "strength", "defence", "resilience")
            },
            "placing": figure.army == placer and placer in mine,
            "suggested": suggested.count(figure.id),
            "most": combat.most_in_attack(figure, fray.hand(figure.id)),
        }
        for figure in map(battle.figure, fray.figures)
    ]
    return {
        "id": fray.id,
        "stamp": battle.stamp,
        "sides": [
            (army.id, [row for row, f in zip(rows, fray.figures, strict=True) if battle.figure(f).army == army.id])
            for army in battle.armies
        ],
        "lead": fray.lead,
        "striking": fray.stage != "place",
        "placer": placer if placer in mine else "",
        "in_hand": [(army, battle.army(army).name) for army in mine if army not in fray.handed_over],
    }
