"""The encounter as two sides with their totals between them. Every screen that only watches it gets the same views."""

from dataclasses import dataclass, replace
from typing import Final

from companion.games.cosmic.pages import controls, questions
from companion.games.cosmic.pages.controls import Control
from companion.games.cosmic.pages.desk import Desk, Step
from companion.games.cosmic.pages.view import PartyView, SideView
from companion.games.cosmic.rules.encounter import Stage
from companion.games.cosmic.rules.labels import side_name, signed, tell, unnumbered
from companion.games.cosmic.rules.places import FULL_FLEET
from companion.games.cosmic.rules.sides import Side, Term
from companion.play.messages import Message, players, verbatim
from companion.web.rendering.blocks import Player
from companion.web.rendering.regions import Region

# A side with more players than this gets a line for each.
MOST_ROOMY: Final = 2


@dataclass(frozen=True, slots=True)
class Member:
    who: Player
    role: Message
    alien: Message | None
    power_off: bool
    effect: str | None
    # None until ships can be sent.
    ships: int | None
    room: int = 0
    assumed: bool = False
    # Less and more, and the sheet that puts a wrong ally right.
    steps: tuple[Control, Control] | None = None
    sheet: str | None = None


@dataclass(frozen=True, slots=True)
class Party:
    side: Side
    members: tuple[Member, ...]
    crowded: bool


@dataclass(frozen=True, slots=True)
class Card:
    face: Message | None
    caption: Message | None
    style: str


@dataclass(frozen=True, slots=True)
class Tally:
    side: Side
    name: Message
    total: str | None
    # Each part of the sum, with the colour of whoever brought it.
    sum: tuple[tuple[str, str, Message], ...]
    cards: tuple[Card, ...]
    behind: bool
    # Before the reveal.
    ships: int | None
    sheet: str | None


@dataclass(frozen=True, slots=True)
class Banner:
    text: Message
    colour: str | None
    notes: tuple[Message, ...]
    # What the table is asked meanwhile, and what follows if nobody acts. The tablet has these in its bar.
    aside: tuple[Message, ...] = ()


def effect(desk: Desk, seat: int, alien: str) -> str | None:
    """What a power does to the totals, in a sign and a number."""
    terms = [term for side in desk.view.sides for term in side.terms if (term.seat, term.alien) == (seat, alien)]
    return _part(terms[0]).replace(" ", "") if terms else None


def _part(term: Term) -> str:
    return term.short or f"{signed(term.value)[0]} {abs(term.value)}"


def steps(desk: Desk, party: PartyView) -> tuple[Control, Control]:
    too_many = tell("warn.too-many-ships", n=party.most) if party.most and party.ships >= party.most else None
    less = controls.correct(tell("screen.one-ship-fewer"), kind="fleet", seat=party.seat, by=-1)
    more = controls.correct(tell("screen.one-more-ship"), too_many, kind="fleet", seat=party.seat, by=1)
    return less if party.ships else Control(less.label), replace(more, style="doubtful" if too_many else "")


def _member(desk: Desk, seat: int, role: Message, party: PartyView | None) -> Member:
    aliens = desk.view.players[seat].aliens
    alien = aliens[-1] if aliens else None
    member = Member(
        desk.players[seat],
        role,
        alien.name if alien else None,
        power_off=bool(alien and (alien.lost or alien.zapped)),
        effect=effect(desk, seat, alien.id) if alien and not desk.is_table else None,
        ships=party.ships if party else None,
    )
    if party is None:
        return member
    member = replace(member, room=max(0, min(party.most or 0, FULL_FLEET) - party.ships), assumed=party.assumed)
    if not desk.is_table or desk.view.winners:
        return member
    is_ally = seat not in (desk.view.offense, desk.view.defense)
    return replace(member, steps=steps(desk, party), sheet=f"/cosmic/allies/{seat}" if is_ally else None)


def _party(desk: Desk, side: Side) -> Region:
    view = desk.view
    shown = next((shown for shown in view.sides if shown.side is side), None)
    members: list[Member] = []
    if shown and view.target:
        members = [
            _member(desk, p.seat, tell("screen.ally") if at else shown.name, p) for at, p in enumerate(shown.parties)
        ]
    elif shown or side is Side.OFFENSE:
        members = [_member(desk, shown.seat if shown else view.offense, side_name(side), None)]
    return Region(f"party-{side}", "cosmic/party.html", Party(side, tuple(members), len(members) > MOST_ROOMY))


def cards(desk: Desk, side: SideView) -> list[Card]:
    if side.face is None:
        laid = any(p.answered for p in desk.asked if (p.kind, p.seat) == ("encounter-card", side.seat))
        return [Card(None, tell("face-down.laid") if laid else None, "back laid" if laid else "back")]
    style = controls.card_style(side.face)
    captions = {"attack": tell("screen.attack"), "worded": None}
    cards = [Card(controls.card_face(side.face), captions.get(style, side.card), style)]
    if isinstance(side.kicker, int):
        cards.append(Card(controls.kicker_face(side.kicker), tell("screen.kicker"), "kicker"))
    elif side.kicker:
        cards.append(Card(controls.kicker_face(side.kicker), None, "kicker worded"))
    if side.reinforcements:
        cards.append(Card(verbatim(signed(sum(side.reinforcements))), tell("screen.added"), "added"))
    return cards


def tally(desk: Desk, side: SideView) -> Region:
    view = desk.view
    if desk.totals_pending:
        side = replace(side, total=None, terms=())
    parts = tuple(
        (_part(term) if at else f"{term.value:02}".replace("-", "−"), _colour(desk, term.seat), term.text)
        for at, term in enumerate(side.terms)
    )
    before = view.stage in (Stage.LAUNCH, Stage.ALLIANCE, Stage.PLANNING)
    shown = Tally(
        side.side,
        side.name,
        None if side.total is None else str(side.total).replace("-", "−"),
        parts,
        tuple(cards(desk, side)) if before or side.face is not None else (),
        behind=view.winning_side is side.side.other,
        ships=sum(party.ships for party in side.parties) if before and view.target else None,
        sheet=f"/cosmic/sides/{side.side}" if desk.is_table else None,
    )
    return Region(f"tally-{side.side}", "cosmic/tally.html", shown)


def _colour(desk: Desk, seat: int | None) -> str:
    return "" if seat is None else desk.players[seat].colour


def tallies(desk: Desk) -> Region:
    return Region("middle", "cosmic/tallies.html", None, tuple(tally(desk, side) for side in desk.view.sides))


def banner(desk: Desk) -> Region:
    view, asked = desk.view, asking(desk)
    winner = next((side.seat for side in view.sides if side.side is view.winning_side), None)
    notes = [note for note in (view.why, view.deal.terms if view.deal else None) if note]
    if view.may_differ and not desk.is_table:
        notes.append(tell("why.may-differ", causes=view.may_differ))
    verdict = tell("outcome.agreed") if view.stage is Stage.TERMS else view.standing or view.result
    if verdict is None or desk.totals_pending:
        shown = Banner(view.headline if desk.is_table and desk.questions else asked, None, ())
    else:
        aside = () if desk.is_table or desk.step is Step.RESULT else (asked, *_follows(desk))
        shown = Banner(verdict, _colour(desk, winner) or "mint", tuple(map(desk.worded, notes)), aside)
    return Region("banner", "cosmic/banner.html", replace(shown, text=unnumbered(shown.text)))


def asking(desk: Desk) -> Message:
    if desk.step is Step.REVEAL and not desk.reinforcing:
        return tell("screen.last-play")
    return questions.title(desk, desk.questions[0]) if desk.questions else tell(f"screen.step.{desk.step}")


def _follows(desk: Desk) -> tuple[Message, ...]:
    view = desk.view
    if desk.step is Step.REVEAL and view.winning_side is Side.OFFENSE and view.at_stake and not view.may_differ:
        return (desk.worded(tell("screen.if-not", players=players(view.at_stake), n=len(view.at_stake))),)
    return ()


@dataclass(frozen=True, slots=True)
class Task:
    who: Player
    deeds: tuple[Message, ...]
    # For an attacker who may have had a colony there all along.
    resident: Control | None


def tasks(desk: Desk, seats: tuple[int, ...]) -> tuple[Task, ...]:
    view, found = desk.view, []
    for seat in seats:
        if deeds := tuple(line.text for line in view.instructions if line.seat == seat):
            prompt = desk.prompt("resident", seat) if view.winning_side is Side.OFFENSE else None
            resident = controls.answer(desk, prompt, prompt.options[0]) if prompt else None
            if resident:
                resident = replace(resident, label=tell("screen.already-there"))
            found.append(Task(desk.players[seat], deeds, resident))
    return tuple(found)


def _colours(desk: Desk) -> tuple[str, str]:
    return _colour(desk, desk.view.offense), _colour(desk, desk.view.defense)


def parties(desk: Desk) -> tuple[Region, ...]:
    return tuple(_party(desk, side) for side in Side)


def stage(desk: Desk, *inside: Region) -> Region:
    return Region("stage", "cosmic/battle.html", _colours(desk), (*inside, banner(desk)))


def watched(desk: Desk) -> Region:
    """On the display and the phones. They share all but the banner, which says "you" to a phone's owner."""
    return stage(desk, *desk.screen.shared(watched, lambda: (*parties(desk), tallies(desk))))


def result(desk: Desk, middle: Region | None = None) -> Region:
    """Once it is decided, the totals make room for what each player now does."""
    middle = middle or Region("middle", "cosmic/tasks.html", tasks(desk, desk.view.timing_order))
    inside = (*(tally(desk, side) for side in desk.view.sides), banner(desk), middle)
    return Region("stage", "cosmic/result.html", _colours(desk), inside)
