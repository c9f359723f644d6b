"""Skill or luck? Everyone's mean with its margin of chance, and whom one player can be told apart from."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from typing import Literal

from msgspec import Struct

from scorekeeper.i18n import _, pgettext, plural
from scorekeeper.names import alphabetical
from scorekeeper.season.chance import FEWEST_NIGHTS, Gap, Mean, gap
from scorekeeper.season.nights import Hands
from scorekeeper.season.player.facts import Behind, Column, Fact
from scorekeeper.season.player.profile import Profile
from scorekeeper.text import decimal, listed

# Of the player whose page it is, against another.
Verdict = Literal["self", "better", "worse", "alike", "unknown"]
_NAMED = 6
_NONE = Hands(1)


class Rival(Struct, frozen=True):
    name: str
    mean: Mean
    verdict: Verdict
    gap: Gap | None = None

    @property
    def figure(self) -> str:
        margin = self.mean.margin
        return decimal(self.mean.value, 2) + ("" if margin is None else f" ± {decimal(margin, 2)}")

    @property
    def reason(self) -> str:
        if self.gap is None:
            return plural("{count} night", "{count} nights", self.mean.nights)
        text = _("{gap} apart; chance makes up to {margin}")
        return text.format(gap=decimal(abs(self.gap.size), 2), margin=decimal(self.gap.margin, 2))


class Luck:
    """By hand, or else by night, which takes in the nights from paper too. The profile must have nights.

    `choices` has what `by_hand` can usefully be. Unless told, it goes by hand if half of his nights have hands.
    """

    def __init__(self, profile: Profile, by_hand: bool | None = None) -> None:
        self._profile, self.name = profile, profile.name
        recorded = sum(self.name in night.hands for night in profile.nights)
        self.choices = (True, False) if recorded else (False,)
        self.by_hand = bool(recorded) and (2 * recorded >= len(profile.nights) if by_hand is None else by_hand)
        self.label = self.label_of(self.by_hand)
        self.own = self._means([self.name])[self.name]

    def label_of(self, by_hand: bool) -> str:
        return self._profile.words.mean if by_hand else _("Mean per night")

    def _means(self, only: Iterable[str] = ()) -> dict[str, Mean]:
        results: dict[str, dict[int, tuple[int, int]]] = defaultdict(dict)
        sums: dict[str, int] = defaultdict(int)
        squares: dict[str, int] = defaultdict(int)
        for night in self._profile.everyones:
            played = night.hands if self.by_hand else night.totals
            for name in only or played:
                if name in played:
                    hands = night.hands[name] if self.by_hand else _NONE
                    results[name][night.id] = night.totals[name], hands.count
                    sums[name] += hands.points
                    squares[name] += hands.squares
        means = {}
        for name, nights in results.items():
            count = sum(hands for _points, hands in nights.values())
            means[name] = Mean(nights, (squares[name] - sums[name] ** 2 / count) / max(1, count - 1))
        return means

    @cached_property
    def rivals(self) -> list[Rival]:
        """Everyone, himself included: the best first, and those without a margin last."""
        means, sign, rivals = self._means(), self._profile.sign, []
        measured = sum(mean.margin is not None for mean in means.values())
        for name, mean in means.items():
            if name == self.name:
                rivals.append(Rival(name, mean, "self"))
            elif (apart := gap(self.own, mean, measured)) is None:
                rivals.append(Rival(name, mean, "unknown"))
            else:
                verdict: Verdict = "alike" if not apart.is_real else "better" if sign * apart.size > 0 else "worse"
                rivals.append(Rival(name, mean, verdict, apart))
        return sorted(rivals, key=lambda one: (one.mean.margin is None, -sign * one.mean.value, alphabetical(one.name)))

    @property
    def fact(self) -> Fact:
        margin = self.own.margin
        chance = _("too early to tell skill from luck") if margin is None else _("± {margin} by chance")
        detail = chance.format(margin=decimal(margin or 0, 2))
        return Fact(self.label, decimal(self.own.value, 2), detail, self.behind(self.name))

    def behind(self, name: str) -> Behind:
        """The nights of anyone's mean."""
        nights = [night for night in self._profile.everyones if name in (night.hands if self.by_hand else night.totals)]
        columns: dict[str, Column] = {
            self._profile.words.hands: lambda night: night.hands[name].count,
            self.label: lambda night: night.totals[name] / night.hands[name].count,
        }
        return Behind(self.label, nights, columns if self.by_hand else {})

    def _named(self, verdict: Verdict) -> str:
        names = [one.name for one in self.rivals if one.verdict == verdict]
        if len(names) > _NAMED:
            # German declines them after "from", but not after "than".
            text = (
                pgettext("apart from", "{count} others") if verdict == "alike" else pgettext("than", "{count} others")
            )
            names[_NAMED - 1 :] = [text.format(count=len(names) - _NAMED + 1)]
        return listed(names)

    @property
    def headline(self) -> str:
        if self._named("better") or self._named("worse"):
            return _("More than luck")
        return _("It could all be luck") if self._named("alike") else _("Too early to say")

    @property
    def sentences(self) -> list[str]:
        texts: dict[Verdict, str] = {
            "better": _("{name} does better than {others}, by more than chance explains."),
            "worse": _("{name} does worse than {others}, by more than chance explains."),
            "alike": _("{name} cannot be told apart from {others}: chance alone makes such gaps."),
        }
        said = [text.format(name=self.name, others=names) for one, text in texts.items() if (names := self._named(one))]
        too_few = _("To compare two players, each needs at least {count} nights whose results vary.")
        return said or [too_few.format(count=FEWEST_NIGHTS)]

    def verdict_text(self, rival: Rival) -> str:
        return {
            "self": "",
            "better": _("Weaker than {name}"),
            "worse": _("Stronger than {name}"),
            "alike": _("Cannot be told apart"),
            "unknown": _("Too early to say"),
        }[rival.verdict].format(name=self.name)

    @property
    def notes(self) -> list[str]:
        sentences = [
            _("The dot is the mean so far. In 19 of 20 cases the bar takes in the mean of the very long run."),
            _("Gaps are judged more strictly, since among many players some pair always differs by chance."),
        ]
        if self._profile.sign < 0:
            sentences.append(_("Fewer points are better."))
        if self.by_hand and not all(night.hands for night in self._profile.everyones):
            sentences.append(_("Nights of points alone count only in the mean per night."))
        return sentences
