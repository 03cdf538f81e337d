"""Undo and restore points. Going back adds a step that holds an earlier game, and winds back neither log nor dice."""

from msgspec.structs import replace

from engine.core.errors import Late, NotYours, require
from engine.core.game.events import Event, event
from engine.core.game.steps import Step
from engine.core.game.viewer import GM_ONLY, Audience
from engine.core.messages import _, joined
from webapp.tables import adjustments, chronicle, log
from webapp.tables.commands.history import ForgetPoint, MarkPoint, Restore, Retract, Undo
from webapp.tables.events import PointMarked, Undone
from webapp.tables.games import open_game
from webapp.tables.handlers import portraits, showing, waiting_fights
from webapp.tables.handlers.actions import is_secret
from webapp.tables.handlers.playing import NOT_IN_PLAY
from webapp.tables.parts.history import Action, RestorePoint
from webapp.tables.parts.scenes import ShownScene
from webapp.tables.request import Request, step_to
from webapp.tables.seats import without_lost_seats
from webapp.tables.table import Table

MAX_RESTORE_POINTS = 100


def retract(request: Request, command: Retract) -> Step[Table]:
    """A player takes back their own action."""
    table, rules, action = request.table, request.game.rules, _latest(request, command.action)
    ask = _("Ask the GM to undo it.") if table.has_gm else _("Ask your opponent to undo it.")
    if not action.person or action.person != request.who.viewer.person:
        raise NotYours(joined(" ", (_("The last action was not yours."), ask)))
    require(table.in_play, NOT_IN_PLAY)
    then = request.table_at(action.since)
    game = rules.retracted(then.game, table.game)
    require(
        action.retractable, joined(" ", (_("Something has been rolled or revealed, or someone has acted since."), ask))
    )
    once = game != rules.rewound(then.game, table.game)
    logged = event(Undone(action.since, "retract", request.who.name, once))
    step = go_back(request, action.since, then, then.history.action, logged)
    return Step(step.state.with_game(game), step.events)


def undo(request: Request, change: Undo) -> Step[Table]:
    action = _latest(request, change.action)
    then = request.table_at(action.since)
    earlier = then.history.action and replace(then.history.action, retractable=False)
    known_to = action.event.audience if action.event and is_secret(action.event) else None
    return go_back(request, action.since, then, earlier, event(Undone(action.since, "undo")), known_to)


def restore(request: Request, change: Restore) -> Step[Table]:
    """This is an action itself, so that it can be undone in turn."""
    table, seq = request.table, change.seq
    require(1 <= seq <= request.seq, _("There is no such step in this table’s history."))
    name = next((point.name for point in table.history.restore_points if point.seq == seq), "")
    logged = event(Undone(seq, "restore", name))
    if table.has_gm:
        # A restore point's name may be the GM's secret.
        logged = logged.kept_for(GM_ONLY, event(Undone(seq, "restore")))
    action = Action(request.seq, "", retractable=False, event=logged, closed=True)
    return go_back(request, seq, request.table_at(seq), action, logged)


def mark_point(request: Request, change: MarkPoint) -> Step[Table]:
    table, points = request.table, request.table.history.restore_points
    require(
        len(points) < MAX_RESTORE_POINTS,
        _("A table keeps {limit} restore points. Forget one first.", limit=MAX_RESTORE_POINTS),
    )
    point = RestorePoint(request.next_seq, change.name.strip())
    logged = event(PointMarked(point.name)).kept_for(GM_ONLY if table.has_gm else None)
    return step_to(table.with_history(restore_points=(*points, point)), logged)


def forget_point(request: Request, change: ForgetPoint) -> Step[Table]:
    left = tuple(point for point in request.table.history.restore_points if point.seq != change.seq)
    return step_to(request.table.with_history(restore_points=left))


def _latest(request: Request, meant: int | None) -> Action:
    action = request.table.history.action
    if action is None:
        raise Late(_("There is nothing to undo."))
    if meant not in (None, action.since):
        raise Late(_("That is no longer the last action."))
    return action


def go_back(
    request: Request, seq: int, then: Table, action: Action | None, logged: Event, known_to: Audience | None = None
) -> Step[Table]:
    """`then` is the table at step `seq`. `known_to` is those who alone knew of the action."""
    now = request.table
    table = _with_games_rewound(request, then)
    table = table.with_history(action=action).with_fight(began=then.fight.began)
    table = table.with_journal(portraits=portraits.as_at(request, seq))
    table = table.with_dice(adjustments=adjustments.as_at(now, then))
    table = waiting_fights.progress_as_at(replace(table, chronicle=chronicle.as_at(now, then)), then)
    if (then.fight.scenario, then.fight.scene_id) != (now.fight.scenario, now.fight.scene_id):
        table = _with_earlier_fight(request, table, then)
    elif now.in_play and not then.in_play:
        # It goes back out of sight, or it would show what the GM went on to hide before it began.
        table = _with_earlier_scene(request, table, then).with_fight(unseen=then.fight.unseen)
        table = table.with_scene(stage="prepare" if table.has_gm else "rest")
    if known_to or not (now.in_play or table.in_play):
        logged = logged.kept_for(_witnesses(request, seq, known_to or GM_ONLY))
    seated = without_lost_seats(table.without_guest_up(), request.own_game)
    return step_to(replace(table, people=seated.people), logged)


def _with_games_rewound(request: Request, then: Table) -> Table:
    now, own, guest = request.table, request.own_game, then.guest
    if guest and now.guest:
        guest = replace(guest, state=open_game(own).rules.rewound(guest.state, now.guest.state))
    return replace(now, own_state=own.rules.rewound(then.own_state, now.own_state), guest=guest)


def _with_earlier_fight(request: Request, table: Table, then: Table) -> Table:
    """The next game took away the lines on the old map, and the seats that it did not have."""
    members, taken = [], table.people.players
    for member in table.people.members:
        earlier = then.people.member(member.id)
        regained = [seat for seat in earlier.seats if seat not in taken] if earlier else []
        members.append(replace(member, seats=(*member.seats, *regained)))
    fight, pictures = then.fight, then.journal.portraits | waiting_fights.party_portraits(request.table, request.game)
    return (
        replace(_with_earlier_scene(request, table, then), title=then.title if table.untitled else table.title)
        .with_fight(scenario=fight.scenario, blurb=fight.blurb, scene=fight.scene, unseen=fight.unseen)
        .with_journal(drawings=then.journal.drawings, portraits=pictures)
        .with_people(members=tuple(members))
    )


def _with_earlier_scene(request: Request, table: Table, then: Table) -> Table:
    """What the players saw then, unless they have a scene now. One that has been changed since may hold a secret."""
    if table.in_play or then.in_play:
        scene = table.scenes.find(then.scene.id)
        is_as_shown = scene and _as_read(showing.as_shown(request, scene, then.scene)) == _as_read(then.scene)
        table = showing.with_shown(request, table, scene if is_as_shown else None)
    return table.with_scene(stage=then.scene.stage)


def _as_read(shown: ShownScene) -> tuple[str, ...]:
    return shown.title, shown.text, shown.picture


def _witnesses(request: Request, since: int, at_least: Audience) -> Audience | None:
    """Whoever has any of the undone events in their log must read that they were undone."""
    seats = set(at_least.seats)
    for undone in log.standing_events(request.entries(), since):
        if not is_secret(undone):
            return None
        seats.update(undone.audience.seats if undone.audience else ())
    return Audience(tuple(sorted(seats)))
