"""Numbers as people and spreadsheets write them."""

import re
import unicodedata
from decimal import Decimal
from fractions import Fraction

from ladders.formats.plain import UnreadableError, shown

_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}([, '’_])\d{3}(\1\d{3})*(\.\d+)?")
_DOTTED = re.compile(r"[+-]?[1-9]\d{0,2}(\.\d{3})+")
_DECIMAL = re.compile(r"[+-]?(\d+[.,]?\d*|\.\d+)([eE][+-]?\d{1,2})?")
_RATIO = re.compile(r"\d+/0*[1-9]\d*")
_LONGEST = 40


class NoNumberError(UnreadableError):
    """Its mend is a general one. A caller that knows the key can give a better one."""

    def __init__(self, value: object, wanted: str) -> None:
        self.finding = f"{shown(value)} is not {wanted}"
        super().__init__(f"{self.finding}. Write one, in digits")


def whole(value: object) -> int:
    """46 from 46, '046', '46,0' or 46.0, and 10000 from '10,000' or '1e4'."""
    if type(value) is int and value.bit_length() < 128:
        return value
    if isinstance(value, str) and value.isdecimal() and len(value) < _LONGEST:
        return int(value)
    text = _text(value)
    if isinstance(value, str) and _DOTTED.fullmatch(text):
        if text.count(".") == 1:
            plain = text.replace(".", "")
            raise UnreadableError(f"'{text}' could be a decimal. Write {plain}, without the dot")
        text = text.replace(".", "")
    if grouped := _GROUPED.fullmatch(text):
        text = text.replace(grouped[1], "")
    if _DECIMAL.fullmatch(text):
        exact = _fraction(text)
        if exact.denominator == 1:
            return int(exact)
    raise NoNumberError(value, "a whole number")


def number(value: object) -> Fraction:
    """39.8 from '39.8' or '39,8', exactly, and a sixth from '1/6'."""
    if isinstance(value, Fraction):
        return value
    text = _text(value)
    if grouped := _GROUPED.fullmatch(text):
        separator, further_groups, decimals = grouped.groups()
        if separator == "," and not further_groups and not decimals:
            either = f"{text.replace(',', '.')} or {text.replace(',', '')}"
            raise UnreadableError(f"'{text}' could be {either}. Write the one that you mean")
        text = text.replace(separator, "")
    if _RATIO.fullmatch(text):
        return Fraction(text)
    if _DECIMAL.fullmatch(text):
        return _fraction(text)
    raise NoNumberError(value, "a number")


def is_number(value: object) -> bool:
    if isinstance(value, str) and value.isdecimal():
        return len(value) < _LONGEST
    text = _text(value)
    return any(form.fullmatch(text) for form in (_DECIMAL, _GROUPED, _DOTTED))


def _fraction(text: str) -> Fraction:
    return Fraction(Decimal(text.replace(",", ".")))


def _text(value: object) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        return ""
    text = unicodedata.normalize("NFKC", str(value)).replace("−", "-").strip().strip("\"'“”")
    return text if len(text) < _LONGEST else ""
