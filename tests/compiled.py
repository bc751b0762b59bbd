"""The tests share Jinja's bytecode cache, since compiling the templates takes longer than most of them."""

from importlib.metadata import version
from pathlib import Path
from zlib import crc32

from jinja2 import FileSystemBytecodeCache

from companion.web.rendering import templating

FOLDER = Path(__file__).parents[1] / ".templates_cache"


def use_cache(app):
    FOLDER.mkdir(exist_ok=True)
    # Jinja notices when a template has changed, but not when its own version or settings have.
    settings = crc32(Path(templating.__file__).read_bytes())
    app.jinja_env.bytecode_cache = FileSystemBytecodeCache(str(FOLDER), f"{version('jinja2')}-{settings:x}-%s")
