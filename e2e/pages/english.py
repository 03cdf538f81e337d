"""Finds English on a French page: any word that the catalogue has in its English, and nowhere in its French."""

import re
from functools import cache

from babel.messages.pofile import read_po

from webapp.i18n.catalogues import OWN_TRANSLATIONS, messages_file

# What is shown, and what a screen reader or a tip says. Hidden panels count too.
_EVERYTHING = """() => {
  const body = document.body.cloneNode(true);
  for (const each of body.querySelectorAll("script, code, [lang]:not([lang=fr])")) each.remove();
  const labels = [...body.querySelectorAll("*")].flatMap((each) =>
    ["aria-label", "title", "placeholder", "alt"].map((name) => each.getAttribute(name) ?? ""));
  const texts = document.createTreeWalker(body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) labels.push(texts.currentNode.data);
  return [document.title, ...labels].join("\\n");
}"""


def _words(text):
    return set(re.findall(r"[^\W\d_]{3,}", re.sub(r"\{\w+\}|%\(\w+\)s|<[^>]+>", " ", text).casefold()))


@cache
def _only_english():
    english, french = set(), set()
    with messages_file(OWN_TRANSLATIONS / "fr").open("rb") as file:
        for entry in filter(lambda entry: entry.id, read_po(file)):
            english |= _words(" ".join(entry.id) if entry.pluralizable else entry.id)
            french |= _words(" ".join(entry.string) if entry.pluralizable else entry.string)
    return english - french


def english_in(text):
    return _words(text) & _only_english()


def english_on(page, *peoples_own_words):
    text = page.evaluate(_EVERYTHING)
    for words in peoples_own_words:
        text = text.replace(words, "")
    return english_in(text)
