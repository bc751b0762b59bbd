"""The buttons of one seat, on the tablet and on its phone."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from companion.games.race.pages import doubts, face_down, progress, tiles
from companion.games.race.pages.race_screen import Control, RaceScreen
from companion.games.race.pages.tiles import Tile
from companion.games.race.rules.ending import Stage
from companion.games.race.rules.moves import answer_label
from companion.games.race.rules.prompts import ChipStep, Finish, Kind
from companion.games.race.rules.record import Asked
from companion.games.race.rules.subjects import PASS, Discards, How, Placement
from companion.games.race.rules.turn import PLACEMENTS, Topic
from companion.play.messages import Message, player, say, verbatim
from companion.play.protocol import Option, Prompt
from companion.web.rendering import blocks
from companion.web.rendering.blocks import Button, Seen

# What a lane has room for. The rest are in a sheet.
NUMBERS_SHOWN, BUTTONS_SHOWN = 13, 3
START_WORLDS_IN_A_ROW, SEATS_WITH_TWO_ROWS = 6, 4
LABELS = {
    Topic.START_WORLD: "race.control.choose",
    Topic.DEVELOP: "race.control.development",
    Topic.SETTLE: "race.control.world",
    Topic.SALE: "race.control.other-sale",
    Topic.CONSUME: "race.control.other-plan",
    Topic.WINDFALL: "race.control.other-windfall",
}


@dataclass(frozen=True, slots=True)
class Counter:
    """Chips that the players count for themselves."""

    chips: int
    # Each button with the chips that it adds.
    steps: tuple[tuple[Button, int], ...]


@dataclass(frozen=True, slots=True)
class Controls:
    seat: int
    seen: Seen
    buttons: tuple[Control, ...] = ()
    # Start worlds to choose from.
    worlds: tuple[Tile, ...] = ()
    counter: Counter | None = None
    # The chips, at the last look.
    stepper: int | None = None
    # Points from the orb or the invasion, then too.
    other: int | None = None


@dataclass(frozen=True, slots=True)
class Entry:
    """What is typed in for the score."""

    seat: int
    chips: int
    other: int


def controls(race: RaceScreen, seat: int) -> Controls:
    """One thing that the live camera sees is settled in the lane. More, and any photo, go to the check."""
    if question := race.question(seat):
        return Controls(seat, Seen(seat, (), ()), tuple(_answers(race, seat, question)))
    seen, waiting = blocks.seen(race.screen, seat), race.to_check(seat)
    if not race.state.tracks_empires and race.in_a_round:
        return _controls(race, seat, seen)
    offered = [offer.sighting for offer in seen.proposals if offer.fields["kind"] in ("change", "good")]
    if len(waiting) == 1 and waiting[0].live and waiting == [*offered, *seen.unnamed]:
        return _controls(race, seat, seen)
    own = _controls(race, seat, Seen(seat, (), ()))
    check = Control(say("race.check.open", n=len(waiting)), sheet=check_sheet(seat), look="slot", id=f"check-{seat}")
    return replace(own, buttons=(check, *own.buttons)) if waiting else own


def check_sheet(seat: int) -> str:
    return f"/race/seats/{seat}/check"


def _controls(race: RaceScreen, seat: int, seen: Seen) -> Controls:
    if entering := race.prompt(Kind.TABLEAU, seat):
        return Controls(seat, seen, tuple(_entering(race, seat, entering)))
    if not race.state.tracks_empires:
        return Controls(seat, seen, counter=_counter(race, seat) if race.in_a_round else None)
    if asked := doubts.outright(race, seat):
        return Controls(seat, replace(seen, proposals=()), tuple(doubts.answers(race, asked)))
    buttons = tuple(_reopened(race, seat))
    if race.view.stage is Stage.LAST_LOOK:
        held, side_game = race.view.seats[seat], any(each.has_side_game for each in race.view.sets)
        return Controls(seat, seen, buttons, stepper=held.chips, other=held.other if side_game else None)
    phase = progress.latest(race.state)
    if phase is None or not race.in_a_round:
        return Controls(seat, seen, buttons)
    if slot := face_down.laid_now(race, seat):
        other = Control(say("race.control.change"), sheet=f"/race/questions/{slot.key}", look="quiet", topic=slot.topic)
        return Controls(seat, seen, (*buttons, other))
    if race.state.round_over:
        buttons = (*doubts.confirmations(race, seat), *buttons)
    own = [asked for asked in phase.questions if asked.slot.seat == seat]
    if own and (worlds := _start_worlds(race, own[0])):
        return Controls(seat, seen, worlds=worlds)
    return Controls(seat, seen, (*buttons, *_in_phase(race, seat, own)))


def entry(race: RaceScreen, seat: int) -> Entry | None:
    own = race.view.seats[seat]
    return Entry(seat, own.chips, own.other) if race.prompt(Kind.TABLEAU, seat) else None


def change(race: RaceScreen, asked: Asked) -> Control:
    """For giving another answer than the one that stands or is suggested."""
    question, topic = asked.question, asked.slot.topic
    control = Control(answer_label(asked), sheet=f"/race/questions/{asked.slot.key}", topic=topic)
    if isinstance(question.subject, Discards):
        return replace(control, label=say("race.control.discards", n=question.subject.cards))
    if topic is Topic.START_WORLD and question.given and race.on_a_phone:
        # It stands above the pick, which has a button to change it too.
        return replace(control, label=say("race.control.change-start-world"), look="quiet")
    if topic in PLACEMENTS and (race.seen(asked) or _places(question.subject)):
        return replace(control, label=say("race.control.change"), look="quiet")
    if topic in LABELS:
        look = "quiet" if question.given else "slot" if topic in PLACEMENTS else ""
        return replace(control, label=say(LABELS[topic]), look=look)
    others = [option for option in question.options if option.subject != question.subject]
    if len(others) == 1 and not progress.stands_alone(asked):
        label = say("race.control.instead", answer=others[0].label)
        return Control(label, race.decide(asked.slot, others[0]), topic=topic)
    label = say("race.control.or-other", answer=control.label)
    return replace(control, label=label, look="quiet" if question.given else "")


def _places(subject: object) -> bool:
    return isinstance(subject, Placement) and subject.card is not None


def is_takeover(option: Option) -> bool:
    return isinstance(option.subject, Placement) and option.subject.how is How.TAKEOVER


def _in_phase(race: RaceScreen, seat: int, questions: list[Asked]) -> Iterator[Control]:
    if race.prompt(Kind.PLAN_STEP, seat):
        yield Control(say("race.control.go-on"), sheet=f"/race/seats/{seat}/plan", look="accent")
        return
    first = next((asked for asked in questions if not asked.question.given), None)
    seen = race.seen(first) if first else None
    if first and progress.stands_alone(first):
        # What has been answered is changed in the seat's sheet meanwhile.
        questions = [first]
        if first.slot.topic not in PLACEMENTS:
            yield from _outright(race, first)
            return
    # Another sale is a tap on the world, unless it is the camera that has it wrong.
    shown = [asked for asked in questions if asked.slot.topic is not Topic.SALE or seen]
    if first and first.slot.topic is Topic.SETTLE:
        # Some further plays can follow a pass, so they are open already while a pass is only suggested.
        shown = [asked for asked in shown if asked is first or asked.question.given]
    changes = _told_apart(race, shown)
    if len(changes) > BUTTONS_SHOWN + 1 and not race.on_a_phone:
        changes[BUTTONS_SHOWN:] = [Control(say("race.control.more"), sheet=f"/race/seats/{seat}")]
    yield from changes
    if first and seen:
        accept = race.decide(first.slot, seen[0])
        yield Control(say("race.control.accept"), accept, look="accent", id=f"accept-{seat}", seen=(seen[1],))
    elif first and first.slot.topic in PLACEMENTS:
        yield from _placing(race, first)
    elif first and race.on_a_phone:
        label = say("race.control.done")
        accept = Button(label, "/api/next", {"answers": race.screen.running_game.suggestions(race.screen.viewer)})
        yield Control(label, accept, look="accent", id="done")


def _told_apart(race: RaceScreen, questions: list[Asked]) -> list[Control]:
    """Buttons that would read alike, as for two worlds in one Settle, name their answers."""
    changes = [change(race, asked) for asked in questions]
    labels = [control.label for control in changes]
    return [
        replace(control, label=say("race.control.or-other", answer=answer_label(asked)))
        if control.sheet and labels.count(control.label) > 1
        else control
        for asked, control in zip(questions, changes, strict=True)
    ]


def _placing(race: RaceScreen, asked: Asked) -> Iterator[Control]:
    options, slot = asked.question.options_with(None), asked.slot
    if race.view.with_takeovers and any(map(is_takeover, options)):
        yield Control(say("race.control.takeover"), sheet=f"/race/questions/{slot.key}?takeover=1", topic="takeover")
    if passing := next((option for option in options if option.id == asked.question.choice), None):
        label = say("race.control.pass") if passing.subject == PASS else passing.label
        yield Control(label, race.decide(slot, passing), id="done" if race.on_a_phone else f"pass-{slot.seat}")


def _outright(race: RaceScreen, asked: Asked) -> Iterator[Control]:
    """Each answer is a button if there is room, and else the suggested one is."""
    options, suggested = asked.question.options, asked.question.choice
    few = len(options) <= BUTTONS_SHOWN
    for option in (option for option in options if few or option.id == suggested):
        look = "wordy accent" if option.id == suggested else "wordy"
        yield Control(option.label, race.decide(asked.slot, option), look=look, topic=asked.slot.topic)
    if not few:
        yield replace(change(race, asked), label=say("race.control.change"))


def start_worlds_fit(seats: int, worlds: int) -> bool:
    """As tiles in a lane of the tablet."""
    return worlds <= START_WORLDS_IN_A_ROW * (2 if seats <= SEATS_WITH_TWO_ROWS else 1)


def _start_worlds(race: RaceScreen, asked: Asked) -> tuple[Tile, ...]:
    if asked.slot.topic is not Topic.START_WORLD or asked.question.given or race.seen(asked):
        return ()
    if not start_worlds_fit(len(race.players), len(asked.question.options)) and not race.on_a_phone:
        return ()
    return tuple(
        replace(tiles.tile(asked.turn.deck[card]), tap=race.decide(asked.slot, option), warning=option.warning)
        for option in sorted(asked.question.options, key=lambda option: option.id)
        if isinstance(option.subject, Placement) and (card := option.subject.card)
    )


def _reopened(race: RaceScreen, seat: int) -> Iterator[Control]:
    """Questions of earlier phases that a change has opened again, or that could not be assumed."""
    phase = progress.latest(race.state)
    shown = (phase.round, phase.index) if phase and race.in_a_round else None
    for asked in race.state.unanswered():
        slot = asked.slot
        if slot.seat == seat and race.state.is_due(slot.round, slot.phase) and (slot.round, slot.phase) != shown:
            label = answer_label(asked)
            label = say("race.control.check-again", n=slot.round, answer=label) if slot.round else label
            yield Control(label, sheet=f"/race/questions/{slot.key}", look="reopened")


def _answers(race: RaceScreen, seat: int, prompt: Prompt) -> Iterator[Control]:
    numbers = all(isinstance(option.subject, int) for option in prompt.options)
    for option in prompt.options[: NUMBERS_SHOWN - 2] if prompt.options[NUMBERS_SHOWN:] else prompt.options:
        look = f"{'number' if numbers else ''} {'accent' if option.id == prompt.suggested else ''}"
        button = blocks.answer(race.screen, prompt, option)
        yield Control(option.label, button, look=look, topic=prompt.kind, detail=option.detail)
    if prompt.options[NUMBERS_SHOWN:] or prompt.unlisted:
        yield Control(verbatim("…"), sheet=f"/race/seats/{seat}?numbers=1", look="number")


def _counter(race: RaceScreen, seat: int) -> Counter | None:
    prompt, chips = race.prompt(Kind.CHIPS, seat), race.view.seats[seat].chips
    if prompt is None:
        return None
    steps = [(option, step.chips) for option in prompt.options if isinstance(step := option.subject, ChipStep)]
    buttons = ((replace(blocks.answer(race.screen, prompt, option), enabled=chips + n >= 0), n) for option, n in steps)
    return Counter(chips, tuple(buttons))


def _entering(race: RaceScreen, seat: int, prompt: Prompt) -> Iterator[Control]:
    own = race.view.seats[seat]
    if race.on_a_phone:
        yield replace(that_is_all(race, seat, prompt), id="done", look="accent")
    elif not prompt.suggested and (own.chips or own.other):
        # Next passes over a seat without cards, but its player may have counted them by hand.
        yield replace(that_is_all(race, seat, prompt), id=f"done-{seat}")


def that_is_all(race: RaceScreen, seat: int, prompt: Prompt) -> Control:
    done = next(option for option in prompt.options if option.subject is Finish.DONE)
    button = blocks.answer(race.screen, prompt, prompt.option(prompt.suggested) or done)
    return Control(done.label, replace(button, warning=uncounted(race, [seat]) or button.warning))


def uncounted(race: RaceScreen, seats: list[int]) -> Message | None:
    """What to say before these seats are scored, if their pictures have raised doubts that nobody has settled."""
    unsure = tuple(player(seat) for seat in seats if race.doubts(seat))
    return say("race.check.unchecked", n=len(unsure), players=unsure) if unsure else None
