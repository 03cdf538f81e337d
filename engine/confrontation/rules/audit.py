"""What must always hold, and what is secret, stated apart from the rules for the conformance suite."""

from collections.abc import Iterator
from itertools import combinations
from random import Random

from msgspec.structs import replace

from engine.confrontation.model.state import Army, Battle, Figure
from engine.confrontation.rules import contact, frays
from engine.confrontation.rules.ground import survey
from engine.core.game.viewer import Viewer

_OVERLAP_ALLOWED = 0.02


def faults(battle: Battle) -> Iterator[str]:
    for figure in battle.standing():
        yield from (f"{figure.name}: {rule}" for rule, holds in _figure_rules(battle, figure) if not holds)
    combats = [fray for fray in (*battle.frays, battle.fray) if fray]
    held = [card for army in battle.armies for card in (*army.pile, *army.reserve)]
    rules = {
        "no two bases overlap": all(a.gap(b) > -_OVERLAP_ALLOWED for a, b in combinations(battle.standing(), 2)),
        "no card is held twice": len(held) == len(set(held)),
        "a reserve is within its limit": all(len(a.reserve) <= 1 + (a.id == battle.tactician) for a in battle.armies),
        "a combat is one against one or several": all(
            min(map(len, frays.sides(battle, f.figures))) < 2 for f in combats
        ),
        "nobody waits for two combats": len(w := [f for fray in battle.frays for f in fray.figures]) == len(set(w)),
        "no dice are made up": all(
            hand.attack >= 0 and 0 <= hand.defence <= hand.dice - hand.attack for fray in combats for hand in fray.hands
        ),
        "the last round is the last": battle.round <= battle.rounds,
        "only a finished battle has an outcome": (battle.stage == "over") == bool(battle.outcome),
        "no question has one answer": all(len(decision.choices) > 1 for decision in battle.decisions),
    }
    yield from (rule for rule, holds in rules.items() if not holds)


def _figure_rules(battle: Battle, figure: Figure) -> Iterator[tuple[str, bool]]:
    (x, y), edge, magic = figure.at, figure.radius - _OVERLAP_ALLOWED, figure.profile.magic
    yield "it is on the table", edge <= x <= battle.ground.width - edge and edge <= y <= battle.ground.depth - edge
    yield "it is clear of solid terrain", not survey(battle).in_the_way(figure.at, figure.at, edge)
    yield "its base is not overcrowded", len(contact.touching(battle, figure)) <= contact.room_round(figure)
    yield "it lives", 0 <= figure.wound <= 3 and bool(figure.structure) == bool(figure.profile.structure)
    yield "it holds at most twice its POW", len(figure.gems) + figure.gems_owed <= (2 * magic.power if magic else 0)
    yield "its faith is not negative", figure.faith >= 0
    yield "it pursues once", figure.deeds.count("pursue") <= 1


def vary_secrets(battle: Battle, viewer: Viewer, rng: Random) -> Battle:
    def shuffled(army: Army) -> Army:
        cards = rng.sample(army.pile + army.reserve, len(army.pile + army.reserve))
        return replace(army, pile=tuple(cards[: len(army.pile)]), reserve=tuple(cards[len(army.pile) :]), commander="")

    def varied(figure: Figure) -> Figure:
        theirs = figure.army not in viewer.seats
        if figure.fate == "hidden" or (theirs and figure.fate == "placing"):
            figure = replace(figure, at=(rng.random(), rng.random()), facing=rng.random())
        if figure.fate == "hidden" or (theirs and figure.veiled):
            stats = ("initiative", "attack", "strength", "defence", "resilience", "courage", "discipline", "aim")
            profile = replace(figure.profile, abilities=(), weapon=None, **{stat: rng.randint(0, 9) for stat in stats})
            figure = replace(figure, profile=profile, gems=(), faith=rng.randint(0, 9))
        return replace(figure, name="Another") if figure.fate == "hidden" else figure

    return replace(
        battle,
        armies=tuple(army if army.id in viewer.seats else shuffled(army) for army in battle.armies),
        figures=tuple(map(varied, battle.figures)),
        orders=tuple(order for order in battle.orders if order.seat in viewer.seats),
    )
