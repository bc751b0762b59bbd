"""The sheets that open over a game of Race: those of every depth, and those of the Full depth."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from companion.games.race.cards import texts
from companion.games.race.pages import catch_up, light_routes, next_game
from companion.games.race.pages.sheets import cards_to_add, opened, placed, still_picking
from companion.games.race.rules import corrections, prompts
from companion.games.race.rules.ending import LEADER_CHIPS
from companion.games.race.rules.phases import settle
from companion.games.race.rules.phases.placing import SHORTLIST
from companion.games.race.rules.turn import PLACEMENTS
from companion.web.pages.table import DONE
from companion.web.rendering.search import found
from companion.web.serving import access

routes = Blueprint("race", __name__, url_prefix="/race", template_folder="templates", static_folder="static")
routes.register_blueprint(light_routes.routes)
routes.register_blueprint(catch_up.routes)


routes.add_app_template_global(next_game.boxes, "race_boxes")


@routes.get("/picks")
def picks() -> ResponseReturnValue:
    shown, state = opened()
    return shown.render("race/picks.html") if still_picking(shown, state) else DONE


@routes.get("/pool")
def pool() -> ResponseReturnValue:
    shown, state = opened()
    return shown.render("race/pool.html", leader=LEADER_CHIPS if state.with_prestige else 0)


@routes.get("/questions/<key>")
def question(key: str) -> ResponseReturnValue:
    shown, state = opened(full=True)
    asked = corrections.find(state, key)
    access.require_seat(asked.slot.seat)
    prompt = prompts.question(asked)
    if asked.slot.topic in PLACEMENTS:
        options = found(prompt.options)
        unsearched = asked.slot.round and not request.args.get("q", "").strip()
        shortlist = min(1 + SHORTLIST, sum(not option.warning for option in options)) if unsearched else 0
        return shown.render("race/place.html", asked=asked, prompt=prompt, options=options, shortlist=shortlist)
    return shown.render("race/choose.html", asked=asked, prompt=prompt)


@routes.get("/round")
def round_help() -> ResponseReturnValue:
    shown, _ = opened(full=True)
    return shown.render("race/round.html")


@routes.get("/seats/<int:seat>")
def empire(seat: int) -> ResponseReturnValue:
    access.require_seat(seat)
    shown, state = opened(full=True)
    return shown.render("race/empire.html", number=seat, military=list(settle.militaries(state.empires[seat])))


@routes.get("/seats/<int:seat>/plan")
def plan(seat: int) -> ResponseReturnValue:
    access.require_seat(seat)
    shown, _ = opened(full=True)
    prompt = shown.prompt(kind=prompts.Kind.PLAN_STEP, seat=seat)
    return shown.render("race/plan.html", number=seat, prompt=prompt) if prompt else DONE


@routes.get("/seats/<int:seat>/cards")
def add_card(seat: int) -> ResponseReturnValue:
    access.require_seat(seat)
    shown, state = opened(full=True)
    return shown.render("race/add.html", number=seat, options=cards_to_add(state, seat, second_copies=True))


@routes.get("/seats/<int:seat>/cards/<card_id>")
def card(seat: int, card_id: str) -> ResponseReturnValue:
    access.require_seat(seat)
    shown, state = opened(full=True)
    if (held := placed(shown, seat, card_id)) is None:
        return DONE
    facts = state.record.deck[card_id]
    return shown.render(
        "race/card.html",
        number=seat,
        card=held,
        summary=texts.describe_card(facts),
        powers=[(power.row, power.describe()) for power in facts.powers],
        bonuses=[texts.describe_bonus(bonus) for bonus in facts.bonuses],
    )
