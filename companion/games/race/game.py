"""Race for the Galaxy, as the rest of the companion sees it."""

from companion.games.race.camera import faces, sightings
from companion.games.race.camera.layout import LAYOUT
from companion.games.race.cards import card_list
from companion.games.race.cards.catalogue import Set, all_sets, set_of, titles
from companion.games.race.cards.facts import Card
from companion.games.race.cards.list_items import set_named
from companion.games.race.pages import controls, layouts, next_game, routes, view
from companion.games.race.pages.sentences import SENTENCES
from companion.games.race.rules import commands, ending, entries, migrations, naming_goals, prompts
from companion.games.race.rules.entering import LARGEST
from companion.games.race.rules.scoring import Score
from companion.games.race.rules.state import State
from companion.play.messages import say, verbatim
from companion.play.protocol import Game
from companion.web.site import GamePages

# Beside the game and its pages: what the commands need in order to name cards and score one tableau.
__all__ = [
    "LARGEST",
    "PAGES",
    "RACE",
    "Card",
    "Score",
    "Set",
    "all_sets",
    "card_list",
    "entries",
    "set_named",
    "set_of",
    "titles",
]

COLOURS = ("blue", "orange", "green", "pink", "yellow", "purple")


def counts(state: State, seat: int) -> dict[str, int]:
    shown = state.derive(view.in_brief).seats[seat]
    if shown.hand is None:
        return {"chips": shown.chips}
    return {"chips": shown.chips, "hand": shown.hand, "prestige": shown.prestige or 0, "saved": shown.saved}


RACE = Game(
    name="race",
    state_type=State,
    start=commands.start,
    prompts=prompts.prompts,
    apply=commands.apply,
    describe=commands.describe,
    view=view.view,
    suggest=sightings.suggest,
    withdraw=commands.withdraw,
    unreveal=lambda state, seat: state.with_pick(seat, None),
    secret=view.secret,
    awaited=prompts.awaited,
    result=ending.result,
    standing=ending.standing,
    colours=lambda state: COLOURS[: len(state.seats)],
    options=commands.options,
    variant=commands.sets_played,
    migrations=(migrations.one_state_for_all_depths,),
    faces=faces.FACES,
    counts=counts,
    deal=naming_goals.deal,
)

PAGES = GamePages(
    RACE,
    verbatim("Race for the Galaxy"),
    SENTENCES,
    routes.routes,
    faces.titles,
    role=say("result.start-world"),
    bgg_id=28143,
    short_title=verbatim("Race"),
    summary=next_game.summary,
    options_for=next_game.options,
    unit=say("race.result.unit"),
    breaks_ties=True,
    card_layout=LAYOUT,
    takes_gallery_option=True,
    check_sheet=controls.check_sheet,
    assets=("race.css", "race-sheets.css", "race-check.css", "race.js", "race-fit.js"),
    table=layouts.table,
    seat=layouts.seat,
    display=layouts.display,
    moment=layouts.moment,
)
