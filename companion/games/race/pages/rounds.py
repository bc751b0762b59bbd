"""What a screen says of the whole table: where the round stands, who is awaited, and the pool."""

import sys
from collections.abc import Iterator
from dataclasses import dataclass, replace

from companion.games.race.pages import doubts, progress
from companion.games.race.pages.race_screen import RaceScreen
from companion.games.race.rules import moments
from companion.games.race.rules.actions import FIVE_PHASES, Phase
from companion.games.race.rules.ending import Stage
from companion.games.race.rules.moments import Reveal, RunningPhase
from companion.games.race.rules.picks import Pick
from companion.games.race.rules.prompts import Kind
from companion.games.race.rules.record import Round
from companion.games.race.rules.state import ShownPicks, State
from companion.play.messages import Message, say
from companion.web.rendering.blocks import Player

# The stages that are no part of a round, each with its title. What the table is asked there stands beside it.
TITLES = {
    Stage.OVERRUN: "race.title.wait",
    Stage.LAST_LOOK: "race.title.last-look",
    Stage.TIE_BREAK: "race.title.tie-break",
    Stage.ENTERING: "race.title.scoring",
    Stage.ASKING: "race.title.almost",
    Stage.FINISHED: "race.title.result",
}
LEADS = {
    Stage.TIE_BREAK: "race.lead.tie-break",
    Stage.ENTERING: "race.lead.scoring",
    Stage.ASKING: "race.lead.almost",
}


@dataclass(frozen=True, slots=True)
class Heading:
    round: int
    # Those being played. With none, there is a title.
    phases: tuple[Phase, ...]
    title: Message | None
    lead: Message | None
    awaited: tuple[Player, ...]
    everyone: bool


@dataclass(frozen=True, slots=True)
class PhaseRow:
    phase: Phase
    # skipped, done, open or ahead
    status: str
    bonuses: tuple[tuple[Player, Message], ...] = ()


@dataclass(frozen=True, slots=True)
class Phases:
    round: int
    rows: tuple[PhaseRow, ...]
    # Whose pick is still to come, while the others' lie face up.
    last: Player | None = None


@dataclass(frozen=True, slots=True)
class Pool:
    left: int
    size: int
    warning: Message | None


def heading(race: RaceScreen) -> Heading:
    stage, number = race.view.stage, race.view.round
    rows = race.shared(phases).rows if race.in_a_round else ()
    playing = tuple(dict.fromkeys(row.phase for row in rows if row.status == "open"))
    following = next((row.phase.label for row in rows if row.status == "ahead"), say("race.lead.picks"))
    asked = race.prompt(Kind.OVERRUN) or race.prompt(Kind.LAST_LOOK) or race.prompt(Kind.POOL_EMPTY)
    lead = asked.text if asked else say(LEADS[stage]) if stage in LEADS else None
    title: Message | None
    if looking := doubts.heading(race):
        (title, lead), playing = looking, ()
    elif stage in TITLES:
        title = say(TITLES[stage])
    elif playing:
        title, lead = None, lead or say("race.lead.then", next=following)
    elif race.state.round_over:
        title, lead = say("race.title.picks"), lead or say("race.lead.for-round", n=number + 1)
    else:
        two = any(each.deals_two_start_worlds for each in race.view.sets)
        title, lead = say("race.title.set-up"), say("race.lead.set-up-two" if two else "race.lead.set-up")
    awaited = tuple(race.players[seat] for seat in race.awaited)
    return Heading(number if playing else 0, playing, title, lead, awaited, len(awaited) == len(race.players))


def phases(race: RaceScreen) -> Phases:
    state = race.state
    if state.shown:
        return shown(race, state.shown)
    # Where the phases are not tracked, any of them may be under way.
    last_open = state.reached if state.tracks_empires else sys.maxsize
    return revealed(race, state.derive(_face_up), range(progress.behind(state, state.seats), last_open + 1))


def _face_up(state: State) -> Reveal:
    return moments.revealed(state.round)


def shown(race: RaceScreen, picks: ShownPicks) -> Phases:
    so_far = Round(race.view.round + 1, tuple(pick or Pick(()) for pick in picks.picks))
    return replace(revealed(race, moments.revealed(so_far)), last=race.players[picks.last])


def revealed(race: RaceScreen, reveal: Reveal, being_played: range = range(0)) -> Phases:
    return Phases(reveal.round, tuple(_rows(race, reveal.phases, being_played)))


def _rows(race: RaceScreen, running: tuple[RunningPhase, ...], being_played: range) -> Iterator[PhaseRow]:
    for phase in (Phase.SEARCH, *FIVE_PHASES):
        runs = [(index, each) for index, each in enumerate(running) if each.phase is phase]
        if not runs and phase in FIVE_PHASES:
            yield PhaseRow(phase, "skipped")
        for index, each in runs:
            status = "done" if index < being_played.start else "open" if index in being_played else "ahead"
            yield PhaseRow(phase, status, tuple((race.players[bonus.seat], bonus.text) for bonus in each.bonuses))


def pool(race: RaceScreen) -> Pool:
    view = race.view
    return Pool(view.pool, view.pool_size, None if view.stage is Stage.FINISHED else view.end_warning)
