"""Cosmic Encounter as the table knows it."""

from typing import Final

from companion.games.cosmic import migrations
from companion.games.cosmic.aliens import ALIENS
from companion.games.cosmic.camera import faces
from companion.games.cosmic.camera import sightings as camera
from companion.games.cosmic.pages import next_game, routes, screens, set_up, view
from companion.games.cosmic.pages.sentences import SENTENCES
from companion.games.cosmic.rules import board, pregame, setup, victory
from companion.games.cosmic.rules.history import State
from companion.games.cosmic.rules.labels import tell, unnumbered
from companion.play.messages import say, verbatim
from companion.play.protocol import Game, Result
from companion.web.site import GamePages


def result(state: State) -> Result | None:
    return standing(state) if state.position.winners else None


def standing(state: State) -> Result:
    p = state.position
    scores = tuple(victory.score(p, seat) for seat in p.seats)
    return Result(
        winners=p.winners or victory.leaders(p),
        scores=scores,
        roles=tuple(ALIENS[player.alien].name if player.alien else "" for player in p.players),
        sources=tuple(((tell("foreign-colonies"), score),) for score in scores),
        rounds=(*state.rounds, scores),
    )


def counts(state: State, seat: int) -> dict[str, int]:
    me = state.derive(view.view).players[seat]
    piles = {pile.kind: pile.n for pile in me.piles}
    fleet = sum(party.ships for party in board.parties(state.position) if party.seat == seat)
    colonies = {"colonies": me.colonies, "homes": me.home_colonies}
    return {"hand": me.hand, "tokens": me.counters.get("tokens", 0), "fleet": fleet, **colonies, **piles}


COSMIC: Final[Game[State]] = Game(
    name="cosmic",
    state_type=State,
    start=setup.start,
    prompts=lambda state: state.derive(pregame.open_prompts),
    apply=pregame.apply,
    describe=pregame.describe,
    # A card that lies face down and a dealt alien are in no view, so every viewer sees the same.
    view=lambda state, viewer: state.derive(view.view),
    suggest=camera.suggest,
    withdraw=pregame.withdraw,
    secret=pregame.secret,
    awaited=pregame.awaited,
    deal=pregame.deal,
    redeal=pregame.deal,
    result=result,
    standing=standing,
    colours=lambda state: tuple(player.colour for player in state.position.players),
    variant=setup.boxes_played,
    migrations=(migrations.from_version_1, migrations.from_version_2),
    faces=faces.FACES,
    counts=counts,
    samples=(
        {"planets": 4, "aliens": ["virus", "macron", "zombie", "warrior"]},
        {"planets": 4, "aliens": ["pacifist", "human", "tripler", "vacuum"]},
        {"planets": 4, "aliens": ["anti-matter", "cudgel", "barbarian", "warpish"]},
    ),
)

# Its cards are told apart by their pictures and numbers, so the recogniser is given no titles.
PAGES: Final = GamePages(
    COSMIC,
    verbatim("Cosmic Encounter"),
    SENTENCES,
    routes.routes,
    dict,
    role=say("result.alien"),
    bgg_id=39463,
    short_title=verbatim("Cosmic"),
    summary=next_game.summary,
    options_for=next_game.options,
    personal_options=(next_game.ALIEN_OF,),
    unit=tell("result.unit"),
    on_screen=unnumbered,
    assets=("cosmic.css", "battle.css", "sheets.css", "set-up.css", "set-up.js"),
    table=set_up.before(screens.table),
    seat=set_up.before(screens.seat),
    display=set_up.before(screens.display),
    moment=set_up.moment,
)
