"""The changes that a language makes where a value meets the words before it, such as the French elision."""

import re
from collections.abc import Sequence

from engine.core.data import Data

# While a sentence is being filled in, each value is between these. Unicode keeps them for a program's own use.
START, END = "\ufdd0", "\ufdd1"
_NO_LETTER = r"(^|[^A-Za-z\u00c0-\u024f])"
# Tags may come between a word and the value's first letter.
_GAP = rf" ((?:<[^<>]*>)*{START}(?:<[^<>]*>)*)"


class Rule(Data, frozen=True):
    """One entry of a language's grammar.json."""

    # The last word before the placeholder.
    word: str
    # A pattern for how the value begins.
    before: str
    # What replaces the word and the space after it.
    becomes: str
    # What `before` matched is dropped too, as the article is in "du MJ".
    absorbs: bool = False


class Grammar:
    def __init__(self, rules: Sequence[Rule] = ()) -> None:
        # Each is a pattern that Python and JavaScript read alike, and what goes between its two groups.
        self.replacements = [
            (_NO_LETTER + word + _GAP + (f"(?:{rule.before})" if rule.absorbs else f"(?={rule.before})"), becomes)
            for rule in rules
            for word, becomes in ((rule.word, rule.becomes), (rule.word.capitalize(), rule.becomes.capitalize()))
        ]
        self._compiled = [(re.compile(pattern), rf"\g<1>{becomes}\g<2>") for pattern, becomes in self.replacements]
        self._may_apply = re.compile("|".join(rule.word + _GAP for rule in rules) or "$^", re.IGNORECASE).search

    def applied(self, sentence: str) -> str:
        if self._may_apply(sentence):
            for pattern, replacement in self._compiled:
                sentence = pattern.sub(replacement, sentence)
        return sentence.replace(START, "").replace(END, "")
