"""The state as the API gives it to one key."""

from companion.play.protocol import Prompt
from companion.table.keys import Viewer
from companion.table.running_game import RunningGame
from companion.table.snapshot import Snapshot
from companion.web.rendering.language import wording


def state_json(snapshot: Snapshot, viewer: Viewer, now: float) -> str:
    return wording(snapshot.players).json(_state(snapshot, viewer, now))


def _state(snapshot: Snapshot, viewer: Viewer, now: float) -> dict[str, object]:
    running = snapshot.running_game
    if running is None:
        return {"game": None, "revision": 0, "finished": False, "players": [], "prompts": [], "view": None}
    prompts = snapshot.prompts_for(viewer)
    return {
        "game": running.rules.name,
        "revision": running.bookmark.revision,
        "finished": running.result is not None,
        "players": snapshot.players,
        "prompts": [_prompt(running, prompt_id, prompt, now) for prompt_id, prompt in prompts.items()],
        "view": running.rules.view(running.state, viewer.seat),
        "notices": snapshot.notices_for(viewer),
        "undo": running.undo and running.undo.text,
        "redo": running.redo and running.redo.text,
    }


def _prompt(running: RunningGame, prompt_id: str, prompt: Prompt, now: float) -> dict[str, object]:
    clock = running.clock(prompt.timer, now) if prompt.timer else None
    return {
        "id": prompt_id,
        "seat": prompt.seat,
        "kind": prompt.kind,
        "text": prompt.text,
        "required": prompt.required,
        "secret": prompt.secret,
        "options": [
            {"id": option.id, "label": option.label, "warning": option.warning, "detail": option.detail}
            for option in prompt.options
        ],
        "suggested": prompt.suggested,
        "remaining_ms": clock.remaining_ms if clock else None,
        "paused": clock.paused if clock else False,
    }
