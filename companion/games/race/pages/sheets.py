"""What the routes of Race's sheets share."""

from flask import request

from companion.games.race.cards.texts import describe_card
from companion.games.race.pages.view import CardView, View
from companion.games.race.rules.corrections import Addition, additions
from companion.games.race.rules.prompts import Kind
from companion.games.race.rules.state import State
from companion.play.messages import clauses, say, verbatim
from companion.play.protocol import Option
from companion.play.refusals import Outdated
from companion.table.keys import Role
from companion.web.pages.table import playing
from companion.web.rendering.screens import Screen
from companion.web.rendering.search import found


def opened(*roles: Role, full: bool | None = None) -> tuple[Screen, State]:
    """A sheet may belong to the Full depth, to the lighter ones, or (for None) to all."""
    shown = playing(State, *roles)
    state: State = shown.running_game.state
    if full not in (None, state.tracks_empires):
        raise Outdated("moved-on")
    return shown, state


def still_picking(shown: Screen, state: State) -> bool:
    still_open = any(prompt.kind == Kind.ACTION for prompt in shown.prompts.values())
    return still_open and request.args.get("round") == str(state.round.number)


def placed(shown: Screen, seat: int, card_id: str) -> CardView | None:
    return next((card for card in shown.view_as(View).seats[seat].tableau if card.id == card_id), None)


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
