"""A finished game in words, for the win screen, Home and the history."""

import datetime
import unicodedata

from flask_babel import format_date

from companion.history.finished import Finished
from companion.play.messages import Message, player, players, say, verbatim
from companion.table.storage.records import Record
from companion.web.site import GamePages, site

# The widest text, in Latin letters, of each size of type from the largest down.
NAME_WIDTHS = (6, 9, 14, 22)


def pages_of(game: str) -> GamePages | None:
    return next((pages for pages in site().games if pages.rules.name == game), None)


def title(record: Record) -> Message:
    pages = pages_of(record.game)
    if pages is None:
        return verbatim(record.game)
    return verbatim(own) if (own := pages.title_of(record.options)) else pages.title


def day(date: str) -> str:
    try:
        return str(format_date(datetime.date.fromisoformat(date), "long"))
    except ValueError:
        return date


def width(text: str) -> int:
    """In Latin letters. Japanese ones take two."""
    return sum(1 + (unicodedata.east_asian_width(char) in "WF") for char in text)


def size(text: str, widths: tuple[int, ...] = NAME_WIDTHS) -> str:
    """The class that sets a text small enough to be read whole."""
    return f"size-{sum(width(text) > most for most in widths)}"


def verdict(game: Finished) -> Message:
    winners = game.result.winners
    if len(winners) == 1:
        return say("result.wins", player=player(winners[0]))
    return say("result.shared", players=players(winners)) if winners else say("result.abandoned")


def on_tie_break(game: Finished) -> bool:
    pages = pages_of(game.record.game)
    return bool(game.level and pages and pages.breaks_ties)


def decider(game: Finished) -> Message | None:
    """What decided it, as far as the result tells."""
    result = game.result
    if game.abandoned or not result.winners:
        return None
    if game.awarded:
        return say("result.awarded")
    if result.decider:
        return result.decider
    if on_tie_break(game):
        return say("result.tie-break", players=players(game.level))
    winner, scores = result.winners[0], result.scores
    others = [seat for seat in range(len(scores)) if seat not in result.winners]
    second = max((scores[seat] for seat in others), default=scores[winner])
    if second >= scores[winner]:
        return None
    if len(result.winners) == 1 and len(result.rounds) > 2:
        before = result.rounds[-2]
        leaders = [seat for seat in others if before[seat] == max(before) > before[winner]]
        if leaders:
            gain = f"{scores[winner] - before[winner]:+d}"
            return say("result.comeback", gain=gain, players=players(leaders), n=scores[winner] - second)
    return say("result.by", n=scores[winner] - second, players=players(s for s in others if scores[s] == second))


def in_brief(game: Finished) -> Message | None:
    """It names no player, so it can be worded beside any game."""
    winners, scores = game.result.winners, game.result.scores
    if game.awarded:
        return say("result.awarded")
    if on_tie_break(game):
        return say("result.on-tie-break")
    if len(winners) != 1:
        return say("result.together") if winners else None
    second = max((score for seat, score in enumerate(scores) if seat not in winners), default=0)
    return say("result.to", score=scores[winners[0]], next=second) if scores[winners[0]] > second else None
