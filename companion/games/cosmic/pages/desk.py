"""Where a screen of Cosmic Encounter puts each open prompt: in front, on a planet, or behind a button."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile
from typing import Final

from companion.games.cosmic.pages.marks import Marks, seat_in
from companion.games.cosmic.pages.view import AnswerView, View
from companion.games.cosmic.rules import deck, prompts
from companion.games.cosmic.rules.labels import card_id, card_name
from companion.games.cosmic.rules.position import Card
from companion.play.messages import Message
from companion.play.protocol import Option, Prompt
from companion.web.rendering.screens import Screen

# Open nearly all the time, so they wait in the sheet of cards and powers.
STANDING: Final = ("artifact", "flare", "zap", "reinforce", "begin", "invite", "new-hand", "power:miser", "tally")
# A longer list is searched, in a sheet.
LONGEST_LIST: Final = 14
# Called before the reveal, and of no visible effect until then.
DECLARED: Final = ("power:calculator", "power:citadel", "power:loser", "power:mirror")
CARDS: Final = {card_id(card): card for card in (*deck.ENCOUNTER_CARDS, *deck.OTHER_ATTACKS)}


@dataclass(frozen=True, slots=True)
class Tap:
    prompt: Prompt
    option: Option


def card_of(option: Option) -> tuple[str, Card] | None:
    """What a power would do with an encounter card, if it has a choice of uses, and the card."""
    use, _, rest = option.id.partition(":")
    if option.id in CARDS:
        return "", CARDS[option.id]
    return (use, CARDS[rest]) if rest in CARDS else None


def planet_of(option: Option) -> str | None:
    """The planet that is tapped to choose this option."""
    subject, *details = option.id.split(":")
    return details[-1] if subject == "planet" or (subject == "colony" and len(details) > 1) else None


@dataclass(frozen=True)
class Desk:
    screen: Screen

    slot = staticmethod(prompts.slot_of)

    @property
    def view(self) -> View:
        view: View = self.screen.view
        return view

    def of_kind(self, *kinds: str) -> list[Prompt]:
        return [prompt for prompt in self.screen.prompts.values() if prompt.kind in kinds]

    def answer(self, kind: str, seat: int | None) -> AnswerView | None:
        return next((a for a in reversed(self.view.answers) if (a.kind, a.seat) == (kind, seat)), None)

    @cached_property
    def leads(self) -> list[Prompt]:
        """What the table is waiting for, what is half entered, and an answer that it has gone back to."""
        old = next((answer for answer in self.view.answers if answer.move == self.view.revising), None)
        reopened = prompts.slot(old.kind, old.seat) if old else None
        return [p for p in self.screen.prompts.values() if p.required or p.drafting or self.slot(p) == reopened]

    def leading(self, *kinds: str) -> list[Prompt]:
        return [prompt for prompt in self.leads if prompt.kind in kinds]

    @cached_property
    def offers(self) -> list[Prompt]:
        """What may be played just now and is easily forgotten, or has been seen by the camera."""

        def timely(prompt: Prompt) -> bool:
            if self.screen.seen(prompt):
                return True
            if prompt.kind == "new-hand":
                return self.view.phase != "alliance"
            if prompt.kind == "ally":
                return not self.leading("ally", "ally-ships") and self.view.phase != "launch"
            if prompt.kind == "dispute":
                return not self.leading("terms")
            early = prompt.kind == "encounter-card" and not self.view.revising
            return prompt.kind not in (*STANDING, "deal", "agreed") and not early

        return [prompt for prompt in self.screen.prompts.values() if prompt not in self.leads and timely(prompt)]

    @cached_property
    def taps(self) -> dict[str, list[Tap]]:
        return self.taps_of(self.leads)

    def taps_of(self, asking: Iterable[Prompt]) -> dict[str, list[Tap]]:
        """What a tap on each planet may mean. Of one player's questions, it answers the first."""
        found: dict[str, dict[object, Tap]] = {}
        for prompt in asking:
            # Hate picks the losses of several players at once.
            whose = self.slot(prompt) if prompt.kind == "lose" else prompt.seat
            for option in prompt.options:
                if planet := planet_of(option):
                    found.setdefault(planet, {}).setdefault(whose, Tap(prompt, option))
        return {planet: list(taps.values()) for planet, taps in found.items()}

    @staticmethod
    def proposed(prompt: Prompt) -> Option | None:
        """The suggestion, or what completes a power that is half entered."""
        return prompt.option(prompt.suggested or ("done" if prompt.drafting else None))

    @cached_property
    def drafts(self) -> list[Tap]:
        """What is half entered and holds play up, with the answer that completes it."""
        held_up = self.view.answers_waiting or self.view.revising
        drafts = [p for p in self.leads if p.drafting and (p.kind != "ally-ships" or held_up)]
        return [Tap(prompt, done) for prompt in drafts if (done := prompt.option(prompt.suggested))]

    @cached_property
    def unfinished(self) -> list[Tap]:
        """Ships that were picked for a power, and that the reveal would leave behind."""
        drafts = [p for p in self.leads if p.kind.startswith("power:") and p.drafting and not p.required]
        return [Tap(prompt, done) for prompt in drafts if (done := prompt.option("done"))]

    @cached_property
    def marks(self) -> Marks:
        return Marks([(prompt, option) for prompt in self.leads if (option := self.proposed(prompt))])

    @cached_property
    def declared(self) -> list[AnswerView]:
        """The powers that were called for this reveal, and have not been cancelled."""
        before = takewhile(lambda answer: answer.move != self.view.revising, self.view.answers)
        return [
            answer for answer in before if answer.kind in DECLARED and answer.choice == "use" and not answer.cancelled
        ]

    @staticmethod
    def listed(prompt: Prompt) -> list[Option]:
        """The options that are neither planets nor encounter cards."""
        return [option for option in prompt.options if planet_of(option) is None and card_of(option) is None]

    @staticmethod
    def pads(prompt: Prompt) -> dict[str, list[tuple[Option, Card]]]:
        """The encounter cards among a power's options, by what it would do with them."""
        pads: dict[str, list[tuple[Option, Card]]] = {}
        for option in prompt.options:
            if found := card_of(option):
                pads.setdefault(found[0], []).append((option, found[1]))
        return pads

    def is_long(self, prompt: Prompt) -> bool:
        return len(self.listed(prompt)) > LONGEST_LIST

    @staticmethod
    def player_in(option: Option) -> int | None:
        """The player whose name is all that an option says."""
        return seat_in(option.label) if option.label.key == "player" else None

    @staticmethod
    def cards(*, rare: bool = False) -> list[tuple[str, Card, Message]]:
        cards = deck.OTHER_ATTACKS if rare else deck.ENCOUNTER_CARDS
        return [(card_id(card), card, card_name(card)) for card in cards]

    def zaps(self, seat: int) -> list[Tap]:
        """Two, where the power was used a while ago: the zap may undo that use or leave it."""
        wanted = (f"cosmic-zap:{seat}", f"cosmic-zap:{seat}:back")
        return [Tap(p, option) for p in self.of_kind("zap") for option in p.options if option.id in wanted]

    @property
    def timed_out(self) -> bool:
        return bool(self.view.answers) and self.view.answers[-1].choice == "time-up" and not self.view.revising
