"""Takes out of a viewer's battle all that fog keeps from them."""

from collections.abc import Iterator
from zlib import crc32

import msgspec
from msgspec.structs import replace

from engine.api import Decision, Fog, FogSetting, Share, Viewer
from engine.confrontation.model.armies import Army, Card
from engine.confrontation.model.figures import Figure
from engine.confrontation.model.state import Battle, Lasting, Turn
from engine.confrontation.model.trials import Blow, Trial
from engine.confrontation.model.usage import Record
from engine.confrontation.rules import status
from engine.confrontation.rules.vision import known_ground, unseen


def of(real: Battle, known: Battle, viewer: Viewer, share: Share) -> Battle:
    """`known` is the battle as the viewer would have it with no fog."""
    fog = Fog(
        FogSetting(share.mode, explores=real.fog.setting.explores),
        exploring=share.exploring,
        paused=share.paused,
        waiting=real.fog.waiting if viewer.controls(real.defender) else (),
    )
    known = replace(
        known,
        fog=fog,
        share=replace(share, walls=(), open_doors=(), lights=(), carried_lights=()),
        ground=known_ground.of(real.ground, share),
        open_doors=share.open_doors,
        idle_moves=real.idle_moves,
    )
    return _without_unseen(real, known, viewer, share) if share.hides else known


def _without_unseen(real: Battle, known: Battle, viewer: Viewer, share: Share) -> Battle:
    out_of_sight = unseen.by_viewer(real, viewer)
    veiled = {army.id for army in unseen.veiled_armies(real, viewer)}
    figures = [figure for figure in known.figures if figure.id not in out_of_sight]
    ids = {figure.id for figure in figures}
    own = [figure for figure in figures if figure.army not in veiled]
    others = sorted((figure for figure in figures if figure.army in veiled), key=lambda figure: figure.id)
    awaited = {wait.seat for wait in status.waiting(real)}
    turn, decisions = known.turn, known.decisions
    if known.stage == "activation" and known.lead in veiled:
        # Choosing a card looks like a turn out of sight, so that a run of those looks like one.
        turn = turn or Turn(())
        turn = Turn(tuple(figure.id for figure in others if figure.card in turn.cards), turn.charges)
        decisions = tuple(each for each in decisions if turn.cards or each.seat != known.lead)
    shown = tuple(roll for roll in known.shown if _is_known(roll, ids))
    known = replace(
        known,
        armies=tuple(
            _army(known, army, viewer, army.id in awaited) if army.id in veiled else _own_army(known, army, share)
            for army in known.armies
        ),
        # The enemy's cards would tell who goes with whom, so each figure in sight seems to have its own.
        cards=(
            *(card for card in known.cards if card.army not in veiled),
            *(Card(figure.id, figure.name, figure.army) for figure in others if figure.card),
        ),
        figures=(*own, *(_enemy(figure, share) for figure in others)),
        objectives=tuple(objective for objective in known.objectives if known.outcome or share.knows(objective.at)),
        mines=tuple(mine for mine in known.mines if mine.army not in veiled or share.sees(mine.at)),
        turn=turn and replace(turn, charges=tuple(charge for charge in turn.charges if charge[0] in ids)),
        rite=known.rite if known.rite and {known.rite.figure, known.rite.target} <= ids else None,
        lasting=tuple(_lasting(known, ids)),
        open=tuple(trial for trial in known.open if _is_known(trial, ids)),
        shown=shown,
        showing=_digest(shown),
        caption="" if unseen.names_any(real, out_of_sight, known.caption) else known.caption,
        decisions=tuple(dict.fromkeys(_decision(known, each, viewer) for each in decisions)),
    )
    return replace(known, stamp=_stamp(known, veiled))


def _army(known: Battle, army: Army, viewer: Viewer, awaited: bool) -> Army:
    """It always seems to have a card left. To its enemy, it seems to be ordering its cards for as long as they are."""
    # The table goes by an onlooker's view to find the seats that it waits for.
    is_ordering = known.stage == "order" and bool(viewer.seats)
    return Army(
        army.id,
        army.name,
        army.emblem,
        army.blurb,
        (),
        army.ordered and not is_ordering,
        ("",),
        to_bring=army.to_bring,
        veiled=True,
        awaited=awaited or is_ordering,
    )


def _own_army(known: Battle, army: Army, share: Share) -> Army:
    if known.defender in ("", army.id):
        return army
    is_deploying = known.stage in ("deploy", "arrive")
    if not is_deploying:
        return replace(army, zone=())
    known_zone = share.known & known_ground.cells(share.lattice, army.zone) if army.zone else None
    return replace(army, zone=known_ground.box_round(share.lattice, known_zone or share.known))


def _enemy(figure: Figure, share: Share) -> Figure:
    record = figure.record
    return replace(
        figure,
        card=figure.card and figure.id,
        group="",
        trail=share.trail(figure.trail),
        record=Record(record.charged, record.combats, record.has_rolled_damage, deaths=record.deaths),
    )


def _is_known(roll: Trial | Blow, ids: set[str]) -> bool:
    if isinstance(roll, Blow):
        return roll.target in ids and (not roll.by or roll.by in ids)
    return ids.issuperset(roll.about) and (roll.figure in ids or not roll.figure)


def _lasting(known: Battle, ids: set[str]) -> Iterator[Lasting]:
    in_sight = (each for each in known.lasting if not ids.isdisjoint(each.figures))
    for number, each in enumerate(in_sight, 1):
        figures = tuple(figure for figure in each.figures if figure in ids)
        yield replace(each, id=number, caster=each.caster if each.caster in ids else "", figures=figures)


def _decision(known: Battle, decision: Decision, viewer: Viewer) -> Decision:
    if not viewer.controls(decision.seat):
        is_in_sight = bool(known.fray) or decision.kind in ("lead", "fray")
        return Decision(decision.kind if is_in_sight else "hidden", decision.seat, "", "", (), "")
    # These subjects are a place among all the open tests, and an id that unseen acts have counted up.
    return replace(decision, subject="") if decision.kind in ("six", "upkeep") else decision


def _stamp(known: Battle, veiled: set[str]) -> int:
    """The real stamp counts the enemy's turns. This one changes only with what the viewer knows."""
    hands = [len(army.pile) + len(army.reserve) for army in known.armies if army.id not in veiled]
    lead = "" if known.stage in ("deploy", "arrive") else known.lead
    return _digest((known.title, known.round, known.stage, lead, hands, known.fray and known.fray.id))


def _digest(value: object) -> int:
    return crc32(msgspec.json.encode(value)) >> 1
