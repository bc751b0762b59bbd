"""The plain matrix has no OK key, so any two of a seat's keys, held together, do what holding OK does."""

from collections.abc import Callable, Iterable, Iterator

from hardware.keys import ACTION_KEYS, OK, Key, Press


class Chords:
    """A press that could begin one waits until its keys are let go, or the last player's would reveal the picks."""

    def __init__(self, wanted: Callable[[int], bool]) -> None:
        self._wanted = wanted
        # By seat.
        self._waiting: dict[int, list[Press]] = {}

    def presses(self, scanned: Iterable[Press], is_down: Callable[[Key], bool]) -> Iterator[Press]:
        for press in scanned:
            seat, column = press.key
            if column < ACTION_KEYS and not press.held and (seat in self._waiting or self._wanted(seat)):
                self._waiting.setdefault(seat, []).append(press)
            elif press._replace(held=False) in self._waiting.get(seat, ()):
                begun = self._waiting.pop(seat)
                together = {each.key for each in begun if is_down(each.key)}
                yield from [Press(Key(seat, OK), press.at, held=True)] if len(together) > 1 else [*begun, press]
            else:
                yield press
        for seat, begun in list(self._waiting.items()):
            if not any(is_down(each.key) for each in begun):
                yield from self._waiting.pop(seat)
