"""Keeps the interpreter from holding up a timer."""

import gc
import sys

SWITCH_SECONDS = 0.001
OBJECTS_BETWEEN_COLLECTIONS = 5000


def tune_for_timers() -> None:
    """Call it once everything is loaded."""
    # A full collection stops every thread, and walking the libraries' objects takes it a tenth of a second.
    gc.collect()
    gc.freeze()
    # A step and its pages make thousands of objects. At the usual 700, each would be interrupted several times.
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    # Each SQLite call gives the interpreter up. While a page is being drawn, getting it back takes this long.
    sys.setswitchinterval(SWITCH_SECONDS)
