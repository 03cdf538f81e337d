"""Pages are drawn in a made-up language with no Latin letters. Any English that is left was not marked."""

import re
from html.parser import HTMLParser
from random import Random

import pytest

from engine.core.content.drafts import Draft
from engine.core.game.viewer import GM
from engine.core.language import Language
from engine.core.messages import in_language
from engine.registry import installed_games
from tests.games import WITH_CONTENT
from tests.webapp.kit import Group, add_scene, next_move, picture, sample_with_pieces
from tests.webapp.tables.journal.kit import panel, write
from webapp.i18n import samples
from webapp.library import sources

# Placeholders, tags and entities, which a translator leaves alone, or else one letter.
TOKEN = re.compile(r"(\{\w+\}|%\(\w+\)[sd]|<[^>]*>|&\w+;)|[A-Za-z]")
# Names, dice notation, addresses and the unit that a scene was given are the same in every language.
SAME_EVERYWHERE = re.compile(
    r"Fraytable|Anima Prime|Grid Tactics|\bAna\b|\bTom\b|\d*d\d+\w*|@\w+|\bft\b|https?://\S+|\b[0-9a-f]{12,}\b"
)
SPOKEN_ATTRIBUTES = ("title", "aria-label", "placeholder", "alt", "label", "data-about", "data-label", "data-name")
NOT_PROSE = ("script", "style", "code", "kbd")

_PARTS_OF_A_TABLE = (
    *("board-text", "shortcuts", "house-rules", "house-rules/list", "library?purpose=bring", "alerts", "log"),
    *(f"campaign?section={section}" for section in ("scenes", "party", "journal", "chronicle")),
)


class MadeUp(Language):
    samples = samples.texts()

    def gettext(self, message):
        return TOKEN.sub(lambda found: found[1] or "ж", message)

    def ngettext(self, one, many, n):
        return self.gettext(one if n == 1 else many)


class Texts(HTMLParser):
    """What a person would read or hear."""

    def __init__(self, page):
        super().__init__()
        self.found, self._within = set(), ""
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        named = dict(attributes)
        foreign = "lang" in named and tag != "html"
        if tag == "input" and named.get("type", "text") == "text" and "readonly" not in named:
            self.found.add(named.get("value") or "")
        self._within = tag if tag in NOT_PROSE or foreign else self._within
        self.found |= {value for name, value in attributes if name in SPOKEN_ATTRIBUTES and value}

    def handle_endtag(self, tag):
        self._within = "" if tag == self._within else self._within

    def handle_data(self, data):
        if not self._within:
            self.found.add(" ".join(data.split()))


def english_in(pages):
    texts = {text for page in pages for text in Texts(page).found}
    # A roster's headings are part of a file format.
    texts = {text for text in texts if not re.search(r"Name,? .*(Skills|MOV|Jump)", text)}
    return sorted(text for text in texts if re.search("[A-Za-z]{2}", SAME_EVERYWHERE.sub("", text)))


def test_the_check_finds_unmarked_text():
    page = '<p title="Unmarked">Ana ж 2d6 <code>x = y</code> <b>Ana falls</b><input value="Wolf"></p>'
    assert english_in([page]) == ["Ana falls", "Unmarked", "Wolf"]


@pytest.mark.parametrize("ruleset", installed_games())
def test_a_table_has_no_unmarked_text(site, ruleset):
    group, rng = Group(site, ruleset, scenario=sample_with_pieces(ruleset)), Random(0)
    gm, live, pages = group.gm, group.live, []
    table = gm.path.rsplit("/", 1)[0]
    group.ana.do(type="say", text="/roll 2d6")
    for step in range(60):
        if step % 15 == 0 or live.status.over:
            with in_language(MadeUp()):
                view = live.view(GM)
                pages += [gm.http.get(gm.path).text, group.ana.http.get(group.ana.path).text]
                pages += [gm.ask("compose", offer=each.key).text for each in live.game.rules.menu(view) if each.confirm]
                pages += [gm.http.get(f"{gm.path}/sheet?piece={each}").text for each in live.game.rules.pieces(view)]
        if live.status.over:
            break
        gm.do(**next_move(live, rng))
    with in_language(MadeUp()):
        pages += [gm.http.get(f"{table}/replay-gm").text, gm.ask("links").text]
        pages += [gm.http.get(f"{gm.path}/tray/{part}").text for part in ("saved", "editor")]
        pages += [gm.ask("tray/odds", line=f"/roll {dice}").text for dice in ("3d6!", "d6+1>=4", "5d6>4")]
        pages.append(group.ana.http.get(f"{table}/handouts").text)
        pages += [gm.http.get(f"{gm.path}/{part}").text for part in _PARTS_OF_A_TABLE]
        pages += [gm.http.get(f"{table}/dice").text, gm.http.get("/").text]
        with gm.http.get(f"{gm.path}/report.txt") as report:
            pages += [f"<p>{line}</p>" for line in report.text.splitlines()]
    left = english_in(pages)
    assert not left, "\n".join(left)


def test_the_scenes_have_no_unmarked_text(site):
    group = Group(site, "tactics")
    words = {"title": "一", "folder": "二", "text": "三", "notes": "四", "picture": group.gm.upload(picture()).text}
    made = [add_scene(group, **words, **more) for more in ({}, {"kind": "map"}, {"sample": "crow-keep"})]
    queries = ["", "arrange=1", "q=五", "new=picture", "new=map", "new=fight", *(f"scene={each}" for each in made)]
    pages = []
    for scene in (*made, ""):
        group.gm.do(type="show_scene", scene=scene)
        with in_language(MadeUp()):
            pages.append(group.gm.http.get(group.gm.path).text)
            pages += [group.gm.http.get(f"{group.gm.path}/campaign?section=scenes&{query}").text for query in queries]
    left = english_in(pages)
    assert not left, "\n".join(left)


def test_the_journal_has_no_unmarked_text(site):
    group = Group(site)
    page = write(group, group.gm, "一", "二\n:::gm\n三", folder="四", editors=["Ana"])
    own = write(group, group.ana, "五", "[[一]]")
    for title in "六七":
        group.ana.do(type="save_page", page=page, version=page, title=title, text=title)
    group.ana.do(type="delete_page", page=write(group, group.ana, "八"))
    queries = [{}, {"page": own}, {"page": page}, {"page": page, "version": ""}, {"edit": "new"}, {"page": 0}]
    queries.append({"deleted": 1, "page": group.live.seq - 1})
    with in_language(MadeUp()):
        left = english_in([panel(browser, **query) for browser in (group.gm, group.ana) for query in queries])
    assert not left, "\n".join(left)


@pytest.mark.parametrize("ruleset", installed_games())
def test_the_pages_around_a_table_have_no_unmarked_text(site, ruleset):
    paths = ["/", "/odds", "/nowhere", f"/rules/{ruleset}", f"/library/{ruleset}", f"/balance/{ruleset}"]
    paths += [f"/duel/{ruleset}", f"/library/{ruleset}/paste", f"/house-rules/{ruleset}", "/join/0"]
    paths += [f"/odds?question={ruleset}/{question}" for question in installed_games()[ruleset].rules.odds]
    with in_language(MadeUp()):
        pages = [site.http.get(path).text for path in paths]
    left = english_in(pages)
    assert not left, "\n".join(left)


@pytest.mark.parametrize("ruleset", WITH_CONTENT)
def test_a_new_draft_is_named_in_the_users_language_and_stays_so(ruleset):
    game = installed_games()[ruleset]
    for form in game.content.forms.values():
        with in_language(MadeUp()):
            [raw] = sources.fetch(None, game, form, "")
        draft = Draft.of(game.content.forms, form.id, raw)
        # Where a name is picked from a list, it is an id.
        typed = [
            node.raw[name]
            for node in draft.nodes()
            for name, slot in node.form.slots.items()
            if name in ("name", "title", "role") and not slot.field.words
        ]
        assert all(re.fullmatch("[ж ]*", text) for text in typed), typed
        assert "ж" not in repr(form.blank)


def test_the_cards_tab_has_no_unmarked_text(site):
    group = Group(site, "open")
    gm, ana = group.gm, group.ana
    gm.do(type="standard_deck", name="ж")
    gm.do(type="shuffle", deck="ж", gather=True, show_key=True)
    gm.do(type="deal", deck="ж")
    ana.do(type="draw_cards", deck="ж", face_up=True)
    ana.do(type="clear_cards", deck="ж")
    gm.do(type="write_table", name="ж", text="ж [[d6]]", shared=True)
    ana.do(type="roll_table", table="ж")
    card = group.live.table.game.decks[0].hands[0].cards[0]
    queries = ({"card": f"{card} ж", "rows": "ж"}, {"deck": ""}, {"deck": "ж"}, {"table": "ж"})
    with in_language(MadeUp()):
        pages = [reader.ask("tab", tab="cards", **query).text for reader in (gm, ana) for query in queries]
        pages.append(ana.http.get(f"{ana.path}/log").text)
    assert all("card-moves" in page for page in (pages[0], pages[4]))
    assert english_in(pages) == []


def test_a_tokens_panels_have_no_unmarked_text(site):
    group = Group(site, "open")
    gm, ana = group.gm, group.ana
    gm.do(type="set_grid", unit="ж")
    ana.do(type="add_token", name="ж")
    ana.do(type="put_number", tokens=["t1"], name="ж", maximum=5, look="bar")
    ana.do(type="put_roll", token="t1", name="ж", dice="d6+@ж")
    ana.do(type="put_marker", tokens=["t1"], name="ж", turns=2)
    ana.do(type="join_order", tokens=["t1"], value=1)
    parts = ("", "markers", "emblems", "owners", "order", "apply")
    with in_language(MadeUp()):
        pages = [gm.ask("menu", part=part, tokens="t1", total=3).text for part in parts]
        pages += [reader.ask(pane, tokens="t1").text for reader in (gm, group.tom) for pane in ("menu", "sheet")]
    assert all("token-" in page or "picker" in page for page in pages)
    assert english_in(pages) == []
