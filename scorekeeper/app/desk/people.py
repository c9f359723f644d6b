"""Sign-up and check-in, coming and going, and finding a person."""

from collections.abc import Collection, Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from scorekeeper import limits
from scorekeeper.app.desk.entrants import Entrant
from scorekeeper.app.desk.name_lists import found_by
from scorekeeper.app.desk.rounds import FoundSeat, Rounds
from scorekeeper.app.desk.tournament_session import TournamentSession, with_round
from scorekeeper.errors import Refused
from scorekeeper.i18n import _, plural
from scorekeeper.names import known_spelling
from scorekeeper.records import Label, Register
from scorekeeper.text import euros
from scorekeeper.tournament.draw import field_of, moves_in_words, sizes_in_words, table_sizes
from scorekeeper.tournament.model import Seating, Tournament, TournamentSettings, check_signed_up
from scorekeeper.tournament.prize_giving import groups
from scorekeeper.tournament.reseating import Reseating, reseated
from scorekeeper.tournament.standings import TournamentStanding


class Person(Struct, frozen=True, kw_only=True):
    """`here`: checked in, and so drawn. `seats` has his rounds, begun and proposed; `standing` his results."""

    name: str
    here: bool
    paid: bool
    excluded: bool
    team: str
    club: str
    fixed: int | None
    apart_from: tuple[str, ...]
    seats: tuple[FoundSeat, ...]
    standing: TournamentStanding | None


class SignedUp(Struct, frozen=True):
    """In the spelling they are stored under."""

    new: tuple[str, ...]
    already: tuple[str, ...]


class People:
    """Any change of who is here keeps the rounds that have begun, unless it says `now`.

    A proposal that people know is mended with as few moves as can be: see `Rounds.plan_for`.
    """

    def __init__(self, session: TournamentSession, rounds: Rounds) -> None:
        self._session, self._rounds = session, rounds

    # What is shown

    def all(self) -> list[Person]:
        """In the order of signing up."""
        return self._list(self._session.tournament.players)

    def _list(self, names: Sequence[str]) -> list[Person]:
        session, settings = self._session, self._session.settings
        away, paid = set(settings.away), set(session.register.paid)
        lines, teams = {line.name: line for line in session.standings.everyone}, settings.team_of
        rounds = [self._rounds.seat_of(number) for number in range(1, self._rounds.known + 1)]
        apart: dict[str, dict[str, None]] = {}
        for group in settings.apart:
            for name in group:
                apart.setdefault(name, {}).update(dict.fromkeys(other for other in group if other != name))
        return [
            Person(
                name=name,
                here=name not in away,
                paid=name in paid,
                excluded=name in settings.excluded,
                team=teams.get(name, ""),
                club=settings.clubs.get(name, ""),
                fixed=settings.fixed.get(name),
                apart_from=tuple(apart.get(name, ())),
                seats=tuple([seats[name] for seats in rounds if name in seats]),
                standing=lines.get(name),
            )
            for name in names
        ]

    def person(self, name: str) -> Person:
        self._check([name])
        return self._list([name])[0]

    def search(self, text: str) -> list[Person]:
        return self._list(found_by(text, self._session.tournament.players))

    def known(self) -> list[str]:
        """Players of other nights who have not signed up; the most recent first."""
        signed_up = set(self._session.tournament.players)
        return [one.name for one in self._session.archive.players() if not one.retired and one.name not in signed_up]

    def table_sizes(self) -> tuple[int, ...]:
        """What those who are here make. Empty while they are too few."""
        field = field_of(self._session.standings)
        return table_sizes(len(field.players), field.layout) if len(field.players) >= field.layout.fewest else ()

    def tables_in_words(self) -> str:
        """'37 players: 8 tables of four and 1 table of five'."""
        field = field_of(self._session.standings)
        count = plural("{count} player", "{count} players", len(field.players))
        if sizes := self.table_sizes():
            return f"{count}: {sizes_in_words(sizes)}"
        return _("{players}: the first table needs {count}.").format(players=count, count=field.layout.fewest)

    def unpaid(self) -> list[str]:
        """Those who are here or have played, and owe the Startgeld."""
        paid = set(self._session.register.paid)
        return [name for name in self._paying() if name not in paid] if self._session.settings.fee else []

    def money_in_words(self) -> list[str]:
        """'Startgeld 370 € · all have paid' and 'Prizes 185 € · 111 € · 74 €'. Nothing without a Startgeld."""
        session, unpaid = self._session, len(self.unpaid())
        if not session.settings.fee:
            return []
        money = session.standings.prize_money or session.settings.fee * len(self._paying())
        state = plural("{count} has not paid", "{count} have not paid", unpaid) if unpaid else _("all have paid")
        lines = [_("Startgeld {money} · {state}").format(money=euros(money), state=state)]
        if prizes := " · ".join(euros(money * percent // 100) for percent in session.settings.prizes):
            lines.append(_("Prizes {amounts}").format(amounts=prizes))
        return lines

    def _paying(self) -> list[str]:
        tournament = self._session.tournament
        counted = {*tournament.present, *self._session.standings.made}
        return [name for name in tournament.players if name in counted]

    # Signing up

    def sign_up(self, typed: Iterable[str], here: bool = True) -> SignedUp:
        return self.enter([Entrant(text) for text in typed], here)

    def enter(self, entrants: Iterable[Entrant], here: bool = True) -> SignedUp:
        """With `here`, those already listed check in. They keep their team and club unless another is given."""
        tournament = self._session.tournament
        players, known = list(tournament.players), self._session.archive.store.players.names()
        new, already = [], []
        teams, clubs = tournament.settings.team_of, dict(tournament.settings.clubs)
        for one in entrants:
            if (name := known_spelling(one.name, players)) in players:
                already.append(name)
            elif name and len(players) <= limits.TOURNAMENT_PLAYERS:
                players.append(name := known_spelling(one.name, known))
                new.append(name)
            else:
                continue
            _put(teams, name, one.team or teams.get(name, ""))
            _put(clubs, name, one.club or clubs.get(name, ""))
        away = [name for name in tournament.settings.away if not (here and name in already)] + ([] if here else new)
        settings = _with_groups(replace(tournament.settings, away=tuple(away)), teams, clubs)
        changed = replace(tournament, players=tuple(players), settings=settings)
        self._commit(lambda: _("Sign up {who}").format(who=_who(new or already)), changed)
        return SignedUp(tuple(new), tuple(name for name in dict.fromkeys(already) if name not in new))

    def set_groups(self, name: str, team: str, club: str) -> None:
        """An empty text takes him out of it."""
        self._check([name])
        tournament = self._session.tournament
        teams, clubs = tournament.settings.team_of, dict(tournament.settings.clubs)
        _put(teams, name, team)
        _put(clubs, name, club)
        changed = replace(tournament, settings=_with_groups(tournament.settings, teams, clubs))
        self._commit(lambda: _("Team and home club of {name}").format(name=name), changed)

    def exclude(self, name: str, excluded: bool = True) -> tuple[str, ...]:
        """He keeps his seat in the running round, and his results. Gives the next round's moves in words."""
        self._check([name])
        tournament = self._session.tournament
        names = (*(other for other in tournament.settings.excluded if other != name), *[name] * excluded)

        def label() -> str:
            return _("Disqualify {name}").format(name=name) if excluded else _("Take back the disqualification")

        return self._commit(label, replace(tournament, settings=replace(tournament.settings, excluded=names)))

    def remove(self, name: str) -> None:
        """Strike a name off the list. Whoever has sat at a table can only `withdraw`."""
        self._check([name])
        tournament, register = self._session.tournament, self._session.register
        if self._has_had_a_seat(name):
            raise Refused(_("{name} has sat at a table, and can only withdraw.").format(name=name))

        def others(names: Iterable[str]) -> tuple[str, ...]:
            return tuple(other for other in names if other != name)

        changed = replace(tournament, players=others(tournament.players), settings=tournament.settings.without(name))
        self._commit(
            lambda: _("Remove {name}").format(name=name), changed, replace(register, paid=others(register.paid))
        )

    def _has_had_a_seat(self, name: str) -> bool:
        return any(name in table.totals for tables in self._session.standings.scores for table in tables)

    def rename(self, old: str, typed: str) -> None:
        """Mend a spelling. It is the player who is renamed, in his other nights too."""
        self._check([old])
        self._session.archive.rename_player(old, " ".join(typed.split()), self._session.id)

    def set_paid(self, names: Collection[str], paid: bool = True) -> None:
        self._check(names)
        register = self._session.register
        kept = [name for name in register.paid if name not in names]
        self._session.commit(
            lambda: _("Startgeld of {who}").format(who=_who(names)),
            register=replace(register, paid=(*kept, *(names if paid else ()))),
        )

    def keep_apart(self, names: Collection[str], apart: bool = True) -> None:
        """Add a group whose members are not to share a table, or take it away. See `settings.apart`."""
        self._check(names)
        if len(group := tuple(dict.fromkeys(names))) < 2:
            raise Refused(_("It takes at least two to stay apart."))
        others = [one for one in self._session.settings.apart if set(one) != set(group)]
        self._constrain(lambda: _("Who stays apart"), apart=(*others, *([group] if apart else [])))

    def fix(self, name: str, table: int | None) -> None:
        """Keep someone who cannot move at one table. None frees him."""
        self._check([name])
        if table is not None and not 1 <= table <= limits.TOURNAMENT_PLAYERS:
            raise Refused(_("There is no table {table}.").format(table=table))
        fixed = {other: at for other, at in self._session.settings.fixed.items() if other != name}
        self._constrain(
            lambda: _("Fixed table of {name}").format(name=name), fixed=fixed | ({name: table} if table else {})
        )

    def _constrain(self, label: Label, **changes: object) -> None:
        session = self._session
        if (settings := replace(session.settings, **changes)) != session.settings:
            self._commit(label, replace(session.tournament, settings=settings))

    # Coming and going

    def check_in(self, names: Sequence[str], now: bool = False, playing: Collection[int] = ()) -> tuple[str, ...]:
        """Drawn from the next round on. With `now` they also get a seat in the running one, as `reseating` shows."""
        return self._move(lambda: _("Check in {who}").format(who=_who(names)), names, (), now, playing)

    def withdraw(self, names: Sequence[str], now: bool = False, playing: Collection[int] = ()) -> tuple[str, ...]:
        """No longer drawn; their results stay. `now` also takes them from their table, as after a wrong check-in."""
        return self._move(lambda: _("Withdraw {who}").format(who=_who(names)), (), names, now, playing)

    def reseating(
        self, coming: Sequence[str] = (), going: Sequence[str] = (), playing: Collection[int] = ()
    ) -> Reseating:
        """What `now` would do; show its `words` first. Only while `desk.running`.

        The desk cannot see that a table has begun on paper. Nobody is moved from those whose numbers are `playing`.
        """
        self._check([*coming, *going])
        if not self._session.running:
            raise Refused(_("No round is running."))
        return reseated(self._session.standings, coming, going, playing)

    def mistook(self, wrong: str, right: str) -> None:
        """The wrong name was checked in. `right` takes over its seats, results and Startgeld, and `wrong` is away."""
        self._check([wrong, right])
        session = self._session
        if self._has_had_a_seat(right) or right == wrong:
            raise Refused(_("{name} has a seat already.").format(name=right))
        rounds = tuple(tuple(night.renamed({wrong: right}) for night in row) for row in session.tournament.rounds)
        away = (*(name for name in session.settings.away if name not in (wrong, right)), wrong)
        changed = replace(session.tournament, rounds=rounds, settings=replace(session.settings, away=away))
        register = replace(session.register, plan=self._rounds.plan).renamed({wrong: right, right: wrong})
        # If both were checked in, the proposal has a seat too many.
        self._commit(
            lambda: _("{right} instead of {wrong}").format(right=right, wrong=wrong), changed, register, register.plan
        )

    def _move(
        self, label: Label, coming: Sequence[str], going: Sequence[str], now: bool, playing: Collection[int]
    ) -> tuple[str, ...]:
        """Gives the moves in words."""
        self._check([*coming, *going])
        tournament = self._session.tournament
        away = dict.fromkeys([*(name for name in tournament.settings.away if name not in coming), *going])
        changed = replace(tournament, settings=replace(tournament.settings, away=tuple(away)))
        if not (now and self._session.running):
            return self._commit(label, changed)
        reseating = self.reseating(coming, going, playing)
        self._commit(label, with_round(changed, self._session.round, reseating.tables))
        return reseating.words

    def _commit(
        self,
        label: Label,
        changed: Tournament,
        register: Register | None = None,
        plan: tuple[Seating, ...] | None = None,
    ) -> tuple[str, ...]:
        """`plan` stands in for the proposal. Gives the next round's moves in words."""
        session, before = self._session, self._rounds.plan if plan is None else plan
        wishes = _wishes(changed.settings, session.tournament.present) != _wishes(
            session.settings, session.tournament.present
        )
        after = self._rounds.plan_for(changed, wishes, before)
        session.commit(label, changed, replace(register or session.register, plan=after))
        return moves_in_words(before[0], after[0]) if before and after and not session.running else ()

    def _check(self, names: Iterable[str]) -> None:
        players = frozenset(self._session.tournament.players)
        for name in names:
            check_signed_up(name, players)


def _put(groups: dict[str, str], name: str, typed: str) -> None:
    """In the spelling that the group has already."""
    if len(group := known_spelling(typed, groups.values())) > limits.TITLE_LETTERS:
        raise Refused(f"{name}: " + _("This is longer than {limit} letters.").format(limit=limits.TITLE_LETTERS))
    if group:
        groups[name] = group
    else:
        groups.pop(name, None)


def _with_groups(settings: TournamentSettings, team_of: dict[str, str], clubs: dict[str, str]) -> TournamentSettings:
    teams: dict[str, tuple[str, ...]] = {}
    for name, team in team_of.items():
        teams[team] = (*teams.get(team, ()), name)
    changed = replace(settings, teams=teams, clubs=clubs)
    # A prize for the best of a club or team is for whoever joins it, too.
    now = groups(changed)
    members = {
        frozenset(own): now[group] for group, own in groups(settings).items() if set(now.get(group, own)) != set(own)
    }
    awards = (replace(one, among=members.get(frozenset(one.among or ()), one.among)) for one in settings.awards)
    return replace(changed, awards=tuple(awards))


def _wishes(settings: TournamentSettings, names: Collection[str]) -> object:
    """What the draw has to serve among these."""
    drawn = frozenset(names)
    groups = {drawn.intersection(group) for group in (*settings.apart, *settings.teams.values())}
    return {group for group in groups if len(group) > 1}, {name: settings.fixed.get(name) for name in drawn}


def _who(names: Collection[str]) -> str:
    return next(iter(names)) if len(names) == 1 else plural("{count} player", "{count} players", len(names))
