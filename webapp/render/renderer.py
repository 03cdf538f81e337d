"""Turns regions and log entries into HTML. It needs no request, since pushes have none of their own."""

import hashlib
import re
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any

import msgspec
from jinja2 import StrictUndefined
from jinja2.runtime import Macro
from markupsafe import Markup

from engine.core import words
from engine.core.data import MAX_NAME_LENGTH, MAX_TEXT_LENGTH
from engine.core.game.events import Event
from engine.core.game.ui import Region
from engine.core.messages import Msg, current_language, either, joined, listed, worded
from engine.registry import installed_games
from webapp.common.names import Names
from webapp.folders import icon_files, static_version
from webapp.pictures import limits
from webapp.render import escaping
from webapp.render.environment import TemplateEnvironment
from webapp.render.markdown import markdown
from webapp.render.recent_html import Drawing, RecentHtml
from webapp.storage.store import Entry, as_json
from webapp.tables.events import Said, Whispered, is_of_the_table
from webapp.tables.games import guest_game
from webapp.tables.parts.post import MAX_HOURS

_ENCODER = msgspec.json.Encoder(enc_hook=repr)
_DICE_OR_TAG = re.compile(r'<span class="faces thrown">.*?</span>|<[^>]*>', re.DOTALL)
# Stands for a region within another. No user's text can hold one, since its "<" would be escaped.
_SLOT = re.compile(r"<slot-for-region (\d+)>")


def hundredths(part: Fraction, whole: Fraction | int = 1) -> int:
    """`round(part / whole * 100)`, without the slow arithmetic of fractions."""
    (top, bottom), (whole_top, whole_bottom) = part.as_integer_ratio(), whole.as_integer_ratio()
    return round(100 * top * whole_bottom / (bottom * whole_top))


def percent(chance: Fraction) -> str:
    """Never rounds the possible to 0% or the uncertain to 100%."""
    whole, percentage = hundredths(chance), current_language().percentage
    if whole == 0 and chance > 0:
        return percentage("<1")
    return percentage(">99" if whole == 100 and chance < 1 else str(whole))


def plain(html: Markup) -> Markup:
    """Our own macros' text without its tags and drawn dice. It stays escaped, and so is fit for an attribute."""
    return Markup(" ".join(_DICE_OR_TAG.sub("", html).split()).replace('"', "&#34;"))


def ruleset_of(own: str, event: Event) -> str:
    """Of the game that logged it, at a table of the `own` ruleset."""
    guest = guest_game()
    return guest.id if guest and event.kind.startswith(f"{guest.id}_") else own


def _folder_of(ruleset: str, event: Event) -> str:
    return "table/log" if is_of_the_table(event) else ruleset_of(ruleset, event)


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
            markdown=lambda text: markdown(current_language().sample(text)),
            plain=plain,
            percent=percent,
            decimal=lambda digits: current_language().decimal(digits),
            percentage=lambda number: current_language().percentage(str(number)),
            hundredths=hundredths,
            signed=words.signed,
            listed=lambda items: str(listed(items)),
            joined=lambda items, separator: str(joined(separator, items)),
            either=lambda items: str(either(items)),
        )
        templates.globals.update(
            _=escaping.gettext,
            gettext=escaping.gettext,
            ngettext=escaping.ngettext,
            pgettext=escaping.pgettext,
            npgettext=escaping.npgettext,
            language_code=lambda: current_language().code,
            Names=Names,
            BY_POST_STYLES=f"static/@{static_version()}/css/by-post.css",
            ICONS={name: f"static/@{static_version()}/{file}#icon" for name, file in icon_files().items()},
            # Regions are drawn with no request, so this is relative to a table's own address.
            STATIC=f"../../static/@{static_version()}",
            MAX_NAME_LENGTH=MAX_NAME_LENGTH,
            MAX_POST_HOURS=MAX_HOURS,
            MAX_TEXT_LENGTH=MAX_TEXT_LENGTH,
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
        self.remembered = RecentHtml()

    def draw(self, region: Region) -> Markup:
        return self._render(region.template, value=region.value)

    def entries(self, ruleset: str, entries: Iterable[Entry]) -> Markup:
        """`ruleset` is the table's own, here and in all that words an event."""
        return self._render(
            "table/log/entries.html", entries=entries, ruleset=ruleset, ruleset_of=ruleset_of, macros=self._macros
        )

    def sentence(self, ruleset: str, event: Event) -> Markup:
        """Each kind of event has a macro of its name, which is given the event's facts."""
        macro = self._macros(_folder_of(ruleset, event)).get(event.kind)
        if macro is None:
            return self._render("plain/any_event.html", kind=event.kind, facts=worded(event.facts))
        # An event about a trait links to that trait's rule, which is how its macro may learn which one it was.
        # `stored` is the facts before they are worded, for a macro that must tell which message one of them is.
        offered = {"rule": event.names.get("rule", event.rule), "stored": event.facts}
        more = {name: value for name, value in offered.items() if name in macro.arguments}
        return Markup(macro(worded(event.facts | event.names if event.names else event.facts), **more))

    def lacks_macro(self, ruleset: str, event: Event) -> bool:
        """An `events.html` must word every event. A game that has none is content with the plain wording."""
        folder = _folder_of(ruleset, event)
        plain_file, own = (self._templates.get_template(f"{each}/events.html").filename for each in ("plain", folder))
        return own != plain_file and event.kind not in self._macros(folder)

    def plain_text(self, ruleset: str, entry: Entry) -> str:
        return " ".join(self._plain_sentence(ruleset, event) for event in entry.events)

    def drawing(self, region: Region) -> Drawing:
        """Without the regions within it, so that it depends on its own value alone, and can be remembered."""
        key = (current_language(), hashlib.sha256(_ENCODER.encode((region.template, region.value))).digest())
        if known := self.remembered.get(key):
            return known
        within: list[str] = []

        def slot_for(region_id: str) -> Markup:
            within.append(region_id)
            return Markup(f"<slot-for-region {len(within) - 1}>")

        html = self._templates.get_template(region.template).render(value=region.value, region=slot_for).strip()
        pieces = _SLOT.split(html) if within else [html]
        pieces[1::2] = [within[int(number)] for number in pieces[1::2]]
        drawing = self.remembered[key] = tuple(pieces)
        return drawing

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
        self._drawn: set[str] = set()

    def region(self, region_id: str) -> Markup:
        return Markup(self._html(region_id))

    def changes(self, since: Mapping[str, Region]) -> dict[str, str]:
        """The regions that differ from `since`, leaving out those that come within another."""
        self._drawn.clear()
        return self._changes(self._regions, since)

    def _changes(self, regions: Mapping[str, Region], since: Mapping[str, Region]) -> dict[str, str]:
        changes: dict[str, str] = {}
        for region_id in [each for each, region in regions.items() if since.get(each) != region]:
            if region_id in self._drawn:
                continue
            new, old = regions[region_id], since.get(region_id)
            if new.within and old and (old.template, old.value) == (new.template, new.value):
                changes |= self._changes(new.within, old.within or {})
            else:
                changes[region_id] = self._html(region_id, regions)
        return changes

    def _html(self, region_id: str, nearest: Mapping[str, Region] | None = None) -> str:
        self._drawn.add(region_id)
        region = nearest[region_id] if nearest and region_id in nearest else self._regions[region_id]
        pieces = list(self._renderer.drawing(region))
        pieces[1::2] = [self._html(each, region.within) for each in pieces[1::2]]
        return "".join(pieces)
