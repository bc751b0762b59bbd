"""The Brink of War's search, before the five phases. All that matters here is whether a card was taken."""

from collections.abc import Sequence
from dataclasses import replace

from companion.games.race.rules.subjects import Search
from companion.games.race.rules.turn import Line, Listed, Outcome, Topic, Turn
from companion.play.messages import say
from companion.play.protocol import Option


def play(turns: Sequence[Turn]) -> list[Outcome]:
    return list(map(_search, turns))


def _search(turn: Turn) -> Outcome:
    if not turn.searching:
        return Outcome(empire=turn.empire, headline=say("race.nothing"))
    options = (
        Option("found", say("race.search.found"), subject=Search(found=True)),
        Option("failed", say("race.search.failed"), detail=say("race.search.again"), subject=Search(found=False)),
    )
    question = turn.ask(Topic.SEARCH, Listed(Search, options), Search(found=True))
    if question.subject == Search(found=False):
        lines = (Line(say("race.search.again")),)
        return Outcome(empire=turn.empire, headline=say("race.search.failed"), lines=lines, questions=(question,))
    return Outcome(
        empire=replace(turn.empire.drawing(1), spent=True),
        headline=say("race.search.found"),
        lines=(Line(say("race.help.search"), (say("race.help.search.bonus"),)),),
        questions=(question,),
        draw=1,
    )
