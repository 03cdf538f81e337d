"""The board while it shows a scene and no fight, and the way on from one scene to the next."""

from engine.core.game.ui import Region
from engine.core.game.viewer import PUBLIC
from engine.core.messages import Words, _
from webapp.render.prose import prose
from webapp.tables import scene_list
from webapp.tables.access import Participant
from webapp.tables.live_table import LiveTable
from webapp.tables.parts.scenes import Scene
from webapp.tables.seats import player_seats


def board(live: LiveTable, who: Participant) -> Region:
    shown, players = live.table.scene, live.table.people.players
    invitation, scene = _invitation(live, who), live.table.scenes.find(shown.id)
    value = {
        "title": shown.title,
        "text": prose(shown.text, live.table, who.viewer),
        "picture": shown.picture,
        "party": [(seat, players[seat.id]) for seat in player_seats(live.table, live.game) if seat.id in players],
        "invitation": invitation,
        "advice": "" if shown.id else _advice(live, who, invitation),
        "manages": who.manages,
        "noted": scene.id if who.viewer.gm and scene and scene.notes else "",
        "next": _next_from_a_scene(live) if who.manages and not invitation else None,
    }
    return Region("table/board/map.html" if shown.is_map else "table/board/scene.html", value)


def after_the_fight(live: LiveTable, who: Participant) -> dict[str, object] | None:
    """For whoever runs the table, once a scene's fight is over."""
    table, rules = live.table, live.game.rules
    scene = table.scenes.find(table.fight.scene_id)
    if scene is None:
        return None
    view = live.view(PUBLIC)
    winners = (seat for side in rules.sides(view) if side.id == rules.result(view).winner for seat in side.seats)
    return {
        "again": scene.scenario and {"type": "show_scene", "scene": scene.id, "again": True},
        "lost": table.people.solo and not set(winners) & set(who.viewer.seats),
        "next": _step_to(live, scene_list.following(table)),
        "party": bool(live.game.campaign.commands),
    }


def _invitation(live: LiveTable, who: Participant) -> Words:
    """To a member who has nothing to play yet."""
    game = live.game
    if not who.member or who.viewer.seats or not game.campaign.commands or game.content.builder:
        return ""
    if not game.has_content:
        return _("Join the party")
    return _("Make your {noun}", noun=game.content.forms[game.content.side].noun)


def _advice(live: LiveTable, who: Participant, invitation: Words) -> Words:
    """For an empty board."""
    if invitation:
        return _("You have nothing to play yet. Start here.")
    if who.mode == "display" or live.table.people.solo:
        return ""
    if who.manages:
        return _("No scene is showing. The players have the chat, the dice and the Campaign button meanwhile.")
    return _("No scene is showing. You have the chat, the dice and the Campaign button meanwhile.")


def _next_from_a_scene(live: LiveTable) -> dict[str, object] | None:
    introduced = live.table.scenes.find(live.table.scene.id)
    if introduced and introduced.is_played:
        label = _("Begin the fight") if introduced.kind == "fight" else _("Show its map")
        return {"label": label, "command": {"type": "show_scene", "scene": introduced.id}}
    return _step_to(live, scene_list.following(live.table))


def _step_to(live: LiveTable, scene: Scene | None) -> dict[str, object] | None:
    if scene is None:
        return None
    command: dict[str, object] = {"type": "show_scene", "scene": scene.id}
    if scene.kind != "fight":
        return {"label": _("Next scene: {title}", title=scene.title or scene_list.UNTITLED), "command": command}
    if live.table.has_gm:
        return {"label": _("Next fight: {title}", title=scene.title), "command": command}
    # With no GM to read it out, a fight's text comes first.
    if (scene.text or scene.picture) and not scene.left:
        command["introduce"] = True
    return {"label": _("Next battle: {title}", title=scene.title), "command": command}
