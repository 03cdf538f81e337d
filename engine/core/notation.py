"""Dice notation, such as 4d6kh3+2: reading it, and rolling it."""

import re
import unicodedata
from dataclasses import dataclass, field, replace

from engine.core.dice import Dice
from engine.core.errors import Malformed

MOST_CHARACTERS = 200
MOST_DICE = 100
MOST_SIDES = 1000
# With rerolls and explosions.
MOST_THROWS = 1000

_FACES = r"(?P<compare>>=|<=|=|>|<)?(?P<number>-?\d+)"
_MODIFIER = re.compile(
    r"(?P<keep>kh|kl|k|dh|dl|d)(?P<many>\d*)"
    rf"|(?P<name>ro|rr|r|cs|!|x|e|(?=[<>=]))(?:{_FACES.replace('-?', '')})?"
)
_DICE = re.compile(r"(\d*)d(\d+|%|f)")
_EXAMPLE = "Try d20+5 or 4d6kh3, with any label after #."


@dataclass(frozen=True)
class Term:
    """Some dice, or with none a plain number."""

    sign: int
    count: int
    faces: range = range(0)
    reroll: frozenset[int] = frozenset()
    reroll_once: bool = False
    explode: frozenset[int] = frozenset()
    # One of kh, kl, dh and dl, with how many.
    keep: tuple[str, int] | None = None
    successes: frozenset[int] | None = None

    def worth(self, face: int) -> int:
        return face if self.successes is None else int(face in self.successes)

    def kept(self, thrown: int) -> range:
        """Which of that many dice count, by their place from the lowest up."""
        how, many = self.keep or ("dl", 0)
        many = min(many, thrown)
        return {
            "kh": range(thrown - many, thrown),
            "kl": range(many),
            "dh": range(thrown - many),
            "dl": range(many, thrown),
        }[how]


@dataclass(frozen=True)
class Expression:
    terms: tuple[Term, ...]
    text: str
    label: str


@dataclass
class Result:
    total: int = 0
    # Each die's sides (0 for a Fate die), its face, and whether it counted.
    dice: list[tuple[int, int, bool]] = field(default_factory=list)


def parse(typed: str) -> Expression:
    if len(typed) > MOST_CHARACTERS:
        raise Malformed(f"A roll is at most {MOST_CHARACTERS} characters long.")
    labels = [
        bracketed or rest for bracketed, rest in re.findall(r"[\[［]([^\]］]*)[\]］]|[#＃](.*)", typed, re.DOTALL)
    ]
    bare = re.sub(r"[\[［][^\]］]*[\]］]|[#＃].*", " ", typed, flags=re.DOTALL)
    if odd := next((c for c in bare if c.isdigit() and not c.isdecimal()), ""):
        raise Malformed(f"“{odd}” is not a plain digit.")
    text = re.sub("[−–]", "-", unicodedata.normalize("NFKC", bare)).replace("≥", ">=").replace("≤", "<=").lower()
    if gap := re.search(r"[^\s+-]+(?<=[\d%f!])\s+(\d+|d[\d%f]\S*)", text):
        raise Malformed(f"“{' '.join(gap[0].split())}” needs a + or a − between its parts.")
    if re.search(r"\sx|[*×/]", text):
        raise Malformed("Dice can be added and subtracted, but not multiplied or divided.")
    text = "".join(text.split())
    terms = tuple(_term(sign, body) for sign, body in re.findall(r"(^[+-]?|[+-])([^+-]*)", text))
    if not any(term.faces for term in terms):
        raise Malformed(f"There are no dice in that. {_EXAMPLE}")
    if sum(term.count for term in terms if term.faces) > MOST_DICE:
        raise Malformed(f"A roll has at most {MOST_DICE} dice.")
    return Expression(terms, text.replace("df", "dF"), " ".join(" ".join(labels).split()))


def roll(expression: Expression, dice: Dice, roller: str, *, secret: bool = False) -> Result:
    result = Result()
    for term in expression.terms:
        result.total += term.sign * (_roll_term(term, dice, roller, result, secret) if term.faces else term.count)
    return result


def _roll_term(term: Term, dice: Dice, roller: str, result: Result, secret: bool) -> int:
    sides, live = 0 if term.faces[0] < 0 else len(term.faces), []

    def throw() -> int:
        if len(result.dice) >= MOST_THROWS:
            raise Malformed(f"That went on for more than {MOST_THROWS} dice, and was stopped.")
        face = term.faces[dice.roll(1, len(term.faces), roller=roller, purpose="chat", secret=secret)[0] - 1]
        result.dice.append((sides, face, False))
        return face

    for _ in range(term.count):
        face = throw()
        while face in term.reroll:
            face = throw()
            if term.reroll_once:
                break
        live.append((face, len(result.dice) - 1))
        while face in term.explode:
            face = throw()
            live.append((face, len(result.dice) - 1))
    kept = [sorted(live)[place] for place in term.kept(len(live))]
    for face, index in kept:
        result.dice[index] = (sides, face, term.successes is None or face in term.successes)
    return sum(term.worth(face) for face, _ in kept)


def _term(sign: str, body: str) -> Term:
    if re.fullmatch(r"[0-9]{1,6}", body):
        return Term(-1 if sign == "-" else 1, int(body))
    dice = _DICE.match(body)
    if not dice:
        raise Malformed(
            f"“{body[:30]}” is not dice or a number. {_EXAMPLE}" if body else f"Something is missing. {_EXAMPLE}"
        )
    sides = {"%": 100, "f": 3}.get(dice[2]) or int(dice[2])
    if not (1 <= sides <= MOST_SIDES and int(dice[1] or 1)):
        raise Malformed(f"Roll at least one die, of 1 to {MOST_SIDES} sides.")
    term = Term(-1 if sign == "-" else 1, int(dice[1] or 1), range(-1, 2) if dice[2] == "f" else range(1, sides + 1))
    rest = body[dice.end() :]
    while rest:
        modifier = _MODIFIER.match(rest)
        if not (modifier and modifier[0]):
            raise Malformed(f"“{rest[:30]}” is not a modifier that the table knows. {_EXAMPLE}")
        term, rest = _modified(term, modifier), rest[modifier.end() :]
    return term


def _modified(term: Term, modifier: re.Match[str]) -> Term:
    name, compare, number = modifier["name"], modifier["compare"], modifier["number"]
    if how := modifier["keep"]:
        _once(term.keep, "keep or drop")
        term = replace(term, keep=({"k": "kh", "d": "dl"}.get(how, how), int(modifier["many"] or 1)))
        if not term.kept(term.count):
            raise Malformed(f"“{modifier[0]}” would leave no dice. To roll more of them, put a + before it.")
        return term
    if name == "r":
        faces = f"{compare or ''}{number or 1}"
        raise Malformed(
            f"Tabletops disagree on “r{faces}”. Write ro{faces} to reroll once, or rr{faces} to keep rerolling."
        )
    if compare in ("<", ">"):
        beyond = int(number) + (1 if compare == ">" else -1)
        hint = f"Write {compare}={number} to include {number}, or {compare}={beyond} not to."
        raise Malformed(f"Tabletops disagree on “{compare}{number}”. {hint}")
    if number is None and name not in ("!", "x", "e"):
        raise Malformed(f"“{name}” needs a number, as in {name}{'>=5' if name == 'cs' else '1'}.")
    mark = term.faces[-1] if number is None else int(number)
    chosen = frozenset(f for f in term.faces if f == mark or {">=": f > mark, "<=": f < mark}.get(compare, False))
    if name in ("cs", ""):
        _once(term.successes is not None, "count successes")
        return replace(term, successes=chosen)
    if not chosen:
        raise Malformed(f"“{modifier[0]}” is true of no face of those dice.")
    if len(chosen) == len(term.faces) and name != "ro":
        raise Malformed(f"“{modifier[0]}” is true of every face, so it would never stop.")
    if name in ("ro", "rr"):
        _once(term.reroll, "reroll")
        return replace(term, reroll=chosen, reroll_once=name == "ro")
    _once(term.explode, "explode")
    return replace(term, explode=chosen)


def _once(already: object, what: str) -> None:
    if already:
        raise Malformed(f"One group of dice can {what} only once.")
