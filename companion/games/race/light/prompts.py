"""The questions that are open now."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from companion.games.race.cards.catalogue import Edition, Set, deck, set_of
from companion.games.race.light import ending, entries, picks
from companion.games.race.light.card_list import MOST_CARDS
from companion.games.race.light.ending import Stage
from companion.games.race.light.entries import Need, Topic
from companion.games.race.light.state import LightState
from companion.games.race.rules.actions import Action
from companion.games.race.rules.prompts import pick_key
from companion.play.messages import say, verbatim
from companion.play.protocol import Option, Prompt

ACTION, CHIPS, END, POOL_EMPTY, TABLEAU = "action", "chips", "end", "pool-empty", "tableau"
PLAY_ON, DONE, AS_SEEN = "play-on", "done", "as-seen"
# A larger number is a correction.
COUNTS = tuple(Option(str(count), verbatim(count)) for count in range(31))
CHIP_STEPS = tuple(Option(step, verbatim(step.replace("-", "−"))) for step in ("-1", "+1", "+5"))


def prompts(state: LightState) -> tuple[Prompt, ...]:
    stage = ending.stage(state)
    if stage is Stage.FINISHED:
        return ()
    # These stay open, so that every one of several quick taps counts.
    chips = (
        Prompt(f"{CHIPS}/{seat}", seat, CHIPS, say("race.light.ask.chips"), CHIP_STEPS, required=False)
        for seat in state.seats
    )
    if stage is Stage.PLAYING:
        return (*_picks(state), *chips, _end(state))
    if stage is Stage.LAST_ROUND:
        return (_pool_empty(state), *chips)
    tableaus = (_tableau(state, seat) for seat in state.seats if not state.entries[seat].done)
    return (*tableaus, *(_question(state, seat, need) for seat, need in ending.unanswered(state)), *chips)


@cache
def pick_options(*, advanced: bool, prestige: bool, spent: bool) -> tuple[Option, ...]:
    """A keypad has no key for the prestige card."""
    return tuple(
        Option(
            pick.id,
            pick.label,
            warning=say("race.light.warning.spent") if pick.special and spent else None,
            keys=() if pick.special else tuple(map(list(Action).index, pick.actions)),
        )
        for pick in picks.choices(advanced=advanced, prestige=prestige).values()
    )


def _picks(state: LightState) -> Iterator[Prompt]:
    for seat in state.seats:
        yield Prompt(
            key=pick_key(state.round.number, seat),
            seat=seat,
            kind=ACTION,
            text=say("race.ask.two-actions" if state.advanced else "race.ask.action"),
            options=pick_options(advanced=state.advanced, prestige=state.with_prestige, spent=state.has_spent(seat)),
            required=state.picks[seat] is None,
            secret=True,
            answered=state.picks[seat] is not None,
        )


def _end(state: LightState) -> Prompt:
    options = (Option(END, say("race.light.twelfth-card")),)
    return Prompt(f"{END}/{state.round.number}", None, END, say("race.light.ask.end"), options, required=False)


def _pool_empty(state: LightState) -> Prompt:
    options = (Option(END, say("race.light.score")), Option(PLAY_ON, say("race.play-on"), say("race.end.pool")))
    key = f"{POOL_EMPTY}/{state.round.number}"
    return Prompt(key, None, POOL_EMPTY, say("race.light.ask.pool-empty"), options, END)


@cache
def _card_options(sets: tuple[Set, ...], edition: Edition) -> tuple[tuple[str, Option], ...]:
    return tuple((card.name, Option(card.id, verbatim(card.name))) for card in deck(sets, edition).values())


def tableau_key(seat: int) -> str:
    return f"{TABLEAU}/{seat}"


def _tableau(state: LightState, seat: int) -> Prompt:
    held = set(state.entries[seat].names)
    done = Option(DONE, say("race.light.done"), odds=10)
    cards = _card_options(state.sets, state.edition) if len(held) < MOST_CARDS else ()
    options = (
        done if held else replace(done, warning=say("race.light.warning.no-cards")),
        Option(AS_SEEN, say("race.light.as-seen"), odds=0),
        *(option for name, option in cards if name not in held),
    )
    return Prompt(tableau_key(seat), seat, TABLEAU, say("race.light.ask.tableau"), options, DONE if held else None)


def need_key(seat: int, need: Need) -> str:
    return f"{need.topic}/{seat}/{need.card.id if need.card else ''}"


def _question(state: LightState, seat: int, need: Need) -> Prompt:
    text = say(f"race.light.ask.{need.topic}", card=need.card.name if need.card else "")
    options = COUNTS
    if need.topic is Topic.WHICH_CARD and need.card:
        options = tuple(
            Option(
                card.id,
                set_of(card.id).label,
                detail=say(f"race.light.{'defense' if card.military else 'cost'}", n=card.cost),
            )
            for card in entries.readings(state.entries[seat], need.card.id, state.mix)
        )
    # Many tableaus have no prestige and no tokens; the rest would be a guess. Nor may the Next that takes the other
    # tableaus answer for a player who is still counting.
    all_in = all(entry.done for entry in state.entries)
    suggested = "0" if all_in and need.topic in (Topic.PRESTIGE, Topic.ORB_TOKENS) else None
    return Prompt(need_key(seat, need), seat, need.topic.value, text, options, suggested)
