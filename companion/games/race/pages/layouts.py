"""Which regions each kind of screen has, at any depth, and what fills it for a moment."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from companion.games.race.pages import controls, doubts, face_down, goals, lanes, picking, progress, rounds, tiles
from companion.games.race.pages.race_screen import Control, RaceScreen
from companion.games.race.pages.view import own_pick
from companion.games.race.rules import counting
from companion.games.race.rules.actions import Phase
from companion.games.race.rules.ending import Stage
from companion.games.race.rules.face_down import Turned
from companion.games.race.rules.moments import LAST_ROUND, GoalAwarded, Reveal
from companion.games.race.rules.prompts import Kind
from companion.games.race.rules.state import ShownPicks
from companion.games.race.rules.turn import Takeover
from companion.play.messages import Message, clauses, say
from companion.play.protocol import Moment
from companion.web.rendering import blocks
from companion.web.rendering.regions import Region
from companion.web.rendering.screens import Screen

# A longer name is set in smaller type, and so are all the others.
SHORT_NAME = 7
PICK = "race/regions/pick.html"


@dataclass(frozen=True, slots=True)
class Layout:
    colours: tuple[str, ...]
    long_names: bool
    # In a round of Reveal only, no tableau is known.
    with_tiles: bool
    with_goals: bool
    # A lane keeps room for them, so that its tiles stay put. The lighter depths have none.
    with_notes: bool


def _layout(race: RaceScreen) -> Layout:
    long_names = any(len(who.name) > SHORT_NAME for who in race.players)
    with_tiles = race.state.tracks_empires or not race.in_a_round
    colours = tuple(who.colour for who in race.players)
    return Layout(colours, long_names, with_tiles, bool(race.view.goals), race.state.tracks_empires)


def _tableau(race: RaceScreen, seat: int) -> Region:
    return Region(f"tiles-{seat}", "race/regions/tiles.html", race.shared(tiles.tappable, seat))


def _controls(race: RaceScreen, seat: int) -> Region:
    return Region(f"controls-{seat}", "race/regions/controls.html", controls.controls(race, seat))


def _entry(race: RaceScreen, seat: int) -> tuple[Region, ...]:
    entry = controls.entry(race, seat)
    return (Region(f"entry-{seat}", "race/regions/entry.html", entry),) if entry else ()


def _phases(race: RaceScreen) -> Region:
    return Region("phases", "race/regions/phases.html", race.shared(rounds.phases))


def table(screen: Screen) -> Region:
    race = RaceScreen(screen)
    inside = [Region("heading", "race/regions/heading.html", race.shared(rounds.heading))]
    for seat in race.state.seats:
        head = Region(f"head-{seat}", "race/regions/head.html", race.shared(lanes.head, seat), _entry(race, seat))
        inside += [head, _tableau(race, seat), _controls(race, seat)]
    if race.state.tracks_empires or race.in_a_round:
        inside.append(Region("pool", "race/regions/pool.html", rounds.pool(race)))
    if race.view.goals:
        inside.append(Region("goals", "race/regions/goals.html", race.shared(goals.cards)))
    elif race.in_a_round and not race.view.round:
        inside.append(Region("welcome", "race/regions/welcome.html", blocks.join_code(screen)))
    elif race.in_a_round:
        inside.append(_phases(race))
    buttons = Region("buttons", "race/regions/buttons.html", tuple(_table_buttons(race)), _next(race))
    inside += [blocks.corner(screen), blocks.rewind(screen), buttons]
    return Region("content", "race/table.html", _layout(race), tuple(inside))


def _table_buttons(race: RaceScreen) -> Iterator[Control]:
    view, screen = race.view, race.screen
    if not race.state.tracks_empires and not race.in_a_round:
        edition = say("race.light.second-edition" if view.edition == 2 else "race.control.first-edition")
        sets = clauses([*(each.label for each in view.sets[1:] or view.sets), edition])
        yield Control(sets, sheet="/race/sets", look="quiet sets")
    if view.goals_drawn and not view.round:
        yield Control(say("race.control.lay-out"), sheet="/race/goals")
    if naming := race.prompt(Kind.GOAL):
        look = "primary" if _goals_come_first(race) else "quiet"
        yield Control(naming.text, sheet="/race/goals/choose", look=look, id="name-goals")
    for prompt in (prompt for prompt in screen.prompts.values() if prompt.seat is None and prompt is not naming):
        look = "primary" if prompt.required and not prompt.suggested else ""
        for option in (option for option in prompt.options if option.id != prompt.suggested):
            yield Control(option.label, blocks.answer(screen, prompt, option), look=look, id=option.id)
    if any(prompt.kind == Kind.ACTION for prompt in screen.prompts.values()) and not doubts.picks_wait(race):
        seen = picking.turned_over(race)
        leads = race.state.round_over and not seen and not _goals_come_first(race) and not doubts.heading(race)
        label = say("race.control.tap-picks", n=view.round + 1) if leads else say("race.title.picks")
        yield Control(label, sheet=f"/race/picks?round={view.round}", look="primary" if leads else "", id="tap-picks")
        yield from filter(None, [seen])


def _goals_come_first(race: RaceScreen) -> bool:
    """A table that has begun to play without naming them is only reminded."""
    return race.prompt(Kind.GOAL) is not None and not race.view.round


def _next(race: RaceScreen) -> tuple[Region, ...]:
    view, screen = race.view, race.screen
    asked = (prompt for prompt in screen.prompts.values() if prompt.seat is None)
    if verdict := next(filter(None, (prompt.option(prompt.suggested) for prompt in asked)), None):
        return (blocks.next_button(screen, verdict.label),)
    if view.stage in (Stage.ENTERING, Stage.ASKING, Stage.TIE_BREAK):
        entering = [seat.seat for seat in view.seats if race.prompt(Kind.TABLEAU, seat.seat)]
        return (blocks.next_button(screen, _towards_the_result(race), controls.uncounted(race, entering)),)
    if (
        view.next
        and view.stage is Stage.PLAYING
        and not _goals_come_first(race)
        and (view.round or screen.running_game.suggestions(screen.viewer))
    ):
        return (blocks.next_button(screen, view.next),)
    return ()


def _towards_the_result(race: RaceScreen) -> Message:
    """Next passes over a seat without cards, a question without a suggestion, and whoever is still typing."""
    screen = race.screen
    accepted = screen.running_game.suggestions(screen.viewer)
    if all(prompt_id in accepted for prompt_id, prompt in screen.prompts.items() if prompt.required):
        return say("race.show-result")
    tableaus = sum(screen.prompts[prompt_id].kind == Kind.TABLEAU for prompt_id in accepted)
    if tableaus:
        return say("race.control.accept-tableaus", n=tableaus)
    return say("race.control.accept-suggestions")


def display(screen: Screen) -> Region:
    race = RaceScreen(screen)
    inside = [Region("heading", "race/regions/heading.html", race.shared(rounds.heading))]
    for seat in race.state.seats:
        head, untracked = race.shared(lanes.head, seat), race.in_a_round and not race.state.tracks_empires
        held = race.view.seats[seat].chips if untracked else race.shared(tiles.tableau, seat)
        line = (head.lit, head.told, head.pick if head.picked else None)
        inside += [
            Region(f"who-{seat}", "race/display/who.html", (head.player, head.prestige, head.score)),
            Region(f"tiles-{seat}", "race/display/held.html", held),
            Region(f"line-{seat}", "race/display/line.html", line),
        ]
    if race.view.goals:
        inside.append(Region("goals", "race/display/goals.html", race.shared(goals.cards)))
    elif race.in_a_round:
        inside.append(Region("phases", "race/display/phases.html", race.shared(rounds.phases)))
    if race.state.tracks_empires or race.in_a_round:
        inside.append(Region("pool", "race/display/pool.html", rounds.pool(race)))
    return Region("content", "race/display.html", _layout(race), tuple(inside))


def seat(screen: Screen) -> Region:
    race, own = RaceScreen(screen), screen.viewer.seat or 0
    head, pick = replace(race.shared(lanes.head, own), told=lanes.told(race, own)), _own_pick(race, own)
    choosing = any(region.template == PICK for region in pick)
    others = tuple(race.players[other] for other in race.awaited if other != own)
    inside = [
        Region("top", "race/regions/top.html", (head.player, head.score)),
        _tableau(race, own),
        Region("figures", "race/regions/figures.html", (head.figures, head.prestige, bool(race.view.goals))),
        Region("now", "race/regions/now.html", (_own_phase(race, head), head.told, _own_warning(race))),
        *_entry(race, own),
        face_down.own_card(race, own) or _controls(race, own),
        *pick,
        Region("others", "race/regions/others.html", (others, choosing and race.state.round_over)),
    ]
    if race.view.picks_shown or (race.in_a_round and race.view.round and not (choosing and race.state.tracks_empires)):
        inside.append(_phases(race))
    return Region("content", "race/seat.html", (head.player, _layout(race).with_tiles, choosing), tuple(inside))


def _own_phase(race: RaceScreen, head: lanes.Head) -> Phase | None:
    """The phase that the seat's line is about, unless the line names its own."""
    phase = progress.latest(race.state) if race.in_a_round and race.view.round else None
    if not progress.being_played(race.state, head.player.seat) or race.view.picks_shown:
        return None
    return phase.phase if phase and len(head.told.parts) == 1 and not race.question(head.player.seat) else None


def _own_warning(race: RaceScreen) -> Message | None:
    if looking := doubts.heading(race):
        return say("race.lead.own-pool") if counting.look_is_due(race.state) else looking[1]
    if race.view.stage is Stage.LAST_LOOK:
        return say("race.lead.own-last-look")
    if race.view.stage is Stage.LAST_ROUND:
        return clauses([say("race.end.pool"), say("race.lead.finish-round")])
    return rounds.pool(race).warning


def _own_pick(race: RaceScreen, own: int) -> tuple[Region, ...]:
    prompt, state, number = race.prompt(Kind.ACTION, own), race.state, race.view.round
    if prompt is None:
        return ()
    picked = race.view.seats[own].picked
    # While this round still has a question for the seat, a list of next round's actions would only mislead.
    if progress.has_questions(state, own):
        label = say("race.control.picked-early" if picked else "race.control.pick-early", n=number + 1)
        early = Control(label, sheet=f"/race/picks?round={number}", look="quiet")
        return (Region("pick", "race/regions/buttons.html", (early,)),)
    if picked:
        view = (number, own_pick(state, own), race.view.seats[own].picked_by_table)
        return (Region("pick", "race/regions/pick_in.html", view),)
    return (Region("pick", PICK, picking.picker(race, own, prompt)),)


def moment(screen: Screen, told: Moment) -> Region | None:
    race = RaceScreen(screen)
    match told.subject:
        case Reveal() as reveal:
            return Region("reveal", "race/moments/reveal.html", rounds.revealed(race, reveal))
        case ShownPicks() as shown:
            return Region("reveal", "race/moments/reveal.html", rounds.shown(race, shown))
        case GoalAwarded(goal=goal, seats=seats):
            takers = tuple(race.players[seat] for seat in seats)
            return Region("goal", "race/moments/goal.html", (goal, takers, told.brief))
        case Turned() as turned:
            return face_down.turning(race, turned)
        case Takeover() as takeover:
            sides = race.players[takeover.attacker], race.players[takeover.defender]
            return Region("takeover", "race/moments/takeover.html", (takeover, *sides))
    if told.kind == LAST_ROUND:
        return Region("last-round", "race/moments/last_round.html", (told.brief, told.subject))
    return None
