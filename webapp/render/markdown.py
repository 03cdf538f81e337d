"""Turns the Markdown of a page or a scene into HTML, with a bound on the work and on the result."""

import re
from dataclasses import dataclass
from functools import lru_cache
from urllib.parse import quote

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markupsafe import Markup

from engine.core.messages import _

# A step is about the work of making one tag. This is enough for a table of 1,000 cells.
MAX_STEPS = 9000
MAX_NESTING = 16
# A reference repeats its address wherever it is used.
MAX_LINK_CHARACTERS = 100_000

_STEPS_FOR_MARK = {"\n": 1, "*": 1, "_": 1, "~": 1, "|": 2, "`": 1, "[": 12, "<": 12}
_ADDRESS = re.compile(r"(?:\]\(|\]:|<)(?=\s*(\S*))")
_ADDRESS_CHARACTERS_PER_STEP = 4
# What comes before and after a star that means "times".
_TIMES = tuple(
    (re.compile(before + r"\Z"), re.compile(after))
    for before, after in (
        (r"[0-9)%!]", r"[0-9A-Za-z(]"),  # 2d6*10, (d4+1)*level
        (r"[A-Za-z]", r"[0-9(]|[dD][0-9%]"),  # STR*2
        (r"(?<![A-Za-z*])[A-Za-z]+", r"[A-Za-z]++(?!\*)"),  # STR*LVL, but not un*believ*able
        (r"[dD][0-9%]+!? ", r"[0-9]++(?!\*)"),  # 2d6 *10, but not d20 *3* times
    )
)
_CHARACTERS_BEFORE_TIMES = 24
_TOO_COMPLEX = _(
    "This has too much formatting, so it is shown as typed. "
    "Split it into several pages, or use fewer table cells, links or levels of list."
)


class _TooComplex(Exception):
    pass


@dataclass
class _Budget:
    steps: int = 0
    tokens: int = 0

    def spend(self, steps: int, level: int = 0) -> None:
        self.steps += steps
        if self.steps > MAX_STEPS or level > MAX_NESTING:
            raise _TooComplex


@lru_cache(maxsize=256)
def markdown(text: str) -> Markup:
    try:
        return _formatted(text)
    except _TooComplex:
        return as_typed(text)


def warning(text: str) -> Markup:
    """For its writer, if it will be shown without its formatting."""
    try:
        _formatted(text)
    except _TooComplex:
        return Markup('<p class="notice" role="note">{}</p>').format(_TOO_COMPLEX)
    return Markup()


def _formatted(text: str) -> Markup:
    budget = _Budget()
    # The parser does this work between two calls of the rules that count, so it is paid for first.
    budget.spend(sum(steps * text.count(mark) for mark, steps in _STEPS_FOR_MARK.items()))
    for address in _ADDRESS.finditer(text):
        budget.spend(len(address[1]) // _ADDRESS_CHARACTERS_PER_STEP)
    html = _PARSER.render(text, {"budget": budget})
    return Markup(html.replace("<a href=", '<a target="_blank" rel="noopener noreferrer" href='))


def as_typed(text: str) -> Markup:
    return Markup("<p>{}</p>").format(text).replace("\n", Markup("<br>"))


def _count_block(state: StateBlock, _start: int, _end: int, _silent: bool) -> bool:
    """A table's row is tried against this rule too, so the cells that pad a short row are counted as they are made."""
    budget: _Budget = state.env["budget"]
    budget.spend(2 + len(state.tokens) - budget.tokens, state.level)
    budget.tokens = len(state.tokens)
    return False


def _count_inline(state: StateInline, _silent: bool) -> bool:
    # What is within brackets is read again for each of them.
    state.env["budget"].spend(1 + state.level, state.level)
    return False


def _check_result(state: StateCore) -> None:
    inline = [token for block in state.tokens for token in block.children or ()]
    link_characters = sum(len(str(value)) for token in inline for value in token.attrs.values())
    if link_characters > MAX_LINK_CHARACTERS or any(token.level > MAX_NESTING for token in inline):
        raise _TooComplex


def _means_times(text: str, star: int) -> bool:
    start = max(0, star - _CHARACTERS_BEFORE_TIMES)
    return any(after.match(text, star + 1) and before.search(text, start, star) for before, after in _TIMES)


def _keep_times(state: StateInline, silent: bool) -> bool:
    if state.src[state.pos] != "*" or not _means_times(state.src, state.pos):
        return False
    if not silent:
        state.pending += "*"
    state.pos += 1
    return True


class _Parser(MarkdownIt):
    def normalizeLink(self, url: str) -> str:
        """Leaves a host's name for the browser to encode, since Punycode takes long."""
        return quote(url, safe="%/:=&?~#+!$,;'@()*[]")


def _parser() -> MarkdownIt:
    # With raw HTML off. A picture from elsewhere would tell that site who is reading, so those are off too.
    parser = _Parser("commonmark", {"html": False, "breaks": True})
    parser.enable(["table", "strikethrough"]).disable("image")
    parser.block.ruler.before("table", "count", _count_block, {"alt": ["paragraph", "reference", "blockquote", "list"]})
    parser.inline.ruler.before("text", "count", _count_inline)
    parser.inline.ruler.before("emphasis", "times", _keep_times)
    parser.core.ruler.push("check", _check_result)
    return parser


_PARSER = _parser()
