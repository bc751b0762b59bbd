"""How much one caller may ask of the companion. docs/limits.md states these figures."""

from dataclasses import dataclass

from vision.formats import MAX_BYTES

LARGEST_HEAD = 32 * 1024
LARGEST_JSON = 64 * 1024
# A photo, a zip or a backup; how many may be on their way at once; and their size together.
LARGEST_UPLOAD = MAX_BYTES
MOST_UPLOADS = 8
UPLOAD_BYTES = 200_000_000

MOST_STREAMS = 24
MOST_CONNECTIONS = 150
# A connection is dropped when what was sent on it has not been taken for this long.
SILENT_SECONDS = 20

# Requests that are no part of play: so many at once, and then so many a second.
BURST, RATE = 300, 20

# What the server tells the application about a request's connection, in the WSGI environment.
UNREAD, BEHIND, HANG_UP = "companion.unread", "companion.behind", "companion.hang_up"


@dataclass(frozen=True, slots=True)
class Unread:
    """A body that the server did not take in: it was over the caller's limit, or too many were on their way."""

    limit: int
    busy: bool
