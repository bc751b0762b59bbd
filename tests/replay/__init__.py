"""Plays reference records through the rules. Each module's `replay(record)` gives what the rules worked out."""

import gzip
import json


def records(path):
    data = path.read_bytes()
    if data.startswith(b"\x1f\x8b"):
        data = gzip.decompress(data)
    return [json.loads(line) for line in data.decode("utf-8-sig").splitlines() if line.strip()]


def differences(stated, found, path="", *, whole=True):
    """Between a game of Race and what was worked out for it. A record that is not `whole` lacks some values."""
    if isinstance(stated, dict) and isinstance(found, dict):
        inputs = ("actions", "decision", *(("players",) if "after" in stated else ()))
        keys = [key for key in (stated | found if whole else stated) if key not in inputs]
        pairs = [(key, stated.get(key), found.get(key)) for key in keys]
    elif isinstance(stated, list) and isinstance(found, list) and len(stated) == len(found):
        pairs = list(zip(range(len(stated)), stated, found, strict=True))
    else:
        return [] if stated == found else [(path, stated, found)]
    return [each for key, one, other in pairs for each in differences(one, other, f"{path}.{key}", whole=whole)]
