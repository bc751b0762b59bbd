"""What a screen says of one seat: who it is, one large line for what it does now, and its figures."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from companion.games.race.pages import doubts, face_down, progress
from companion.games.race.pages.race_screen import RaceScreen
from companion.games.race.pages.view import SeatView
from companion.games.race.rules import moments, prompts
from companion.games.race.rules.actions import Action, Phase
from companion.games.race.rules.ending import Stage
from companion.games.race.rules.face_down import is_secret
from companion.games.race.rules.prompts import Kind
from companion.games.race.rules.record import PlayedPhase
from companion.games.race.rules.turn import Line, Outcome, Takeover, Topic
from companion.play.messages import Message, clauses, say
from companion.web.rendering.blocks import Player

PLACING = (Phase.DEVELOP, Phase.SETTLE)
GAINING = (Phase.CONSUME, Phase.PRODUCE)
# The lines of a placement that say only how it was made, or what its tile shows.
NOT_DUE = ("race.declare", "race.allowed-by", "race.replace", "race.comes-with-good")


@dataclass(frozen=True, slots=True)
class Part:
    text: Message
    # Set where the line covers several phases.
    phase: Phase | None = None


@dataclass(frozen=True, slots=True)
class Note:
    line: Line
    phase: Phase | None = None


@dataclass(frozen=True, slots=True)
class Due:
    """What the seat pays and gets in a phase that its line has just left."""

    phase: Phase
    # The card that it placed, or else the phase.
    source: Message
    text: Message


@dataclass(frozen=True, slots=True)
class Told:
    """From most to least needed, which is the order in which a crowded screen keeps them."""

    parts: tuple[Part, ...] = ()
    alerts: tuple[Message, ...] = ()
    more: tuple[Message, ...] = ()
    notes: tuple[Note, ...] = ()
    done: bool = False
    # The line is what the camera suggests.
    seen: bool = False
    # The rest matters as much as the line, as a discount does beside military.
    decisive: bool = False
    # A crowded screen keeps these longer than the alerts.
    due: tuple[Due, ...] = ()


@dataclass(frozen=True, slots=True)
class Score:
    total: int
    # It counts suggestions that nobody has accepted yet, or chips that nobody has confirmed.
    expected: bool


@dataclass(frozen=True, slots=True)
class Prestige:
    count: int
    leader: bool


@dataclass(frozen=True, slots=True)
class Head:
    player: Player
    lit: bool
    told: Told
    # In one row or two.
    figures: tuple[Message, ...]
    # Where the large line does not say it: that the pick is in, or is awaited.
    pick: Message | None
    picked: bool
    # This round's, face up.
    actions: tuple[Action, ...]
    prestige: Prestige | None
    score: Score | None


def head(race: RaceScreen, seat: int) -> Head:
    """As the tablet and the display show it. A phone has a line of its own."""
    own, line = race.view.seats[seat], told(race, seat)
    pick = _pick_status(race, own)
    if any(part.text == pick for part in line.parts):
        pick = None
    lit = seat in (race.view.winners or race.awaited)
    tracked = race.state.tracks_empires
    # The goals take the place of the list of phases, which says who picked what.
    actions = race.state.round.pick(seat).actions if race.view.goals and race.in_a_round else ()
    prestige = Prestige(own.prestige, race.view.leader == seat) if tracked and own.prestige is not None else None
    figures = _figures(race, own)
    return Head(race.players[seat], lit, line, figures, pick, own.picked, actions, prestige, score(race, seat))


def score(race: RaceScreen, seat: int) -> Score | None:
    own = race.view.seats[seat]
    # Chips without a tableau are no score.
    if own.score is None or not (race.state.tracks_empires or own.done or own.tableau or race.screen.proposals(seat)):
        return None
    return Score(race.expected[seat], race.expected[seat] != own.score.total or bool(doubts.uncounted(race, seat)))


def _figures(race: RaceScreen, own: SeatView) -> tuple[Message, ...]:
    if own.hand is None:
        return (say("race.cards", n=len(own.tableau)),) if own.tableau else ()
    cards = say("race.lane.cards", n=len(own.tableau), limit=own.ends_at)
    return clauses((cards, doubts.chips(race, own.seat))), say("race.lane.hand", n=own.hand)


def _pick_status(race: RaceScreen, own: SeatView) -> Message | None:
    if not race.in_a_round:
        return None
    if own.picked and not race.view.picks_shown:
        return say("race.lane.tapped-in" if own.picked_by_table else "race.lane.pick-in")
    if race.state.round_over and own.seat in race.awaited:
        return say("race.lane.picking")
    if race.state.round_over and own.seat == race.view.picks_last and not own.picked:
        return say("race.lane.picks-last")
    # Someone else may have entered this round's pick for them.
    return say("race.lane.was-tapped-in") if own.actions_by_table and race.players[own.seat].has_phone else None


def told(race: RaceScreen, seat: int) -> Told:
    line = _now(race, seat)
    if not (race.in_a_round or race.view.stage is Stage.LAST_LOOK) or face_down.laid_now(race, seat):
        return line
    left = progress.just_left(race.state, seat)
    if race.state.tracks_empires and _is_past_the_round(race, seat):
        left += progress.being_played(race.state, seat)
    due = tuple(filter(None, (_due(phase, seat) for phase in left)))
    repeated = [(each.phase, text) for each in due for text in (each.source, each.text)]
    return replace(line, due=due, notes=tuple(n for n in line.notes if (n.phase, n.line.text) not in repeated))


def _is_past_the_round(race: RaceScreen, seat: int) -> bool:
    """The seat's line has gone on to what follows, though the round's last phases may still be played."""
    picked = race.view.seats[seat].picked or race.view.picks_shown
    return race.state.round_over and (picked or not race.in_a_round or race.question(seat) is not None)


def _due(phase: PlayedPhase, seat: int) -> Due | None:
    outcome = phase.outcomes[seat]
    if phase.phase in GAINING and outcome.headline != say("race.nothing"):
        return Due(phase.phase, phase.phase.label, outcome.headline)
    if phase.phase not in PLACING or not (outcome.placed or outcome.takeovers):
        return None
    shown = list(_told_by_takeovers(phase))
    texts = [text for text in _after_the_first_draw(outcome) if text not in shown and text.key not in NOT_DUE]
    return Due(phase.phase, outcome.headline, clauses(texts)) if texts else None


def _told_by_takeovers(phase: PlayedPhase) -> Iterator[Message]:
    """Their sums and results, which have had the whole screen."""
    for takeover in (each for outcome in phase.outcomes for each in outcome.takeovers):
        yield takeover.text
        yield from (line.text for line in (takeover.attack_line, takeover.defense_line) if line)


def _after_the_first_draw(outcome: Outcome) -> tuple[Message, ...]:
    return tuple(line.text for line in outcome.lines[bool(outcome.draw_before) + bool(outcome.discard_before) :])


def _now(race: RaceScreen, seat: int) -> Told:
    own, stage = race.view.seats[seat], race.view.stage
    if question := race.question(seat):
        return Told((Part(question.text),))
    if face_down.laid_now(race, seat):
        more = (say("race.lane.turned-when"),) if race.on_a_phone else ()
        return Told((Part(say("race.lane.face-down")),), tuple(_alerts(race, own)), more, done=True)
    if (asked := doubts.outright(race, seat)) and (asked.slot.round, asked.slot.phase) < (
        race.view.round,
        race.state.reached,
    ):
        return Told((Part(prompts.question(asked).text),), more=(say("race.sheet.round", n=asked.slot.round),))
    if race.in_a_round:
        return _tracked_round(race, own) if race.state.tracks_empires else _revealed_round(race, own)
    if stage is Stage.LAST_LOOK:
        counted = clauses((say("race.cards", n=len(own.tableau)), say("race.lane.chips", n=own.chips)))
        return Told((Part(counted),), tuple(_alerts(race, own)), notes=tuple(_earlier(race.state.current.phases, seat)))
    if stage is Stage.FINISHED or own.done:
        return _scored(own, finished=stage is Stage.FINISHED, tied=race.view.tied)
    return Told()


def _scored(own: SeatView, *, finished: bool, tied: bool) -> Told:
    sources = own.score.sources if own.score else ()
    more = [say("race.lane.source", source=item.source, n=item.vp) for item in sources]
    if own.score and tied and own.score.tiebreak is not None:
        more.append(say("race.lane.tie-break", n=own.score.tiebreak))
    return Told(more=tuple(more)) if finished else Told((Part(say("race.lane.all-in")),), more=tuple(more), done=True)


def _revealed_round(race: RaceScreen, own: SeatView) -> Told:
    picks = race.state.round.picks
    if not picks:
        return _between_rounds(race, own)
    return Told(tuple(map(Part, own.actions)), more=(picks[own.seat].bonuses,))


def _between_rounds(race: RaceScreen, own: SeatView) -> Told:
    """On a phone, the pick has a place of its own."""
    if own.shown_pick:
        return Told(tuple(map(Part, own.shown_pick)), done=own.picked)
    status = None if race.on_a_phone and race.prompt(Kind.ACTION, own.seat) else _pick_status(race, own)
    return Told((Part(status),), done=own.picked) if status else Told()


def _tracked_round(race: RaceScreen, own: SeatView) -> Told:
    state, seat = race.state, own.seat
    playing = () if _is_past_the_round(race, seat) else progress.being_played(state, seat)
    earlier = tuple(_earlier(state.current.phases[: playing[0].index] if playing else state.current.phases, seat))
    alerts = tuple(_alerts(race, own))
    if not playing:
        return replace(_between_rounds(race, own), alerts=alerts, notes=earlier)
    *unasked, last = playing
    line = _in_phase(race, last, seat)
    parts = [Part(_gist(phase, seat)[0], phase.phase) for phase in unasked]
    parts += (replace(part, phase=last.phase if unasked else None) for part in line.parts)
    lines = [Note(each) for phase in playing for each in phase.outcomes[seat].lines if each.why and not line.seen]
    return replace(line, parts=tuple(parts), alerts=(*line.alerts, *alerts), notes=(*lines, *earlier))


def _in_phase(race: RaceScreen, phase: PlayedPhase, seat: int) -> Told:
    outcome = phase.outcomes[seat]
    asked = next((a for a in phase.questions if a.slot.seat == seat and not a.question.given), None)
    if outright := doubts.outright(race, seat):
        # A bare "4 cards" would read as the number to discard.
        gain = say("race.lane.take", gain=outcome.headline) if phase.phase is Phase.CONSUME else outcome.headline
        return Told((Part(prompts.question(outright).text),), more=(gain,) if outcome.lines else ())
    if asked and (seen := race.seen(asked)):
        option = seen[0]
        more = (say("race.lane.seen"), *filter(None, [option.detail]))
        return Told((Part(option.label),), tuple(filter(None, [option.warning])), more, seen=True)
    if asked and asked.question.suggested is None:
        return Told((Part(say(f"race.ask.{asked.slot.topic}")),))
    if asked and progress.stands_alone(asked):
        prompt = prompts.question(asked)
        suggested = prompt.option(prompt.suggested)
        told_so_far = (suggested.detail,) if suggested and suggested.detail else _gist(phase, seat)
        if asked.slot.topic is Topic.PREVENT:
            told_so_far = (say("race.lane.costs-prestige"),)
        return Told((Part(prompt.text),), tuple(filter(None, [outcome.warning])), told_so_far[:2])
    if phase.phase is Phase.SEARCH and not outcome.questions:
        return Told()
    text, *rest = _gist(phase, seat)
    # A pass takes no list, so to say that the list is open would tell a face-down card from a pass.
    if asked and seat in race.screen.running_game.busy and not is_secret(race.state, asked.slot):
        rest = [say("race.lane.entering")]
    elif asked and phase.phase not in PLACING:
        rest = [say("race.lane.suggested")]
    elif asked and race.on_a_phone and race.state.face_down:
        rest.append(say("race.lane.stays-secret"))
    done = bool(outcome.questions) and phase.is_final_for(seat)
    decisive = bool(asked and rest) and phase.phase in PLACING
    return Told((Part(text),), tuple(filter(None, [outcome.warning])), tuple(rest), done=done, decisive=decisive)


def _gist(phase: PlayedPhase, seat: int) -> tuple[Message, ...]:
    """What the seat gets or pays, the chief thing first. A placed card needs no naming, since its tile is marked."""
    outcome = phase.outcomes[seat]
    texts = tuple(line.text for line in outcome.lines)
    takeovers = (each for other in phase.outcomes for each in other.takeovers)
    if takeover := next((each for each in takeovers if seat in (each.attacker, each.defender)), None):
        return _sums(takeover, settled=phase.decided)
    if phase.phase is Phase.START:
        return (outcome.headline, *texts)
    if phase.phase not in PLACING or (not outcome.placed and outcome.questions[0].given):
        return (outcome.headline,)
    if outcome.placed:
        return _after_the_first_draw(outcome) or (outcome.headline,)
    return texts or (say("race.lane.place-or-pass"),)


def _sums(takeover: Takeover, *, settled: bool) -> tuple[Message, ...]:
    result = takeover.text if settled else say("race.lane.so-far", result=takeover.text)
    if takeover.attack is None or takeover.defense is None:
        return (result,)
    return say("race.lane.sums", attack=takeover.attack, defense=takeover.defense), result


def _earlier(phases: Sequence[PlayedPhase], seat: int) -> Iterator[Note]:
    for phase in reversed(phases):
        outcome = phase.outcomes[seat]
        if phase.phase is not Phase.START and (phase.phase is not Phase.SEARCH or outcome.questions):
            yield Note(Line(outcome.headline, _gist(phase, seat) if outcome.placed else ()), phase.phase)


def _alerts(race: RaceScreen, own: SeatView) -> Iterator[Message]:
    if own.over_limit:
        discard = say("race.lane.over-limit", n=own.over_limit, limit=own.hand_limit)
        yield discard if race.state.round_over else say("race.lane.of-round", n=race.view.round - 1, text=discard)
    if own.salvaged:
        yield say("race.lane.salvage", n=own.salvaged)
    if own.reward:
        yield own.reward
    if last := progress.hurried(race.state):
        if salvaged := last.salvaged[own.seat]:
            yield say("race.lane.of-round", n=last.round.number, text=say("race.lane.salvage", n=salvaged))
        if last.rewards[own.seat].vp:
            yield say("race.lane.of-round", n=race.view.round, text=moments.reward_text(last.rewards[own.seat]))
    if assumed := [phase for phase in progress.so_far(race.state) if progress.was_assumed(phase, own.seat)]:
        what = tuple(p.outcomes[own.seat].headline if p.phase in PLACING else p.phase.label for p in assumed)
        yield say("race.lane.assumed", n=assumed[-1].round, answers=what)
