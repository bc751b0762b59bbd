"""Failures that people can put right. Each is a message key with facts, which the caller puts into words."""


class HardwareError(Exception):
    def __init__(self, key: str, /, **facts: str | int) -> None:
        super().__init__(key)
        self.key, self.facts = key, facts


class CameraError(HardwareError):
    """A camera cannot be opened, or has gone."""


class FixedLens(CameraError):
    """The camera has no motor to focus with."""


class PinError(HardwareError):
    """The Pi's header cannot be found, or may not be opened."""


class WiringError(HardwareError):
    """The wiring file cannot be used."""
