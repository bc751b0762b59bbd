"""A room with simulated keys and pods, which the test steps along with the clock."""

import re
from gettext import NullTranslations

from companion.devices.buttons.buttons import Hardware
from companion.table.table import GUARD_SECONDS
from companion.web.rendering.wording import Wording
from hardware.keys import Key
from hardware.pod_twin import SimulatedPod
from hardware.pods import Pods
from hardware.twins import SimulatedBoard
from hardware.wiring import STANDARD
from tests.room import Room

STEP = 0.005


def advance(room, kind):
    """Take a Cosmic encounter on until it asks this kind of question. Both main players negotiate."""
    for _ in range(30):
        required = [prompt for prompt in room.state()["prompts"] if prompt["required"]]
        if any(prompt["kind"] == kind for prompt in required):
            return [prompt["seat"] for prompt in required if prompt["kind"] == kind]
        prompt = required[0]
        choice = "negotiate" if prompt["kind"] == "encounter-card" else prompt["suggested"]
        if choice is None:
            choice = next(option["id"] for option in prompt["options"] if option["id"].startswith("player:"))
        room.call("/api/answers", {"id": f"advance-{prompt['id']}", "prompt": prompt["id"], "choice": choice})
    raise AssertionError(f"no {kind} prompt came")


def revealed(room):
    return ["+".join(pick.actions) for pick in room.table.snapshot.running_game.state.round.picks]


class Bench(Room):
    def __init__(self, path, clock, wiring=STANDARD, **more):
        self.wiring, self.board, self.pods = wiring, SimulatedBoard(wiring), []
        self.buzzed = ""
        hub = Pods(self._plugged_in, lambda pico: next(pod for pod in self.pods if pod.pico == pico).open())
        super().__init__(path, clock, hardware=Hardware(lambda: wiring, self.board.pins, hub, **more))

    def _plugged_in(self):
        return [pod.pico for pod in self.pods if pod.firmware]

    def _open(self):
        super()._open()
        self._stack.callback(self.hardware.pods.close)
        self._opened = self._stack.enter_context(self.buttons.pins.opened())
        self.run(STEP)

    def run(self, seconds):
        """A long wait is taken in strides that are still shorter than any beep or blink."""
        stride = 10 if seconds >= 1 else 1
        for _ in range(round(seconds / STEP / stride)):
            self.clock.now += STEP * stride
            self.buttons.pins.step(self._opened)
            for pod in self.pods:
                pod.step(self.clock.now)
            self.buttons.pods.step()
            self.table.caught_up().result()
            self.buzzed += ("#" if self.board.buzzing else ".") * stride

    def press(self, *keys, seconds=0.04):
        self.board.held = frozenset(Key(*key) for key in keys)
        self.run(seconds)
        self.board.held = frozenset()
        self.run(0.04)

    def plug_in(self, name, seat=None):
        pod = SimulatedPod(name)
        self.pods.append(pod)
        self.run(1.1)
        if seat is not None:
            self.squeeze(pod, seat)
            self.run(GUARD_SECONDS)
        return pod

    def squeeze(self, pod, key, seconds=0.04):
        pod.held = {key}
        self.run(seconds)
        pod.held = set()
        self.run(0.04)

    def lights(self):
        """By seat, watched for a second: always off, blinking or always on."""
        seen = []
        for _ in range(11):
            self.run(0.1)
            seen.append(self.board.lit)
        return ["on" if all(lit) else "blinks" if any(lit) else "off" for lit in zip(*seen, strict=True)]

    def beeps(self):
        """Those since it was last asked, each as short (.) or long (-)."""
        self.run(1.3)
        heard, self.buzzed = self.buzzed, ""
        return "".join("-" if len(beep) * STEP > 0.3 else "." for beep in re.findall("#+", heard))

    def worded(self, message):
        return Wording(self.app.config["SENTENCES"], NullTranslations(), self.table.snapshot.players)(message)

    def notices(self):
        return " ".join(map(self.worded, self.table.caught_up().result().notices))

    def problem(self, device):
        problem = self.table.snapshot.devices[device].problem
        return problem and self.worded(problem)

    def picks(self):
        return [pick and "+".join(pick.actions) for pick in self.table.snapshot.running_game.state.picks]
