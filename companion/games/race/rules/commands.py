"""Starting a game, and reading a command as a move."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Literal

from pydantic import Field, TypeAdapter

from companion.games.race.cards.card_list import Named
from companion.games.race.cards.catalogue import Edition, Set, all_sets, fit_together, played_with
from companion.games.race.cards.facts import Card
from companion.games.race.cards.goals import Goal
from companion.games.race.rules import corrections, counting, entering, face_down, flow, moments, naming_goals
from companion.games.race.rules.corrections import Change, Count, HandCounted
from companion.games.race.rules.counting import Counted, PoolSeen
from companion.games.race.rules.empire import Empire
from companion.games.race.rules.entering import LARGEST, Cards, Number, OrbTokens, Sets, TableauIn
from companion.games.race.rules.entries import Entry, Need, Needed
from companion.games.race.rules.moves import Decision, Fields, Move, Ruling, SeatFields, SecretPick
from companion.games.race.rules.naming_goals import GoalIds, GoalsNamed
from companion.games.race.rules.picks import Pick
from companion.games.race.rules.prompts import ChipStep, Finish, prompts, seen_card_key
from companion.games.race.rules.record import Record, Round, Slot
from companion.games.race.rules.state import Depth, State
from companion.games.race.rules.subjects import Drafting
from companion.play.messages import Message, clauses, say
from companion.play.protocol import Answer, Command, Prompt, Source, Step
from companion.play.refusals import BadInput, Outdated, parse

PLAYERS = range(2, 7)


class Options(Fields):
    depth: Literal["full", "reveal", "score"] = "full"
    # Without `expansions`, Full plays the base game. It takes the sets so that they are remembered for the game after.
    sets: Sets = Field(default_factory=list)
    expansions: bool = False
    # True has the companion draw them. A list names those that the table drew, and the rest are asked for.
    goals: bool | GoalIds = False
    takeovers: bool = False
    edition: Edition = 1
    advanced: bool = False
    hide_scores: bool = False
    face_down: bool = False
    ask_chips: bool = False

    @property
    def sets_played(self) -> tuple[Set, ...]:
        return played_with(self.sets if self.expansions or Depth(self.depth) is not Depth.FULL else ())


_FULL_CORRECTIONS: TypeAdapter[Move] = TypeAdapter(corrections.Corrections)
_LIGHTER_CORRECTIONS: TypeAdapter[Move] = TypeAdapter(entering.Corrections)


def start(seats: int, options: Mapping[str, object]) -> State:
    chosen = parse(TypeAdapter(Options), dict(options))
    depth = Depth(chosen.depth)
    full = depth is Depth.FULL
    sets = chosen.sets_played
    if full and not fit_together(sets):
        raise BadInput("race.refusal.mixed-sets")
    most = max(each.most_players for each in sets)
    if full and len(sets) > 1 and not min(PLAYERS) <= seats <= most:
        raise BadInput("race.refusal.players-for-sets", n=seats, most=most)
    if seats not in PLAYERS:
        raise BadInput("race.refusal.players" if full else "race.light.refusal.players", n=seats)
    if full and seats > most:
        raise BadInput("race.light.refusal.too-many-for-full", n=seats)
    if chosen.advanced and seats != 2:
        raise BadInput("race.refusal.advanced")
    if full and chosen.takeovers and not any(each.has_takeovers for each in sets):
        raise BadInput("race.refusal.no-takeovers")
    empires = (Empire(chosen.edition),) * seats if full else ()
    state = State(
        depth=depth,
        advanced=chosen.advanced,
        scores_hidden=chosen.hide_scores,
        record=Record(
            chosen.edition,
            sets,
            empires,
            (Round(0),),
            takeovers=full and chosen.takeovers,
            asks_chips=full and chosen.ask_chips,
        ),
        face_down=full and chosen.face_down,
        entered=(Entry(),) * seats,
        picks=(None,) * seats,
        ending="end" if depth is Depth.SCORE else None,
    )
    if full and chosen.goals is True:
        state = naming_goals.deal(replace(state, goals_by="seed"), state.seed)
    elif full and isinstance(chosen.goals, list):
        state = GoalsNamed(chosen.goals).apply(state)
    return flow.advance(state)


def options(state: State) -> dict[str, object]:
    """Those that a correction can change. The depth stays as it began, since the next game starts from these."""
    if state.tracks_empires:
        return {}
    sets = [each.value for each in state.record.sets]
    # Or a game that began at Full would count as the base game.
    expanded = {"expansions": True} if len(sets) > 1 else {}
    return {"sets": sets, "edition": state.record.edition, **expanded}


def sets_played(options: Mapping[str, object]) -> Message:
    expansions = parse(TypeAdapter(Options), dict(options)).sets_played[1:]
    return clauses(each.label for each in expansions or (Set.BASE,))


def apply(state: State, command: Command) -> State:
    return flow.move_on(_read(state, command).apply(state), command.seen if isinstance(command, Answer) else {})


def describe(before: State, command: Command, after: State) -> Step:
    step, turned = _step(before, command, after), list(face_down.turnings(before, after))
    # Like a reveal it is nobody's own step, so no seat can look at the cards and quietly take its own back.
    if turned and not step.reveal:
        step = Step(say("race.step.turned", cards=clauses(each.said for each in turned)))
    step = replace(step, moments=(*step.moments, *(each.moment for each in turned), *counting.moments(before, after)))
    settled = (*moments.takeovers(before, after), *moments.goals(before, after), *moments.rewards(before, after))
    reveal = (moments.shown_picks(after.shown) if after.shown else moments.reveal(after),) if step.reveal else ()
    return replace(step, moments=(*step.moments, *settled, *reveal, *moments.last_round(before, after)))


def _step(before: State, command: Command, after: State) -> Step:
    if after.shown and not before.shown:
        number, picks = after.round.number + 1, after.shown.picks
    elif after.round.number > before.round.number and after.round.picks:
        number, picks = after.round.number, after.round.picks
    else:
        return _read(before, command).describe(before, after)
    return Step(say("race.step.reveal", n=number, picks=clauses(moments.said(picks))), reveal=True)


def withdraw(state: State, seat: int) -> State:
    return face_down.withdrawn(state.with_pick(seat, None), seat)


def _read(state: State, command: Command) -> Move:
    if not isinstance(command, Answer):
        move = parse(_FULL_CORRECTIONS if state.tracks_empires else _LIGHTER_CORRECTIONS, dict(command.fields))
        if isinstance(move, SeatFields):
            corrections.check_seat(state, move.seat)
        return _told(state, move.read(state), command) if isinstance(move, Change) else move
    if asked := state.find(command.key):
        return _told(state, corrections.decision(asked, command.choice), command)
    prompt = next((prompt for prompt in prompts(state) if prompt.key == command.key), None)
    if prompt is None:
        raise Outdated("prompt-closed")
    return _answer(state, prompt, command)


def _told(state: State, decision: Decision, command: Command) -> Move:
    if command.source is Source.SEAT:
        return face_down.from_a_seat(state, decision)
    accepted = isinstance(command, Answer) and command.by_next and command.seen.get(command.key) != command.choice
    return replace(decision, unchecked=accepted and decision.subject == decision.asked.question.suggested)


def _answer(state: State, prompt: Prompt, answer: Answer) -> Move:
    option = prompt.option(answer.choice)
    match prompt.seat, prompt.subject, option and option.subject:
        case _, _, Ruling() | GoalsNamed() | PoolSeen() as move:
            return move
        case _, _, Goal() as goal:
            return GoalsNamed((*state.record.goals, goal.id))
        case int(seat), _, Pick() as pick:
            return SecretPick(seat, replace(pick, by_table=answer.source is Source.TABLE))
        case _, Slot() as slot, Drafting() as drafting:
            return Decision(corrections.find(state, slot.key), drafting)
        case int(seat), _, ChipStep(chips=more):
            return Number(kind="chips", seat=seat, value=min(LARGEST, max(0, state.entries[seat].chips + more)))
        case int(seat), _, Card() as card:
            return Cards(seat, [Named(card, certain=True)])
        case int(seat), _, Finish() as finish:
            return TableauIn(seat, seen_cards(seat, answer.seen) if finish is Finish.AS_SEEN else [])
        case int(seat), Need(topic=Needed.ORB_TOKENS, card=Card() as card), int(value):
            return OrbTokens(kind="orb-tokens", seat=seat, card=card.id, value=value)
        case int(seat), Need(topic=topic), int(value):
            return Number.model_validate({"kind": topic.value, "seat": seat, "value": value})
        case int(seat), Counted() as what, int(value):
            return Count.model_validate({"kind": what.value, "seat": seat, "value": value})
        case int(seat), None, int(value):
            return HandCounted(Count(kind="hand", seat=seat, value=value))
    raise BadInput("no-such-option", choice=answer.choice[:100])


def seen_cards(seat: int, seen: Mapping[str, str]) -> list[Named]:
    return [Named(all_sets(1)[card]) for key, card in seen.items() if key == seen_card_key(seat, card)]
