"""A page's or a scene's text as one viewer reads it: Markdown, with links to pages, rolls and the parts for the GM."""

import re

from markupsafe import Markup, escape

from engine.core.dice.notation.reading import looks_like_dice, read_dice
from engine.core.errors import Malformed
from engine.core.game.viewer import Viewer
from engine.core.language import sample_text
from engine.core.messages import _
from engine.core.remembering import remembered
from webapp.render import markdown
from webapp.tables.documents import Documents
from webapp.tables.journal import gm_parts, merging, versions
from webapp.tables.journal.links import LINK, MAX_LINKS, followed
from webapp.tables.journal.readers import VisiblePages, pages_for
from webapp.tables.parts.journal import Page
from webapp.tables.table import Table

# Each stretch is formatted by itself. Past this many, the GM reads the rest as typed.
_MAX_STRETCHES = 200
_MAX_CLASHES = 20
# A link is out of the text while that is formatted. These are characters for private use.
_SLOT = "\ue000{}\ue001"
_SLOT_OR_TAG = re.compile(r"\ue000(\d{1,4})\ue001|<[^>]*>")
_LINES = rf"((?:(?!{merging.FIRST}\n|{merging.SECOND}\n).*\n)*?)"
_CLASH = re.compile(rf"^{merging.FIRST}\n{_LINES}{merging.SECOND}\n{_LINES}{merging.END}$", re.MULTILINE)
_PART = Markup('<div class="{}"><small>{}</small>{}</div>')
_ROLL = Markup('<button type="button" data-notation="{typed}" title="{title}" data-repeats>{words}</button>')


def prose(text: str, table: Table, viewer: Viewer) -> Markup:
    """For a text that only the GM writes, such as a scene's. Put it in an element of the class "prose"."""
    return formatted(sample_text(text), pages_for(table, viewer), True)


@remembered
def formatted(text: str, visible: VisiblePages, by_gm: bool) -> Markup:
    """A text is `by_gm` if no player has ever edited it."""
    if not visible.reader.gm:
        return _with_clashes(gm_parts.open_text(text), visible, by_gm)
    stretches, html = list(gm_parts.stretches(text)), Markup()
    if len(stretches) > _MAX_STRETCHES:
        return markdown.as_typed(text)
    for stretch in stretches:
        inner = _with_clashes("\n".join(stretch.lines), visible, by_gm)
        if not stretch.hidden:
            html += inner
        elif stretch.closed:
            html += _PART.format("gm-part", _("Only the GM sees this"), inner)
        else:
            html += _PART.format("gm-part", _("Only the GM sees the rest, since no line of just ::: ends it"), inner)
    return html


def page_content(documents: Documents, visible: VisiblePages, page: Page) -> dict[str, object]:
    text = versions.current(documents, page, visible.reader).text
    html = formatted(text, visible, not page.edited_by_players)
    return {"id": page.id, "title": page.title, "picture": page.picture, "html": html}


def preview(text: str, visible: VisiblePages) -> Markup:
    """With the reason, if its readers will get it without its formatting."""
    if not visible.reader.gm:
        text = gm_parts.without_markers(text)
    warning = markdown.warning(LINK.sub("link", gm_parts.open_text(text)))
    return warning + formatted(text, visible, visible.reader.gm)


def _with_clashes(text: str, visible: VisiblePages, by_gm: bool) -> Markup:
    """Lines that two people changed at once are shown in both versions."""
    pieces = _CLASH.split(text, maxsplit=_MAX_CLASHES) if merging.FIRST in text else [text]
    html = Markup()
    labels = (None, _("Two people changed this at once. One wrote:"), _("The other wrote:"))
    for place, piece in enumerate(pieces):
        inner, label = _with_links(piece, visible, by_gm), labels[place % 3]
        html += _PART.format("clash", label, inner or _("(They deleted it.)")) if label else inner
    return html


def _with_links(text: str, visible: VisiblePages, by_gm: bool) -> Markup:
    links: dict[str, Markup] = {}

    def taken_out(link: re.Match[str]) -> str:
        if len(links) >= MAX_LINKS:
            return link["label"] or link["name"]
        number = str(len(links))
        links[number] = _link(link, visible, by_gm)
        return _SLOT.format(number)

    def put_back(found: re.Match[str]) -> str:
        # One within a tag is passed over with it, so that no link can land in an attribute.
        return links.pop(found[1], "") if found[1] else found[0]

    html = markdown.markdown(LINK.sub(taken_out, text))
    return Markup(_SLOT_OR_TAG.sub(put_back, str(html))) if links else html


def _link(link: re.Match[str], visible: VisiblePages, by_gm: bool) -> Markup:
    shown, page = followed(link, visible, by_gm=by_gm)
    # Nobody can click on a display.
    can_click = visible.reader.gm or visible.reader.person
    if page is None:
        # With a label it is always a link, whose title may be a secret.
        is_roll = can_click and not link["label"] and looks_like_dice(shown)
        return (
            _roll_button(shown, visible.reader.gm)
            if is_roll
            else Markup('<span class="no-page">{}</span>').format(shown)
        )
    if not can_click:
        return escape(shown)
    return Markup('<a href="#" data-open="journal?page={}">{}</a>').format(page.id, shown)


def _roll_button(typed: str, for_gm: bool) -> Markup:
    try:
        read_dice(typed)
    except Malformed as refusal:
        return Markup('<span class="no-page" title="{}">{}</span>').format(refusal.reason, typed)
    title = _("Roll this. It is secret unless everyone is being shown it.") if for_gm else _("Roll this for all to see")
    return _ROLL.format(typed=typed, title=title, words=typed.replace("#", " "))
