"""The real `companion` command, with its key matrix on mock pins. Each line of input names the keys that are held."""

import json
import sys
import threading

from flask import appcontext_pushed

from companion.cli import main
from hardware.keys import Key
from hardware.twins import SimulatedBoard
from tests import compiled


def follow(board):
    for line in sys.stdin:
        board.held = frozenset(Key(*key) for key in json.loads(line))


if __name__ == "__main__":
    twin = SimulatedBoard()
    threading.Thread(target=follow, args=(twin,), daemon=True).start()
    with appcontext_pushed.connected_to(compiled.use_cache):
        main(obj=twin.pins)
