"""Scores a tableau as a table at Score only does, beside an opponent who has entered nothing."""

from functools import cache

from companion.games.race.cards.powers import military
from companion.games.race.game import RACE
from companion.games.race.rules import entries
from companion.play.protocol import Answer, Correction


@cache
def started(last_set, edition):
    return RACE.start(2, {"depth": "score", "sets": [last_set], "edition": edition})


def replay(record):
    given, state = record["input"], started(record.get("set", "base"), record.get("edition", 1))
    if given["tableau"]:
        state = RACE.apply(state, Correction({"kind": "add-cards", "seat": 0, "cards": ",".join(given["tableau"])}))
    state = RACE.apply(state, Correction({"kind": "chips", "seat": 0, "value": given["chips"]}))
    state = RACE.apply(state, Answer("tableau/0", "done"))
    # Whatever is not asked for is not told.
    answers = {"prestige": given.get("prestige", 0), "goods": len(given["goods"]), "orb-tokens": 0}
    for prompt in RACE.prompts(state):
        if prompt.required and prompt.seat == 0:
            state = RACE.apply(state, Answer(prompt.key, str(answers[prompt.kind])))
    entry, mix = state.entries[0], state.mix
    found = entries.score(entry, mix)
    return {
        "expected": {
            "card_vp": found.card_vp,
            "bonuses": {bonus.card.id: bonus.vp for bonus in found.bonuses},
            "total": found.total,
            "tiebreak": given["hand"] + len(given["goods"]),
            "military": military(entries.tableau(entry, mix)),
        }
    }
