"""What `fraytable check` says of a file."""

import tempfile
from pathlib import Path
from typing import Any

import msgspec

from engine.core.content.schema import MAP, ROSTER
from engine.core.words import counted
from webapp.files import histories, rosters, uvtt
from webapp.files.reading import FoundMap, FoundTable, Games, read_file


def facts(path: Path, games: Games, ruleset: str) -> dict[str, Any]:
    with tempfile.TemporaryDirectory(prefix="fraytable-") as folder:
        found = read_file(path, path.name, games, Path(folder), ruleset)
    if isinstance(found, FoundMap):
        if ruleset:
            games[ruleset].content.from_plan(found.plan, games[ruleset].content.square)
        return {"kind": MAP, **uvtt.counts(found.plan), "image": bool(found.plan.picture)}
    if isinstance(found, FoundTable):
        title = msgspec.json.decode(found.history.last)["title"]
        return {"kind": histories.TABLE, "ruleset": found.ruleset, "name": title, "steps": found.history.length}
    schema = games[found.ruleset].content
    form = schema.forms[found.kind]
    content = msgspec.convert(found.content, form.shape)
    told = {"kind": found.kind, "ruleset": found.ruleset, "summary": form.summary(content)}
    if found.kind == ROSTER:
        return told | {"entries": rosters.entries_of(schema, content), "remarks": found.remarks}
    return told | {"name": found.content.get("title") or found.content["name"]}


def in_words(told: dict[str, Any]) -> str:
    if "walls" in told:
        barriers = f"{counted(told['walls'], 'wall')}, {counted(told['doors'], 'door')}"
        picture = "a picture" if told["image"] else "no picture"
        return f"A map of {told['columns']} × {told['rows']} squares: {barriers}, {picture}."
    about = told.get("summary") or counted(told.get("steps", 0), "step")
    named = f" “{told['name']}”" if "name" in told else ""
    names = [f"  {entry['name']}" for entry in told.get("entries", ())]
    return "\n".join(
        [f"{told['kind'].title()}{named} for {told['ruleset']}: {about}.", *names, *told.get("remarks", ())]
    )
