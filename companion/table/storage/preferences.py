"""The table's own settings, by name, with the shape that those who read them rely on."""

from collections.abc import Mapping
from typing import Any

from pydantic import JsonValue

from companion.table.storage import stored

MUTED, CAMERA, POD_SEATS, CAMERA_AREAS = "muted", "camera", "pods", "camera-areas"
LENS_POSITION, VOICE = "lens-position", "voice"

# By the part of the name before any slash.
_SHAPES: Mapping[str, Any] = {
    MUTED: bool,
    CAMERA: str | None,
    POD_SEATS: dict[str, int],
    CAMERA_AREAS: dict[str, tuple[float, float, float, float]],
    LENS_POSITION: float,
    # How much is said and by which screen, with a space between.
    VOICE: str,
}


def check(name: str, value: JsonValue) -> None:
    """Raises a `ValueError` for a value of the wrong shape."""
    text = stored.adapter(JsonValue).dump_json(value)
    stored.adapter(_SHAPES.get(name.partition("/")[0], JsonValue)).validate_json(text, strict=True)
