"""What a backup holds. It is a zip of `backup.json`, a file a game under `games/`, and `gallery/GAME/PICTURE`."""

import datetime
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field, JsonValue

from companion.play.protocol import Result, Step
from companion.table.roster import MOST_PLAYERS, REMEMBERED, Person
from companion.table.storage.journal import Bookmark

FORMAT = 2
MANIFEST, GAMES, GALLERY = "backup.json", "games", "gallery"

Uid = Annotated[str, Field(pattern=r"^[0-9a-f]{1,32}(_[0-9]{1,9})?$")]
Count = Annotated[int, Field(ge=0, lt=2**31)]


class _Part(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False)


class Version(_Part):
    format: int


class Manifest(Version):
    preferences: dict[str, JsonValue]
    on_the_table: Uid | None
    # Those who are here, in seat order, and those who have left.
    here: Annotated[tuple[Person, ...], Field(max_length=MOST_PLAYERS)] = ()
    away: Annotated[tuple[Person, ...], Field(max_length=REMEMBERED)] = ()


class SavedState(_Part):
    version: Annotated[int, Field(ge=1)]
    state: str


class Progress(_Part):
    """What an unfinished game needs to go on, and to be undone."""

    bookmark: Bookmark
    steps: dict[Count, Step]
    states: dict[Count, SavedState]


class Ended(_Part):
    at: str | None
    result: Result
    log: tuple[Step, ...]


class SavedGame(_Part):
    uid: Uid
    game: str
    players: tuple[str, ...]
    options: dict[str, JsonValue]
    date: datetime.date
    seconds: Count
    play: Progress | Ended
