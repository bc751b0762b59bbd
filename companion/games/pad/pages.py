"""The pad's screens. They are the shortest example of regions and moments."""

from dataclasses import dataclass

from flask import Blueprint

from companion.games.pad.rules import MOST_POINTS, NEXT, PAD, View
from companion.play.messages import Message, say, text, verbatim
from companion.play.protocol import Moment
from companion.table.keys import Role
from companion.web.rendering import blocks
from companion.web.rendering.regions import Region
from companion.web.rendering.screens import Screen
from companion.web.site import GamePages

ROUNDS_SHOWN = 4
SENTENCES = {
    "pad.title": text("Any other game"),
    "pad.short-title": text("the score pad"),
    "pad.summary": text("A score pad and a secret pick"),
    "pad.pick": text("Pick a number in secret"),
    "pad.round": text("Round {n}"),
    "pad.points": text("Points"),
    "pad.next-round": text("Next round"),
    "pad.reveal-now": text("Reveal now"),
    "pad.finish": text("End the game"),
    "pad.revealed": text("The picks are {picks}"),
    "pad.step.picked": text("{player} picked"),
    "pad.step.points": text("{player} has {total} in all"),
    "pad.step.round": text("Round {n} is over"),
    "pad.players": text("The score pad has room for 2 to {most} players."),
    "pad.no-such-box": text("The score pad has no such round or player."),
    "pad.too-many-points": text("A round’s points must be between −{most} and {most}."),
}


@dataclass(frozen=True, slots=True)
class Lane:
    player: blocks.Player
    total: int
    # Each round's number and points. A screen that cannot change them has none.
    boxes: tuple[tuple[int, int], ...]
    lit: bool
    most: int = MOST_POINTS


def _lane(screen: Screen, who: blocks.Player) -> Region:
    view, running, seat = screen.view_as(View), screen.running_game, who.seat
    boxes = tuple((n, row[seat]) for n, row in enumerate(view.points, 1) if screen.viewer.speaks_for(seat))
    lit = seat in (running.result.winners if running.result else running.awaited)
    revealed = None if any(view.picked) else view.revealed[seat]
    # A reveal changes every seat's pick and little else, so that has a region of its own.
    pick = Region(f"pick-{seat}", "pad/pick.html", (view.picked[seat], revealed))
    return Region(f"lane-{seat}", "pad/lane.html", Lane(who, view.totals[seat], boxes[-ROUNDS_SHOWN:], lit), (pick,))


def _page(screen: Screen, *more: Region) -> Region:
    view, lanes = screen.view_as(View), [_lane(screen, who) for who in blocks.players(screen)]
    title: Message = verbatim(view.title) if view.title else PAGES.title
    head = Region("head", "pad/head.html", (title, say("pad.round", n=len(view.points))))
    return Region("content", "pad/page.html", (len(lanes), screen.viewer.role), (head, *lanes, *more))


def table(screen: Screen) -> Region:
    prompt = screen.prompt(kind="round")
    buttons = [blocks.answer(screen, prompt, option) for option in prompt.options if option != NEXT] if prompt else []
    bar = Region("buttons", "pad/buttons.html", (tuple(buttons), screen.running_game.record.id))
    onward = [blocks.next_button(screen, NEXT.label)] if prompt else []
    return _page(screen, blocks.corner(screen), blocks.rewind(screen), bar, *onward)


def seat(screen: Screen) -> Region:
    prompt = screen.prompt(kind="pick", seat=screen.viewer.seat)
    numbers = (prompt.text, prompt.answered, blocks.answers(screen, prompt)) if prompt else None
    return _page(screen, *([Region("numbers", "pad/numbers.html", numbers)] if numbers else []))


def moment(screen: Screen, told: Moment) -> Region | None:
    if told.kind != "reveal" or not isinstance(told.subject, tuple):
        return None
    picks = tuple((who, pick) for who, pick in zip(blocks.players(screen), told.subject, strict=True) if pick)
    return Region("reveal", "pad/reveal.html", (picks, screen.viewer.role is Role.TABLE))


PAGES: GamePages = GamePages(
    PAD,
    say("pad.title"),
    SENTENCES,
    Blueprint("pad", __name__, url_prefix="/pad", template_folder="templates", static_folder="static"),
    title_of=lambda options: str(options.get("title", "")),
    short_title=say("pad.short-title"),
    summary=lambda game: PAD.variant(game.options) or say("pad.summary"),
    assets=("pad.css",),
    table=table,
    seat=seat,
    display=_page,
    moment=moment,
)
