"""What is stored of a game at a lighter depth."""

from dataclasses import dataclass, replace
from typing import Literal

from companion.games.race.cards.catalogue import Edition, Set
from companion.games.race.light.entries import Entry, Mix
from companion.games.race.light.picks import Pick


@dataclass(frozen=True, slots=True)
class Round:
    # Round 0 comes before the first reveal.
    number: int = 0
    picks: tuple[Pick, ...] = ()
    # The table wants another round, though no chips are left.
    play_on: bool = False


@dataclass(frozen=True, slots=True)
class LightState:
    depth: Literal["reveal", "score"]
    edition: Edition
    sets: tuple[Set, ...]
    advanced: bool
    scores_hidden: bool
    entries: tuple[Entry, ...]
    # For the next round, by seat. These are the game's only secret.
    picks: tuple[Pick | None, ...]
    # The last round has been played.
    scoring: bool
    round: Round
    # The seats that played their prestige card in a round before this one.
    spent: tuple[int, ...] = ()

    @property
    def seats(self) -> range:
        return range(len(self.entries))

    @property
    def mix(self) -> Mix:
        return Mix.of(self.edition, self.sets, self.entries)

    @property
    def with_prestige(self) -> bool:
        return Set.BRINK_OF_WAR in self.sets

    def has_spent(self, seat: int) -> bool:
        return seat in self.spent or bool(self.round.picks and self.round.picks[seat].special)

    def with_entry(self, seat: int, entry: Entry) -> "LightState":
        return replace(self, entries=(*self.entries[:seat], entry, *self.entries[seat + 1 :]))

    def with_pick(self, seat: int, pick: Pick | None) -> "LightState":
        return replace(self, picks=(*self.picks[:seat], pick, *self.picks[seat + 1 :]))
