"""What the tablet puts between the two sides, or in their place, while something has to be entered."""

from dataclasses import dataclass, replace
from typing import Final, TypeAlias

from companion.games.cosmic.pages import battle, controls, planets, questions
from companion.games.cosmic.pages.controls import Control
from companion.games.cosmic.pages.desk import Desk, Step, question
from companion.games.cosmic.pages.questions import Group, Question
from companion.games.cosmic.pages.view import PartyView, SideView
from companion.games.cosmic.rules import subjects
from companion.games.cosmic.rules.counts import USUAL_DEFENDERS
from companion.games.cosmic.rules.encounter import Stage
from companion.games.cosmic.rules.labels import tell, unnumbered
from companion.games.cosmic.rules.places import FULL_FLEET
from companion.games.cosmic.rules.sides import Side
from companion.play.messages import Message, verbatim
from companion.play.protocol import Prompt
from companion.web.rendering.blocks import Player
from companion.web.rendering.regions import Region

SIZES: Final = range(1, FULL_FLEET + 1)
# So many fit beside the names at destiny, where one tap on a planet then names the defense and aims the gate.
MOST_SYSTEMS: Final = 4
MOST_IN_A_SYSTEM: Final = 6

System: TypeAlias = tuple[Control, tuple[planets.Planet, ...]]


def stage(desk: Desk) -> Region:
    view = desk.view
    if desk.questions:
        first = questions.build(desk, desk.questions[0], with_suggestion=False)
        waiting = questions.others(desk, desk.questions[1:])
        if first.map:
            return _planets(desk, first, waiting)
        middle = Region("middle", "cosmic/asking.html", (first, waiting))
    else:
        middle = _middle(desk)
    if view.stage is Stage.END:
        return battle.result(desk, middle if desk.questions else None)
    return battle.stage(desk, *battle.parties(desk), middle, *(_extras(desk, side) for side in Side))


def _middle(desk: Desk) -> Region:
    match desk.step:
        case Step.DESTINY:
            return Region("middle", "cosmic/destiny.html", _destiny(desk, desk.in_front[0]))
        case Step.SHIPS:
            return _halves(*(_ships(desk, side) for side in desk.view.sides))
        case Step.ALLIES:
            rows = tuple(_ally(desk, seat) for seat in desk.view.timing_order[len(Side) :])
            return Region("middle", "cosmic/allies.html", tuple(row.name for row in rows), rows)
        case Step.CARDS:
            return _halves(*(questions.cards(desk, side.seat) for side in desk.view.sides))
    return battle.tallies(desk)


def _halves(*asked: Question | None) -> Region:
    halves = (Region(f"half-{side}", "cosmic/half.html", (side, q)) for side, q in zip(Side, asked, strict=False))
    return Region("middle", "cosmic/halves.html", None, tuple(halves))


def _destiny(desk: Desk, prompt: Prompt) -> tuple[Question, Message | None, tuple[System, ...]]:
    (cards,) = (asked := questions.build(desk, prompt)).groups
    colours = tuple(control for control in cards.controls if control.who and control.who.seat != desk.view.offense)
    rest = (
        replace(control, label=tell("screen.own-colour"), who=None) if control.who else replace(control, detail=None)
        for control in cards.controls
        if control not in colours
    )
    others = Group(None, "answers", tuple(rest))
    if desk.view.depth == "full" and len(colours) <= MOST_SYSTEMS:
        systems = tuple((name, planets.system(desk, prompt, name.who.seat)) for name in colours if name.who)
        if all(len(there) <= MOST_IN_A_SYSTEM for _, there in systems):
            return replace(asked, groups=(others,)), None, systems
    groups = (Group(None, "people", colours), others)
    return replace(asked, groups=groups), None if desk.view.depth == "full" else tell("help.regroup"), ()


def _resize(party: PartyView, n: int, side: Side | None = None) -> Control:
    """A number that was given stays where it was, and its neighbours change it."""
    warning = tell("warn.too-many-ships", n=party.most) if party.most and n > party.most else None
    joining = {"side": side} if side else {}
    control = controls.correct(tell("ships", n=n), warning, kind="fleet", seat=party.seat, value=n, **joining)
    return replace(control, face=verbatim(n), style="doubtful" if warning else "")


def _given(control: Control) -> Control:
    return replace(control, send=None, style="given")


def _ships(desk: Desk, side: SideView) -> Question:
    attacks = side.side is Side.OFFENSE
    kind, party = "launch" if attacks else "defenders", side.parties[0]
    prompt = desk.prompt(kind, side.seat)
    if prompt:
        keys = [questions.key(desk, prompt, option) for option in prompt.options]
    else:
        sizes = SIZES if attacks else range(USUAL_DEFENDERS + 1)
        keys = [_given(_resize(party, n)) if n == party.ships else _resize(party, n) for n in sizes]
    title = tell("screen.sends" if attacks else "screen.defends-with")
    return Question(kind, desk.players[side.seat], title, (Group(None, "sizes", tuple(keys)),))


@dataclass(frozen=True, slots=True)
class Ally:
    who: Player
    # The numbers of ships that join each side, with the colour of its main player.
    sides: tuple[tuple[Side, str, tuple[Control, ...]], ...]
    # Picks the ships planet by planet, or takes the answer back.
    sheet: str | None
    declined: bool


def _ally(desk: Desk, seat: int) -> Region:
    prompt, sides = desk.prompt("ally", seat), []
    joined = [(side.side, party) for side in desk.view.sides for party in side.parties if party.seat == seat]
    for side in desk.view.sides:
        if prompt:
            fleets = ((o.subject, o) for o in prompt.options if isinstance(o.subject, subjects.Fleet))
            sizes = {fleet.size: option for fleet, option in fleets if fleet.side is side.side}
            keys = [questions.key(desk, prompt, sizes[n]) if n in sizes else _none(n) for n in SIZES]
        else:
            on, party = joined[0] if joined else (None, PartyView(seat, 0, None, assumed=False))
            keys = [_resize(party, n, side.side) for n in SIZES]
            keys = [_given(key) if (on, party.ships) == (side.side, n) else key for n, key in enumerate(keys, 1)]
        if desk.view.depth == "full":
            pick = controls.choose(desk, prompt, side.side, tell("ally.pick", side=side.name))
            keys.append(replace(pick, face=verbatim(""), style=f"{pick.style} by-planet"))
        sides.append((side.side, desk.players[side.seat].colour, tuple(keys)))
    sheet = controls.question_sheet(prompt) if prompt else f"/cosmic/allies/{seat}" if joined else None
    return Region(
        f"ally-{seat}", "cosmic/ally.html", Ally(desk.players[seat], tuple(sides), sheet, not (prompt or joined))
    )


def _none(n: int) -> Control:
    return Control(tell("ships", n=n), face=verbatim(n))


def _extras(desk: Desk, side: Side) -> Region:
    buttons = []
    if desk.view.stage in (Stage.ALLIANCE, Stage.PLANNING, Stage.REVEAL) and desk.step in (Step.CARDS, Step.REVEAL):
        buttons.append(Control(tell("screen.ally"), sheet=f"/cosmic/sides/{side}/allies", id=f"join-{side}"))
    if desk.step is Step.REVEAL and any(shown.card for shown in desk.view.sides):
        sheet = f"/cosmic/sides/{side}/reinforcements"
        buttons.append(Control(tell("screen.reinforce"), sheet=sheet, id=f"reinforce-{side}"))
    # A question takes the place of the totals, and with them of the cards that it is about.
    hidden = (shown for shown in desk.view.sides if desk.questions and shown.side is side and shown.face is not None)
    cards = tuple(card for shown in hidden for card in battle.cards(desk, shown))
    return Region(f"extras-{side}", "cosmic/extras.html", (side, tuple(buttons), cards))


@dataclass(frozen=True, slots=True)
class Summary:
    """The battle, while planets have the screen."""

    sides: tuple[tuple[Player, int | None], ...]
    text: Message
    settled: bool


def _planets(desk: Desk, asked: Question, waiting: tuple[Control, ...]) -> Region:
    view, prompt = desk.view, desk.questions[0]
    sides = tuple((desk.players[side.seat], side.total) for side in view.sides) or ((desk.players[view.offense], None),)
    news = tell("outcome.agreed") if view.stage is Stage.TERMS else view.result
    summary = Summary(sides, news or unnumbered(view.headline), settled=news is not None)
    warp = tuple((desk.players[player.seat], player.warp) for player in view.players)
    placing = (asked, question(prompt).owed or 0, questions.off_planet(desk, prompt), waiting)
    inside = (
        Region("placing", "cosmic/placing.html", placing),
        Region("summary", "cosmic/summary.html", summary),
        Region("warp", "cosmic/warp.html", warp),
    )
    return Region("stage", "cosmic/planets.html", None, inside)
