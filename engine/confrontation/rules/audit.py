"""What must always hold, and what is secret, stated apart from the rules for the conformance suite."""

from collections.abc import Iterator
from itertools import combinations
from random import Random

from msgspec.structs import replace

from engine.api import Msg, Viewer
from engine.confrontation.messages.faults import Invariant
from engine.confrontation.model.armies import Army
from engine.confrontation.model.commands import FigureOrder
from engine.confrontation.model.figures import Figure
from engine.confrontation.model.plans import PlannedTurn
from engine.confrontation.model.state import Battle, Mine
from engine.confrontation.rules import traits
from engine.confrontation.rules.combat import frays
from engine.confrontation.rules.space import contact, slots
from engine.confrontation.rules.space.ground import indexed_ground

_OVERLAP_ALLOWED = 0.02


def faults(battle: Battle) -> Iterator[Msg]:
    for figure in battle.standing():
        for rule, holds in _figure_rules(battle, figure):
            if not holds:
                yield Invariant.of_figure(figure.name, rule)
    yield from (rule for rule, holds in _battle_rules(battle) if not holds)


def _battle_rules(battle: Battle) -> Iterator[tuple[Msg, bool]]:
    combats = [fray for fray in (*battle.frays, battle.fray) if fray]
    hands = [hand for fray in combats for hand in fray.hands]
    held = [card for army in battle.armies for card in (*army.pile, *army.reserve)]
    waiting = [figure for fray in battle.frays for figure in fray.figures]
    yield (
        Invariant.no_overlap,
        not any(contact.overlap(a, b, _OVERLAP_ALLOWED) for a, b in combinations(battle.standing(), 2)),
    )
    yield Invariant.cards_once, len(held) == len(set(held))
    yield Invariant.reserves, all(len(army.reserve) <= 1 + (army.id == battle.tactician) for army in battle.armies)
    yield Invariant.combat_shape, all(min(map(len, frays.sides(battle, fray.figures))) < 2 for fray in combats)
    yield Invariant.one_combat, len(waiting) == len(set(waiting))
    yield (
        Invariant.dice,
        all(hand.attack >= 0 and 0 <= hand.defence <= hand.dice - hand.attack - hand.free for hand in hands),
    )
    yield Invariant.rounds, battle.round <= battle.rounds
    yield Invariant.outcome, (battle.stage == "over") == bool(battle.outcome)
    yield Invariant.questions, all(len(decision.choices) > 1 for decision in battle.decisions)


def _figure_rules(battle: Battle, figure: Figure) -> Iterator[tuple[Msg, bool]]:
    base, ground, magic = figure.footprint, battle.ground, figure.profile.magic
    (x, y), across, down = figure.at, base.extent(0) - _OVERLAP_ALLOWED, base.extent(90) - _OVERLAP_ALLOWED
    yield Invariant.on_table, across <= x <= ground.width - across and down <= y <= ground.depth - down
    under = [] if figure.altitude else indexed_ground(battle).under(base, _OVERLAP_ALLOWED, leaper=figure)
    yield Invariant.clear_of_terrain, not under
    yield Invariant.uncrowded, not slots.is_overcrowded(figure, contact.touching(battle, figure))
    yield Invariant.base, figure.square == battle.has_square_bases and 0 <= figure.altitude <= 2
    yield Invariant.alive, 0 <= figure.wound <= 3 and bool(figure.structure) == bool(figure.profile.structure)
    yield Invariant.gems, len(figure.gems) + figure.gems_owed <= (2 * magic.power if magic else 0)
    yield Invariant.faith, figure.faith >= 0
    book = traits.books(battle).abilities
    yield Invariant.abilities, all(ability.name in book or ability.label for ability in figure.profile.abilities)


def vary_secrets(battle: Battle, viewer: Viewer, rng: Random) -> Battle:
    def shuffled(army: Army) -> Army:
        cards = rng.sample(army.pile + army.reserve, len(army.pile + army.reserve))
        return replace(army, pile=tuple(cards[: len(army.pile)]), reserve=tuple(cards[len(army.pile) :]), commander="")

    def varied(figure: Figure) -> Figure:
        theirs = figure.army not in viewer.seats
        is_hidden = figure.fate == "hidden" and (theirs or figure.army != battle.defender)
        if is_hidden or (theirs and figure.fate == "placing"):
            figure = replace(figure, at=(rng.random(), rng.random()), facing=rng.random())
        if is_hidden or (theirs and figure.veiled):
            stats = ("initiative", "attack", "strength", "defence", "resilience", "courage", "discipline", "aim")
            profile = replace(figure.profile, abilities=(), weapon=None, **{stat: rng.randint(0, 9) for stat in stats})
            figure = replace(figure, profile=profile, gems=(), faith=rng.randint(0, 9))
        return replace(figure, name="Another") if is_hidden else figure

    def redrawn(mine: Mine) -> Mine:
        at = mine.at if mine.laid else (rng.random(), rng.random())
        return replace(mine, at=at, kind=rng.choice(("trap", "decoy")), strength=rng.randint(1, 9))

    theirs = [redrawn(mine) for mine in battle.mines if mine.army not in viewer.seats]
    enemies = [figure for figure in battle.figures if figure.army not in viewer.seats]
    picked = rng.sample(enemies, min(2, len(enemies)))
    other_orders = [FigureOrder(figure.army, "dice", "attack", figure.id) for figure in picked]
    other_plans = [PlannedTurn(figure.army, "play", (figure.card,)) for figure in picked]
    return replace(
        battle,
        mines=(*(mine for mine in battle.mines if mine.army in viewer.seats), *rng.sample(theirs, len(theirs))),
        armies=tuple(army if army.id in viewer.seats else shuffled(army) for army in battle.armies),
        figures=tuple(map(varied, battle.figures)),
        orders=tuple(order for order in battle.orders if order.seat in viewer.seats),
        figure_orders=(*(order for order in battle.figure_orders if order.seat in viewer.seats), *other_orders),
        plans=(*(turn for turn in battle.plans if turn.army in viewer.seats), *other_plans),
        private_orders=tuple(army.id for army in battle.armies if rng.random() < 0.5),
        acting=rng.choice(battle.armies).id,
    )
