"""Moments as a screen gets them: the words for its voice, and what fills the screen meanwhile."""

from dataclasses import dataclass

from companion.play.messages import Message
from companion.play.protocol import WIN, Moment
from companion.table.running_game import Told
from companion.web.rendering import blocks
from companion.web.rendering.blocks import Player
from companion.web.rendering.regions import Region
from companion.web.rendering.screens import Screen


@dataclass(frozen=True, slots=True)
class Envelope:
    id: str
    kind: str
    brief: Message | None
    full: Message | None
    seconds: float


@dataclass(frozen=True, slots=True)
class Win:
    title: Message | str
    verdict: Message | None
    winners: tuple[Player, ...]


def region(screen: Screen, told: Told) -> Region:
    moment, shown = told.moment, _shown(screen, told.moment)
    envelope = Envelope(told.id, moment.kind, moment.brief, moment.full or moment.brief, moment.seconds)
    inside = (Region("shown", shown.template, shown.view, shown.inside),) if shown else ()
    return Region("moment", "regions/moment.html", envelope, inside)


def _shown(screen: Screen, moment: Moment) -> Region | None:
    pages, result = screen.pages, screen.running_game.result
    if pages.moment and (own := pages.moment(screen, moment)):
        return own
    if moment.kind == WIN and result:
        winners = tuple(player for player in blocks.players(screen) if player.seat in result.winners)
        return Region("win", "regions/win.html", Win(screen.title, moment.brief, winners))
    return None
