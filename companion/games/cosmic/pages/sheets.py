"""The views of the sheets in which cards are played and an encounter is put right."""

from dataclasses import dataclass, replace
from typing import Final

from companion.games.cosmic.pages import battle, controls, entry, planets, questions
from companion.games.cosmic.pages.controls import Control
from companion.games.cosmic.pages.desk import Desk, question
from companion.games.cosmic.pages.questions import Group
from companion.games.cosmic.pages.view import SideView
from companion.games.cosmic.rules import commands, subjects
from companion.games.cosmic.rules.labels import tell, unnumbered
from companion.games.cosmic.rules.places import BESIDE, GATE, REMOVED, RETURNING, SUPPLY, WARP
from companion.games.cosmic.rules.prompts import FEWER, MORE
from companion.games.cosmic.rules.sides import Term
from companion.play.messages import Message, player, verbatim
from companion.web.rendering.blocks import Player

# Questions that the battle shows only now and then, or never.
OCCASIONAL: Final = ("new-hand", "invite", "aim", "resident", "hazard-warning")


@dataclass(frozen=True, slots=True)
class Choices:
    """A sheet that is nothing but groups of buttons."""

    title: Message
    groups: tuple[Group, ...]
    who: Player | None = None


def _outsiders(desk: Desk) -> list[int]:
    within = {party.seat for side in desk.view.sides for party in side.parties}
    return [seat for seat in desk.view.timing_order if seat not in within]


def _fleet(label: Message, seat: int, n: int, **fields: object) -> Control:
    return replace(controls.correct(label, kind="fleet", seat=seat, value=n, **fields), closes=True)


def joining(desk: Desk, side: SideView) -> Choices:
    def sizes(seat: int) -> tuple[Control, ...]:
        return tuple(
            replace(_fleet(tell("ships", n=n), seat, n, side=side.side), face=verbatim(n)) for n in entry.SIZES
        )

    groups = tuple(Group(None, "sizes", sizes(seat), desk.players[seat]) for seat in _outsiders(desk))
    return Choices(tell("screen.who-joins", side=side.name), groups)


def ally(desk: Desk, seat: int) -> Choices | None:
    """Whatever was wrong about an ally takes one tap here."""
    found = ((side, party) for side in desk.view.sides for party in side.parties[1:] if party.seat == seat)
    if (joined := next(found, None)) is None:
        return None
    side, party = joined
    others = tuple(
        replace(_fleet(player(other), other, party.ships, side=side.side, instead_of=seat), who=desk.players[other])
        for other in _outsiders(desk)
    )
    fixes = (
        _fleet(tell("screen.other-side"), seat, party.ships, side=side.side.other),
        _fleet(tell("screen.did-not-join"), seat, 0),
    )
    groups = (
        Group(None, "answers", fixes),
        *([Group(tell("screen.someone-else"), "answers", others)] if others else []),
    )
    return Choices(tell("screen.wrong-ally"), groups, desk.players[seat])


def reinforcing(desk: Desk, side: SideView) -> Choices:
    """That side's players come first, in the order in which they act."""
    own, groups = {party.seat for party in side.parties}, []
    for prompt in sorted(desk.of_kind("reinforce"), key=lambda prompt: prompt.seat not in own):
        keys = [
            controls.answer(desk, prompt, option, closes=True)
            for option in prompt.options
            if isinstance(option.subject, subjects.Reinforcement) and option.subject.side is side.side
        ]
        fold = next(option for option in prompt.options if option.id in (MORE, FEWER))
        face = verbatim("…" if fold.id == MORE else "−")
        keys.append(replace(controls.answer(desk, prompt, fold), face=face, then=None))
        groups.append(Group(None, "pad", tuple(keys), desk.players[prompt.seat or 0]))
    return Choices(tell("screen.reinforce-side", side=side.name), tuple(groups))


def zapping(desk: Desk, seat: int) -> Choices:
    zaps = tuple(controls.answer(desk, prompt, option, closes=True) for prompt, option in desk.zaps(seat))
    return Choices(tell("screen.used-earlier"), (Group(None, "answers", zaps),), desk.players[seat])


@dataclass(frozen=True, slots=True)
class Working:
    """A side's total line by line, and the ways to change it."""

    who: Player
    title: Message
    terms: tuple[Term, ...]
    total: int | None
    # The kinds of card to explain.
    explained: tuple[str, ...]
    fleets: tuple[tuple[Player, int, tuple[Control, Control]], ...]
    groups: tuple[Group, ...]
    rare: tuple[Control, ...]


def working(desk: Desk, side: SideView) -> Working:
    view, speaks_for = desk.view, desk.screen.viewer.speaks_for
    groups: list[Group] = []
    rare: tuple[Control, ...] = ()
    if prompt := desk.prompt("encounter-card", side.seat):
        groups = list(questions.build(desk, prompt, in_sheet=True).groups)
    elif side.card_move and speaks_for(side.seat) and not view.winners:
        usual, rare = (
            tuple(_change(side, side.card_move, choice.id, choice.label, choice.subject) for choice in choices)
            for choices in commands.alternatives(desk.screen.running_game.state, side.card_move)
        )
        groups = [Group(tell("screen.change-card"), "pad", tuple(key for key in usual if key.face))]
    if kicker := desk.prompt("kicker", side.seat):
        first, *rest = questions.build(desk, kicker, in_sheet=True).groups
        groups = [replace(first, title=tell("screen.kicker")), *rest, *groups]
    fleets = tuple(
        (desk.players[party.seat], party.ships, battle.steps(desk, party))
        for party in side.parties
        if speaks_for(party.seat) and side.face is not None and not view.winners
    )
    kinds = ("attack", "negotiate", "morph") if side.face is None else (controls.card_style(side.face),)
    title = side.card or tell("screen.card")
    return Working(desk.players[side.seat], title, side.terms, side.total, kinds, fleets, tuple(groups), rare)


def _change(side: SideView, move: int, choice: str, label: Message, subject: object) -> Control:
    control = controls.correct(label, kind="change", move=move, choice=choice, seat=side.seat)
    if not isinstance(subject, subjects.Card):
        return control
    style = "given" if subject.card == side.face else controls.card_style(subject.card)
    if subject.card == side.face:
        control = replace(control, send=None)
    return replace(control, choice=choice, face=controls.card_face(subject.card), style=style, closes=True)


@dataclass(frozen=True, slots=True)
class Plays:
    artifacts: tuple[Control, ...]
    # A flare, and what is open to this player all the time.
    others: tuple[Control, ...]
    explained: tuple[str, ...]


def plays(desk: Desk, seat: int) -> Plays:
    artifacts, others, names = [], [], []
    if prompt := desk.prompt("artifact", seat):
        for option in prompt.options:
            control = controls.answer(desk, prompt, option, closes=option.id != MORE)
            if isinstance(option.subject, subjects.Artifact):
                names.append(option.subject.name)
            elif option.id == MORE:
                control = replace(control, label=tell("screen.out-of-turn"), then=None, style="doubtful")
            artifacts.append(control)
    if flare := desk.prompt("flare", seat):
        label, played = tell("screen.play-flare"), desk.view.players[seat].flare
        control = Control(label, sheet=controls.question_sheet(flare), id="flare")
        control = controls.choose(desk, flare, MORE, label, "flare") if flare.option(MORE) else control
        others.append(replace(control, detail=played and tell("screen.already-played", alien=played)))
    return Plays(tuple(artifacts), (*others, *optional(desk, seat, *OCCASIONAL)), (*names, "flare"))


def optional(desk: Desk, seat: int, *kinds: str) -> tuple[Control, ...]:
    """The questions that a player need not answer: those of their power, and those of these kinds."""
    return tuple(
        Control(questions.title(desk, prompt), sheet=controls.question_sheet(prompt))
        for prompt in desk.own
        if prompt.seat == seat and not prompt.required and (prompt.kind in kinds or question(prompt).topic.alien)
    )


@dataclass(frozen=True, slots=True)
class Moving:
    who: Player
    has_source: bool
    places: tuple[Control, ...]
    map: planets.Map


def moving(desk: Desk, seat: int, source: str | None) -> Moving:
    """The first tap names where ships come from. Each later one moves a ship, until none is left there."""
    me, here = desk.view.players[seat], f"/cosmic/seats/{seat}/ships"
    apart = {WARP: me.warp, GATE: me.gate, BESIDE: me.beside, REMOVED: me.removed, RETURNING: me.returning}
    every = (planet for host in desk.with_planets.players for planet in host.planets)
    held = {planet.id for planet in every if any(ships.seat == seat for ships in planet.ships)}
    held |= {place for place, n in apart.items() if n}
    if me.extra_ships is not None:
        held.add(SUPPLY)
    origin = source if source in held else None

    def tap(place: str, label: Message) -> Control:
        if place == origin:
            control = Control(label, sheet=here, style="chosen")
        elif origin:
            control = controls.correct(label, kind="ships", seat=seat, source=origin, to=place)
        else:
            control = Control(label, sheet=f"{here}?source={place}" if place in held else None)
        return replace(control, id=f"move-{place}")

    places = tuple(replace(tap(place, tell(f"place.{place}")), detail=tell("ships", n=n)) for place, n in apart.items())
    if SUPPLY in held:
        places = (*places, tap(SUPPLY, tell("place.supply")))
    shown = planets.everything(desk, desk.with_planets, lambda planet: tap(planet.id, unnumbered(planet.name)))
    return Moving(desk.players[seat], origin is not None, places, shown)
