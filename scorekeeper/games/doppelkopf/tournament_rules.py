"""Doppelkopf at several tables."""

from msgspec import structs

from scorekeeper.games.doppelkopf import names, seats
from scorekeeper.games.doppelkopf.rules import DokoRules
from scorekeeper.games.doppelkopf.state import DokoState, fewest_hands_left
from scorekeeper.games.tournament_rules import Deal, TournamentRules
from scorekeeper.i18n import _


class DokoTournamentRules(TournamentRules):
    ranking = "points"
    preset = "ddv"

    def sums_to_zero(self, rules: DokoRules) -> bool:
        return rules.writing == "plus_minus"

    def hands_a_round(self, rules: DokoRules) -> int | None:
        return None if rules.pot else 4 * (rules.hands_per_player or 0)

    def with_hands_a_round(self, rules: DokoRules, hands: int) -> DokoRules:
        return structs.replace(rules, hands_per_player=hands // 4 or None)

    def writes_only_losses(self, rules: DokoRules) -> bool:
        return rules.writing == "minus"

    def plays_in_all(self, state: DokoState) -> int | None:
        return None if state.hands_in_all is None else state.played + (fewest_hands_left(state) or 0)

    def deals(self, state: DokoState, room: int) -> list[Deal]:
        rules, present = state.rules, state.present
        # A Pflichtsolo that is dealt again would shift every dealer below it, so it gets a line of its own.
        owing = list(present) * rules.pflichtsoli if "pflichtsolo" in rules.redeal_after else []
        soli = [Deal(label=f"{names.kind('pflichtsolo')} {name}") for name in owing]
        in_turn = []
        for at in range(max((state.hands_in_all or max(room, len(soli) + len(present))) - len(soli), 0)):
            dealer = present[at % len(present)]
            four = seats.the_four(rules, present, dealer) or present
            in_turn.append(Deal(dealer, tuple(name for name in present if name not in four)))
        return [*in_turn, *soli]

    def dealing_note(self, rules: DokoRules) -> str:
        kinds = [names.kind(kind) for kind in rules.redeal_after if rules.pflichtsoli or kind != "pflichtsolo"]
        if not kinds or rules.max_redeals == 0:
            return ""
        return _("The same dealer deals again after: {kinds}.").format(kinds=", ".join(kinds))
