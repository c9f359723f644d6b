"""What one cell holds, and what the words in headers and labels mean."""

import re
import unicodedata
from functools import lru_cache
from typing import Literal

from msgspec import Struct

from scorekeeper.files.sheets.dates import Written, find_date

Kind = Literal["empty", "out", "number", "fraction", "date", "word"]

_DASHES = dict.fromkeys(map(ord, "−–—‒‐‑―﹣－"), "-")
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\u00ad\x1a\x00"))
_SITTING_OUT = re.compile(r"[-x×/\\._*]{1,3}|\./\.|aus|raus|pause|setzt aus|n/?a|#n/?[av]|null|none|nan")
_NUMBER = re.compile(
    r"'?(?P<sign>[-+±]?) ?(?P<digits>[1-9]\d{0,2}(?:[.,' ]\d{3}){1,4}|\d{1,18})(?:[.,](?P<fraction>\d*))?"
    r"(?P<minus>-?)(?: ?[*!]+| ?(?:p|pkte?|punkte?|pts?)\.?| ?\(?(?:s|solo|b|bock|re|ko|[kc]ontra|hz|hochzeit)\)?)?"
)


class Cell(Struct, frozen=True):
    text: str
    kind: Kind
    number: int | None = None
    date: Written | None = None

    @property
    def is_numeric(self) -> bool:
        return self.kind in ("number", "fraction")


EMPTY = Cell("", "empty")


@lru_cache(maxsize=4096)
def cell(raw: str) -> Cell:
    text = " ".join(unicodedata.normalize("NFC", raw[:2000]).translate(_INVISIBLE).split())
    if not text:
        return EMPTY
    plain = unicodedata.normalize("NFKC", text.translate(_DASHES)).lower()
    if _SITTING_OUT.fullmatch(plain):
        return Cell(text, "out")
    digits = re.sub(r'^="(.*)"$', r"\1", re.sub(r"^\((\d[\d.,]*)\)$", r"-\1", plain))
    if re.fullmatch(r"[-+]?\d(\.\d{1,15})?e[-+]?0?\d", digits):
        digits = f"{float(digits):f}"
    match = _NUMBER.fullmatch(digits)
    if (not match or re.fullmatch(r"\d{8}", plain)) and (date := find_date(plain)):
        return Cell(text, "date", date=date)
    if match and not (match["fraction"] or "").strip("0"):
        value = int(re.sub(r"\D", "", match["digits"]))
        return Cell(text, "number", -value if "-" in (match["sign"], match["minus"]) else value)
    if match or re.fullmatch(r"[-+€$ ]*\d[\d.,]* ?(€|%|eur|euro|ct)?", plain):
        return Cell(text, "fraction")
    return Cell(text, "word")


def column_letters(index: int) -> str:
    return (column_letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


_WORDS = {
    "date": r"datum|date|tag|day|termin|wann|zeitstempel|timestamp|spieldatum",
    "night": r"abend|spielabend|spieltag|night|evening|treffen|session|monat|woche|kw",
    "count": r"spiele|anzahl\w*|anz|hands|games|runden|rounds|partien|spiele?(?:an)?zahl|gespielt\w*|played"
    r"|(?:zahl der|no\.? of|number of|#) ?(?:spiele|runden|games|hands|rounds)|n[ _]?(?:games|spiele)|count",
    "number": r"#|nr|no|n°|num|nummer|number|lfd\w*|spiel|spiel ?nr|spielnummer|runde|round|hand|game|partie|id|index",
    "place": r"ort|spielort|wo|bei|gastgeber\w*|lokal|kneipe|location|venue|host|where",
    "note": r"notiz\w*|notes?|kommentar\w*|comments?|bem|bemerkung\w*|anm|anmerkung\w*|remarks?|info|hinweis\w*"
    r"|spieltyp|spielart|typ|type|art|besonder\w+|sonstiges",
    "sum": r"\w*summen?|sum|subtotal|totals?|\w*gesamt\w*|ges|\w*stand|\w*ergebnis|result|final|saldo|bilanz|[σ∑=]"
    r"|endpunkte|ende|zusammen|kumuliert|punkte|points|pkt|score|abrechnung",
    "carry": r"übertrag|uebertrag|vortrag|carry\w*|carried|vorjahr|bisher|alter stand|start\w*|anfang\w*",
    "figure": r"platz\w*|rang|rank\w*|place|\w*schnitt|mittel\w*|average|avg|mean|[ø⌀€%]|euro?|geld|betrag|kasse"
    r"|\w*zahlen|bezahlt|siege|wins|gewonnen|verloren|niederlagen|soli|solos|maximum|minimum|quote|differenz|diff"
    r"|abstand|teilnahmen?|einsatz|beitrag",
    "other": r"geber\w*|gibt|dealer|mischer|\w*wert|value|bock\w*|böcke|\w*solo|solist|kontroll\w*|check\w*|\w*probe"
    r"|prüf\w*|pruef\w*|test|ok|re|kontra|contra|ansagen?|absagen?|augen|faktor|multiplikator|topf|pott?|sieger\w*"
    r"|gewinner\w*|verlierer\w*|winners?|losers?|zeit|uhrzeit|time|dauer|jahr|year|saison|season|name|spieler$|players?$"
    r"|teilnehmer|hochzeit|armut|sonderpunkte?|extras?|aussetzer|füchse|doppelkopf|spielpunkte|tisch|strafen?",
}
_ORDER = ("carry", "figure", *_WORDS)
_MEANINGS = [(meaning, re.compile(rf"(?:{_WORDS[meaning]})(?![^\W\d_])")) for meaning in dict.fromkeys(_ORDER)]


@lru_cache(maxsize=1024)
def meaning(text: str) -> str | None:
    """What a header or label begins with, as a key of `_WORDS`; None for what may be a name."""
    word = text[:80].lower().lstrip("([*-_ ")
    return next((meaning for meaning, pattern in _MEANINGS if pattern.match(word)), None)


def name_in(header: str) -> str:
    """'Anna' from 'Punkte Anna' and 'Anna (Pkt.)'; any other header as it is."""
    unit = r"(?:punkte|pkt\.?|points|score)"
    name = re.sub(rf"^{unit}[ :_]+(?=\w)|[ _]\(?{unit}\)?$|:$", "", header, flags=re.IGNORECASE)
    return name if name.strip() else header
