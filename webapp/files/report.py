"""What `fraytable check` says of a file. Like all of the command line, it is in English."""

import tempfile
from pathlib import Path
from typing import Any

import msgspec

from engine.core.content.schema import MAP, ROSTER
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
    report = {"kind": found.kind, "ruleset": found.ruleset, "summary": str(form.summary(content))}
    if found.kind == ROSTER:
        return report | {
            "entries": rosters.entries_of(schema, content),
            "remarks": list(map(str, found.all_remarks(schema))),
        }
    return report | {"name": found.content.get("title") or found.content["name"]}


def in_words(report: dict[str, Any]) -> str:
    if "walls" in report:
        barriers = f"{_counted(report['walls'], 'wall')}, {_counted(report['doors'], 'door')}"
        picture = "a picture" if report["image"] else "no picture"
        return f"A map of {report['columns']} × {report['rows']} squares: {barriers}, {picture}."
    about = report.get("summary") or _counted(report.get("steps", 0), "step")
    named = f" “{report['name']}”" if "name" in report else ""
    names = [f"  {entry['name']}" for entry in report.get("entries", ())]
    return "\n".join(
        [f"{report['kind'].title()}{named} for {report['ruleset']}: {about}.", *names, *report.get("remarks", ())]
    )


def _counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"
