"""Sends recorded requests to a companion, and tells where its replies differ from the recorded ones.

The recorder runs this beside a release's own code, so it imports nothing from the project.
"""

import json
import lzma
import re
import uuid
from collections import Counter

# Ids and other data are written like this. Any other text is a sentence, whose wording may change.
DATA = re.compile(r"[a-z0-9_:.,+=/@>|;*-]*")
NUMBER = re.compile(r"\d+")
MISSING = "(missing)"


class Client:
    """Names a prompt by its kind and seat, as in `settle@1`, since its id may be anything."""

    def __init__(self, room, keys=()):
        self.room, self.keys = room, dict(keys)
        self.state = self.answered = None

    def send(self, request):
        """The status and the table's state after a request, and the reply to a seat that sent it."""
        path, body, seat = request["path"], dict(request.get("body", {})), request.get("seat")
        if path == "wait":
            self.room.wait(body["seconds"])
            path = "/api/state"
        if path in ("/api/state", "/export.json"):
            body = None
        elif "claim" not in path:
            body = self._addressed(path, body)
        response = self.room.request(path, body, None if seat is None else self.keys[self.state["players"][seat]])
        seen, reply = {"status": response.status_code}, response.get_json(silent=True)
        if path == "/export.json":
            seen["games"] = [{**game, "id": game["id"].partition("-")[0]} for game in json.loads(response.data)]
        elif "claim" in path:
            self.keys[self.state["players"][int(path.split("/")[3])]] = reply["key"]
        is_state = isinstance(reply, dict) and "revision" in reply
        if is_state and seat is not None:
            seen["seat"] = comparable(reply)
        self.state = reply if is_state and seat is None else self.room.call("/api/state")
        return {**seen, "table": comparable(self.state)}

    def _addressed(self, path, body):
        ids = {name: prompt["id"] for name, prompt in named(self.state["prompts"] if self.state else []).items()}
        if path == "/api/answers":
            # With no prompt named, it is a second tap on the last one.
            self.answered = body["prompt"] = ids[body["prompt"]] if "prompt" in body else self.answered
        elif path == "/api/next":
            body["answers"] = {ids[name]: choice for name, choice in body["answers"].items()}
        return {"id": uuid.uuid4().hex, **body}


def named(prompts):
    found, counts = {}, Counter()
    for prompt in prompts:
        name = f"{prompt['kind']}@{'table' if prompt['seat'] is None else prompt['seat']}"
        counts[name] += 1
        found[name if counts[name] == 1 else f"{name}#{counts[name]}"] = prompt
    return found


def comparable(state):
    """Prompts and options go by name, so that there may be new ones. A new prompt may not be required."""
    prompts = {
        name: {**prompt, "id": None, "options": {option["id"]: option for option in prompt["options"]}}
        for name, prompt in named(state["prompts"]).items()
    }
    required = sorted(name for name, prompt in prompts.items() if prompt["required"])
    return {**state, "prompts": prompts, "required": required}


def differences(then, now, path="", same_words=False):
    """Each as a path, the released value and today's. A sentence has to keep only its numbers."""
    if then == now:
        return
    if isinstance(then, dict) and isinstance(now, dict):
        for name, value in then.items():
            yield from differences(value, now.get(name, MISSING), f"{path}.{name}" if path else name, same_words)
    elif isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        for index, pair in enumerate(zip(then, now, strict=True)):
            yield from differences(*pair, f"{path}.{index}", same_words)
    elif same_words or not _reworded(then, now):
        yield path, then, now


def _reworded(then, now):
    sentences = isinstance(then, str) and isinstance(now, str) and now != MISSING and not DATA.fullmatch(then)
    return sentences and set(NUMBER.findall(then)) <= set(NUMBER.findall(now))


def write(file, recordings):
    """Each is a list of requests with what was seen, and is stored as the changes from step to step."""
    packed = {}
    for name, steps in recordings.items():
        table, packed[name] = None, []
        for request, seen in steps:
            changes = {**seen, "table": _changes(table, seen["table"])}
            table = seen["table"]
            if "seat" in seen:
                changes["seat"] = _changes(table, seen["seat"])
            packed[name].append([request, changes])
    file.write_bytes(lzma.compress(json.dumps(packed, separators=(",", ":")).encode(), preset=9))


def read(file):
    return {name: _unpacked(steps) for name, steps in json.loads(lzma.decompress(file.read_bytes())).items()}


def _unpacked(steps):
    table = None
    for request, changes in steps:
        table = _changed(table, changes["table"])
        seat = {"seat": _changed(table, changes["seat"])} if "seat" in changes else {}
        yield request, {**changes, "table": table, **seat}


def _changes(old, new):
    """`[value]` replaces a value, None deletes it, and a dict goes into it."""
    if isinstance(old, list) and isinstance(new, list):
        old, new = dict(enumerate(old)), dict(enumerate(new))
    elif not (isinstance(old, dict) and isinstance(new, dict)):
        return [new]
    changed = {at: _changes(old.get(at), value) for at, value in new.items() if at not in old or old[at] != value}
    return changed | {at: None for at in old if at not in new}


def _changed(old, changes):
    if isinstance(changes, list):
        return changes[0]
    new = {str(at): value for at, value in enumerate(old)} if isinstance(old, list) else dict(old)
    for at, change in changes.items():
        if change is None:
            del new[at]
        else:
            new[at] = _changed(new.get(at), change)
    return list(new.values()) if isinstance(old, list) else new
