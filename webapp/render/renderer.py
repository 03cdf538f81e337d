"""Turns regions and log entries into HTML. It needs no request, since pushes have none of their own."""

import hashlib
import re
from collections.abc import Iterable, Mapping
from fractions import Fraction
from gettext import NullTranslations
from typing import Any

import msgspec
from cachetools import LRUCache
from jinja2 import StrictUndefined
from jinja2.runtime import Macro
from markupsafe import Markup

from engine.core import words
from engine.core.data import NAME_LIMIT, TEXT_LIMIT
from engine.core.game.events import Event
from engine.core.game.ui import Region
from engine.core.messages import Msg, current_language, either, listed, worded
from engine.registry import installed_games
from webapp.common.names import Names
from webapp.folders import icon_files, static_version
from webapp.pictures import limits
from webapp.render import escaping
from webapp.render.environment import TemplateEnvironment
from webapp.render.markdown import markdown
from webapp.storage.store import Entry, as_json
from webapp.tables.events import Said, Whispered, is_of_the_table

_CHARACTERS_REMEMBERED = 16_000_000
_ENCODER = msgspec.json.Encoder(enc_hook=repr)
_TAG = re.compile("<[^>]*>")


def percent(chance: Fraction) -> str:
    """Never rounds the possible to 0% or the uncertain to 100%."""
    whole = round(chance * 100)
    if whole == 0 and chance > 0:
        return "<1%"
    return ">99%" if whole == 100 and chance < 1 else f"{whole}%"


def plain(html: Markup) -> Markup:
    """Our own macros' text without its tags. It stays escaped, and so is fit for an attribute."""
    return Markup(" ".join(_TAG.sub("", html).split()).replace('"', "&#34;"))


def _folder_of(ruleset: str, event: Event) -> str:
    return "table/log" if is_of_the_table(event) else ruleset


class Renderer:
    def __init__(self, templates: TemplateEnvironment) -> None:
        templates.trim_blocks = templates.lstrip_blocks = True
        templates.undefined = StrictUndefined
        templates.add_extension("jinja2.ext.i18n")
        templates.policies["ext.i18n.trimmed"] = True
        templates.newstyle_gettext = True  # type: ignore[attr-defined]
        templates.filters.update(
            json=lambda value: as_json(worded(value)),
            worded=worded,
            # Marked text is escaped. This gives it back as plain text, for JSON or for another filter that escapes.
            unescaped=lambda text: text.unescape() if isinstance(text, Markup) else text,
            markdown=markdown,
            plain=plain,
            percent=percent,
            signed=words.signed,
            listed=lambda items: str(listed(items)),
            either=lambda items: str(either(items)),
        )
        templates.globals.update(
            _=escaping.gettext,
            gettext=escaping.gettext,
            ngettext=escaping.ngettext,
            Names=Names,
            ICONS={name: f"static/@{static_version()}/{file}#icon" for name, file in icon_files().items()},
            NAME_LIMIT=NAME_LIMIT,
            TEXT_LIMIT=TEXT_LIMIT,
            message=Msg,
            # For a game's log, whose macros get nothing but an event's facts.
            charts_of=lambda game_id: installed_games()[game_id].ui.charts,
            sentence=self.sentence,
            draw=self.draw,
            Event=Event,
            pictures=limits,
        )
        self._templates = templates
        self._event_macros: dict[str, dict[str, Macro]] = {}
        # By the language and a hash of the region. Viewers share most of a page, and much comes round again each turn.
        self.remembered: LRUCache[tuple[NullTranslations, bytes], Markup] = LRUCache(
            _CHARACTERS_REMEMBERED, lambda html: len(html) + 300
        )

    def draw(self, region: Region) -> Markup:
        return self._render(region.template, value=region.value)

    def entries(self, ruleset: str, entries: Iterable[Entry]) -> Markup:
        game = self._macros(ruleset)
        return self._render("table/log/entries.html", entries=entries, ruleset=ruleset, game=game)

    def sentence(self, ruleset: str, event: Event) -> Markup:
        """Each kind of event has a macro of its name, which is given the event's facts."""
        macro = self._macros(_folder_of(ruleset, event)).get(event.kind)
        if macro is None:
            return self._render("plain/any_event.html", kind=event.kind, facts=worded(event.facts))
        # An event about a trait links to that trait's rule, which is how its macro may learn which one it was.
        more = {"rule": event.rule} if "rule" in macro.arguments else {}
        return Markup(macro(worded(event.facts), **more))

    def lacks_macro(self, ruleset: str, event: Event) -> bool:
        """An `events.html` must word every event. A game that has none is content with the plain wording."""
        folder = _folder_of(ruleset, event)
        plain_file, own = (self._templates.get_template(f"{each}/events.html").filename for each in ("plain", folder))
        return own != plain_file and event.kind not in self._macros(folder)

    def plain_text(self, ruleset: str, entry: Entry) -> str:
        return " ".join(self._plain_sentence(ruleset, event) for event in entry.events)

    def nested(self, region: Region, page: "PageRenderer") -> Markup:
        return self._render(region.template, value=region.value, region=page.region)

    def _plain_sentence(self, ruleset: str, event: Event) -> str:
        # Chat is given exactly as typed, where stripping tags would also fold its spaces.
        chat = event.read(Said) or event.read(Whispered)
        return chat.text if chat else self.sentence(ruleset, event).striptags()

    def _macros(self, folder: str) -> dict[str, Macro]:
        """Those in a folder's `events.html`, and the plain ones that it does not replace."""
        if folder not in self._event_macros:
            plain_module, own = (
                self._templates.get_template(f"{each}/events.html").module for each in ("plain", folder)
            )
            exported = vars(plain_module) | vars(own)
            self._event_macros[folder] = {name: each for name, each in exported.items() if isinstance(each, Macro)}
        return self._event_macros[folder]

    def _render(self, template: str, **context: Any) -> Markup:
        return Markup(self._templates.get_template(template).render(context).strip())


class PageRenderer:
    """Draws the regions of one page. A template includes another region by calling `region(id)`."""

    def __init__(self, renderer: Renderer, regions: Mapping[str, Region]) -> None:
        self._renderer = renderer
        self._regions = regions
        self._drawn: list[str] = []

    def region(self, region_id: str) -> Markup:
        region = self._regions[region_id]
        self._drawn.append(region_id)
        key = (current_language(), hashlib.sha256(_ENCODER.encode(region)).digest())
        if (known := self._renderer.remembered.get(key)) is not None:
            return known
        html = self._renderer.nested(region, self)
        # One that holds other regions depends on more than its own value.
        if self._drawn[-1] == region_id and len(html) < _CHARACTERS_REMEMBERED // 100:
            self._renderer.remembered[key] = html
        return html

    def changes(self, since: Mapping[str, Region]) -> dict[str, str]:
        """The regions that differ from `since`, leaving out those that come within another."""
        self._drawn.clear()
        changed = {}
        for region_id, region in self._regions.items():
            if region_id not in self._drawn and since.get(region_id) != region:
                changed[region_id] = str(self.region(region_id))
        return changed
