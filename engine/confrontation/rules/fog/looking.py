"""Brings the fog up to date after each change, and takes the battle between exploring and fighting."""

from math import dist

from msgspec.structs import replace

from engine.api import Decision, FogEdit, Look, look, resume_exploring
from engine.confrontation.model.figures import Figure
from engine.confrontation.model.state import Battle
from engine.confrontation.rules import maintenance, strategy
from engine.confrontation.rules.magic import mystical
from engine.confrontation.rules.play import Play
from engine.confrontation.rules.space import contact
from engine.confrontation.rules.space.ground import indexed_ground
from engine.confrontation.rules.vision import maps, unseen

# In centimetres. An enemy this near is noticed even on ground that the GM has covered.
_ARMS_LENGTH = 1
# Above any id that `Play.next_id` gives.
_FIRST_ID = 1_000_000_000


def review(play: Play) -> None:
    if not maps.is_used(play.state):
        return
    _forget_broken_off_moves(play)
    if play.state.fog.exploring:
        _make_newcomers_wait(play)
    if play.state.fog.on:
        _expose_those_at_grips(play)
    if maps.map_state(play.state) != play.looked_at:
        seen = look(maps.map_state(play.state))
        if seen.learned - {play.state.defender}:
            play.set(idle_moves=0)
        take(play, seen)
        _note_who_is_unseen(play)
        play.looked_at = maps.map_state(play.state)


def end_step(play: Play, pending: tuple[Decision, ...]) -> None:
    """`pending` are the questions that were open before it."""
    if rite := play.state.rite:
        # The enemy is being asked whether to oppose it.
        play.expose(play[rite.figure])
        play.expose(play[rite.target])
    review(play)
    old_ids = {decision.id for decision in pending}
    decisions = [each if each.id in old_ids else _counted(play, each) for each in play.state.decisions]
    play.set(decisions=tuple(decisions))


def _counted(play: Play, decision: Decision) -> Decision:
    """Each army's questions have ids of their own, which do not count what the enemy is asked."""
    asked = play.state.army(decision.seat).asked + 1
    play.update_army(decision.seat, asked=asked)
    return replace(decision, id=_FIRST_ID + 2 * asked + play.state.side(decision.seat))


def take(play: Play, seen: Look | FogEdit) -> None:
    """Stores the fog, and brings into the fight any groups that have joined it."""
    play.set(fog=seen.fog)
    for told in seen.events:
        play.log(told)
    if play.state.stage == "explore" and not seen.fog.exploring:
        play.set(round=0)
        strategy.start_round(play)
    elif play.state.stage in ("order", "tactical", "lead", "activation"):
        _add_cards(play, seen.joined)


def _add_cards(play: Play, groups: tuple[str, ...]) -> None:
    """Under the pile, so that they act in this round."""
    # A card whose figure has come out of hiding has had its turn.
    played = {figure.card for figure in play.state.fighters() if figure.deeds}
    played.update(play.state.turn.cards if play.state.turn else ())
    for card in dict.fromkeys(figure.card for figure in play.state.fighters() if figure.group in groups):
        army = play.state.army(play.state.card(card).army)
        if army.ordered and card not in (*army.pile, *army.reserve, *played):
            play.update_army(army.id, pile=(*army.pile, card))


def begin_exploring(play: Play) -> None:
    play.enter(
        "explore", round=1, tactician="", lead="", turn=None, fray=None, frays=(), open=(), rite=None, queue=(),
        refusing=False, compelled=False, contested="", spent_authority=(), taken_back=(),
    )  # fmt: skip
    for army in play.state.armies:
        play.update_army(army.id, ordered=False, pile=(), reserve=(), reserved=0, refusals=0, commander="")


def end_fight_if_won(play: Play) -> None:
    """It waits for the fallen to rise or die. The round then ends at once, and those in rout rally."""
    battle = play.state
    if not (battle.fog.setting.explores and battle.round) or battle.stage == "explore":
        return
    if any(figure.fate in ("fallen", "placing") for figure in battle.figures if not figure.lost) or mystical.awaited(
        battle
    ):
        return
    if resumed := resume_exploring(maps.map_state(battle)):
        maintenance.time_out(play)
        play.set(figures=tuple(replace(figure, routed=False) for figure in play.state.figures))
        take(play, resumed)
        begin_exploring(play)


def _expose_those_at_grips(play: Play) -> None:
    battle = play.state
    fighting = {figure for fray in (*battle.frays, battle.fray) if fray for figure in fray.figures}
    for army in battle.armies:
        out_of_sight, own = unseen.by_army(battle, army.id), battle.standing(army.id)
        reach = max((figure.shape.reach for figure in own), default=0) + _ARMS_LENGTH
        for enemy in (figure for figure in battle.standing() if figure.id in out_of_sight):
            most = reach + enemy.shape.reach
            near = (figure for figure in own if dist(figure.at, enemy.at) <= most)
            if enemy.id in fighting or any(_is_at_arms_length(battle, figure, enemy) for figure in near):
                play.expose(enemy)


def _is_at_arms_length(battle: Battle, figure: Figure, enemy: Figure) -> bool:
    return contact.within(figure, enemy, _ARMS_LENGTH) and not indexed_ground(battle).walls.near(figure.at, enemy.at)


def _note_who_is_unseen(play: Play) -> None:
    """So that the enemy does not learn of a figure that is lost out of its sight."""
    battle = play.state
    out_of_sight = frozenset().union(*(unseen.by_army(battle, army.id) for army in battle.armies))
    for figure in battle.figures:
        if figure.record.unseen != (figure.id in out_of_sight):
            play.update_record(figure.id, unseen=figure.id in out_of_sight)


def _make_newcomers_wait(play: Play) -> None:
    """Any of the defender's figures that is in no waiting group, such as one that the GM has added."""
    for figure in play.state.fighters(play.state.defender):
        fog, group = play.state.fog, figure.group or play.state.card(figure.card).name
        if figure.group not in fog.waiting:
            play.update(figure.id, group=group)
            play.set(fog=replace(fog, waiting=tuple(dict.fromkeys((*fog.waiting, group)))))


def _forget_broken_off_moves(play: Play) -> None:
    battle = play.state
    for figure in (figure for figure in battle.figures if figure.record.broken_off):
        is_active = battle.turn and figure.card in battle.turn.cards
        if not (is_active or (battle.fray and battle.fray.stage == "pursuit")):
            play.update_record(figure.id, broken_off=0)
