"""The main program of the recogniser's process. `process.py` starts it."""

import logging
import os
import signal
import sys
import threading
from contextlib import suppress
from multiprocessing.connection import Connection

from vision.errors import RecogniserFailed, VisionError

_NICENESS = 10

log = logging.getLogger(__name__)


def serve(pipe: Connection) -> None:
    gallery, cache, titles, beneath, layout, watch = pipe.recv()
    service = None
    while True:
        name, arguments = pipe.recv()
        try:
            if service is None:
                from vision.service import Service  # late, so that a missing library becomes a reply

                service = Service(
                    gallery, cache, titles, lambda *progress: pipe.send((False, progress)), beneath, layout
                )
                service.watch(watch)
            reply = getattr(service, name)(*arguments)
        except VisionError as error:
            reply = error
        except ImportError as error:
            reply = RecogniserFailed("recogniser.library-missing", cause=str(error))
        except Exception:
            log.exception("The card recogniser failed")
            reply = RecogniserFailed("recogniser.baffled")
        del arguments
        pipe.send((True, reply))


def _die_with_parent() -> None:
    os.read(sys.stdin.fileno(), 1)
    _end_group()


def _end_group() -> None:
    """End this process, and any camera program that it started."""
    if os.getpgrp() == os.getpid():
        os.killpg(0, signal.SIGKILL)
    os._exit(0)


def main() -> None:
    os.nice(_NICENESS)
    signal.signal(signal.SIGTTOU, signal.SIG_IGN)  # a warning from the background must not stop the process
    threading.Thread(target=_die_with_parent, daemon=True).start()
    with suppress(EOFError, ConnectionError):
        serve(Connection(int(sys.argv[1])))
    _end_group()


if __name__ == "__main__":
    main()
