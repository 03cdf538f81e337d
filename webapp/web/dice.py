"""The page of everyone's rolls, and the record by which any player can check them."""

import io
import secrets

import msgspec
from flask import Blueprint, Response, render_template

from engine.core.errors import NotYours
from engine.core.messages import _
from webapp import identity
from webapp.replay import dice_record, luck
from webapp.services import services
from webapp.tables import pipeline
from webapp.tables.access import DISPLAY_ONLY_WATCHES, DISPLAY_ROLE, GM_ROLE, Caller, subjects
from webapp.tables.commands.dice import RevealSeed
from webapp.tables.live_table import LiveTable
from webapp.tables.parts.dice import Seed
from webapp.web import downloads

blueprint = Blueprint("dice", __name__, url_prefix="/t/<table_id>/dice")


@blueprint.get("")
def page(table_id: str) -> str:
    live, caller = _asking(table_id)
    lucks = luck.tallied(dice_record.open_rolls(services().store.rolls(table_id)))
    plays = caller.view != "display"
    return render_template("replay/dice.html", live=live, lucks=lucks, seeds=_seeds(live, caller), plays=plays)


@blueprint.post("/reveal")
def reveal(table_id: str) -> str:
    """The reply is the list of seeds."""
    live, caller = _asking(table_id)
    if caller.view == "display":
        raise NotYours(DISPLAY_ONLY_WATCHES)
    with live.lock:
        if live.table.dice.used:
            pipeline.submit(live, caller, secrets.token_hex(), RevealSeed())
    return render_template("replay/seeds.html", seeds=_seeds(live, caller))


@blueprint.get("/record.json")
def record(table_id: str) -> Response:
    live, caller = _asking(table_id)
    with live.lock:
        shown, last = _seeds(live, caller), live.seq
    rolls = ((seq, roll) for seq, roll in services().store.rolls(table_id) if seq <= last)
    data = msgspec.json.encode(dice_record.record(shown, rolls))
    name = _("{table} dice", table=live.table.title)
    return downloads.attached(io.BytesIO(data), f"{name}.json", "application/json")


def _asking(table_id: str) -> tuple[LiveTable, Caller]:
    """The page has one address for everyone, so it takes the fullest view that this browser has."""
    roles = services().store.access.roles(identity.person(), table_id)
    plays = subjects(roles, "member") or subjects(roles, "seat")
    if GM_ROLE in roles:
        return identity.by_cookie(table_id, "gm")
    return identity.by_cookie(table_id, "display" if DISPLAY_ROLE in roles and not plays else "play")


def _seeds(live: LiveTable, caller: Caller) -> list[Seed]:
    return live.seeds_shown(live.participant(caller).viewer)
