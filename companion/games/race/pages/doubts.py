"""What a screen shows of gains that cannot be seen: the questions that are put outright, and what is only assumed."""

from collections.abc import Iterator

from companion.games.race.pages.race_screen import Control, RaceScreen
from companion.games.race.rules import counting
from companion.games.race.rules.counting import Counted, Uncounted
from companion.games.race.rules.record import Asked
from companion.games.race.rules.subjects import Discards
from companion.play.messages import Message, say, verbatim
from companion.web.rendering import blocks


def outright(race: RaceScreen, seat: int) -> Asked | None:
    """The seat's first question that nothing can answer for it, once the table has come to it."""
    own = (asked for asked in race.state.unanswered() if asked.slot.seat == seat and asked.slot.round)
    due = (asked for asked in own if race.state.is_due(asked.slot.round, asked.slot.phase))
    return next((asked for asked in due if asked.question.suggested is None), None)


def answers(race: RaceScreen, asked: Asked) -> Iterator[Control]:
    """One touch each."""
    topic, seat = asked.slot.topic, asked.slot.seat
    for option in asked.question.options:
        label, look = option.label, "wordy"
        if isinstance(option.subject, Discards):
            label, look = verbatim(option.subject.cards), "number"
        yield Control(label, race.decide(asked.slot, option), look=look, id=f"{topic}-{seat}-{option.id}", topic=topic)


def uncounted(race: RaceScreen, seat: int) -> list[Uncounted]:
    return [each for each in counting.uncounted(race.state) if each.seat == seat]


def chips(race: RaceScreen, seat: int) -> Message:
    """A seat's chips, and how many of them are in doubt."""
    held = say("race.lane.chips", n=race.view.seats[seat].chips)
    for each in uncounted(race, seat):
        if each.what is Counted.CHIPS and each.margin.fewer:
            return say("race.lane.of-them-assumed", chips=held, n=each.margin.fewer)
        if each.what is Counted.CHIPS:
            return say("race.lane.or-more", chips=held)
    return held


def confirmations(race: RaceScreen, seat: int) -> Iterator[Control]:
    """A number that is right takes one touch. Another is set in the seat's sheet."""
    for each in uncounted(race, seat):
        label = say(f"race.control.confirm-{each.what}", n=each.number)
        sends = blocks.correction(label, {"kind": each.what.value, "seat": seat, "value": each.number})
        yield Control(label, sends, look="reopened", topic=f"confirm-{each.what}")


def heading(race: RaceScreen) -> tuple[Message, Message] | None:
    """A title and a lead, while the table is asked to look or to count."""
    if counting.look_is_due(race.state):
        return say("race.title.pool"), say("race.ask.pool")
    return (say("race.title.count"), say("race.lead.count")) if counting.counts_due(race.state) else None


def picks_wait(race: RaceScreen) -> bool:
    """They are all in, and are revealed once what is asked outright has been answered."""
    state = race.state
    all_in = all(state.has_picked(seat) or (seat == state.picks_last and not state.advanced) for seat in state.seats)
    return all_in and counting.holds_up_the_reveal(state)
