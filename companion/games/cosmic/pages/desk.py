"""Where a screen of Cosmic Encounter puts each open prompt: in front, on a planet, or behind a button."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile
from typing import Final

from companion.games.cosmic.pages.marks import Marks
from companion.games.cosmic.pages.view import AnswerView, SideView, View
from companion.games.cosmic.rules import deck, subjects
from companion.games.cosmic.rules.labels import card_id, card_name
from companion.games.cosmic.rules.position import FULL_FLEET, OFF_PLANET, Card, Side
from companion.play.messages import Message, player
from companion.play.protocol import Option, Prompt
from companion.web.rendering.screens import Screen

# A longer list is searched, in a sheet.
LONGEST_LIST: Final = 14


@dataclass(frozen=True, slots=True)
class Tap:
    prompt: Prompt
    option: Option


def question(prompt: Prompt) -> subjects.Question:
    assert isinstance(prompt.subject, subjects.Question)
    return prompt.subject


def planet_of(option: Option) -> str | None:
    """The planet that is tapped to choose this option."""
    match option.subject:
        case subjects.Planet(planet) | subjects.Deal(planet=str(planet)):
            return planet
        case subjects.Ship(place=place) if place not in OFF_PLANET:
            return place
    return None


@dataclass(frozen=True)
class Desk:
    screen: Screen

    @staticmethod
    def slot(prompt: Prompt) -> str:
        return question(prompt).topic.slot

    @property
    def view(self) -> View:
        return self.screen.view_as(View)

    def of_kind(self, *kinds: str) -> list[Prompt]:
        return [prompt for prompt in self.screen.prompts.values() if prompt.kind in kinds]

    def answer(self, kind: str, seat: int | None) -> AnswerView | None:
        return next((a for a in reversed(self.view.answers) if (a.kind, a.seat) == (kind, seat)), None)

    @cached_property
    def leads(self) -> list[Prompt]:
        """What the table is waiting for, what is half entered, and an answer that it has gone back to."""
        reopened = next((answer.slot for answer in self.view.answers if answer.move == self.view.revising), None)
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
            return not question(prompt).standing and prompt.kind not in ("deal", "agreed") and not early

        return [prompt for prompt in self.screen.prompts.values() if prompt not in self.leads and timely(prompt)]

    @cached_property
    def taps(self) -> dict[str, list[Tap]]:
        return self.taps_of(self.leads)

    def taps_of(self, asking: Iterable[Prompt]) -> dict[str, list[Tap]]:
        """What a tap on each planet may mean. Of one player's questions, it answers the first."""
        found: dict[str, dict[object, Tap]] = {}
        for prompt in asking:
            # One player may pick the losses of several players at once.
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
        drafts = [p for p in self.leads if question(p).topic.alien and p.drafting and not p.required]
        return [Tap(prompt, done) for prompt in drafts if (done := prompt.option("done"))]

    @cached_property
    def marks(self) -> Marks:
        # Ships that were picked for a loss are already left out of their planets' counts.
        marked = [prompt for prompt in self.leads if not (prompt.kind == "lose" and prompt.drafting)]
        return Marks({self.slot(prompt): option for prompt in marked if (option := self.proposed(prompt))})

    def is_marked(self, prompt: Prompt, option: Option) -> bool:
        """Rewards and terms say more than their marks do."""
        return prompt.kind not in ("rewards", "terms") and self.marks.show_all(self.slot(prompt), option)

    @cached_property
    def declared(self) -> list[AnswerView]:
        """The powers that were called for this reveal, and have not been cancelled."""
        before = takewhile(lambda answer: answer.move != self.view.revising, self.view.answers)
        return [a for a in before if isinstance(a.subject, subjects.Declaration) and not a.cancelled]

    @staticmethod
    def listed(prompt: Prompt) -> list[Option]:
        """The options that are neither planets nor encounter cards."""
        return [o for o in prompt.options if planet_of(o) is None and not isinstance(o.subject, subjects.Card)]

    @staticmethod
    def pads(prompt: Prompt) -> list[tuple[Message | None, list[Option]]]:
        """The encounter cards among a power's options, by what it would do with them."""
        cards = [(option.subject.use, option) for option in prompt.options if isinstance(option.subject, subjects.Card)]
        uses = [use for index, (use, _) in enumerate(cards) if all(use != earlier for earlier, _ in cards[:index])]
        return [(use, [option for its_use, option in cards if its_use == use]) for use in uses]

    @staticmethod
    def fleets(prompt: Prompt, side: Side | None = None) -> dict[int, Option | None]:
        """The option that sends each number of ships."""
        found: dict[int, Option | None] = dict.fromkeys(range(1, FULL_FLEET + 1))
        for option in prompt.options:
            if isinstance(fleet := option.subject, subjects.Fleet) and fleet.size and side in (None, fleet.side):
                found[fleet.size] = option
        return found

    @staticmethod
    def reinforcements(prompt: Prompt, side: Side) -> list[Option]:
        return [o for o in prompt.options if isinstance(o.subject, subjects.Reinforcement) and o.subject.side is side]

    @staticmethod
    def artifacts(prompt: Prompt | None) -> list[str]:
        options = prompt.options if prompt else ()
        return [option.subject.name for option in options if isinstance(option.subject, subjects.Artifact)]

    @staticmethod
    def deals(prompt: Prompt | None) -> list[Option]:
        """The players with whom a Light turn can start the clock, in the order of their seats."""
        options = prompt.options if prompt else ()
        found = {option.subject.seat: option for option in options if isinstance(option.subject, subjects.Player)}
        return [found[seat] for seat in sorted(found)]

    def joined(self, seat: int) -> SideView | None:
        """The side that an ally has answered for."""
        given = self.answer("ally", seat)
        fleet = given.subject if given else None
        side = fleet.side if isinstance(fleet, subjects.Fleet) else self.view.players[seat].side
        return next((shown for shown in self.view.sides if shown.side is side), None)

    def is_long(self, prompt: Prompt) -> bool:
        return len(self.listed(prompt)) > LONGEST_LIST

    @staticmethod
    def player_in(option: Option) -> int | None:
        """The player whose name is all that an option says."""
        named = option.subject
        return named.seat if isinstance(named, subjects.Player) and option.label == player(named.seat) else None

    @staticmethod
    def has_long_detail(option: Option) -> bool:
        return option.detail is not None and not isinstance(option.subject, subjects.Player)

    @staticmethod
    def cards(*, rare: bool = False) -> list[tuple[str, Card, Message]]:
        cards = deck.OTHER_ATTACKS if rare else deck.ENCOUNTER_CARDS
        return [(card_id(card), card, card_name(card)) for card in cards]

    def zaps(self, seat: int) -> list[Tap]:
        """Two, where the power was used a while ago: the zap may undo that use or leave it."""
        wanted = subjects.Artifact("cosmic-zap", seat)
        return [Tap(p, option) for p in self.of_kind("zap") for option in p.options if option.subject == wanted]
