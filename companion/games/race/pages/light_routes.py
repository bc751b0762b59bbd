"""The sheets of Race's lighter depths."""

from dataclasses import replace

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from companion.games.race.cards.catalogue import EXPANSIONS, Set, all_sets, namesakes, set_of
from companion.games.race.cards.facts import Card
from companion.games.race.light import card_list, picks, prompts, texts, view
from companion.games.race.light.ending import LEADER_CHIPS
from companion.games.race.light.state import LightState
from companion.games.race.rules.ending import CHIPS_A_PLAYER
from companion.play.messages import clauses, say, verbatim
from companion.play.protocol import Option
from companion.play.refusals import BadInput
from companion.play.search import LONGEST_QUERY
from companion.table.keys import Role
from companion.web.pages.table import DONE, playing
from companion.web.rendering.screens import Screen
from companion.web.rendering.search import found
from companion.web.serving import access

routes = Blueprint("light", __name__, url_prefix="/light")


@routes.app_template_global()
def race_expansions() -> list[Set]:
    return list(EXPANSIONS)


@routes.app_template_global()
def at_a_lighter_depth(screen: Screen) -> bool:
    return isinstance(screen.running_game.state, LightState)


@routes.get("/picks")
def open_picks() -> ResponseReturnValue:
    shown = playing(LightState)
    return shown.render("race/light/picks.html") if _still_picking(shown) else DONE


@routes.get("/seats/<int:seat>/prestige")
def prestige_card(seat: int) -> ResponseReturnValue:
    access.require_seat(seat)
    shown = playing(LightState)
    prompt = shown.prompt(kind=prompts.ACTION, seat=seat)
    if prompt is None or not _still_picking(shown):
        return DONE
    options = [option for option in _explained(shown.running_game.state, prompt.options) if not option.keys]
    return shown.render("race/light/prestige.html", number=seat, prompt=prompt, options=options)


@routes.get("/seats/<int:seat>/pick")
def revealed_pick(seat: int) -> ResponseReturnValue:
    access.require_seat(seat)
    shown = playing(LightState)
    state: LightState = shown.running_game.state
    if not state.round.picks or request.args.get("round") != str(state.round.number):
        return DONE
    options = prompts.pick_options(advanced=state.advanced, prestige=state.with_prestige, spent=seat in state.spent)
    chosen = state.round.picks[seat].id
    return shown.render("race/light/revealed.html", number=seat, options=_explained(state, options), chosen=chosen)


@routes.get("/pool")
def pool() -> ResponseReturnValue:
    return playing(LightState).render("race/light/pool.html", each=CHIPS_A_PLAYER, leader=LEADER_CHIPS)


@routes.get("/sets")
def sets() -> ResponseReturnValue:
    return playing(LightState, Role.TABLE).render("race/light/sets.html")


@routes.get("/seats/<int:seat>")
def numbers(seat: int) -> ResponseReturnValue:
    return _looking_at(seat).render("race/light/numbers.html", number=seat)


@routes.get("/seats/<int:seat>/cards")
def add_cards(seat: int) -> ResponseReturnValue:
    access.require_seat(seat)
    shown = playing(LightState)
    state: LightState = shown.running_game.state
    typed = request.args.get("q", "")
    try:
        named, unread = card_list.sift(typed, state.mix.deck)
    except BadInput as refusal:
        # A refused sheet would close, and take what was typed with it.
        named, unread = [], [card_list.Unread(typed, refusal.message)]
    # One name is searched for as it is typed. Several are shown as they were understood.
    listed = len(named) + len(unread) > 1 or len(typed) > LONGEST_QUERY
    options = [] if listed else found(_cards_on_offer(state, seat))
    return shown.render(
        "race/light/add.html",
        number=seat,
        options=options,
        named=[] if options else named,
        unread=[] if options else unread,
        longest=card_list.LONGEST_LIST,
    )


@routes.get("/seats/<int:seat>/cards/<card_id>")
def card(seat: int, card_id: str) -> ResponseReturnValue:
    shown = _looking_at(seat)
    placed = next((placed for placed in shown.view.seats[seat].tableau if placed.id == card_id), None)
    if placed is None:
        return DONE
    facts = all_sets(shown.view.edition)[card_id]
    return shown.render(
        "race/light/card.html",
        number=seat,
        card=placed,
        facts=facts,
        summary=clauses((texts.summary(facts), set_of(card_id).label)),
        traits=texts.traits(facts),
        table=texts.table(facts),
        others=[(other, set_of(other).label) for other in namesakes(facts.name) if other != card_id],
    )


def _looking_at(seat: int) -> Screen:
    """A tableau lies open, so any player may look at it."""
    shown = playing(LightState)
    if seat not in shown.running_game.state.seats:
        raise BadInput("no-such-seat", seat=seat, last=len(shown.players) - 1)
    return shown


def _still_picking(shown: Screen) -> bool:
    still_open = any(prompt.kind == prompts.ACTION for prompt in shown.prompts.values())
    return still_open and request.args.get("round") == str(shown.view.round)


def _explained(state: LightState, options: tuple[Option, ...]) -> list[Option]:
    choices = picks.choices(advanced=state.advanced, prestige=state.with_prestige)
    return [replace(option, detail=view.bonuses(choices[option.id])) for option in options]


def _cards_on_offer(state: LightState, seat: int) -> list[Option]:
    """Until something is typed: the cards in play, start worlds first. Those held stay listed, so that none moves."""
    deck, searching = state.mix.deck, bool(request.args.get("q", "").strip())
    cards, held = (all_sets(state.edition), state.entries[seat].names) if searching else (deck, [])

    def option(card: Card) -> Option:
        if card.id in deck:
            shares_its_name = sum(other in deck for other in namesakes(card.name)) > 1
            detail = clauses([texts.summary(card), *[set_of(card.id).label] * shares_its_name])
            return Option(card.id, verbatim(card.name), detail=detail)
        optional = card.start and set_of(card.id) is Set.BASE
        where = say("race.light.second-edition") if optional else set_of(card.id).label
        return Option(card.id, verbatim(card.name), say("race.light.warning.other-set", set=where), where)

    ordered = sorted(cards.values(), key=lambda card: (not card.start, card.name))
    return [option(card) for card in ordered if card.name not in held]
