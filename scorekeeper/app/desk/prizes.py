"""The list of prizes, and the lot that decides their ties."""

from collections.abc import Sequence

import msgspec
from msgspec.structs import replace

from scorekeeper.app.desk.tournament_session import TournamentSession
from scorekeeper.games.decoding import convert
from scorekeeper.i18n import _
from scorekeeper.records import Label
from scorekeeper.store.players import no_longer_there
from scorekeeper.text import listed
from scorekeeper.tournament.model import Award, Tournament, TournamentSettings
from scorekeeper.tournament.prize_giving import Tie, award_in_words, ties
from scorekeeper.tournament.standings import standings


class Prizes:
    def __init__(self, session: TournamentSession) -> None:
        self._session = session

    def set_awards(self, awards: Sequence[Award]) -> None:
        """Kept in the order of a prize list: the places, then the others."""
        ordered = sorted(awards, key=lambda one: one.place_in_list)
        settings = convert(
            msgspec.to_builtins(replace(self._session.settings, awards=tuple(ordered))), TournamentSettings
        )
        self._session.commit(lambda: _("Change the prizes"), replace(self._session.tournament, settings=settings))

    def exchange_awards(self, old: Sequence[Award], new: Sequence[Award]) -> None:
        """The others stay as they are by now."""
        awards = list(self._session.settings.awards)
        for one in old:
            if one not in awards:
                raise no_longer_there()
            awards.remove(one)
        self.set_awards([*awards, *new])

    def ties(self) -> list[Tie]:
        """Only once every result is in."""
        session = self._session
        return ties(session.standings, session.register.lots) if session.standings.finished else []

    def outcome(self, tie: Tie, order: Sequence[str]) -> list[str]:
        """Who would get each award of the tie after that lot."""
        tried = standings(self._with_lot(order, tie.names), self._session.standings)
        settings = tried.tournament.settings
        return [
            f"{award_in_words(settings, award)}: {listed(winners)}"
            for award, winners in zip(settings.awards, tried.awards, strict=True)
            if award in tie.awards
        ]

    def draw_lot(self, order: Sequence[str]) -> None:
        """The best first."""
        self._commit_lot(lambda: _("The lot"), order)

    def share(self, tie: Tie) -> None:
        """No earlier lot puts them in order."""
        if not set(tie.names).isdisjoint(self._session.settings.lot):
            self._commit_lot(lambda: _("Take back the lot"), (), tie.names)

    def forget_lot(self) -> None:
        self._commit_lot(lambda: _("Take back the lot"), (), self._session.settings.lot)

    def _commit_lot(self, label: Label, order: Sequence[str], instead_of: Sequence[str] = ()) -> None:
        register, gone = self._session.register, {*order, *instead_of}
        earlier = (tuple(name for name in one if name not in gone) for one in register.lots)
        lots = tuple(filter(None, (*earlier, tuple(order))))
        self._session.commit(label, self._with_lot(order, instead_of), replace(register, lots=lots))

    def _with_lot(self, order: Sequence[str], instead_of: Sequence[str] = ()) -> Tournament:
        settings = self._session.settings
        lot = (*(name for name in settings.lot if name not in (*order, *instead_of)), *order)
        return replace(self._session.tournament, settings=replace(settings, lot=lot))
