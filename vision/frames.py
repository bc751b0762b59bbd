"""Find cards by their common layout, from the outline of a whole one."""

from dataclasses import dataclass

import numpy as np

from vision import quads
from vision.alignment import align
from vision.patterns import COARSE, correlation, pattern, unexplained
from vision.photo import Photo
from vision.quads import Quad
from vision.template import Template, around_frame, tones

_CERTAIN = 0.35
OBVIOUS = 0.62


@dataclass(frozen=True, slots=True)
class Frame:
    quad: Quad
    score: float


def likeness(photo: Photo, template: Template, quad: Quad) -> float:
    """How much a card looks like the template, both outright and in what sets that apart from any light rectangle."""
    images, where = np.stack([tones(photo, quad), *template.tones]), template.fine.known
    outright, apart = (
        np.array([correlation(rest[0], sketch, where) for sketch in rest[1:]])
        for rest in (
            unexplained(images, basis, where) for basis in (template.lighting, template.lighting + template.any_card)
        )
    )
    return float((outright.clip(min=0) * apart).max())


def frame_in_outline(photo: Photo, template: Template, outline: Quad) -> Frame | None:
    squat = quads.height(outline) < 1.25 * quads.width(outline)
    turns = [quads.turned(outline, turn) for turn in range(0, 4, 1 if squat else 2)]
    poses = [*turns, *(around_frame(template.layout, turn) for turn in turns)]
    sketch = template.coarse
    scores = np.array([correlation(pattern(photo.grey(pose, COARSE)), sketch.pattern, sketch.known) for pose in poses])
    best = Frame(outline, 0.0)
    for pose in np.argsort(-scores)[:2]:
        if scores[pose] < 0.3 or best.score > OBVIOUS:
            break
        quad = poses[pose]
        for sketch in (template.coarse, template.fine):
            quad = align(photo, quad, sketch.pattern, sketch.known)
        best = max(best, Frame(quad, likeness(photo, template, quad)), key=lambda frame: frame.score)
    return best if best.score > _CERTAIN else None
