"""An amount of money as people type or paste it."""

import re
from contextlib import suppress
from decimal import Decimal

from babel.numbers import NumberFormatError, parse_decimal

from scorekeeper import limits
from scorekeeper.errors import Refused
from scorekeeper.i18n import _, language
from scorekeeper.text import euros

_AMOUNT = re.compile(r"(?P<before>€|eur)? ?(?P<number>[0-9.,]+) ?(?:(?P<euros>€|euros?|eur)|(?P<cents>ct|cents?))?")


def read_amount(text: str, in_cents: bool = False) -> int:
    """In cents. A number without a unit is euros, unless `in_cents`.

    The other language's marks are taken where they make no sense in the player's own. So "2,500" in German is
    refused, as too many decimals, rather than booked a thousand times too high.
    """
    tidy = re.sub(r"(?<=[0-9]) (?=[0-9]{3}\b)", "", " ".join(text.lower().split()))
    tidy = re.sub(r"(?<=[0-9][.,])[-–]+", "00", tidy)
    if (found := _AMOUNT.fullmatch(tidy)) and (number := _number(found["number"])) is not None:
        in_cents = bool(found["cents"]) or (in_cents and not (found["before"] or found["euros"]))
        if int(number.as_tuple().exponent) >= (0 if in_cents else -2):
            return int(number * (1 if in_cents else 100))
    if in_cents:
        cause = _("“{text}” is no clear amount. Type whole cents, such as 5.")
    else:
        cause = _("“{text}” is no clear amount. Type it like {small} or {large}.")
    raise Refused(cause.format(text=text.strip()[: limits.NAME_LETTERS], small=euros(250), large=euros(148_000)))


def _number(text: str) -> Decimal | None:
    for locale in ("de", "en") if language() == "de" else ("en", "de"):
        with suppress(NumberFormatError):
            return parse_decimal(text, locale, strict=True)
    return None
