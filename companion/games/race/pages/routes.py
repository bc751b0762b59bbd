"""The sheets about a round: its picks, its questions, its help and the pool."""

from collections.abc import Iterable
from dataclasses import replace

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from companion.games.race.cards.catalogue import EXPANSIONS, Set, toggling
from companion.games.race.pages import check, controls, doubts, goals, next_game, picking, rounds, seat_sheets
from companion.games.race.pages.race_screen import RaceScreen
from companion.games.race.pages.sheets import Choice, Choices, of_this_round, opened
from companion.games.race.rules import corrections, ending, face_down, prompts
from companion.games.race.rules.actions import FIVE_PHASES, Phase
from companion.games.race.rules.empire import FULL_TABLEAU, HAND_LIMIT
from companion.games.race.rules.phases.placing import SHORTLIST
from companion.games.race.rules.picks import Pick
from companion.games.race.rules.prompts import Kind
from companion.games.race.rules.state import State
from companion.games.race.rules.subjects import Drafting
from companion.games.race.rules.turn import PLACEMENTS, Topic
from companion.play.messages import Message, say
from companion.play.protocol import Option
from companion.table.keys import Role
from companion.web.pages.table import DONE
from companion.web.rendering import blocks
from companion.web.rendering.search import found
from companion.web.serving import access

routes = Blueprint("race", __name__, url_prefix="/race", template_folder="templates", static_folder="static")
routes.register_blueprint(seat_sheets.routes)
routes.register_blueprint(goals.routes)
routes.register_blueprint(check.routes)
routes.add_app_template_global(next_game.boxes, "race_boxes")
routes.add_app_template_global(next_game.offered, "race_offers")


@routes.get("/picks")
def picks() -> ResponseReturnValue:
    race = opened()
    asked = [(seat, prompt) for seat in race.state.seats if (prompt := race.prompt(Kind.ACTION, seat))]
    # The sheet must not hide a question that the reveal is waiting for.
    if not asked or not of_this_round(race) or (doubts.picks_wait(race) and not race.on_a_phone):
        return DONE
    pickers = tuple(picking.picker(race, seat, prompt) for seat, prompt in asked)
    return race.screen.sheet("race/picks.html", (pickers, race.on_a_phone))


@routes.get("/seats/<int:seat>/prestige")
def prestige_card(seat: int) -> ResponseReturnValue:
    access.require_seat(seat)
    race = opened()
    prompt = race.prompt(Kind.ACTION, seat)
    if prompt is None or not of_this_round(race):
        return DONE
    then = None if race.on_a_phone else f"/race/picks?round={race.view.round}"
    special = [option for option, _ in _picks(prompt.options) if not picking.is_plain(option)]
    asking = (replace(option, warning=option.warning or picking.replacing(race, seat)) for option in special)
    choices = tuple(Choice(option.id, blocks.answer(race.screen, prompt, option), then=then) for option in asking)
    return _choices(race, Choices(race.players[seat], say("race.control.special"), say("race.sheet.special"), choices))


@routes.get("/seats/<int:seat>/pick")
def revealed_pick(seat: int) -> ResponseReturnValue:
    access.require_seat(seat)
    race = opened(full=False)
    state = race.state
    if not state.round.picks or not of_this_round(race):
        return DONE
    choices = []
    for option, pick in _picks(prompts.pick_options(state, spent=seat in state.spent)):
        button = blocks.correction(option.label, {"kind": "pick", "seat": seat, "choice": option.id}, option.warning)
        choices.append(Choice(option.id, replace(button, detail=option.detail), pick.id == state.round.picks[seat].id))
    title = say("race.sheet.revealed", n=state.round.number)
    return _choices(race, Choices(race.players[seat], title, say("race.sheet.another-pick"), tuple(choices)))


def _picks(options: Iterable[Option]) -> list[tuple[Option, Pick]]:
    """Each option says what its pick gives."""
    return [(replace(o, detail=o.subject.bonuses), o.subject) for o in options if isinstance(o.subject, Pick)]


def _choices(race: RaceScreen, view: Choices) -> str:
    return race.screen.sheet("race/choices.html", view)


@routes.get("/questions/<key>")
def question(key: str) -> ResponseReturnValue:
    race = opened(full=True)
    asked = corrections.find(race.state, key)
    slot, prompt = asked.slot, prompts.question(asked)
    access.require_seat(slot.seat)
    if "takeover" in request.args:
        prompt = replace(
            prompt, text=say("race.sheet.takeover"), options=tuple(filter(controls.is_takeover, prompt.options))
        )
    elif slot.topic in PLACEMENTS:
        # No start world is likelier than another.
        by_name = slot.topic is Topic.START_WORLD
        options = found(sorted(prompt.options, key=lambda option: option.id) if by_name else prompt.options)
        unsearched = slot.round and not request.args.get("q", "").strip()
        shortlist = min(1 + SHORTLIST, sum(not option.warning for option in options)) if unsearched else 0
        values = {"asked": asked, "prompt": prompt, "options": options, "shortlist": shortlist}
        # Everyone is shown what a photo shows.
        values["photo"] = not (race.on_a_phone and face_down.is_secret(race.state, slot))
        return race.screen.render("race/place.html", decide=race.decide, **values)
    plan = f"/race/seats/{slot.seat}/plan"
    choices = tuple(
        Choice(o.id, race.decide(slot, o), o.id == prompt.suggested, plan if isinstance(o.subject, Drafting) else None)
        for o in prompt.options
    )
    return _choices(race, Choices(race.players[slot.seat], prompt.text, say("race.sheet.round", n=slot.round), choices))


@routes.get("/seats/<int:seat>/plan")
def plan(seat: int) -> ResponseReturnValue:
    access.require_seat(seat)
    race = opened(full=True)
    prompt = race.prompt(Kind.PLAN_STEP, seat)
    if prompt is None:
        return DONE
    choices = tuple(Choice(option.id, blocks.answer(race.screen, prompt, option)) for option in prompt.options)
    so_far = race.view.seats[seat].draft
    return _choices(race, Choices(race.players[seat], prompt.text, None, choices, so_far, race.screen.id(prompt)))


@routes.get("/round")
def round_help() -> ResponseReturnValue:
    race = opened()
    rows, chosen = rounds.phases(race).rows, request.args.get("phase")
    played = (Phase.SEARCH, *FIVE_PHASES) if race.state.with_prestige else FIVE_PHASES
    texts = {phase: (say(f"race.help.{phase}"), say(f"race.help.{phase}.bonus")) for phase in played}
    laying = say("race.help.face-down-phone" if race.state.face_down else "race.help.face-down")
    running = [row.phase for row in rows if row.status != "skipped"]
    catching_up = None
    if race.state.tracks_empires and race.in_a_round and not race.on_a_phone:
        at = next((index for index, phase in enumerate(running) if phase == chosen), None)
        catching_up = "/race/catch-up" if at is None else f"/race/catch-up?round={race.view.round}&phase={at}"
    variants = {"goals": race.view.goals, "takeovers": race.view.with_takeovers, "prestige": race.state.with_prestige}
    variants |= {"assumed": race.state.record.asks_chips}
    extras = (say(f"race.help.{variant}") for variant, in_play in variants.items() if in_play)
    afterwards = (say("race.help.limit", n=HAND_LIMIT), *_the_end(race.state), *extras)
    view = (race.view.advanced, rounds.phases(race), texts, laying, chosen, afterwards, catching_up)
    return race.screen.sheet("race/round.html", view)


def _the_end(state: State) -> list[Message]:
    texts = [say("race.help.end", n=FULL_TABLEAU)]
    if Set.REBEL_VS_IMPERIUM in state.record.sets:
        texts.append(say("race.help.end-fortress"))
    return [*texts, say("race.help.end-prestige")] if state.with_prestige else texts


@routes.get("/pool")
def pool() -> ResponseReturnValue:
    race = opened()
    dealt = ending.CHIPS_A_PLAYER * len(race.players)
    sources = [(say("race.help.pool", n=ending.CHIPS_A_PLAYER), dealt)]
    if race.view.pool_size > dealt:
        sources.append((say("race.help.leader-chips"), race.view.pool_size - dealt))
    held = [(race.players[seat.seat], seat.chips) for seat in race.view.seats]
    return race.screen.sheet("race/pool.html", (sources, held, rounds.pool(race), _the_end(race.state)))


@routes.get("/sets")
def sets() -> ResponseReturnValue:
    race = opened(Role.TABLE, full=False)
    record = race.state.record
    toggled = {each: toggling(record.sets, each) for each in EXPANSIONS}
    return race.screen.sheet("race/sets.html", (record.sets, record.edition, toggled))
