"""What the text of a cell means: a name, a gap, a number, or something that only looks like one."""

import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress

from .._checks import LARGEST

SPREADSHEET_ERRORS = {"#div/0!", "#name?", "#null!", "#num!", "#ref!", "#value!"}
MISSING = {"", ".", "?", "na", "n/a", "#n/a", "<na>", "nan", "null"}
CURRENCY = "[$€£¥₹₩₽₺₪]"
OTHER_MARK = {".": ",", ",": "."}
TYPOGRAPHY = str.maketrans("−–－．，’\xa0\u2009\u202f", "---.,'   ", "\u200b\ufeff")

# By decimal mark. The other mark, a space or an apostrophe may group the thousands.
NUMBER = {
    mark: re.compile(
        rf"(?P<sign>[+-]?)(?:{CURRENCY} *)?"
        rf"(?P<whole>[+-]?(?:(?!0)\d{{1,3}}(?:[{other} ']\d{{3}})+|\d*))"
        rf"(?:[{mark}](?P<fraction>\d*))?(?P<exponent>[eE][+-]?\d+)?(?: *{CURRENCY})?"
    )
    for mark, other in OTHER_MARK.items()
}

# Amounts in a form that we do not read. As categories they would lose their size and order.
AMOUNT = r"[-+(]?(?:\d[\d., ']*|[.,]\d+)"
MONTH = (
    r"(?:(?:jan|feb)(?:r?uary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|(?:sept?|oct|nov|dec)(?:em|o)?(?:ber)?)"
)
DATE = (
    r"(?:\d\d?|\d{4})[-/.年]\d\d?[-/.月]\d|\d{4}[- ]?[-qw]\d\d?$|\d+[/:]\d|\d+h ?\d+m"
    rf"|\d+(?:st|nd|rd|th|\.)?[- /]?{MONTH}(?![a-z])|{MONTH}[-. /]*\d|q[1-4][- ]\d{{4}}"
)
MONEY = rf"[A-Z]*{CURRENCY}|USD|EUR|GBP|CHF|JPY|INR|CAD|AUD|Rs\.?|kr\.?|\w{{1,3}}(?= \d+[.,]\d\d)"
UNIT = r"(?!(?:st|nd|rd|th)\b)(?:[a-z]\D*|[^-+)\d\s.,][^\d\s]*)[23]?"  # Not 2nd, nor 2 Oak Road.
LOOKALIKES = {  # Tried in order.
    "a date or time": rf"(?i)(?:[a-z]+,? )?(?:{DATE}).*",
    "a percentage": rf"{AMOUNT}%\)?|%{AMOUNT}",
    "a price": rf"[-(]?(?:{MONEY}) ?{AMOUNT}\D*|{AMOUNT}[.,]-\D*",
    "a number with a unit": AMOUNT + UNIT,
    "a number": rf"""[~≈='"]*{AMOUNT}(?:[_eE][-+]?\d+)*[-)"]?|(?i:[-+]?inf(?:inity)?)""",
}


def key(text: str) -> str:
    """What names and categories are matched by: not case, spacing or a closing full stop.

    >>> key("  Semi  Detached. "), key("CAFÉ") == key("cafe\\u0301"), key("2.0")
    ('semi detached', True, '2')
    """
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text.translate(TYPOGRAPHY))
    text = " ".join(text.casefold().split()).strip('"').rstrip(".")
    return text[:-2] if text.endswith((".0", ",0")) and text[:-2].lstrip("-").isdigit() else text


def is_missing(cell: str) -> bool:
    """Whether the cell is blank, or one of the usual ways to write that."""
    return cell.strip().lower() in MISSING


def number(cell: str, mark: str) -> float | None:
    """The cell's value if `mark` is the decimal mark, or None if it is then not a number.

    >>> number("1.234,5", ","), number("−$1,234", "."), number("1,23", "."), number("1e999", ".")
    (1234.5, -1234.0, None, None)
    """
    if match := NUMBER[mark].fullmatch(tidy(cell)):
        sign, whole, fraction, exponent = match.groups("")
        whole = whole.replace(OTHER_MARK[mark], "").replace(" ", "").replace("'", "")
        with suppress(ValueError):
            value = float(f"{sign}{whole}.{fraction}{exponent}")
            return value if abs(value) <= LARGEST else None
    return None


def is_number(cell: str) -> bool:
    """Whether the cell is a number under either decimal mark."""
    return any(number(cell, mark) is not None for mark in OTHER_MARK)


def readings(cells: Sequence[str]) -> dict[str, list[float]]:
    """The cells' values under each decimal mark that makes numbers of them all.

    >>> readings(["1,250", "3"]), readings(["1,250", "3,5"])
    ({'.': [1250.0, 3.0], ',': [1.25, 3.0]}, {',': [1.25, 3.5]})
    """
    found = {mark: _numbers(cells, mark) for mark in OTHER_MARK}
    return {mark: values for mark, values in found.items() if values is not None}


def lookalike(cell: str) -> str | None:
    """The kind of amount that the cell seems to hold, or None if it is just text.

    >>> [lookalike(cell) for cell in ["3 May 2024", "12 kg", "1_0", "2nd", "18-25"]]
    ['a date or time', 'a number with a unit', 'a number', None, None]
    """
    text = tidy(cell)[:60]
    return next((kind for kind, form in LOOKALIKES.items() if re.fullmatch(form, text)), None)


def tidy(cell: str) -> str:
    """The cell with plain signs and spaces, and none around it."""
    return (cell if cell.isascii() else cell.translate(TYPOGRAPHY)).strip()


def _numbers(cells: Sequence[str], mark: str) -> list[float] | None:
    text = "".join(cells)
    # float() alone is many times quicker, but it also accepts 1_0, inf and nan.
    if OTHER_MARK[mark] not in text and "_" not in text:
        with suppress(ValueError):
            plain = [cell.replace(",", ".") for cell in cells] if "," in text else cells
            values = list(map(float, plain))
            if sum(map(abs, values)) <= LARGEST:
                return values
    values = []
    for cell in cells:
        if (value := number(cell, mark)) is None:
            return None
        values.append(value)
    return values
