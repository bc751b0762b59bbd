"""Before the first turn: the secret choice of aliens, then the checklist. Other commands pass through to the game."""

from dataclasses import replace
from typing import Final

from companion.games.cosmic.aliens import ALIENS
from companion.games.cosmic.rules import commands, draft, face_down, prompts, seating, subjects
from companion.games.cosmic.rules.draft import Draft, Hand
from companion.games.cosmic.rules.history import State
from companion.games.cosmic.rules.labels import tell
from companion.games.cosmic.rules.seating import Checklist
from companion.games.cosmic.rules.subjects import Question, Topic
from companion.play.messages import Message, player
from companion.play.protocol import Answer, Command, Moment, Option, Prompt, Step
from companion.play.refusals import BadInput, Outdated

ALIEN: Final = "alien"
FIRST_PLAYER: Final = "first-player"
# The kind of the moment in which all the aliens are shown. Its subject is their ids, by seat.
REVEAL: Final = "aliens"
REVEAL_SECONDS: Final = 6


def deal(state: State, seed: int) -> State:
    return replace(state, draft=draft.dealt(state.draft, seed)) if state.draft else state


def withdraw(state: State, seat: int) -> State:
    return replace(state, draft=draft.redealt(state.draft, seat)) if state.draft else face_down.withdraw(state, seat)


def secret(state: State, seat: int) -> Message | None:
    if state.draft is None:
        return face_down.secret(state, seat)
    chosen = state.draft.hands[seat].chosen
    return ALIENS[chosen].title if chosen else None


def open_prompts(state: State) -> tuple[Prompt, ...]:
    """The game's own are open beside the checklist, so a table that needs none simply plays on."""
    if state.draft:
        return tuple(_choice(seat, hand) for seat, hand in enumerate(state.draft.hands))
    playing = prompts.prompts(state)
    return (*playing, _first_player(state)) if state.checklist else playing


def awaited(state: State) -> tuple[int, ...]:
    """Nobody is hurried while the table is being laid."""
    if state.checklist and not state.draft:
        return ()
    seats = {prompt.seat for prompt in state.derive(open_prompts) if prompt.required and not prompt.answered}
    return tuple(sorted(seat for seat in seats if seat is not None))


def _choice(seat: int, hand: Hand) -> Prompt:
    text = tell("ask.alien", player=player(seat))
    return Prompt(
        f"{ALIEN}@{seat}/{hand.redeals}",
        seat,
        ALIEN,
        text,
        tuple(
            Option(name, ALIENS[name].title, detail=ALIENS[name].summary, subject=subjects.Alien(name))
            for name in hand.aliens
        ),
        required=hand.chosen is None,
        secret=True,
        answered=hand.chosen is not None,
        subject=Question(Topic(ALIEN, seat), None, text, None, standing=False, heading=text),
        private=True,
    )


def _aliens(state: State) -> list[str | None]:
    return [seated.alien for seated in state.position.players]


def _first_player(state: State) -> Prompt:
    p, text = state.position, tell("ask.first-player")
    fixed = seating.must_start(p, _aliens(state))
    objection = None if fixed is None else tell("warn.goes-first", player=player(fixed))
    options = tuple(
        Option(f"player:{seat}", player(seat), None if seat == fixed else objection, subject=subjects.Player(seat))
        for seat in p.seats
    )
    question = Question(Topic(FIRST_PLAYER, None), None, text, None, standing=True, heading=text)
    suggested = None if fixed is None else options[fixed].id
    return Prompt(FIRST_PLAYER, None, FIRST_PLAYER, text, options, suggested, required=False, subject=question)


def _answered(state: State, command: Command) -> tuple[Prompt, Option] | None:
    """For an answer to one of the set-up's own questions."""
    if state.checklist is None or not isinstance(command, Answer):
        return None
    own = (prompt for prompt in state.derive(open_prompts) if prompt.kind in (ALIEN, FIRST_PLAYER))
    prompt = next((prompt for prompt in own if prompt.key == command.key), None)
    if prompt is None:
        return None
    if option := prompt.option(command.choice):
        return prompt, option
    raise BadInput("cosmic.refusal.no-choice", choice=command.choice[:60])


def apply(state: State, command: Command) -> State:
    if state.checklist is None:
        return commands.apply(state, command)
    match _answered(state, command):
        case Prompt(seat=int(seat)), Option(subject=subjects.Alien(name)) if state.draft:
            chosen = state.draft.with_hand(seat, replace(state.draft.hands[seat], chosen=name))
            all_in = all(hand.chosen for hand in chosen.hands)
            return _reveal(state, chosen, state.checklist) if all_in else replace(state, draft=chosen)
        case _, Option(subject=subjects.Player(seat)):
            p = seating.seated(state.checklist.empty_table, _aliens(state), seat, state.position.depth)
            return State(p, (), p, state.count, rewritten=state.count)
    if state.draft:
        raise Outdated("cosmic.refusal.choosing")
    after = commands.apply(state, command)
    changes_alien = not isinstance(command, Answer) and command.fields.get("kind") == ALIEN
    return after if changes_alien else replace(after, checklist=None)


def _reveal(state: State, chosen: Draft, checklist: Checklist) -> State:
    """The seed and the declined aliens are not kept."""
    aliens, p = [hand.chosen for hand in chosen.hands], state.position
    fixed = seating.must_start(p, aliens)
    p = seating.seated(checklist.empty_table, aliens, p.encounter.offense if fixed is None else fixed, p.depth)
    return State(p, (), p, checklist=replace(checklist, flares=draft.flares(chosen) if checklist.has_flares else ()))


def describe(before: State, command: Command, after: State) -> Step:
    match _answered(before, command):
        case None:
            return commands.describe(before, command, after)
        case _, Option(subject=subjects.Player(seat)):
            starts = tell("step.starts", player=player(seat))
            return Step(starts, moments=(Moment(FIRST_PLAYER, starts),))
        case Prompt(seat=int(seat)), _ if after.draft:
            return Step(tell("step.chosen", player=player(seat)), seat)
    aliens = tuple(name for name in _aliens(after) if name)
    cast = tuple(tell("plays-as", player=player(seat), alien=ALIENS[name].title) for seat, name in enumerate(aliens))
    revealed = tell("step.aliens", cast=cast)
    return Step(revealed, reveal=True, moments=(Moment(REVEAL, revealed, subject=aliens, seconds=REVEAL_SECONDS),))
