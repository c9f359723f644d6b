"""What a Bambuti table is told: whose turn it is, the plays left, and the felt with the entry in the making."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from scorekeeper.games.bambuti import describing
from scorekeeper.games.bambuti.drafts import PLACES, LayoutDraft, PlayDraft, cards_of, objection
from scorekeeper.games.bambuti.masks import marker
from scorekeeper.games.bambuti.palette import Looks, looks_of
from scorekeeper.games.bambuti.plays import PLACE_WARNINGS, BambutiRow
from scorekeeper.games.bambuti.state import SCORING_CARDS, BambutiState
from scorekeeper.games.board import Board, Face
from scorekeeper.games.draft import Draft, DraftContext
from scorekeeper.i18n import _, pgettext
from scorekeeper.text import DOT, listed, number


class Spot(Struct, frozen=True):
    """What a place shows: `remark` is written on it, `reason` is the full sentence behind that."""

    card: str = ""
    light: Literal["", "open", "closed", "chosen"] = ""
    remark: str = ""
    reason: str = ""


class Felt(Struct, frozen=True):
    """A marker is positive for the upper row and None without its pair. `scoring` is what one would give each side."""

    pad: bool
    looks: Looks
    spots: dict[str, Spot]
    markers: tuple[int | None, ...]
    outlook: str
    scoring: dict[str, int]
    banner: str


def board(now: DraftContext, draft: Draft, pad: bool) -> Board:
    state: BambutiState = now.state
    if state.finished:
        headline, subline = describing.headline(state), ""
    elif pad:
        headline, subline = _("Write down each scoring"), _("Both get the sum of the markers on their side")
    elif state.rows:
        headline = describing.headline(state)
        subline = now.game.words.play_name(state.played + 1) + DOT + describing.plays_left(state)
    else:
        headline, subline = _("Lay out both rows"), _("The highest mask in the centre, falling outwards")
    faces = tuple(_face(state, side, name) for side, name in enumerate(state.players[:2]))
    faces = tuple(replace(face, place=now.series.wins(face.name)) for face in faces)
    subline = subline and DOT.join([*now.series.next_game(), subline])
    return Board(headline=headline, subline=subline, faces=faces, own=_felt(now, draft, pad))


def _face(state: BambutiState, side: int, name: str) -> Face:
    left = state.scoring_cards[name]
    tags = tuple((_("Wertungskarte"), True) if at < left else (_("played"), False) for at in range(SCORING_CARDS))
    mark = pgettext("bambuti", "to play") if name == state.turn and not state.finished else ""
    return Face(name=name, total=number(state.totals[name]), tags=tags if state.rows else (), mark=mark)


def _felt(now: DraftContext, draft: Draft, pad: bool) -> Felt:
    state: BambutiState = now.state
    cards, after, chosen, trials = cards_of(state.rows, state.players), state, "", {}
    if isinstance(draft, LayoutDraft) and not state.rows:
        cards, chosen = draft.cards, draft.at
        after = state if draft.gap else now.game.step(state, draft.escaped().entry(now)).after
    elif isinstance(draft, PlayDraft) and "pass" not in draft.options:
        trials, chosen = draft.trials(now), draft.place
        if chosen in trials and ("anyway" in draft.options or not objection(now, trials[chosen])):
            after, trials = trials[chosen].after, {}
            cards = cards_of(after.rows, state.players)
    spots = {at: _lit(now, cards[at], trials[at]) if trials else Spot(cards.get(at, "")) for at in PLACES}
    if chosen:
        spots[chosen] = replace(spots[chosen], light="chosen")
    shown = [spot.card for spot in spots.values()]
    markers = tuple(marker(*pair) if all(pair) else None for pair in zip(shown[:5], shown[5:], strict=True))
    outlook = _("A scoring now") if after is state else _("A scoring then")
    # The last turn's scoring stays up until the next mask is in hand.
    scorings = () if after is state and (trials or chosen) else after.scorings
    banner = listed(map(describing.scoring_name, scorings)) + "!" if scorings else ""
    return Felt(pad, looks_of(now.habits), spots, markers, outlook if after.rows else "", after.scoring_now, banner)


def _lit(now: DraftContext, card: str, trial: BambutiRow) -> Spot:
    words = {"colour_mismatch": _("other colour"), "equal_values": _("same value"), "row_order": _("out of order")}
    for code in PLACE_WARNINGS:
        if code in trial.warnings:
            return Spot(card, "closed", words[code], objection(now, trial))
    return Spot(card, "open", _("Symmetry") if "symmetry" in describing.scorings(trial) else "")
