"""The sheets of Race's lighter depths."""

from dataclasses import replace

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from companion.games.race.cards import card_list, texts
from companion.games.race.cards.catalogue import EXPANSIONS, Set, all_sets, namesakes, set_of, toggling
from companion.games.race.cards.facts import Card
from companion.games.race.pages.sheets import opened, placed, still_picking
from companion.games.race.rules import prompts
from companion.games.race.rules.corrections import check_seat
from companion.games.race.rules.picks import Pick
from companion.games.race.rules.state import State
from companion.play.messages import clauses, say, verbatim
from companion.play.protocol import Option
from companion.play.refusals import BadInput
from companion.play.search import LONGEST_QUERY
from companion.table.keys import Role
from companion.web.pages.table import DONE
from companion.web.rendering.screens import Screen
from companion.web.rendering.search import found
from companion.web.serving import access

routes = Blueprint("light", __name__, url_prefix="/light")


@routes.get("/seats/<int:seat>/prestige")
def prestige_card(seat: int) -> ResponseReturnValue:
    access.require_seat(seat)
    shown, state = opened(full=False)
    prompt = shown.prompt(kind=prompts.Kind.ACTION, seat=seat)
    if prompt is None or not still_picking(shown, state):
        return DONE
    options = [option for option in _explained(prompt.options) if not option.keys]
    return shown.render("race/light/prestige.html", number=seat, prompt=prompt, options=options)


@routes.get("/seats/<int:seat>/pick")
def revealed_pick(seat: int) -> ResponseReturnValue:
    access.require_seat(seat)
    shown, state = opened(full=False)
    if not state.round.picks or request.args.get("round") != str(state.round.number):
        return DONE
    options = prompts.pick_options(state, spent=seat in state.spent)
    chosen = state.round.picks[seat].id
    return shown.render("race/light/revealed.html", number=seat, options=_explained(options), chosen=chosen)


@routes.get("/sets")
def sets() -> ResponseReturnValue:
    shown, state = opened(Role.TABLE, full=False)
    toggled = {each: toggling(state.record.sets, each) for each in EXPANSIONS}
    return shown.render("race/light/sets.html", toggled=toggled)


@routes.get("/seats/<int:seat>")
def numbers(seat: int) -> ResponseReturnValue:
    shown, _ = _looking_at(seat)
    return shown.render("race/light/numbers.html", number=seat)


@routes.get("/seats/<int:seat>/cards")
def add_cards(seat: int) -> ResponseReturnValue:
    access.require_seat(seat)
    shown, state = opened(full=False)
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
    shown, state = _looking_at(seat)
    if (held := placed(shown, seat, card_id)) is None:
        return DONE
    facts = all_sets(state.record.edition)[card_id]
    return shown.render(
        "race/light/card.html",
        number=seat,
        card=held,
        facts=facts,
        summary=clauses((texts.summary(facts), set_of(card_id).label)),
        traits=texts.traits(facts),
        table=texts.table(facts),
        others=[(other, set_of(other).label) for other in namesakes(facts.name) if other != card_id],
    )


def _looking_at(seat: int) -> tuple[Screen, State]:
    """A tableau lies open, so any player may look at it."""
    shown, state = opened(full=False)
    check_seat(state, seat)
    return shown, state


def _explained(options: tuple[Option, ...]) -> list[Option]:
    return [replace(option, detail=option.subject.bonuses) for option in options if isinstance(option.subject, Pick)]


def _cards_on_offer(state: State, seat: int) -> list[Option]:
    """Until something is typed: the cards in play, start worlds first. Those held stay listed, so that none moves."""
    deck, searching = state.mix.deck, bool(request.args.get("q", "").strip())
    cards, held = (all_sets(state.record.edition), state.entries[seat].names) if searching else (deck, [])

    def option(card: Card) -> Option:
        if card.id in deck:
            shares_its_name = sum(other in deck for other in namesakes(card.name)) > 1
            detail = clauses([texts.summary(card), set_of(card.id).label]) if shares_its_name else texts.summary(card)
            return Option(card.id, verbatim(card.name), detail=detail)
        optional = card.start and set_of(card.id) is Set.BASE
        where = say("race.light.second-edition") if optional else set_of(card.id).label
        return Option(card.id, verbatim(card.name), say("race.light.warning.other-set", set=where), where)

    ordered = sorted(cards.values(), key=lambda card: (not card.start, card.name))
    return [option(card) for card in ordered if card.name not in held]
