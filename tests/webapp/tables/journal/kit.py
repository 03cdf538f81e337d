"""Writing and reading the journal as its pages do."""

import html
import json
import re


def write(table, browser, title, text="", *, to=(), editors=(), **more):
    """Gives the new page's id. `to` and `editors` are names, or "everyone"."""
    browser.do(type="save_page", title=title, text=text, **more)
    page = table.live.seq
    for name in to:
        browser.do(type="share_page", page=page, to=table.ids.get(name, name))
    for name in editors:
        browser.do(type="let_edit", page=page, to=table.ids.get(name, name))
    return page


def panel(browser, **query):
    reply = browser.ask("campaign", section="journal", **query)
    assert reply.status_code == 200, reply.text
    return reply.text


def source(browser, page):
    """What the editor is filled with."""
    return json.loads(html.unescape(re.search('data-saved="([^"]*)"', panel(browser, edit=page))[1]))


def begin_editing(browser, page):
    """Gives a function that saves what has been typed since."""
    version = source(browser, page)["version"]
    return lambda **typed: browser.do(type="save_page", page=page, version=version, **typed)


def search(browser, words):
    """The titles that are found, and the HTML."""
    start, found = 0, ""
    while True:
        stretch = browser.http.get(f"{browser.path}/journal/search", query_string={"q": words, "start": start}).json
        start, found = stretch["start"], found + stretch["html"]
        if not start:
            return re.findall("<b>(.*?)</b>", found), found


def listed(browser, **query):
    """The folders and pages in the list."""
    rows = re.search('<ul class="pages">(.*?)</ul>', panel(browser, **query), re.DOTALL)[1]
    return re.findall("<button[^>]*><(?:b|span)>(.*?)<", rows)


def link_to(page, words):
    return f'<a href="#" data-open="journal?page={page}">{words}</a>'
