"""What Race for the Galaxy says, a module for each subject. Steps are stored with these keys, so none may change."""

from companion.games.race.cards import powers
from companion.games.race.pages.sentences import (
    check,
    doubts,
    expansions,
    face_down,
    full_depth,
    lighter_depths,
    screens,
)

_OWN = full_depth.SENTENCES | screens.SENTENCES | expansions.SENTENCES | doubts.SENTENCES | face_down.SENTENCES
_OWN |= {f"check.{key}": words for key, words in check.SENTENCES.items()}
SENTENCES = {f"race.{key}": words for key, words in _OWN.items()} | lighter_depths.SENTENCES | dict(powers.sentences())
