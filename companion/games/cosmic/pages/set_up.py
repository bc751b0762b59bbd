"""The screens before the first turn: choosing aliens, showing them all, and the checklist."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Final

from flask import Blueprint
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from companion.games.cosmic.aliens import ALIENS
from companion.games.cosmic.pages.desk import Desk
from companion.games.cosmic.pages.portraits import Portrait, portrait
from companion.games.cosmic.pages.view import SetUpView, View
from companion.games.cosmic.rules import pregame
from companion.games.cosmic.rules.history import State
from companion.games.cosmic.rules.labels import tell
from companion.games.cosmic.rules.places import FULL_FLEET
from companion.games.cosmic.rules.position import FULL_HAND
from companion.play.messages import Message
from companion.play.protocol import Moment, Prompt
from companion.table.keys import Role
from companion.web.pages.table import DONE, playing
from companion.web.rendering import blocks, results
from companion.web.rendering.blocks import Button, Player
from companion.web.rendering.regions import Region
from companion.web.rendering.screens import Screen
from companion.web.serving import access

LARGE_GROUP: Final = 7
MOST_IN_A_ROW: Final = 5
# A longer name may end in an ellipsis.
WHOLE_NAME: Final = 12
# The letters that a phone has room for in each size of type, and the room that an alien takes beside its power.
ROOMY_LETTERS, MOST_LETTERS, CARD_LETTERS = 650, 1000, 200
# The lengths of name that set-up.css has a size of type for.
LETTERS: Final = (6, 8, 10, 12, 14)

routes = Blueprint("set_up", __name__)


@dataclass(frozen=True, slots=True)
class Chooser:
    who: Player
    chosen: bool
    # This screen can be lent to them.
    lends: bool


@dataclass(frozen=True, slots=True)
class Hand:
    who: Player
    prompt: str
    aliens: tuple[tuple[Portrait, Button], ...]

    @property
    def density(self) -> str:
        """To fit a phone, the type gets smaller, and then only the marked alien shows its whole power."""
        letters = sum(CARD_LETTERS + len(ALIENS[alien.id].power) for alien, _ in self.aliens)
        return "" if letters <= ROOMY_LETTERS else "wordy" if letters <= MOST_LETTERS else "wordy folded"


@dataclass(frozen=True, slots=True)
class Cast:
    members: tuple[tuple[Player, Portrait | None], ...]
    # A tap on one looks it up.
    tappable: bool

    @property
    def columns(self) -> int:
        return _columns(len(self.members))

    @staticmethod
    def letters(alien: Portrait | None) -> int:
        """The type is as large as the name allows."""
        return _rounded_up(len(alien.name) if alien else 0)

    @property
    def player_letters(self) -> int:
        return _rounded_up(min(WHOLE_NAME, max(results.width(who.name) for who, _ in self.members)))


@dataclass(frozen=True, slots=True)
class Chore:
    id: str
    text: Message
    who: Player | None = None
    english: bool = False


@dataclass(frozen=True, slots=True)
class Flares:
    names: tuple[Portrait, ...]
    at_random: int


def _rounded_up(letters: int) -> int:
    return next((size for size in LETTERS if size >= letters), LETTERS[-1])


def _columns(players: int) -> int:
    return players if players <= MOST_IN_A_ROW else (players + 1) // 2


def before(layout: Callable[[Screen], Region]) -> Callable[[Screen], Region]:
    """A layout that gives way to the set-up while there is one."""

    def draw(screen: Screen) -> Region:
        set_up = Desk(screen).view.set_up
        if set_up is None:
            return layout(screen)
        if screen.viewer.seat is not None:
            return _phone(screen, screen.viewer.seat)
        return _choosing(screen) if set_up.choosing else _laying_out(screen, set_up)

    return draw


def moment(screen: Screen, told: Moment) -> Region | None:
    if told.kind != pregame.REVEAL:
        return None
    return Region("revealed", "cosmic/set_up/revealed.html", None, (_cast(screen, "revealed-cast", tappable=False),))


def _bars(screen: Screen) -> tuple[Region, ...]:
    return (blocks.corner(screen), blocks.rewind(screen)) if screen.viewer.role is Role.TABLE else ()


def _choosing(screen: Screen) -> Region:
    players, awaited = blocks.players(screen), screen.running_game.awaited
    is_table = screen.viewer.role is Role.TABLE
    seats = tuple(
        Region(f"chooser-{who.seat}", "cosmic/set_up/chooser.html", Chooser(who, who.seat not in awaited, is_table))
        for who in players
    )
    code: Markup | None = None if all(who.has_phone for who in players) else blocks.join_code(screen)
    shape = (len(players), _columns(len(players)), is_table)
    invitation = Region("invitation", "cosmic/set_up/invitation.html", code)
    return Region("content", "cosmic/set_up/choosing.html", shape, (*seats, invitation, *_bars(screen)))


def _hand(screen: Screen, who: Player, prompt: Prompt) -> Hand:
    aliens = tuple((portrait(option.id), blocks.answer(screen, prompt, option)) for option in prompt.options)
    return Hand(who, screen.id(prompt), aliens)


def _phone(screen: Screen, seat: int) -> Region:
    me, prompt = blocks.players(screen)[seat], screen.prompt(kind=pregame.ALIEN, seat=seat)
    if prompt is None:
        cast = _cast(screen, "cast", tappable=True)
        held = screen.view_as(View).players[seat].aliens
        own = Region("own", "cosmic/set_up/own.html", portrait(held[0].id) if held else None)
        return Region("content", "cosmic/set_up/seated.html", me, (own, cast))
    # Like a hand of cards, a phone may be seen by a neighbour, so it shows only that the choice is in.
    own = (
        Region("own", "cosmic/set_up/chosen.html", seat)
        if prompt.answered
        else Region("own", "cosmic/set_up/hand.html", _hand(screen, me, prompt))
    )
    others = Region("others", "cosmic/set_up/others.html", tuple(who for who in blocks.awaited(screen) if who != me))
    return Region("content", "cosmic/set_up/phone.html", me, (own, others))


def _cast(screen: Screen, name: str, *, tappable: bool) -> Region:
    seats = zip(blocks.players(screen), screen.view_as(View).players, strict=True)
    members = tuple((who, portrait(seated.aliens[0].id) if seated.aliens else None) for who, seated in seats)
    return Region(name, "cosmic/set_up/cast.html", Cast(members, tappable))


def _laying_out(screen: Screen, set_up: SetUpView) -> Region:
    is_table = screen.viewer.role is Role.TABLE
    flares = Flares(tuple(map(portrait, set_up.flares)), set_up.flares_at_random)
    inside = [_cast(screen, "cast", tappable=is_table), Region("flares", "cosmic/set_up/flares.html", flares)]
    if prompt := screen.prompt(kind=pregame.FIRST_PLAYER) if is_table else None:
        fixed = prompt.option(prompt.suggested)
        onward = (fixed.label, blocks.answer(screen, prompt, fixed)) if fixed else None
        inside.append(Region("chores", "cosmic/set_up/chores.html", tuple(_chores(screen, set_up))))
        inside.append(Region("next", "cosmic/set_up/onward.html", onward))
    return Region("content", "cosmic/set_up/laying_out.html", is_table, (*inside, *_bars(screen)))


def _chores(screen: Screen, set_up: SetUpView) -> Iterator[Chore]:
    view = screen.view_as(View)
    seats = zip(blocks.players(screen), view.players, strict=True)
    aliens = [(who, ALIENS[held.id]) for who, seated in seats for held in seated.aliens]

    def own(*, early: bool) -> Iterator[Chore]:
        for who, alien in aliens:
            if alien.preparation and alien.sets_up_early == early:
                yield Chore(alien.id, alien.preparation, who, alien.expansion is not None)

    yield Chore("ships", tell("set-up.ships", ships=FULL_FLEET, n=view.goal))
    if aliens:
        yield Chore("sheets", tell("set-up.sheets"))
    yield Chore("destiny", tell("set-up.destiny", n=view.destiny_cards))
    if set_up.hazards:
        yield Chore("hazards", tell("set-up.hazards"))
    if len(view.players) >= LARGE_GROUP:
        yield Chore("large-group", tell("set-up.large-group"))
    if set_up.flares or set_up.flares_at_random:
        yield Chore("flares", tell("set-up.flares"))
    yield from own(early=True)
    yield Chore("hands", tell("set-up.hands", n=FULL_HAND))
    yield from own(early=False)


@routes.get("/seats/<int:seat>/hand")
def hand(seat: int) -> ResponseReturnValue:
    """For a phone that changes its choice, and for the tablet while a player without a phone has borrowed it."""
    access.require_seat(seat)
    screen = playing(State)
    prompt = screen.prompt(kind=pregame.ALIEN, seat=seat)
    if prompt is None or not prompt.options:
        return DONE
    template = "borrowed" if screen.viewer.role is Role.TABLE else "change"
    return screen.sheet(f"cosmic/set_up/{template}.html", _hand(screen, blocks.players(screen)[seat], prompt))


@routes.get("/first-player")
def first_player() -> ResponseReturnValue:
    screen = playing(State, Role.TABLE)
    prompt = screen.prompt(kind=pregame.FIRST_PLAYER)
    if prompt is None:
        return DONE
    choices = tuple(zip(blocks.players(screen), blocks.answers(screen, prompt), strict=True))
    return screen.sheet("cosmic/set_up/first_player.html", choices)
