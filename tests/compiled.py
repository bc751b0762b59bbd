"""The tests share Jinja's bytecode cache, since compiling the templates takes longer than most of them."""

from contextlib import suppress
from importlib.metadata import version
from pathlib import Path
from zlib import crc32

from jinja2 import FileSystemBytecodeCache

from companion.web.rendering import templating

FOLDER = Path(__file__).parents[1] / ".templates_cache"


class Cache(FileSystemBytecodeCache):
    def dump_bytecode(self, bucket):
        # Some tests forbid the server to write. The companion itself keeps no compiled templates.
        with suppress(OSError):
            super().dump_bytecode(bucket)


def use_cache(app):
    if app.jinja_env.bytecode_cache:
        return
    FOLDER.mkdir(exist_ok=True)
    # Jinja notices when a template has changed, but not when its own version or settings have.
    settings = crc32(Path(templating.__file__).read_bytes())
    app.jinja_env.bytecode_cache = Cache(str(FOLDER), f"{version('jinja2')}-{settings:x}-%s")
