"""What one figure is offered: the bounds of each action, and a sensible way to take it."""

from collections.abc import Iterable, Iterator
from itertools import islice

from msgspec.structs import replace

from engine.confrontation.model import commands as c
from engine.confrontation.model.geometry import name_of, onward
from engine.confrontation.model.magic import Miracle, Spell
from engine.confrontation.model.state import Battle, Figure
from engine.confrontation.rules import (
    contact,
    describe,
    gems,
    invocations,
    miracles,
    movement,
    moves,
    shooting,
    spells,
    stats,
    suggestions,
)
from engine.core.game.offers import Choice, Offer, Param, why_not
from engine.core.messages import Words

PACES: dict[c.Pace, str] = {"walk": "Walk", "run": "Run", "cover": "Under cover"}
_PACE_HINTS = {
    "walk": "It may also shoot, cast or call.",
    "run": "It does nothing else.",
    "cover": "Shots at it are 2 harder this round. It does nothing else.",
}
_APPROACHES: dict[c.Approach, tuple[str, str, str]] = {
    "charge": ("Charge", "charging-bull", "Up to twice its MOV, at an enemy in sight. Enough Force gives them −1."),
    "engage": ("Engage", "crossed-swords", "Into contact with no need for sight, and no penalty for the enemy."),
    "pursue": ("Pursue into contact", "crossed-swords", "It fights again if their combat is still to come."),
}
_TO = Param("to", "To", "one", anywhere=True)
_VIA = Param("via", "Waypoints", "many", unseen=True)
# Any others can be picked on the board.
_MAX_TARGETS_LISTED = 8


class FigureMenu:
    def __init__(self, battle: Battle, figure: Figure, sketched: bool = False) -> None:
        """`sketched` offers are for their buttons alone, and so any legal command will do."""
        self.sketched = sketched
        self.battle = battle
        self.me = figure

    def deploying(self) -> Iterator[Offer]:
        me = self.me
        yield self._offer(
            "place", "Place", "walking-boot", "Anywhere in your zone.", c.Place(figure=me.id, to=name_of(me.at)), _TO
        )
        yield self._turn()
        hint = "Shows only this card’s figures. The enemy then deploys one of theirs."
        yield self._offer("deploy", "Deploy this card", "check-mark", hint, c.Deploy(army=me.army, card=me.card))

    def activated(self) -> Iterator[Offer]:
        battle, me = self.battle, self.me
        if contact.opponents(battle, me):
            yield self._disengage()
        if me.profile.move or stats.movement(battle, me):
            yield from (self._move("walk"), self._assault("charge"), self._assault("engage"))
        if me.profile.weapon:
            yield self._fire()
        yield from map(self._invoke, invocations.known_to(me))
        yield self._turn()
        for door in movement.doors_in_reach(battle, me):
            label = "Close the door" if door in battle.open_doors else "Open the door"
            yield self._offer(
                f"door.{door}", label, "wooden-door", "It costs nothing.", c.UseDoor(figure=me.id, door=door)
            )

    def pursuing(self) -> Iterator[Offer]:
        yield from (self._assault("pursue"), self._move("pursue"))

    def in_full(self, command: c.Move | c.Assault | c.Fire | c.Cast | c.Call) -> Offer:
        """The one offer whose button has this command."""
        match command:
            case c.Move():
                return self._move(command.pace)
            case c.Assault():
                return self._assault(command.how)
            case c.Fire():
                return self._fire()
            case c.Cast():
                return self._invoke(spells.spell_of(self.me, command.spell))
            case c.Call():
                return self._invoke(miracles.miracle_of(self.me, command.miracle))

    def _offer(
        self, key: str, label: str, icon: str, hint: str, command: c.Stamped, *params: Param, closed: Words = ""
    ) -> Offer:
        command = replace(command, stamp=self.battle.stamp)
        return Offer(
            f"{self.me.id}.{key}", label, command, self.me.army, self.me.id, params, hint, icon,
            confirm=not isinstance(command, c.UseDoor | c.Deploy),
            closed=closed or why_not(moves.check, self.battle, command),
        )  # fmt: skip

    def _first(self, targets: list[Figure]) -> str:
        """With no target open, the nearest enemy, so that the offer can say what is wrong with that one."""
        return next((f.id for f in targets or contact.nearest_enemies(self.battle, self.me)), "")

    def _listed(self, targets: Iterable[Figure]) -> list[Figure]:
        """Each costs a line of sight, and a button needs only one."""
        return list(islice(targets, 1 if self.sketched else _MAX_TARGETS_LISTED))

    def _fire(self) -> Offer:
        weapon, marks = shooting.weapon_of(self.me), self._listed(suggestions.marks(self.battle, self.me))
        hint = f"{weapon.name}: STR {weapon.strength}, at {'/'.join(f'{reach:g}' for reach in weapon.ranges)} cm."
        command = c.Fire(figure=self.me.id, target=self._first(marks))
        return self._offer("fire", "Fire", "archery-target", hint, command, _targets(marks))

    def _turn(self) -> Offer:
        me = self.me
        command = c.Face(figure=me.id, toward=name_of(onward(me.at, me.facing, 10)))
        hint = "A figure sees the half of the table ahead of it. With no form open, drag the handle in front of it."
        return self._offer(
            "turn", "Turn", "clockwise-rotation", hint, command, Param("toward", "Toward", "one", anywhere=True)
        )

    def _move(self, pace: c.Pace) -> Offer:
        battle, me = self.battle, self.me
        command = c.Move(figure=me.id, to=name_of(me.at), pace=pace)
        # When declaring first, a suggestion as long as its move would be a ruler.
        suggesting = (battle.measured and not self.sketched) or contact.touching(battle, me)
        if suggesting and not why_not(movement.check_able, battle, me, pace):
            ahead = replace(
                command,
                to=name_of(suggestions.advance(battle, me, pace) if battle.measured else suggestions.aside(battle, me)),
            )
            command = command if why_not(movement.check_move, battle, ahead) else ahead
        if pace == "pursue":
            return self._offer("move", "Pursue", "run", "Up to half its MOV.", command, _TO, _VIA)
        paces = tuple(
            Choice(how, f"{label} {movement.limit(battle, me, how):g} cm", _PACE_HINTS[how])
            for how, label in PACES.items()
            if not why_not(movement.check_able, battle, me, how)
        )
        hint = "Walk, run or move under cover."
        return self._offer(
            "move", "Move", "walking-boot", hint, command, Param("pace", "Pace", "one", paces), _TO, _VIA
        )

    def _assault(self, how: c.Approach) -> Offer:
        battle, me = self.battle, self.me
        closed = why_not(movement.check_able, battle, me, how)
        targets = [] if closed else list(islice(suggestions.quarry(battle, me, how), _MAX_TARGETS_LISTED))
        command = suggestions.open_assault(battle, me, how, targets)
        if command is None:
            command = c.Assault(figure=me.id, target=self._first(targets), how=how)
            within = f" within {movement.limit(battle, me, how):g} cm" if battle.measured else ""
            closed = closed or f"It can reach no enemy{' in sight' if how == 'charge' else ''}{within}."
        params = (_targets(targets), Param("to", "Side", "one", unseen=True), _VIA)
        return self._offer(how, *_APPROACHES[how], command, *params, closed=closed)

    def _disengage(self) -> Offer:
        command, by_strength = c.Disengage(figure=self.me.id), c.Disengage(figure=self.me.id, by="strength")
        ways = [
            Choice("initiative", "INI"),
            *([] if why_not(moves.check, self.battle, by_strength) else [Choice("strength", "STR")]),
        ]
        hint = "Success lets it walk or engage. After a failure, all its combat dice go in defence."
        return self._offer("disengage", "Disengage", "exit-door", hint, command, Param("by", "By", "one", tuple(ways)))

    def _invoke(self, known: Spell | Miracle) -> Offer:
        me = self.me
        unable = suggestions.why_not_invoke(self.battle, me, known)
        targets = [] if unable else self._listed(suggestions.subjects(self.battle, me, known))
        params, target = [_targets(targets)], self._first(targets or ([] if known.target == "enemy" else [me]))
        command: c.Cast | c.Call
        if isinstance(known, Spell):
            spare = gems.less(me.gems, known.cost)
            command = c.Cast(figure=me.id, spell=known.id, target=target, spare="".join(gems.spare(spare, 1)))
            params.append(Param("mastery", "Further gems, for a die each", "number", high=len(spare)))
            elements = tuple(Choice(element, element.title()) for element in dict.fromkeys(spare))
            params.append(Param("spare", "Taken first from", "one", elements, needs="mastery"))
        else:
            command = c.Call(figure=me.id, miracle=known.id, target=target)
            params.append(
                Param("bond", "Further faith, for a die each", "number", high=max(0, me.faith - known.fervour))
            )
        deed, hint = invocations.deed_of(known), f"{describe.invocation(known)} {known.text}".strip()
        offer = self._offer(
            f"{deed}.{known.id}", known.name, "magic-swirl" if deed == "cast" else "prayer", hint, command, *params
        )
        return replace(offer, cost=describe.cost(known))


def _targets(figures: Iterable[Figure]) -> Param:
    choices = tuple(Choice(figure.id, figure.name) for figure in figures)
    return Param("target", "Target", "one", choices, on_board=True, anywhere=True)
