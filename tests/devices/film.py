"""Films a table, and plays the film to a companion through its real camera path."""

import cv2

from companion.devices.camera.station import LOOK_SECONDS
from tests.vision.drawing import Table

# One for the hand to have gone, and one to show that nothing moves.
STILL_FRAMES = 2


class Film:
    def __init__(self, path, size=(1280, 720), card_width=150):
        self.path, self.size, self.card_width = path, size, card_width
        self._writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), 1 / LOOK_SECONDS, size)
        self._takes = []

    def take(self, cards, *, hand=None, light=1.0, then=None):
        """A hand passes, and leaves these cards: each a face, x, y, and the back that lies on it, if one does.

        `then` is called when the companion has seen that.
        """
        table = Table(self.size, self.card_width)
        for face, x, y, *_ in cards:
            table.lay(face, x, y, (x + y) % 9 - 4)
        for _, x, y, *backs in cards:
            for back in backs:
                table.lay_good(back, x, y)
        frames = [table.frame(light=light, hand=hand)] if hand else []
        frames += [table.frame(light=light) for _ in range(STILL_FRAMES)]
        for frame in frames:
            self._writer.write(frame)
        self._takes.append((len(frames), then))

    def play(self, room, areas, *, each_frame=lambda: None):
        self._writer.release()
        for area, box in areas.items():
            room.call("/camera/areas", {"area": str(area), "box": box})
        room.cameras.camera.choose(str(self.path))
        for frames, then in self._takes:
            for _ in range(frames):
                look(room)
                each_frame()
            if then:
                then()


def look(room):
    room.cameras.camera.step()
    room.wait(LOOK_SECONDS)
    room.cameras.teacher.review()


def advice(room):
    """Everything that the camera suggests or proposes, as (seat, card, choice or correction)."""
    given = room.table.snapshot.running_game.advice
    suggested = {(found.sighting.seat, found.sighting.card, found.choice) for found in given.suggestions.values()}
    return suggested | {(found.sighting.seat, found.sighting.card, found.fields["kind"]) for found in given.proposals}
