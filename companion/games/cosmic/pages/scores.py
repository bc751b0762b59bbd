"""The colonies: a strip above the battle, or at the Light depth a row for each player."""

from dataclasses import dataclass, replace

from companion.games.cosmic.pages import controls
from companion.games.cosmic.pages.controls import Control
from companion.games.cosmic.pages.desk import Desk
from companion.games.cosmic.pages.view import PlayerView
from companion.games.cosmic.rules import subjects
from companion.games.cosmic.rules.labels import tell
from companion.play.messages import Message
from companion.web.rendering.blocks import Player
from companion.web.rendering.regions import Region


@dataclass(frozen=True, slots=True)
class Score:
    who: Player
    colonies: int
    goal: int
    at_stake: bool
    could_win: bool
    awaited: bool
    power_lost: bool
    sheet: str | None


def _score(desk: Desk, player: PlayerView, *, awaited: bool) -> Score:
    view, seat = desk.view, player.seat
    return Score(
        desk.players[seat],
        player.colonies,
        view.goal,
        at_stake=seat in view.at_stake,
        could_win=seat in view.could_win,
        awaited=awaited,
        power_lost=any(alien.lost for alien in player.aliens),
        sheet=f"/cosmic/seats/{seat}" if desk.is_table else None,
    )


def strip(desk: Desk) -> Region:
    awaited = desk.screen.running_game.awaited
    scores = (_score(desk, player, awaited=player.seat in awaited) for player in desk.view.players)
    inside = tuple(Region(f"score-{score.who.seat}", "cosmic/score.html", score) for score in scores)
    return Region("scores", "cosmic/scores.html", len(inside), inside)


def in_brief(desk: Desk) -> Region:
    """For a phone."""
    scores = tuple((desk.players[player.seat], player.colonies) for player in desk.view.players)
    return Region("standings", "cosmic/standings.html", scores)


@dataclass(frozen=True, slots=True)
class Row:
    score: Score
    alien: tuple[Message, Message] | None
    steps: tuple[Control, Control] | None = None
    buttons: tuple[Control, ...] = ()


def row(desk: Desk, player: PlayerView) -> Region:
    seat, view = player.seat, desk.view
    alien = player.aliens[-1] if player.aliens else None
    shown = Row(_score(desk, player, awaited=seat == view.offense), (alien.name, alien.brief) if alien else None)
    if tally := desk.prompt("tally", seat):
        less = controls.choose(desk, tally, "minus", tell("light.minus"), f"minus-{seat}")
        more = controls.choose(desk, tally, "plus", tell("light.plus"), f"plus-{seat}")
        buttons = []
        if alien:
            choice, label = ("regain-power", "light.lose-power") if alien.lost else ("lose-power", "screen.lose-power")
            switch = controls.choose(desk, tally, choice, tell(label), f"power-{seat}")
            buttons.append(replace(switch, style="caution" if alien.lost else "doubtful"))
        if turn := desk.prompt("turn"):
            deal = next((option.id for option in turn.options if option.subject == subjects.Player(seat)), "")
            buttons.append(controls.choose(desk, turn, deal, tell("kind.deal"), f"deal-{seat}"))
        shown = replace(shown, steps=(less, more), buttons=tuple(buttons))
    return Region(f"row-{seat}", "cosmic/row.html", shown)


def rows(desk: Desk) -> Region:
    inside = tuple(row(desk, player) for player in desk.view.players)
    return Region("stage", "cosmic/rows.html", len(inside), inside)
