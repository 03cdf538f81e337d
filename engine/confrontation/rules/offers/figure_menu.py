"""What one figure is offered: the bounds of each action, and a sensible way to take it."""

from collections.abc import Iterable, Iterator
from itertools import islice

from msgspec.structs import replace

from engine.api import Choice, Message, Msg, Offer, Param, Words, joined, why_not
from engine.confrontation.messages import names
from engine.confrontation.messages.abilities import Offered
from engine.confrontation.messages.offers import ALTITUDES, Action, FieldLabel, Hint
from engine.confrontation.messages.preparation import LAYING, Preparing
from engine.confrontation.messages.refusals import RefusedMove
from engine.confrontation.model import commands
from engine.confrontation.model.figures import Figure
from engine.confrontation.model.geometry import name_of, onward
from engine.confrontation.model.hooks import Moment
from engine.confrontation.model.magic import Miracle, Spell
from engine.confrontation.model.state import Battle
from engine.confrontation.rules import choices, deployment, descriptions, dispatch, stats, suggestions
from engine.confrontation.rules.abilities import scout
from engine.confrontation.rules.activation import artillery, assault, disengage, doors, movement, shooting
from engine.confrontation.rules.magic import gems, invocations, miracles, spells, summoning
from engine.confrontation.rules.preparation import infiltration, minelaying
from engine.confrontation.rules.space import contact

# The commands whose place or target takes work to suggest.
AimedCommand = commands.Move | commands.Assault | commands.Fire | commands.Cast | commands.Call
_PACES: dict[commands.Pace, tuple[Message[float], Msg]] = {
    "walk": (Action.walk, Hint.walk),
    "run": (Action.run, Hint.run),
    "cover": (Action.cover, Hint.cover),
}

_APPROACHES: dict[commands.Approach, tuple[Msg, str, Msg]] = {
    "charge": (Action.charge, "charging-bull", Hint.charge),
    "engage": (Action.engage, "crossed-swords", Hint.engage),
    "pursue": (Action.pursue_into_contact, "crossed-swords", Hint.pursue_into_contact),
}
_TO = Param("to", FieldLabel.to, "one", anywhere=True)
_VIA = Param("via", FieldLabel.via, "many", unseen=True)
# Any others can be picked on the board.
_MAX_TARGETS_LISTED = 8


class FigureMenu:
    def __init__(self, battle: Battle, figure: Figure, buttons_only: bool = False) -> None:
        """With `buttons_only`, no time is spent on a sensible command: any legal one will do."""
        self.buttons_only = buttons_only
        self.battle = battle
        self.figure = figure

    def deploying(self) -> Iterator[Offer]:
        figure = self.figure
        place, deploy = (
            commands.Place(figure=figure.id, to=name_of(figure.at)),
            commands.Deploy(army=figure.army, card=figure.card),
        )
        hint = Preparing.scout_hint(scout.GAP) if deployment.deploys_anywhere(self.battle, figure) else Hint.place
        yield self._offer("place", Action.place, "walking-boot", hint, place, _TO)
        yield self._turn()
        if minelaying.unlaid(self.battle, figure):
            yield from (self._lay("trap"), self._lay("decoy"))
        if not figure.card:
            return
        yield self._offer("deploy", Action.deploy, "check-mark", Hint.deploy, deploy)
        twice = replace(deploy, keep_lead=True)
        if not why_not(deployment.check_deploy, self.battle, twice):
            yield self._offer("deploy-twice", Offered.deploy_twice, "check-mark", Hint.deploy, twice)

    def infiltrating(self) -> Offer:
        label = Preparing.infiltrate(infiltration.allowance(self.figure))
        command = commands.Infiltrate(figure=self.figure.id, to=name_of(self.figure.at))
        return self._offer("move", label, "walking-boot", Preparing.infiltrate_hint, command, _TO, _VIA)

    def activated(self) -> Iterator[Offer]:
        battle, figure = self.battle, self.figure
        if contact.opponents(battle, figure):
            yield self._disengage()
        if figure.profile.move or stats.movement(battle, figure):
            yield from (self._move("walk"), self._assault("charge"), self._assault("engage"))
        if figure.profile.weapon:
            yield self._fire()
        yield from map(self._invoke, invocations.known_to(figure))
        yield self._turn()
        yield from self._doors()

    def exploring(self) -> Iterator[Offer]:
        yield from (self._move("walk"), self._turn(), *self._doors())

    def _doors(self) -> Iterator[Offer]:
        battle = self.battle
        for door in doors.in_reach(battle, self.figure):
            label = Action.close_door if door in battle.open_doors else Action.open_door
            command = commands.UseDoor(figure=self.figure.id, door=door, at=doors.name_of(battle, door))
            yield self._offer(f"door.{door}", label, "wooden-door", Hint.door, command)

    def pursuing(self) -> Iterator[Offer]:
        yield from (self._assault("pursue"), self._move("pursue"))

    def in_full(self, command: AimedCommand) -> Offer:
        """The one offer whose button has this command."""
        match command:
            case commands.Move():
                return self._move(command.pace)
            case commands.Assault():
                return self._assault(command.how)
            case commands.Fire():
                return self._fire()
            case commands.Cast():
                return self._invoke(spells.spell_of(self.figure, command.spell))
            case commands.Call():
                return self._invoke(miracles.miracle_of(self.figure, command.miracle))

    def _offer(
        self,
        key: str,
        label: Words,
        icon: str,
        hint: Words,
        command: commands.Stamped,
        *params: Param,
        closed: Words = "",
    ) -> Offer:
        command = replace(command, stamp=self.battle.stamp)
        return Offer(
            f"{self.figure.id}.{key}", label, command, self.figure.army, self.figure.id, params, hint, icon,
            confirm=not isinstance(command, commands.UseDoor | commands.Deploy),
            closed=closed or why_not(dispatch.check, self.battle, command),
        )  # fmt: skip

    def _first(self, targets: list[Figure]) -> str:
        """With no target open, the nearest enemy, so that the offer can say what is wrong with that one."""
        return next((each.id for each in targets or contact.nearest_enemies(self.battle, self.figure)), "")

    def _listed(self, targets: Iterable[Figure]) -> list[Figure]:
        """Each costs a line of sight, and a button needs only one."""
        return list(islice(targets, 1 if self.buttons_only else _MAX_TARGETS_LISTED))

    def _fire(self) -> Offer:
        weapon, targets = (
            shooting.weapon_of(self.figure),
            self._listed(suggestions.shot_targets(self.battle, self.figure)),
        )
        hint = Hint.fire(weapon.name, weapon.strength, *weapon.ranges)
        command = commands.Fire(figure=self.figure.id, target=self._first(targets))
        if not targets and artillery.strikes_a_zone(self.figure):
            command = replace(command, target=name_of(suggestions.ground_to_aim_at(self.battle, self.figure)))
        params = (_targets(targets), *choices.param(self.battle, self.figure, Moment.FIRING))
        return self._offer("fire", Action.fire, "archery-target", hint, command, *params)

    def _lay(self, kind: commands.MineKind) -> Offer:
        mine = minelaying.mine_for(self.battle, self.figure, kind)
        command = commands.LayMine(figure=self.figure.id, to=name_of(mine.at), kind=kind)
        return self._offer(kind, LAYING[kind], "archery-target", Preparing.lay_hint(minelaying.REACH), command, _TO)

    def _turn(self) -> Offer:
        figure = self.figure
        command = commands.Face(figure=figure.id, toward=name_of(onward(figure.at, figure.facing, 10)))
        toward = Param("toward", FieldLabel.toward, "one", anywhere=True)
        return self._offer("turn", Action.turn, "clockwise-rotation", Hint.turn, command, toward)

    def _move(self, pace: commands.Pace) -> Offer:
        battle, figure, command = self.battle, self.figure, self._suggested_move(pace)
        if levels := self._levels():
            command = replace(command, altitude=figure.altitude)
        if pace == "pursue":
            return self._offer("move", Action.pursue, "run", Hint.pursue, command, *levels, _TO, _VIA)
        paces = tuple(
            Choice(how, self._with_air_move(how, label(movement.limit(battle, figure, how))), hint)
            for how, (label, hint) in _PACES.items()
            if not why_not(movement.check_able, battle, figure, how)
        )
        params = (Param("pace", FieldLabel.pace, "one", paces), *levels, _TO, _VIA)
        return self._offer("move", Action.move, "walking-boot", Hint.move, command, *params)

    def _with_air_move(self, pace: commands.Pace, label: Msg) -> Msg:
        battle, figure = self.battle, self.figure
        may_take_off = not figure.altitude and 1 in movement.altitudes(battle, figure)
        return Action.or_in_the_air(label, movement.limit(battle, figure, pace, 1)) if may_take_off else label

    def _levels(self) -> tuple[Param, ...]:
        levels = tuple(Choice(str(level), ALTITUDES[level]) for level in movement.altitudes(self.battle, self.figure))
        return (Param("altitude", FieldLabel.altitude, "one", levels),) if levels[1:] else ()

    def _suggested_move(self, pace: commands.Pace) -> commands.Move:
        battle, figure = self.battle, self.figure
        stay = commands.Move(figure=figure.id, to=name_of(figure.at), pace=pace)
        # When declaring first, a suggestion as long as its move would be a ruler.
        suggesting = (battle.measured and not self.buttons_only and battle.stage != "explore") or contact.touching(
            battle, figure
        )
        if not suggesting or why_not(movement.check_able, battle, figure, pace):
            return stay
        place = suggestions.advance(battle, figure, pace) if battle.measured else suggestions.aside(battle, figure)
        ahead = replace(stay, to=name_of(place))
        return stay if why_not(movement.check_move, battle, ahead) else ahead

    def _assault(self, how: commands.Approach) -> Offer:
        battle, figure = self.battle, self.figure
        closed = why_not(movement.check_able, battle, figure, how)
        targets = [] if closed else list(islice(suggestions.assault_targets(battle, figure, how), _MAX_TARGETS_LISTED))
        command = suggestions.open_assault(battle, figure, how, targets)
        if command is None:
            command = commands.Assault(figure=figure.id, target=self._first(targets), how=how)
            closed = closed or self._why_nobody_in_reach(how)
        params = (_targets(targets), Param("to", FieldLabel.side, "one", unseen=True), _VIA)
        boxes = [] if how == "pursue" else choices.param(battle, figure, Moment.ASSAULTING)
        return self._offer(how, *_APPROACHES[how], command, *params, *boxes, closed=closed)

    def _why_nobody_in_reach(self, how: commands.Approach) -> Msg:
        by_sight = assault.needs_sight(self.battle, self.figure, how)
        if not self.battle.measured:
            return RefusedMove.nobody_in_sight if by_sight else RefusedMove.nobody_in_reach
        most = movement.limit(self.battle, self.figure, how)
        return RefusedMove.nobody_in_sight_within(most) if by_sight else RefusedMove.nobody_within(most)

    def _disengage(self) -> Offer:
        usual = disengage.usual_way(self.battle, self.figure)
        command = commands.Disengage(figure=self.figure.id, by=usual)
        ways = [Choice(usual, names.STATS[usual])]
        has_another = usual != "strength" and not disengage.needs_no_test(self.battle, self.figure)
        if has_another and not why_not(dispatch.check, self.battle, replace(command, by="strength")):
            ways.append(Choice("strength", names.STATS["strength"]))
        by = Param("by", FieldLabel.by, "one", tuple(ways))
        return self._offer("disengage", Action.disengage, "exit-door", Hint.disengage, command, by)

    def _invoke(self, known: Spell | Miracle) -> Offer:
        figure = self.figure
        unable = suggestions.why_not_invoke(self.battle, figure, known)
        targets = [] if unable else self._listed(suggestions.invocation_targets(self.battle, figure, known))
        params, target = [_targets(targets)], self._first(targets or ([] if known.target == "enemy" else [figure]))
        command: commands.Cast | commands.Call
        if isinstance(known, Spell):
            spare = gems.less(figure.gems, known.cost)
            command = commands.Cast(
                figure=figure.id, spell=known.id, target=target, spare="".join(gems.spare(spare, 1))
            )
            params.append(Param("mastery", FieldLabel.mastery, "number", high=len(spare)))
            elements = tuple(Choice(element, names.ELEMENTS[element]) for element in dict.fromkeys(spare))
            params.append(Param("spare", FieldLabel.spare, "one", elements, needs="mastery"))
        else:
            command = commands.Call(figure=figure.id, miracle=known.id, target=target)
            params.append(Param("bond", FieldLabel.bond, "number", high=max(0, figure.faith - known.fervour)))
        params += choices.param(self.battle, figure, Moment.CASTING if isinstance(known, Spell) else Moment.CALLING)
        if known.summons and known.target == "self":
            command = replace(command, at=name_of(summoning.ahead_of(figure, known.summons)))
            params[0] = Param("at", FieldLabel.summoned_at, "one", anywhere=True)
        deed, hint = invocations.deed_of(known), joined(" ", (descriptions.invocation(known), known.text.rstrip()))
        offer = self._offer(
            f"{deed}.{known.id}", known.name, "magic-swirl" if deed == "cast" else "prayer", hint, command, *params
        )
        return replace(offer, cost=descriptions.cost(known))


def _targets(figures: Iterable[Figure]) -> Param:
    choices = tuple(Choice(figure.id, figure.name) for figure in figures)
    return Param("target", FieldLabel.target, "one", choices, on_board=True, anywhere=True)
