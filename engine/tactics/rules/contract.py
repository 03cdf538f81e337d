"""The rules, as the server calls them."""

from collections.abc import Mapping, Sequence
from random import Random

from msgspec.structs import replace

from engine.api import (
    CameIntoView,
    Command,
    Decision,
    Dice,
    DropPlan,
    Event,
    FlowRules,
    Forecast,
    LockTried,
    NotYours,
    Offer,
    Order,
    Plans,
    Result,
    Seat,
    Side,
    Status,
    Step,
    Viewer,
    check_drop,
    dropped,
    require,
    rewound_plans,
    with_takebacks,
)
from engine.tactics.data import samples
from engine.tactics.messages.refusals import BadMove, BadTurn
from engine.tactics.model.commands import COMMANDS, Ambush, Deployed, ExploringCommand, Muster, Plan, UnitCommand
from engine.tactics.model.content import Scenario
from engine.tactics.model.events import BattleOpened, Obstructed
from engine.tactics.model.options import Options
from engine.tactics.model.state import Battle
from engine.tactics.rules import (
    ambush,
    audit,
    deployment,
    dispatch,
    exploring,
    fog_audit,
    fog_map,
    hiding,
    initiative,
    orders,
    status,
)
from engine.tactics.rules.dice import ROLL_KINDS
from engine.tactics.rules.flow import FLOW
from engine.tactics.rules.odds import forecast, questions
from engine.tactics.rules.offers import free_moves, menu
from engine.tactics.rules.party import lineup
from engine.tactics.rules.play import Play
from engine.tactics.rules.post import planning, plans
from engine.tactics.rules.view import View, view_of

PlayerCommand = UnitCommand | Deployed | Muster | ExploringCommand | Ambush | Plan | DropPlan


class TacticsRules(FlowRules[Battle, View, Scenario, Options, Play]):
    state_type = Battle
    options_type = Options
    commands = COMMANDS
    order_kinds = orders.KINDS
    roll_kinds = ROLL_KINDS
    odds = questions.QUESTIONS
    samples = samples.SCENARIOS
    rivals = True
    opening = BattleOpened
    new_play = Play
    flow = FLOW

    def start(self, scenario: Scenario, options: Options, dice: Dice) -> Step[Battle]:
        return self.introduce(exploring.without_deployment(deployment.lay_out(scenario, options)), dice)

    def rewound(self, then: Battle, now: Battle) -> Battle:
        return replace(
            then, orders=now.orders, private_orders=now.private_orders, plans=rewound_plans(then.plans, now.plans)
        )

    def retracted(self, then: Battle, now: Battle) -> Battle:
        for memory in now.fog.teams:
            earlier = then.fog.memory(memory.team)
            same = (memory.ground, memory.open_doors) == (earlier.ground, earlier.open_doors)
            require(same and set(earlier.unseen_edits) <= set(memory.unseen_edits), BadMove.showed_something)
        # Placing a unit in its zone is no move.
        moved = {(unit.id, unit.tile) for unit in now.units} - {(unit.id, unit.tile) for unit in then.units}
        movers = [unit for unit in now.units if (unit.id, unit.tile) in moved and then.phase == "turns"]
        return replace(self.rewound(then, now), taken_back=with_takebacks(movers, then.taken_back, now.taken_back))

    def discloses(self, state: Battle, events: Sequence[Event]) -> bool:
        return super().discloses(state, events) or any(
            each.is_a(CameIntoView, LockTried, Obstructed) for each in events
        )

    def midway(self, state: Battle) -> bool:
        return state.clash is not None

    def known(self, view: View) -> Battle:
        return view.battle

    def check_move(self, view: View, command: PlayerCommand) -> None:
        if isinstance(command, DropPlan):
            check_drop(view.battle.plans, view.viewer, command)
        elif isinstance(command, UnitCommand | Plan):
            if not (view.viewer.gm or view.viewer.seats or view.battle.find(command.unit)):
                raise NotYours(BadTurn.no_seat)
            unit = view.battle.unit(command.unit)
            view.viewer.check_controls(unit.clan, unit.name)
            if isinstance(command, Plan):
                plans.check(view.battle, command)
            else:
                dispatch.check(view.battle, command)
        elif isinstance(command, Ambush):
            ambush.check(view.battle, ambush.ambusher(view.battle, command))
        else:
            clan = view.battle.clan(command.clan)
            view.viewer.check_controls(clan.id, clan.name)
            if isinstance(command, ExploringCommand):
                exploring.check(view.battle, command)
                return
            deployment.check_deploying(view.battle, clan)
            if isinstance(command, Muster):
                lineup.check_muster(view.battle, clan.id)

    def carry_out(self, play: Play, viewer: Viewer, command: PlayerCommand) -> None:
        if play.state.by_post and isinstance(command, UnitCommand | Deployed):
            play.set(present=command.clan if isinstance(command, Deployed) else play[command.unit].clan)
        if isinstance(command, DropPlan):
            play.set(plans=dropped(play.state.plans, command))
        elif isinstance(command, Plan):
            plans.give(play, viewer, command)
        elif isinstance(command, UnitCommand):
            known = view_of(play.state, viewer).battle if fog_map.uses_fog(play.state) else play.state
            dispatch.carry_out(play, known, command)
        elif isinstance(command, ExploringCommand):
            exploring.carry_out(play, command)
        elif isinstance(command, Ambush):
            ambush.spring(play, command)
        elif isinstance(command, Muster):
            lineup.muster(play, command.clan)
        else:
            deployment.finish(play, command)

    def give_answer(self, play: Play, viewer: Viewer, decision: Decision, choice: str) -> None:
        if decision.seat != play.state.present:
            play.set(present="")
        super().give_answer(play, viewer, decision, choice)
        if viewer.gm and decision.kind == "bid":
            initiative.mark_as_the_gms(play, decision.seat)

    def give_order(self, play: Play, viewer: Viewer, order: Order) -> None:
        super().give_order(play, viewer, order)
        if not viewer.gm:
            play.set(private_orders=tuple(sorted({*play.state.private_orders, order.seat})))

    def plans(self, view: View) -> Plans[Plan]:
        return view.battle.plans

    def view(self, state: Battle, viewer: Viewer) -> View:
        return view_of(state, viewer)

    def seats(self, view: View) -> tuple[Seat, ...]:
        return status.seats(view.battle)

    def status(self, view: View) -> Status:
        return status.status(view.battle)

    def takes_own_side(self, view: View, seat: str) -> bool:
        is_a_clan = any(clan.id == seat for clan in view.battle.clans)
        return super().takes_own_side(view, seat) or (is_a_clan and deployment.is_yet_to_set_out(view.battle, seat))

    def sides(self, view: View) -> tuple[Side, ...]:
        return status.sides(view.battle)

    def result(self, view: View) -> Result:
        return status.result(view.battle)

    def menu(self, view: View) -> list[Offer]:
        return [*menu.menu_for(view), *planning.menu(view)]

    def buttons(self, view: View) -> list[Offer]:
        return [*menu.buttons(view), *planning.menu(view, with_fields=False)]

    def offer(self, view: View, key: str) -> Offer | None:
        return menu.offer(view, key) or planning.offer(view, key)

    def defaults(self, view: View) -> list[Offer]:
        return [*super().defaults(view), *(offer for offer in free_moves.rulings(view)[:1] if offer.question)]

    def forecast(self, view: View, command: Command) -> Forecast | None:
        return forecast.forecast(view.battle, command)

    def pieces(self, view: View) -> Mapping[str, str]:
        own_first = sorted(hiding.on_board(view.battle), key=lambda unit: unit.clan not in view.viewer.seats)
        return {unit.id: unit.name for unit in own_first}

    def owners(self, view: View) -> Mapping[str, str]:
        return {unit.id: unit.clan for unit in hiding.on_board(view.battle)}

    def faults(self, state: Battle) -> list[str]:
        return list(audit.faults(state))

    def vary_unseen(self, state: Battle, viewer: Viewer, rng: Random) -> Battle:
        return fog_audit.vary_unseen(state, viewer, rng)

    def vary_secrets(self, state: Battle, viewer: Viewer, rng: Random) -> Battle:
        return audit.vary_secrets(state, viewer, rng)


RULES = TacticsRules()
