"""The deal clock, which fills every screen while it runs."""

from dataclasses import dataclass

from companion.games.cosmic.pages import controls
from companion.games.cosmic.pages.controls import Control
from companion.games.cosmic.pages.desk import Desk
from companion.games.cosmic.rules.labels import tell
from companion.web.rendering import blocks
from companion.web.rendering.regions import Region


@dataclass(frozen=True, slots=True)
class Hand:
    who: blocks.Player
    agreed: bool
    # A lone agreement is running out.
    lapsing: bool
    agree: Control | None
    # A doubled tap on Agree must not take the agreement back, so that has a button of its own.
    retract: Control | None


def _hand(desk: Desk, seat: int, *, paused: bool) -> Hand:
    asked, waiting = desk.prompt("deal", seat), desk.prompt("agreed", seat)
    agreed = desk.view.deal is not None and seat in desk.view.deal.agreed
    return Hand(
        desk.players[seat],
        agreed,
        agreed and not paused,
        controls.choose(desk, asked, "agree", tell("deal.agree"), f"agree-{seat}") if asked else None,
        controls.choose(desk, waiting, "retract", tell("deal.retract"), f"retract-{seat}") if waiting else None,
    )


def stage(desk: Desk, *, paused: bool) -> Region:
    view = desk.view
    hands = tuple(_hand(desk, seat, paused=paused) for seat in (view.offense, view.defense) if seat is not None)
    # The table's is entered for whoever has not agreed.
    prompt = desk.prompt("deal") or desk.prompt("agreed")
    walk_away = controls.choose(desk, prompt, "walk-away", tell("deal.walk-away"), "walk-away") if prompt else None
    inside = (*blocks.countdown(desk.screen), Region("hands", "cosmic/hands.html", (hands, walk_away)))
    return Region("stage", "cosmic/deal.html", view.deal and view.deal.stakes, inside)
