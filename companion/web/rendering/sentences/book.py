"""All the sentences together."""

from collections.abc import Iterable, Mapping

from companion.play.messages import Sentence
from companion.web.rendering.sentences import camera, devices, history, table


def with_games(games: Iterable[Mapping[str, Sentence]]) -> dict[str, Sentence]:
    parts = (table.SENTENCES, devices.SENTENCES, camera.SENTENCES, history.SENTENCES, *games)
    return {key: sentence for part in parts for key, sentence in part.items()}
