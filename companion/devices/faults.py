"""The drivers' and the recogniser's errors, as messages."""

from companion.play.messages import Message, say
from hardware.errors import HardwareError
from vision.errors import VisionError


def explained(error: HardwareError | VisionError) -> Message:
    return say(error.key, **error.facts)
