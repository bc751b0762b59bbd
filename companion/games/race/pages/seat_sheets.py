"""The sheets about one seat, at any depth: its score and corrections, one of its cards, and adding cards."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from companion.games.race.cards import card_list, texts
from companion.games.race.cards.catalogue import Set, all_sets, namesakes, set_of
from companion.games.race.cards.facts import Card, Special
from companion.games.race.pages import controls, doubts, tiles
from companion.games.race.pages.race_screen import Control, RaceScreen
from companion.games.race.pages.sheets import cards_to_add, opened
from companion.games.race.pages.tiles import Tableau, Tile
from companion.games.race.pages.turn_views import TurnView, turns
from companion.games.race.pages.view import CardView, SeatView
from companion.games.race.rules.corrections import check_seat
from companion.games.race.rules.empire import STARTING_HAND
from companion.games.race.rules.phases import settle
from companion.games.race.rules.prompts import Kind
from companion.games.race.rules.state import State
from companion.games.race.rules.subjects import Placement
from companion.games.race.rules.turn import Line
from companion.play.messages import Message, clauses, say, verbatim
from companion.play.protocol import Option
from companion.play.refusals import BadInput
from companion.play.search import LONGEST_QUERY
from companion.web.pages.table import DONE
from companion.web.rendering import blocks
from companion.web.rendering.blocks import Player
from companion.web.rendering.regions import Region
from companion.web.rendering.search import found
from companion.web.serving import access

routes = Blueprint("seat", __name__, url_prefix="/seats/<int:seat>")


@dataclass(frozen=True, slots=True)
class SeatSheet:
    player: Player
    seat: SeatView
    tableau: Tableau
    # Each phase within reach, with the buttons that change its answers.
    turns: tuple[tuple[TurnView, tuple[Control, ...]], ...]
    hand_rule: Message
    military: tuple[Line, ...]
    # Whether this screen may correct the seat.
    own: bool
    takes_cards: bool
    # Those that a stepper corrects, by the kind of correction.
    numbers: tuple[tuple[str, Message, int], ...]
    takes_other_points: bool
    buttons: tuple[Control, ...]
    # A phone has no menu, so its own seat's sheet has what one would.
    on_its_phone: bool


@dataclass(frozen=True, slots=True)
class CardSheet:
    player: Player
    card: CardView
    tile: Tile
    summary: Message
    traits: tuple[Message, ...]
    powers: tuple[tuple[str, Message], ...]
    table: tuple[tuple[int, Message], ...]
    scored: bool
    notes: tuple[Message, ...]
    buttons: tuple[Control, ...]


def _looking_at(seat: int) -> RaceScreen:
    """A tableau lies open, so any player may look at it."""
    race = opened()
    check_seat(race.state, seat)
    return race


@routes.get("")
def summary(seat: int) -> ResponseReturnValue:
    race = _looking_at(seat)
    state, own, may = race.state, race.view.seats[seat], race.screen.viewer.speaks_for(seat)

    def changes(turn: TurnView) -> tuple[Control, ...]:
        asked = filter(None, (state.find(question.key) for question in turn.questions if may))
        return tuple(controls.change(race, each) for each in asked)

    view = SeatSheet(
        player=race.players[seat],
        seat=own,
        tableau=tiles.tableau(race, seat),
        turns=tuple((turn, changes(turn)) for turn in sorted(turns(race.state, seat), key=lambda turn: -turn.round)),
        hand_rule=say("race.help.hand", first=STARTING_HAND, limit=own.hand_limit),
        military=tuple(settle.militaries(state.empires[seat])) if state.tracks_empires else (),
        own=may,
        # A player who is asked to count should not have to scroll past two rounds for the box.
        takes_cards="numbers" not in request.args if state.tracks_empires else not race.in_a_round,
        numbers=tuple(_numbers(own)),
        takes_other_points=not state.tracks_empires or any(each.has_side_game for each in race.view.sets),
        buttons=tuple(_seat_buttons(race, seat)) if may else (),
        on_its_phone=race.screen.viewer.seat == seat,
    )
    rewind = (blocks.rewind(race.screen),) if view.on_its_phone else ()
    return race.screen.draw(Region("sheet", "race/seat_sheet.html", view, rewind)).html()


def _numbers(own: SeatView) -> Iterator[tuple[str, Message, int]]:
    yield "chips", say("race.source.chips"), own.chips
    if own.hand is not None:
        yield "hand", say("race.sheet.hand"), own.hand
        if own.prestige is not None:
            yield "prestige", say("race.tally.prestige"), own.prestige
        if any(Special.STARTS_BY_SAVING in all_sets(1)[card.id].special for card in own.tableau):
            yield "saved", say("race.sheet.saved"), own.saved


def _seat_buttons(race: RaceScreen, seat: int) -> Iterator[Control]:
    if entering := race.prompt(Kind.TABLEAU, seat):
        yield replace(controls.that_is_all(race, seat, entering), id="seat-done", look="accent")
    if race.state.tracks_empires and race.state.with_prestige:
        spent = race.view.seats[seat].prestige_card_spent
        label = say("race.control.card-back" if spent else "race.control.card-spent")
        yield Control(label, blocks.correction(label, {"kind": "prestige-card", "seat": seat, "spent": not spent}))
    yield from doubts.confirmations(race, seat)
    if race.state.tracks_empires:
        yield Control(say("race.control.catch-up"), sheet="/race/catch-up")
    elif race.in_a_round and race.state.round.picks:
        yield Control(say("race.control.correct-pick"), sheet=f"/race/seats/{seat}/pick?round={race.view.round}")
    if race.on_a_phone and race.in_a_round:
        yield Control(say("race.control.help"), sheet="/race/round")


@routes.get("/cards/<card_id>")
def card(seat: int, card_id: str) -> ResponseReturnValue:
    race = _looking_at(seat)
    own, facts = race.view.seats[seat], all_sets(race.view.edition).get(card_id)
    held = next((card for card in own.tableau if card.id == card_id), None)
    if held is None or facts is None:
        return DONE
    notes = [each.note for each in (own.score.bonuses if own.score else ()) if each.id == card_id and each.note]
    # The lighter depths are not told whether the table plays with takeovers.
    takeovers = race.view.with_takeovers or not race.state.tracks_empires
    notes += texts.exceptions(facts, xenos=Set.XENO_INVASION in race.view.sets, takeovers=takeovers)
    view = CardSheet(
        player=race.players[seat],
        card=held,
        tile=next(tile for tile in tiles.tableau(race, seat).tiles if tile.id == card_id),
        summary=clauses((texts.describe_card(facts), set_of(card_id).label)),
        traits=tuple(texts.traits(facts)),
        powers=tuple(texts.powers(facts)),
        table=tuple(texts.table(facts)),
        scored=own.score is not None,
        notes=tuple(notes),
        buttons=tuple(_card_buttons(race, own, held, facts)) if race.screen.viewer.speaks_for(seat) else (),
    )
    return race.screen.sheet("race/card.html", view)


def _card_buttons(race: RaceScreen, own: SeatView, held: CardView, facts: Card) -> Iterator[Control]:
    def correction(label: Message, kind: str, **fields: object) -> Control:
        return Control(label, blocks.correction(label, {"kind": kind, "seat": own.seat, **fields}), id=kind)

    if race.state.tracks_empires:
        if facts.stockpiles and held.goods:
            more = correction(say("race.control.good-more"), "good", card=held.id, good=True, count=held.goods + 1)
            fewer = {"good": True, "count": held.goods - 1} if held.goods > 1 else {"good": False}
            yield from (
                replace(more, id="more-goods"),
                correction(say("race.control.good-fewer"), "good", card=held.id, **fewer),
            )
        elif facts.holds_goods:
            label = say("race.control.good-off" if held.has_good else "race.control.good-on")
            yield correction(label, "good", card=held.id, good=not held.has_good)
        placings = (
            asked.slot
            for asked in race.state.questions()
            if isinstance(placed := asked.question.subject, Placement) and placed.card == held.id
        )
        for slot in [slot for slot in placings if slot.seat == own.seat][-1:]:
            yield Control(say("race.control.another-card"), sheet=f"/race/questions/{slot.key}")
    else:
        for other in (other for other in namesakes(facts.name) if other != held.id):
            yield correction(say("race.control.namesake", set=set_of(other).label), "add-cards", cards=other)
        if facts.start and own.start_world != held.id:
            yield correction(say("race.control.start-world"), "start-world", card=held.id)
    yield correction(say("race.control.take-out"), "remove-card", card=held.id)


@routes.get("/cards")
def add_cards(seat: int) -> ResponseReturnValue:
    """One card with or without its good where the phases are tracked, and else as many as are typed."""
    access.require_seat(seat)
    race = opened()
    state, typed = race.state, request.args.get("q", "")
    if state.tracks_empires:
        return race.screen.render("race/add.html", number=seat, options=cards_to_add(state, seat, second_copies=True))
    try:
        named, unread = card_list.sift(typed, state.mix.deck)
    except BadInput as refusal:
        # A refused sheet would close, and take what was typed with it.
        named, unread = [], [card_list.Unread(typed, refusal.message)]
    # One name is searched for as it is typed. Several are shown as they were understood.
    listed = len(named) + len(unread) > 1 or len(typed) > LONGEST_QUERY
    options = [] if listed else found(cards_on_offer(state, seat))
    return race.screen.render(
        "race/add_list.html",
        seat=race.view.seats[seat],
        options=options,
        named=[] if options else named,
        unread=[] if options else unread,
        longest=card_list.LONGEST_LIST,
    )


def cards_on_offer(state: State, seat: int) -> list[Option]:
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
