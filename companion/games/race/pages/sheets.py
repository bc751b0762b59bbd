"""What the routes of Race's sheets share."""

from dataclasses import dataclass

from flask import request

from companion.games.race.cards.texts import describe_card
from companion.games.race.pages.race_screen import RaceScreen
from companion.games.race.rules.corrections import Addition, additions
from companion.games.race.rules.state import State
from companion.play.messages import Message, clauses, say, verbatim
from companion.play.protocol import Option
from companion.play.refusals import Outdated
from companion.table.keys import Role
from companion.web.pages.table import playing
from companion.web.rendering.blocks import Button, Player
from companion.web.rendering.search import found


@dataclass(frozen=True, slots=True)
class Choice:
    id: str
    button: Button
    chosen: bool = False
    # The sheet that follows it. Without one, the sheet closes.
    then: str | None = None


@dataclass(frozen=True, slots=True)
class Choices:
    """A sheet of a few options."""

    player: Player
    title: Message
    note: Message | None
    choices: tuple[Choice, ...]
    # What has been chosen on the way here.
    so_far: tuple[Message, ...] = ()
    # The prompt of a step, after which the sheet stays open for the next.
    step: str | None = None


def opened(*roles: Role, full: bool | None = None) -> RaceScreen:
    """A sheet may belong to the Full depth, to the lighter ones, or (for None) to all."""
    race = RaceScreen(playing(State, *roles))
    if full not in (None, race.state.tracks_empires):
        raise Outdated("moved-on")
    return race


def of_this_round(race: RaceScreen) -> bool:
    """A sheet about one round's picks closes with the reveal."""
    return request.args.get("round") == str(race.view.round)


def cards_to_add(state: State, seat: int, *, second_copies: bool) -> list[Option]:
    """Those that fit what was typed."""
    held = state.empires[seat].tableau
    return found([_option(each) for each in additions(state, seat) if second_copies or each.card.id not in held])


def _option(addition: Addition) -> Option:
    card, detail = addition.card, describe_card(addition.card)
    if card.windfall:
        detail = clauses([detail, say("race.with-good" if addition.good else "race.without-good")])
    choice = f"{card.id}:bare" if card.windfall and not addition.good else card.id
    return Option(choice, verbatim(card.name), addition.warning, detail, subject=addition)
