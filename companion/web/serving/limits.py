"""How much one caller may ask of the companion. docs/limits.md states these figures."""

from vision.formats import MAX_BYTES

LARGEST_HEAD = 32 * 1024
LARGEST_JSON = 64 * 1024
# A photo, a zip or a backup; how many may be on their way at once; and their size together.
LARGEST_UPLOAD = MAX_BYTES
MOST_UPLOADS = 8
UPLOAD_BYTES = 200_000_000

MOST_STREAMS = 24
# Each connection is an open file. The usual limit of 1,024 is raised to this.
OPEN_FILES = 2048
# A connection is dropped when what was sent on it has not been taken for this long.
SILENT_SECONDS = 20
# A connection is closed when its next request, or the next part of a body, has not come for this long.
IDLE_SECONDS = 120
# How long a refused client may go on sending, so that it gets to read why.
DISCARD_SECONDS = 30

# Requests that are no part of play: so many at once, and then so many a second.
BURST, RATE = 300, 20
