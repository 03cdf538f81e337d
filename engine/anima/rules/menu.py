"""A character's own moves as offers: the bounds of each, and a sensible way to make it."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from cachetools import LRUCache, cached
from msgspec.structs import replace

from engine.anima.model import commands as c
from engine.anima.model.content import WEAK_SPOT, Power
from engine.anima.model.state import Conflict, Fighter
from engine.anima.rules import achievement, conditions, costs, eidolons, maneuver, moves, powers, rolls, tokens, turns
from engine.anima.rules.conditions import action_dice_on_turn
from engine.anima.rules.pools import fitting
from engine.core import words
from engine.core.game.offers import Choice, Offer, Param, why_not

_ROLL_NOW = Choice("at_once", "Roll now", "Confirm and roll, without a pause for allies to give dice.")


def moves_of(conflict: Conflict, fighter: Fighter, *, aimed: bool = True) -> list[Offer]:
    """Unless `aimed`, no thought goes into whom a power is used on."""
    builder = _Moves(conflict, fighter, aimed)
    if builder.extra:
        return [builder.end_turn(), *builder.repeatable(), *builder.free()]
    return [builder.maneuver(), *builder.repeatable(), *builder.free(), builder.breathe()]


# The GM and the player are both shown these.
@lru_cache(maxsize=64)
def open_moves(conflict: Conflict, fighter: Fighter) -> tuple[Offer, ...]:
    return tuple(moves_of(conflict, fighter))


def _looks(conflict: Conflict, fighter: Fighter, waiting: str) -> tuple[object, ...]:
    armed, eidolon = any(enemy.weapon for enemy in conflict.enemies(fighter)), eidolons.present(conflict, fighter)
    acted = turns.has_acted(conflict, fighter)
    return fighter, waiting, acted, bool(conflict.goals), armed, eidolon and eidolon.name, conflict.options


@cached(LRUCache(4096), key=_looks)
def closed_moves(conflict: Conflict, fighter: Fighter, waiting: str) -> tuple[Offer, ...]:
    """Good only for their buttons, which few things change while it is not this character's turn."""
    return tuple(moves_of(conflict, fighter, aimed=False))


def can_spend_token(conflict: Conflict, fighter: Fighter) -> bool:
    if not fighter.tokens:
        return False
    return any(not o.closed and not isinstance(o.command, c.EndTurn) for o in moves_of(conflict, fighter))


def piece_param(name: str, label: str, fighters: Iterable[Fighter], none: str = "") -> Param:
    choices = [*([Choice("", none)] if none else []), *(Choice(f.id, f.name) for f in fighters)]
    return Param(name, label, "one", tuple(choices), on_board=True)


class _Moves:
    def __init__(self, conflict: Conflict, fighter: Fighter, aimed: bool) -> None:
        self.aimed = aimed
        self.conflict = conflict
        self.me = fighter
        self.extra = turns.has_acted(conflict, fighter)
        self.waiting = why_not(turns.check_turn, conflict, fighter)
        self.enemies = conflict.enemies(fighter)

    def offer(self, key: str, label: str, icon: str, hint: str, command: c.Move, *params: Param | None) -> Offer:
        command = replace(command, stamp=self.me.stamp)
        if isinstance(command, c.Repeatable) and self.extra:
            command, label = replace(command, extra=True), f"{label} (1 token)"
        closed = self.waiting or why_not(moves.check, self.conflict, command)
        fields = tuple(param for param in params if param)
        return Offer(
            f"{self.me.id}.{key}", label, command, self.me.seat, self.me.id, fields, hint, icon,
            confirm=not isinstance(command, c.EndTurn), closed=closed,
        )  # fmt: skip

    def maneuver(self) -> Offer:
        most = min(maneuver.MAX_ACTION_DICE, conditions.action_dice_on_turn(self.me))
        offer = self.offer(
            "maneuver", "Maneuver", "acrobatic", "Roll a skill and action dice to earn strike and charge dice.",
            c.Maneuver(who=self.me.id, skill=self.best_skill(), dice=min(most, 2)),
            self.skill_param(),
            Param("dice", "Action dice", "number", low=1, high=most),
            Param("text", "What do you do?", "text"),
        )  # fmt: skip
        return replace(offer, shortcut=_ROLL_NOW) if self.aimed and maneuver.may_wait(self.conflict, self.me) else offer

    def repeatable(self) -> Iterator[Offer]:
        yield self.strike()
        if self.conflict.goals:
            yield self.achieve()
        for power in costs.powers_of(self.me, "action"):
            yield self.power(power)

    def free(self) -> Iterator[Offer]:
        if armed := [enemy for enemy in self.enemies if enemy.weapon]:
            hint = "Spend an Awesome Token to knock a Soulbound Weapon away. It takes no action."
            command = c.Disarm(who=self.me.id, target=armed[0].id)
            yield self.offer(
                "disarm",
                f"Disarm ({tokens.DISARM} token)",
                "drop-weapon",
                hint,
                command,
                piece_param("target", "Target", armed),
            )
        if eidolon := eidolons.present(self.conflict, self.me):
            hint = "It takes no action, and the eidolon keeps its pools."
            yield self.offer("dismiss", f"Dismiss {eidolon.name}", "magic-portal", hint, c.Dismiss(who=self.me.id))

    def breathe(self) -> Offer:
        options = self.conflict.options
        dice = fitting(options, replace(self.me, action=action_dice_on_turn(self.me)), "action", options.breath_dice)
        hint = f"Regain {words.dice(dice, 'action')}." if dice else "It would regain no action dice."
        return self.offer("breathe", "Catch your breath", "lungs", hint, c.Breathe(who=self.me.id))

    def end_turn(self) -> Offer:
        return self.offer("end", "End turn", "check-mark", "Keep your Awesome Tokens.", c.EndTurn(who=self.me.id))

    def strike(self) -> Offer:
        spare = self.me.tokens - self.extra
        target = min(self.enemies, key=self.toughness, default=self.me)
        second = piece_param("second", f"Second target ({tokens.SECOND_TARGET} tokens)", self.enemies, "None")
        weak_spot = Param("weak_spot", f"{WEAK_SPOT}: +{tokens.WEAK_SPOT_DICE} dice ({tokens.WEAK_SPOT} token)", "flag")
        exposed = tuple(enemy.id for enemy in self.enemies if WEAK_SPOT in enemy.sheet.weaknesses)
        return self.offer(
            "strike", "Strike", "sword-clash", "Roll strike dice against an enemy’s defense to wound them.",
            c.Strike(who=self.me.id, target=target.id, dice=self.most_strike_dice()),
            piece_param("target", "Target", self.enemies),
            self.strike_dice_param(),
            self.powers_param("powers", "Powers", costs.powers_of(self.me, "strike")),
            replace(weak_spot, needs="target", among=exposed) if exposed and spare >= tokens.WEAK_SPOT else None,
            replace(second, apart_from="target") if len(self.enemies) > 1 and spare >= tokens.SECOND_TARGET else None,
        )  # fmt: skip

    def achieve(self) -> Offer:
        goals = achievement.open_goals(self.conflict, self.me.side)
        choices = tuple(Choice(goal.id, f"{goal.name} ({goal.difficulty})") for goal in goals)
        dice = min(self.most_strike_dice(), goals[0].difficulty) if goals else 0
        return self.offer(
            "achieve", "Achievement", "stairs-goal", "Roll strike dice and a skill against a goal’s difficulty.",
            c.Achieve(who=self.me.id, goal=goals[0].id if goals else "", skill=self.best_skill(), dice=dice),
            Param("goal", "Goal", "one", choices, on_board=True),
            self.skill_param(),
            self.strike_dice_param(),
            self.powers_param("powers", "Powers", costs.powers_of(self.me, "achievement")),
        )  # fmt: skip

    def power(self, power: Power) -> Offer:
        targets = powers.candidates(self.conflict, self.me, power) if powers.picks_target(power) else []
        more = replace(piece_param("more", "Also on", targets), kind="many", apart_from="target")
        options = tuple(Choice(option.id, f"{option.name} (+{option.cost})") for option in power.options)
        boosts = [b for b in costs.powers_of(self.me, "boost") if power.individuals_only or not b.does("widen")]
        allies = self.conflict.allies(self.me)
        most_paid = self.me.charge - conditions.hex_surcharge(self.me)
        offer = self.offer(
            f"power.{power.id}", power.name, "magic-swirl", power.text,
            self.best_use(power, targets, boosts) if self.aimed else c.UsePower(who=self.me.id, power=power.id),
            piece_param("target", "Target", targets) if targets else None,
            Param("options", "Options", "many", options) if options and len(targets) != 1 else None,
            more if power.targets == "allies" else None,
            replace(more, needs="options") if any(option.extra_targets for option in power.options) else None,
            piece_param("recipient", "Who receives it", allies) if powers.has_recipient(power) else None,
            Param("pay", "Charge dice", "number", low=power.cost, high=most_paid) if power.does("combo") else None,
            self.powers_param("boosts", "Boosts", boosts),
        )  # fmt: skip
        rises = power.does("combo") or power.targets in ("own_eidolon", "enemy_eidolon")
        return replace(offer, cost=f"{costs.price(self.me, [power])}{'+' * rises}")

    def best_use(self, power: Power, targets: list[Fighter], boosts: list[Power]) -> c.UsePower:
        allies = self.conflict.allies(self.me)
        hurt = max(allies, key=lambda ally: ("diseased" not in ally.conditions, ally.wounds), default=None)
        plain = c.UsePower(
            who=self.me.id,
            power=power.id,
            recipient=hurt.id if hurt and powers.has_recipient(power) else "",
            pay=power.cost if power.does("combo") else 0,
        )
        ranked = sorted(targets, key=lambda target: not powers.changes_something(self.conflict, power, target))
        groups = [[target.id] for target in ranked] or [[""]]
        if power.targets == "allies" and targets:
            groups.insert(
                0, [t.id for t in targets if t.sheet.kind == "individual" or not power.individuals_only] or [""]
            )
        ways = [(), *((boost.id,) for boost in boosts if boost.does("widen"))]
        uses = [replace(plain, target=first, more=tuple(more), boosts=way) for first, *more in groups for way in ways]
        return next((use for use in uses if not why_not(powers.plan, self.conflict, use)), uses[0])

    def toughness(self, enemy: Fighter) -> tuple[bool, int]:
        return enemy.veiled, conditions.defense(enemy, self.me) * (enemy.sheet.wound_boxes - enemy.wounds)

    def best_skill(self) -> int:
        known = self.me.sheet.skills
        return max(range(len(known)), key=lambda n: (n not in self.me.marked_skills, known[n].rating))

    def skill_param(self) -> Param:
        choices = tuple(
            Choice(str(n), f"{skill.name} {skill.rating}{' ✓' * marked}", "Already marked" if marked else "")
            for n, skill in enumerate(self.me.sheet.skills)
            for marked in [n in self.me.marked_skills]
        )
        return Param("skill", "Skill", "one", choices)

    def most_strike_dice(self) -> int:
        return min(rolls.MAX_STRIKE_DICE, self.me.strike)

    def strike_dice_param(self) -> Param:
        return Param("dice", "Strike dice", "number", low=1, high=self.most_strike_dice())

    def powers_param(self, name: str, label: str, known: list[Power]) -> Param | None:
        choices = tuple(Choice(p.id, f"{p.name} ({costs.price(self.me, [p])} charge)", p.text) for p in known)
        return Param(name, label, "many", choices) if choices else None
