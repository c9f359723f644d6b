"""What the words in headers, labels and titles mean."""

import re
from functools import lru_cache

from scorekeeper.files.sheets.dates import MONTH

SUMMARY = re.compile(r"(?i)übersicht|uebersicht|gesamt|statisti|auswertung|rangliste|summary|overview|standings|total")
MONEY = re.compile(
    r"(?i)€|\b(euro?|cent)\b|(geld|kassen?|konto)(\b|buch|stand)|zahlung|bezahlt|beitr[aä]g|schulden|money|payment|kitty"
)
OF_A_GAME = re.compile(
    r"(?i)do(ppel)?ko|skat|romm[eéy]|domino|bambuti|train|schafkopf|canasta|punkt|point|score|turnier"
    r"|gespielt|spiel(tag|abend)|\b(runden?|geber|dealer)\b"
)
COUNTS = re.compile(r"(?i)\b(sol[io]s?|biere?|getränke|siege|wins|füchse|anzahl|attendance|(anwesen|strich)\w*)\b")
_NIGHT = r"(spieltag|abend|spielabend|night|woche|week|kw)"
NIGHT = re.compile(rf"(?i)\d+\.? ?{_NIGHT}|{_NIGHT} ?\d+|{MONTH}")
SEPARATE = re.compile(r"(?i)\b(je|pro|per|each) (runde|spiel|round|hand|game)")
RUNNING = re.compile(r"(?i)laufend|kumul|cumul|running|aufaddiert|zwischenst[aä]nd")
_ROUND = r"runde|spiel|serie|durchgang|liste"
ROUND = re.compile(rf"(?i)\d+\.? ?({_ROUND})|({_ROUND}|round|game|r|s)[ _.]*\d+")
SEAT = re.compile(r"(?i)(spieler|player) ?\d")
FIRST_NAME = re.compile(r"(?i)vor|first")
NOT_THE_DAY = re.compile(r"(?i)stand\b|export|erstellt|gedruckt|created|printed|generated|seit\b|since\b")
_PROSE = re.compile(r"(?i)\b(im|am|der|die|das|the|of|in|für|mit|pro|per)\b")

_WORDS = {
    "date": r"datum|date|tag|day|termin|wann|zeitstempel|timestamp|spieldatum|zeitpunkt",
    "year": r"jahr|year",
    "night": r"abend|spielabend|spieltag|night|evening|treffen|session|monat|woche|kw",
    "count": r"spiele|anzahl\w*|anz|abende|spieltage|serien|hands|games|runden|rounds|partien|spiele?(?:an)?zahl|played"
    r"|gespielt\w*|(?:zahl der|no\.? of|number of|#) ?(?:spiele|runden|games|hands|rounds)|n[ _]?(?:games|spiele)"
    r"|count",
    "number": r"#|nr|no|n°|num|nummer|number|lfd\w*|spiel|spiel ?nr|spielnummer|runde|round|hand|game|partie"
    r"|id|index|serie",
    "place": r"ort|spielort|wo|bei|gastgeber\w*|lokal|kneipe|location|venue|host|where",
    "note": r"notiz\w*|notes?|kommentar\w*|comments?|bem|bemerkung\w*|anm|anmerkung\w*|remarks?|info|hinweis\w*"
    r"|spieltyp|spielart|typ|type|art|besonder\w+|sonstiges",
    "sum": r"\w*summen?|sum|subtotal|totals?|\w*gesamt\w*|ges|\w*stand|\w*ergebnis|result|final|saldo|bilanz|[σ∑=]"
    r"|endpunkte|ende|zusammen|kumuliert|punkte|points|pkt|score|abrechnung|ewige",
    "carry": r"übertrag|uebertrag|vortrag|carry\w*|carried|vorjahr|bisher|alter stand|start\w*|anfang\w*",
    "figure": r"platz\w*|rang|rank\w*|place|\w*schnitt|mittel\w*|average|avg|mean|[ø⌀€%]|euro?|geld|betrag|kasse"
    r"|\w*zahlen|bezahlt|siege|wins|gewonnen|verloren|niederlagen|soli|solos|maximum|minimum|quote|differenz|diff"
    r"|gew|verl|abstand|teilnahmen?|einsatz|beitrag|(?:beste|schlechteste)[rs]?",
    "name": r"(?:spieler|vor|nach|(?:player|first|last)[ _]?)?name|spieler(?:in)?$|players?$|teilnehmer\w*|person|wer$"
    r"|team$|mannschaft$|paar$",
    "other": r"geber\w*|gibt|dealer|mischer|\w*werte?|value|bock\w*|böcke|\w*solo|solist|kontroll\w*|check\w*|\w*probe"
    r"|null|prüf\w*|pruef\w*|test|ok|re|kontra|contra|ansagen?|absagen?|augen|faktor|multiplikator|topf|pott?|sieger\w*"
    r"|gewinner\w*|verlierer\w*|winners?|losers?|zeit|uhrzeit|time|dauer|saison|season"
    r"|biere?|getränke|hochzeit|armut|karlchen|sonderpunkte?|extras?|aussetzer|füchse|doppelkopf|spielpunkte|tisch|table|strafen?|doppel|double|reiz\w*|spitzen|farbe|bid|duration|month|week"
    r"|\w+punkte|plus|minus|\w+_id",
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
    unit = r"(?:punkte|pkt\.?|points|score|(?:laufende )?summe|stand|gesamt|total|plus|minus|[-+])"
    around = rf"^{unit} [(\[](.+)[)\]]$|^{unit}[ :_]+(?=[^\W\d]|\d+\D)|[ _][(\[]?{unit}[)\]]?$|:$"
    name = re.sub(around, r"\1", header, flags=re.IGNORECASE)
    return name if name.strip() else header


def is_name(text: str) -> bool:
    """As people are called: no sentence, no field of a program."""
    plain = re.fullmatch(r"[^\W\d_][^_,:;!?=%]*(, [^\W\d_a-z]\S*)?", text) and len(text.split()) <= 3
    return bool(plain) and not meaning(text) and not _PROSE.search(text)
