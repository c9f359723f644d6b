"""What the players have been told of the draw. It concerns this laptop's paper and wall, and is never undone."""

from collections.abc import Collection, Sequence

from scorekeeper.app.desk.tournament_session import TournamentSession
from scorekeeper.tournament.announcements import seats_of
from scorekeeper.tournament.model import Seating


class Told:
    def __init__(self, session: TournamentSession) -> None:
        self._session = session

    @property
    def _key(self) -> str:
        return f"told.{self._session.stored.uid}"

    @property
    def _cards(self) -> dict[str, list[list[int] | None]] | None:
        """Each printed card's table and seat by round. None until a draw has been printed or shown."""
        cards: dict[str, list[list[int] | None]] | None = self._session.archive.preference(self._key)
        return cards

    @property
    def is_known(self) -> bool:
        """People go by the draw, so a change moves as few of them as will do."""
        return self._cards is not None

    @property
    def has_cards(self) -> bool:
        return bool(self._cards)

    def shown(self) -> None:
        if not self.is_known:
            self._session.archive.remember(self._key, {})

    def cards_printed(self, rounds: Sequence[Seating], names: Collection[str]) -> None:
        seats = _by_name(rounds)
        cards = {name: [one.get(name) for one in seats] for name in names}
        self._session.archive.remember(self._key, (self._cards or {}) | cards)

    def wrong_cards(self, rounds: Sequence[Seating]) -> list[str]:
        """Who is here and has no card, or one with another seat in a round that is not over."""
        session = self._session
        if not (cards := self._cards) or session.standings.finished:
            return []
        first = max(session.round - session.running, 0)
        seats = _by_name(rounds[first:])

        def is_wrong(name: str) -> bool:
            if name not in cards:
                return any(name in one for one in seats)
            return any(one.get(name) != printed for one, printed in zip(seats, cards[name][first:], strict=False))

        return list(filter(is_wrong, session.tournament.present))


def _by_name(rounds: Sequence[Seating]) -> list[dict[str, list[int]]]:
    return [{one.name: [one.table, one.seat] for one in seats_of(seating)} for seating in rounds]
