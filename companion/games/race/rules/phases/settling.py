"""One seat's Settle phase as it unfolds: what it has by now, and all that has been asked, paid and drawn."""

from dataclasses import dataclass, field, replace

from companion.games.race.cards.expansion_powers import DrawAndDiscardAfterSettling
from companion.games.race.cards.facts import Card
from companion.games.race.cards.powers import Figure
from companion.games.race.rules.actions import Action
from companion.games.race.rules.empire import Empire, Term, total
from companion.games.race.rules.phases.spending import Means
from companion.games.race.rules.phases.ways import Way
from companion.games.race.rules.subjects import Subject
from companion.games.race.rules.turn import Line, Question, Takeover, Turn, drawn
from companion.play.messages import Message


def draws(turn: Turn, *, bonus: bool) -> list[Term]:
    """After each world. The Settle bonus is one card a phase."""
    return [*(turn.bonus_for(Action.SETTLE, 1) if bonus else ()), *turn.empire.terms(Figure.DRAWN_AFTER_SETTLING)]


@dataclass
class Settling:
    seat: int
    means: Means
    questions: list[Question[Subject]] = field(default_factory=list)
    names: list[Message] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)
    warning: Message | None = None
    pay: int = 0
    draw: int = 0
    discard: int = 0
    save: int = 0
    placements: list[str] = field(default_factory=list)
    # Its takeovers as they were declared, each with the number of its play, and then as they ended.
    declared: list[tuple[int, Way]] = field(default_factory=list)
    takeovers: list[Takeover] = field(default_factory=list)
    attacked: bool = False

    @property
    def turn(self) -> Turn:
        return self.means.turn

    @property
    def empire(self) -> Empire:
        return self.means.now

    @empire.setter
    def empire(self, changed: Empire) -> None:
        self.means = replace(self.means, now=changed)

    @property
    def decided(self) -> bool:
        return all(question.given for question in self.questions)

    def gain(self, prestige: list[Term]) -> None:
        self.lines += drawn("race.gain-prestige", prestige)
        self.empire = self.empire.gaining(total(prestige))

    def after_world(self, world: Card, prestige: list[Term], *, bonus: bool) -> None:
        """What follows a world that was placed, or won in a takeover."""
        start, cards = self.turn.empire, draws(self.turn, bonus=bonus)
        discards: list[Term] = [(card.name, 1) for card, _ in start.powers(DrawAndDiscardAfterSettling)]
        self.lines += (*drawn("race.draw", cards), *drawn("race.then-discard", discards))
        self.draw, self.discard = self.draw + total(cards), self.discard + total(discards)
        self.empire = self.empire.drawing(total(cards) - total(discards))
        self.gain([*prestige, *start.terms(Figure.PRESTIGE_FOR_SETTLING, world)])
