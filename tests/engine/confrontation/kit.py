"""Battles set up figure by figure, at any moment of a round."""

import msgspec
from msgspec.structs import replace

from engine.confrontation.game import GAME
from engine.confrontation.model import commands
from engine.confrontation.model.armies import Army, Card
from engine.confrontation.model.content import Ground, Objective, Profile
from engine.confrontation.model.figures import Figure
from engine.confrontation.model.options import Options
from engine.confrontation.model.state import Battle, Turn
from engine.core.game.orders import Order
from engine.core.game.viewer import GM
from engine.core.messages import worded
from tests.engine.scripted import Scripted

TROOPER = {
    "move": 10, "initiative": 3, "attack": 3, "strength": 5, "defence": 3, "resilience": 5,
    "courage": 3, "discipline": 3, "cost": 10,
}  # fmt: skip
BOW = {"aim": 3, "weapon": {"name": "bow", "strength": 3, "ranges": [20, 40, 60]}}
# Dice for a damage roll that does nothing lasting between troopers, and for one that kills anybody.
STUN, KILL = (1, 2), (6, 6)
_STATE = {field.name for field in msgspec.structs.fields(Figure)} - {"structure", "faith"}


def _ability(name, x=0):
    return {"name": name, "word" if isinstance(x, str) else "value": x}


def _figure(army, name, x, y, *abilities, held_faith=0, **more):
    """An ability is a name or (name, X). Keywords set the figure's state or else its profile."""
    state = {key: more.pop(key) for key in list(more) if key in _STATE}
    abilities = [_ability(a) if isinstance(a, str) else _ability(*a) for a in abilities]
    profile = msgspec.convert({"id": name, "name": name, **TROOPER, "abilities": abilities, **more}, Profile)
    figure = Figure(name, name, army, name, profile, (x, y), 0 if army == "red" else 180)
    return replace(figure, structure=profile.structure, faith=held_faith, endowed=True, **state)


def red(*args, **more):
    return _figure("red", *args, **more)


def blue(*args, **more):
    return _figure("blue", *args, **more)


def box(left, top, right, bottom):
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


def terrain(*corners, **effects):
    return {"terrain": [{"name": "the thing", "outline": box(*corners), **effects}]}


class Game(Scripted):
    """Red has won the Tactical roll. Two figures a side stand far off, so that the game never runs on by itself."""

    game = GAME

    def __init__(self, *figures, ground=(), objectives=(), rear=True, **options):
        super().__init__()
        sides = ((red, "red"), (blue, "blue")) if rear else ()
        figures += tuple(
            make(f"{army}-rear-{n}", 190 + 4 * n, 5 + 190 * side, card=f"{army}-rear", discipline=0)
            for side, (make, army) in enumerate(sides)
            for n in (0, 1)
        )
        figures = tuple(replace(figure, square=options.get("bases") == "square") for figure in figures)
        self.state = Battle(
            "Test", "", Options(**options), msgspec.convert({"width": 200, "depth": 200, **dict(ground)}, Ground),
            armies=tuple(Army(name, name.title(), "", "", tuple(box(0, 0, 200, 200))) for name in ("red", "blue")),
            cards=tuple({f.card: Card(f.card, f.card, f.army) for f in figures if not f.profile.scenery}.values()),
            figures=figures, rounds=6, objectives=msgspec.convert(objectives, tuple[Objective, ...]),
            round=1, tactician="red", lead="red", orders=tuple(Order(a, "six", "default") for a in ("red", "blue")),
        )  # fmt: skip

    def __getitem__(self, name):
        return self.state.figure(name)

    def set(self, **changes):
        self.state = replace(self.state, **changes)
        return self

    def order(self, army, kind, choice):
        others = [order for order in self.state.orders if (order.seat, order.kind) != (army, kind)]
        return self.set(orders=(*others, Order(army, kind, choice)))

    def settle(self, *faces):
        """Lets the game go on, by a command that changes nothing."""
        return self.do(Order("red", "cancel", "ask"), *faces)

    def piles(self, red, blue, refusals=(0, 0)):
        armies = zip(self.state.armies, (red, blue), refusals, strict=True)
        piled = (replace(army, ordered=True, pile=tuple(pile), refusals=n) for army, pile, n in armies)
        return self.set(stage="activation", armies=tuple(piled))

    def turn(self, *cards):
        self.piles(["red-rear"], ["blue-rear"])
        return self.set(lead=self.state.card(cards[0]).army, turn=Turn(cards), decisions=())

    def combat_phase(self, *faces):
        return self.set(stage="split", turn=None).settle(*faces)

    def mystical_phase(self, *faces):
        return self.set(stage="combat", turn=None).settle(*faces)

    def maintenance(self, *faces):
        return self.set(stage="mana", turn=None).settle(*faces)

    def move(self, name, x, y, pace="walk", *via):
        return self.do(commands.Move(figure=name, to=f"{x},{y}", pace=pace, via=via))

    def assault(self, name, target, *faces, how="charge", **more):
        return self.do(commands.Assault(figure=name, target=target, how=how, **more), *faces)

    def fire(self, name, target, *faces, **more):
        return self.do(commands.Fire(figure=name, target=target, **more), *faces)

    def place(self, army, *faces, hand_over=False, brisk=False, **attack):
        dice = tuple(name for name, count in attack.items() for _ in range(count))
        return self.do(commands.PlaceDice(army=army, attack=dice, hand_over=hand_over, brisk=brisk), *faces)

    def use(self, name, ability, *faces, **more):
        return self.do(commands.Use(figure=name, ability=ability, **more), *faces)

    def logged(self, kind):
        return worded(super().logged(kind))

    def forecast(self, command, by=GM):
        return worded(super().forecast(command, by))

    def last(self, kind):
        return self.logged(kind)[-1]

    @property
    def choices(self):
        return [choice.id for choice in self.state.decisions[0].choices]

    @property
    def waiting(self):
        return [(wait.seat, str(wait.task)) for wait in self.game.rules.status(self.view()).waiting]


def fighting(a=(), b=(), *initiative, red_has=(), blue_has=()):
    """`a` and `b`, with these abilities, have rolled Initiative. Unless other dice are given, red leads."""
    game = Game(red("a", 50, 50, *a, **dict(red_has)), blue("b", 52.5, 50, *b, **dict(blue_has)))
    return game.combat_phase(*(initiative or (5, 2)))


def duel(a=(), b=(), **options):
    """Red's `a` touches blue's `b`."""
    return Game(red("a", 50, 50, **dict(a)), blue("b", 52.5, 50, **dict(b)), **options)
