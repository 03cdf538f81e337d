"""The grammar. Its text is in small letters and plain signs, with no spaces or labels.

    test    = sum [(">=" | "<=" | "=") sum]
    sum     = product {("+" | "-") product}
    product = signed {("*" | "/") signed}
    signed  = {"+" | "-"} operand
    operand = dice modifiers | number | "(" test ")" | "{" test {"," test} "}" modifiers
    dice    = [number | "(" test ")"] "d" (number | "%" | "f" | "(" test ")")

A comparison directly after dice or braces is one of their modifiers, and counts successes.
"""

import re

from engine.core.dice.notation import hints, limits, modifiers
from engine.core.dice.notation.formulas import (
    COMPARISONS,
    Bracketed,
    DiceGroup,
    Formula,
    Negated,
    Operation,
    Several,
    dice_in,
)
from engine.core.errors import Malformed
from engine.core.messages import _

_DICE = re.compile(r"(\d*)d(\d+|%|f|\()")
_WORD = re.compile(r"[^-+*×/(){},<>=]+")
_NUMBER = re.compile(r"-?\d{1,6}")
_DICE_AND_BONUS = re.compile(r"(\d*d\d+[^-+*×/(){},<>=]*)([-+]\d{1,6})")


def parse(text: str) -> Formula:
    parser = _Parser(text)
    formula = parser.test()
    if parser.rest:
        raise _out_of_place(parser.rest)
    return formula


class _Parser:
    def __init__(self, text: str) -> None:
        self._text = text
        self._at = 0
        self._open_brackets = 0

    @property
    def rest(self) -> str:
        return self._text[self._at :]

    def test(self) -> Formula:
        start = self._at
        left = self._sum()
        left_text = self._text[start : self._at]
        symbol = self._take(*COMPARISONS, ">", "<")
        if not symbol:
            return left
        start = self._at
        right = self._sum()
        right_text = self._text[start : self._at]
        if symbol not in COMPARISONS:
            raise _strict_comparison(symbol, right_text)
        if not _is_one_total(left):
            raise _each_die_or_total(left_text, symbol, right_text)
        return Operation(symbol, left, right)

    def _take(self, *symbols: str) -> str:
        symbol = next((symbol for symbol in symbols if self._text.startswith(symbol, self._at)), "")
        self._at += len(symbol)
        return symbol

    def _sum(self) -> Formula:
        formula = self._product()
        while symbol := self._take("+", "-"):
            formula = Operation(symbol, formula, self._product())
        return formula

    def _product(self) -> Formula:
        formula = self._signed()
        while symbol := self._take("*", "×", "/"):
            formula = Operation(symbol.replace("×", "*"), formula, self._signed())
        return formula

    def _signed(self) -> Formula:
        is_negative = False
        while sign := self._take("+", "-"):
            is_negative ^= sign == "-"
        operand = self._operand()
        return Negated(operand) if is_negative else operand

    def _operand(self) -> Formula:
        if self._take("("):
            bracketed = self._bracketed()
            dice = _DICE.match(self._text, self._at)
            return self._group(_constant(bracketed), dice) if dice and not dice[1] else bracketed
        if self._take("{"):
            return self._several()
        if dice := _DICE.match(self._text, self._at):
            return self._group(int(dice[1] or 1), dice)
        word = _WORD.match(self._text, self._at)
        if word is None:
            raise Malformed(_("Something is missing. {example}", example=hints.EXAMPLE))
        self._at = word.end()
        return _number(word[0])

    def _bracketed(self) -> Bracketed:
        return Bracketed(self._members("(", ")")[0])

    def _group(self, count: int, dice: re.Match[str]) -> DiceGroup:
        self._at, kind = dice.end(), dice[2]
        sides = _constant(self._bracketed()) if kind == "(" else {"%": 100, "f": 3}.get(kind) or int(kind)
        if count < 1 or not 1 <= sides <= limits.MAX_SIDES:
            raise Malformed(_("Roll at least one die, of 1 to {limit} sides.", limit=limits.MAX_SIDES))
        plain = DiceGroup(count, range(-1, 2) if kind == "f" else range(1, sides + 1))
        limits.check(plain)
        group, self._at = modifiers.read(plain, self._text, self._at)
        return group

    def _several(self) -> Several:
        start = self._at
        plain = Several(self._members("{", "}"))
        end = self._at
        several, self._at = modifiers.read(plain, self._text, end)
        if several.count == 1 and several != plain:
            inside, after = self._text[start : end - 1], self._text[end : self._at]
            if not several.keep:
                raise _each_die_or_total(inside, *(several.successes or ()))
            raise Malformed(
                _(
                    "Tabletops disagree on “{typed}” after one roll in braces. Write {dice} to choose among dice, "
                    "or {rolls} to choose among whole rolls.",
                    typed=after,
                    dice="4d6kh3",
                    rolls="{2d6, 1d12}kh1",
                )
            )
        return several

    def _members(self, opening: str, closing: str) -> tuple[Formula, ...]:
        self._open_brackets += 1
        if self._open_brackets > limits.MAX_BRACKETS:
            raise Malformed(_("Brackets go at most {limit} deep.", limit=limits.MAX_BRACKETS))
        members = [self.test()]
        while opening == "{" and self._take(","):
            members.append(self.test())
        if not self._take(closing):
            if self.rest[:1] not in ("", ")", "}"):
                raise _out_of_place(self.rest)
            raise Malformed(_("A “{opening}” is never closed. Add its “{closing}”.", opening=opening, closing=closing))
        self._open_brackets -= 1
        return tuple(members)


def _constant(formula: Formula) -> int:
    if any(dice_in(formula)):
        raise Malformed(_("The number of dice, or of their sides, cannot itself be rolled. Make that roll first."))
    return limits.bounds_of(formula)[0]


def _number(word: str) -> int:
    if _NUMBER.fullmatch(word):
        return int(word)
    if word.isdecimal():
        raise Malformed(_("A number in a roll has at most six digits."))
    if word in ("floor", "ceil", "round"):
        raise Malformed(_("Each division rounds down, so write 8d6/2. To round a half up, write (8d6+1)/2."))
    if word in ("max", "min"):
        raise Malformed(_("To choose among rolls, write them as in {example}.", example="{4d6, 7}kh1"))
    if re.fullmatch(r"\d*\.\d+", word):
        raise Malformed(_("A roll has only whole numbers. For one and a half times, write *3/2."))
    raise Malformed(_("“{typed}” is not dice or a number. {example}", typed=word[:30], example=hints.EXAMPLE))


def _is_one_total(formula: Formula) -> bool:
    """Comparing each of its dice would be the same as comparing its total, or its brackets rule that out."""
    groups = list(dice_in(formula, bracketed=False))
    return sum(len(group.kept(group.count + group.adds_dice)) for group in groups) <= 1


def _strict_comparison(symbol: str, number: str) -> Malformed:
    if _NUMBER.fullmatch(number):
        return hints.ambiguous(symbol + number, hints.with_or_without("", symbol, int(number)))
    meanings = {
        f"{symbol}={number}": _("to include {number}", number=number),
        f"{symbol}={number}{'+' if symbol == '>' else '-'}1": _("not to include it"),
    }
    return hints.ambiguous(symbol + number, meanings)


def _each_die_or_total(left: str, symbol: str = "", right: str | int = "") -> Malformed:
    meanings = {f"({left}){symbol}{right}": _("to compare the total")}
    simple = _DICE_AND_BONUS.fullmatch(left) or _DICE_AND_BONUS.fullmatch(f"{left}+0")
    if simple and _NUMBER.fullmatch(str(right)):
        meanings[f"{simple[1]}cs{symbol}{int(right) - int(simple[2])}"] = _("to count each die that gets there")
    else:
        meanings[f"5d6cs{symbol}4"] = _("and the like to count dice")
    return hints.ambiguous(f"{left}{symbol}{right}", meanings)


def _out_of_place(rest: str) -> Malformed:
    first = rest[0]
    if first in ")}":
        opening = "(" if first == ")" else "{"
        return Malformed(_("A “{closing}” was never opened. Add its “{opening}”.", opening=opening, closing=first))
    if first in "({":
        return Malformed(_("A “{opening}” needs +, −, * or / before it. A label goes after #.", opening=first))
    if first == ",":
        return Malformed(_("Several rolls go in braces, as in {example}.", example="{d20+5, d20+3}kh1"))
    if first in "<>=":
        return Malformed(_("Compare only once, or put each comparison in brackets."))
    return Malformed(_("Only +, −, * or / can follow a “)”, not “{typed}”. A label goes after #.", typed=rest[:30]))
