"""A workbook's number or time as its format shows it: 50%, 1/4 or 1:30, where 0.5 is stored."""

import re
from datetime import time
from decimal import ROUND_HALF_UP, Decimal, localcontext
from fractions import Fraction

from onematch.files.text import cell_text

_FRACTION = re.compile(r"([#0]\\? )?[#?0]{1,3}/(?:([1-9]\d{0,2})|([#?]{1,3}))")
# Quoted or escaped text, a currency, or else padding and colours, which show nothing.
_LITERAL = r'"([^"]*)"|\\(.)|\[\$([^]-]*)[^]]*\]|[_*].|\[[^]]*\]|([ %$£€¥])'
_NUMBER = re.compile(
    rf"(?P<before>(?:{_LITERAL})*+)(?P<digits>(?:#,#)?#{{0,9}}0{{1,9}}(?:\.[0#]{{1,9}})?)"
    rf"(?P<after>(?:{_LITERAL})*+)"
)


def _literal(code: str) -> str:
    return re.sub(_LITERAL, lambda found: "".join(filter(None, found.groups())), code)


def _time(value: time, code: str) -> str:
    twelve = "am/pm" in code
    hour = (value.hour % 12 or 12) if twelve else value.hour
    parts = [f"{hour:0{1 + ('hh' in code)}}"] * ("h" in code)
    parts += [f"{value:%M}"] * ("m" in code.replace("am/pm", "")) + [f"{value:%S}"] * ("s" in code)
    return ":".join(parts) + (" AM" if value.hour < 12 else " PM") * twelve


def _fraction(value: Decimal, found: re.Match[str]) -> str:
    mixed, fixed, free = found.groups()
    below = (
        int(fixed) if fixed else Fraction(value).limit_denominator(10 ** len(free) - 1).denominator
    )
    above = round(value * below)
    whole, rest = divmod(above, below) if mixed else (0, above)
    return f"{whole or ''} {rest}/{below}".strip() if rest else str(whole)


def _number(value: Decimal, found: re.Match[str]) -> str:
    from babel.numbers import format_decimal

    before, after = found["before"], found["after"]
    if "%" in re.sub(r'"[^"]*"|[\\_*].', "", before + after):
        value *= 100
    with localcontext(rounding=ROUND_HALF_UP):
        return _literal(before) + format_decimal(value, found["digits"], "en") + _literal(after)


def shown(value: object, code: str) -> str:
    """A format that is not known here, such as a date's, is passed over."""
    code = code.partition(";")[0]
    if isinstance(value, time) and ":" in code:
        return _time(value, re.sub(r"\[\$.*?\]", "", code.lower()))
    if not isinstance(value, int | float) or isinstance(value, bool) or not abs(value) < 1e15:
        return cell_text(value)
    if code in ("", "General") and not value % 1:  # as every cell of a large deck is
        return cell_text(value)
    size, sign = Decimal(f"{abs(value):.15g}"), "-" * (value < 0)
    if found := _FRACTION.fullmatch(code):
        return sign + _fraction(size, found)
    # A whole number needs no decimals, and in a table of crosses 1.00 would be no cross.
    if (found := _NUMBER.fullmatch(code)) and (size % 1 or not re.fullmatch(r"[#,]*0\.0+", code)):
        return cell_text(sign + _number(size, found))
    digits = 10 if size % 1 else 15
    return format(Decimal(f"{value:.{digits}g}"), "f")
