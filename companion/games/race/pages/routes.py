"""The sheets that open over a game of Race."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from companion.games.race.camera.faces import titles
from companion.games.race.camera.layout import LAYOUT
from companion.games.race.cards import texts
from companion.games.race.cards.catalogue import base_game
from companion.games.race.game import RACE
from companion.games.race.pages import catch_up as race_catch_up
from companion.games.race.pages import light_routes as race_light
from companion.games.race.pages import light_sentences
from companion.games.race.pages.sentences import SENTENCES
from companion.games.race.rules import commands as rules
from companion.games.race.rules import prompts
from companion.games.race.rules.phases import settle
from companion.games.race.rules.phases.placing import SHORTLIST
from companion.games.race.rules.state import State
from companion.games.race.rules.timeline import timeline
from companion.games.race.rules.turn import PLACEMENTS
from companion.play.messages import say, verbatim
from companion.play.protocol import Option
from companion.web.pages.table import DONE, playing
from companion.web.rendering.search import found
from companion.web.serving import access
from companion.web.site import GamePages

routes = Blueprint("race", __name__, url_prefix="/race", template_folder="templates", static_folder="static")
PAGES = GamePages(
    RACE,
    verbatim("Race for the Galaxy"),
    {**SENTENCES, **light_sentences.SENTENCES},
    routes,
    titles,
    role=say("result.start-world"),
    bgg_id=28143,
    card_layout=LAYOUT,
    takes_gallery_option=True,
    assets=("race.css", "race-light.css", "race.js", "race-light.js"),
)
routes.register_blueprint(race_light.routes)
routes.register_blueprint(race_catch_up.routes)


@routes.get("/questions/<key>")
def question(key: str) -> ResponseReturnValue:
    shown = playing(State)
    asked = rules.find(shown.running_game.state, key)
    access.require_seat(asked.slot.seat)
    prompt = prompts.question(asked)
    if asked.slot.topic in PLACEMENTS:
        options = found(prompt.options)
        unsearched = asked.slot.round and not request.args.get("q", "").strip()
        shortlist = min(1 + SHORTLIST, sum(not option.warning for option in options)) if unsearched else 0
        return shown.render("race/place.html", asked=asked, prompt=prompt, options=options, shortlist=shortlist)
    return shown.render("race/choose.html", asked=asked, prompt=prompt)


@routes.get("/picks")
def picks() -> ResponseReturnValue:
    shown = playing(State)
    still_open = any(prompt.kind == prompts.ACTION for prompt in shown.prompts.values())
    if not still_open or request.args.get("round") != str(shown.view.round):
        return DONE
    return shown.render("race/picks.html")


@routes.get("/round")
def round_help() -> ResponseReturnValue:
    return playing(State).render("race/round.html")


@routes.get("/pool")
def pool() -> ResponseReturnValue:
    return playing(State).render("race/pool.html")


@routes.get("/seats/<int:seat>")
def empire(seat: int) -> ResponseReturnValue:
    access.require_seat(seat)
    shown = playing(State)
    held = timeline(shown.running_game.state).empires[seat]
    return shown.render("race/empire.html", number=seat, military=list(settle.militaries(held)))


@routes.get("/seats/<int:seat>/plan")
def plan(seat: int) -> ResponseReturnValue:
    access.require_seat(seat)
    shown = playing(State)
    prompt = shown.prompt(kind=prompts.DRAFT, seat=seat)
    return shown.render("race/plan.html", number=seat, prompt=prompt) if prompt else DONE


@routes.get("/seats/<int:seat>/cards")
def add_card(seat: int) -> ResponseReturnValue:
    access.require_seat(seat)
    shown = playing(State)
    held = {card.id for card in shown.view.seats[seat].tableau}
    options = [
        Option(
            card.id,
            verbatim(card.name),
            warning=say("race.warning.second-copy") if card.id in held else None,
            detail=texts.describe_card(card),
        )
        for card in sorted(base_game(shown.view.edition).values(), key=lambda card: card.name)
        if card.copies > 1 or card.id not in held
    ]
    return shown.render("race/add.html", number=seat, options=found(options))


@routes.get("/seats/<int:seat>/cards/<card_id>")
def card(seat: int, card_id: str) -> ResponseReturnValue:
    access.require_seat(seat)
    shown = playing(State)
    placed = next((placed for placed in shown.view.seats[seat].tableau if placed.id == card_id), None)
    if placed is None:
        return DONE
    facts = base_game(shown.view.edition)[card_id]
    return shown.render(
        "race/card.html",
        number=seat,
        card=placed,
        summary=texts.describe_card(facts),
        powers=[(power.row, texts.describe_power(power)) for power in facts.powers],
        bonuses=[texts.describe_bonus(bonus) for bonus in facts.bonuses],
    )
