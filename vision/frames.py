"""Find cards by their common layout: whole ones from an outline, covered ones from their top edge."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from vision import quads
from vision.alignment import align
from vision.arrays import Array
from vision.layout import Box, CardLayout
from vision.patterns import COARSE, FINE, correlation, pattern, unexplained
from vision.photo import Photo
from vision.quads import Quad
from vision.template import Template, around_frame, region, tones

_CERTAIN = 0.35
OBVIOUS = 0.62
_HEADER_LIKELY = 0.25
_HEADER_CERTAIN = 0.4
_MOST_TRIES = 80
_MOST_POSES = 20_000


@dataclass(frozen=True, slots=True)
class Frame:
    quad: Quad
    score: float


def likeness(photo: Photo, template: Template, quad: Quad, *, header: bool = False) -> float:
    """How much a card looks like the template, both outright and in what sets that apart from any light rectangle."""
    where = template.fine.header if header else template.fine.known
    images = np.stack([tones(photo, quad), *template.tones])
    outright, apart = (
        np.array([correlation(rest[0], sketch, where) for sketch in rest[1:]])
        for rest in (
            unexplained(images, basis, where) for basis in (template.lighting, template.lighting + template.any_card)
        )
    )
    scores = outright.clip(min=0) * apart
    # No good lies on the other kinds of card, and their headers alone may be too plain to go by.
    return float(scores[0] if header else scores.max())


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


def frames_under_edges(photo: Photo, template: Template, edges: Array, cards: Sequence[Quad]) -> list[Frame]:
    """Try each edge as the top of a frame. The nearest of `cards` tells how large a card is there, and how slanted."""
    poses = _poses_under(template.layout, edges, cards)
    if not len(poses):
        return []
    scores = _score_headers(photo, template, poses)
    frames: list[Frame] = []
    tried = np.empty((0, 4, 2))
    for best in np.argsort(-scores):
        if scores[best] < _HEADER_LIKELY or len(tried) == _MOST_TRIES:
            break
        quad = _posed(template.layout, poses[best])
        if quads.lies_in_any(header_of(quad), [*cards, *(frame.quad for frame in frames)], 0.6):
            continue
        if (np.abs(tried - quad)[:, :2].max(axis=(1, 2), initial=0) < 0.06 * quads.width(quad)).any():
            continue
        tried = np.concatenate([tried, quad[None]])
        for sketch in (template.coarse, template.fine):
            quad = align(photo, quad, sketch.pattern, sketch.header + 0.15 * sketch.known, rigid=True)
        if (score := likeness(photo, template, quad, header=True)) > _HEADER_CERTAIN:
            frames.append(Frame(quad, score))
    return frames


def squared_up(layout: CardLayout, quad: Quad, cards: Sequence[Quad]) -> Quad:
    """A card of which only the top shows can be fitted askew. Then give it the shape of its nearest neighbour."""
    (width, height), inset = layout.size, layout.frame_inset
    top = region(layout, quad, Box(inset, inset, width - inset, height))[None, :2]
    poses = _poses_under(layout, top, cards)
    if not len(poses):
        return quad
    squared = _posed(layout, poses[0])
    return squared if np.abs(squared - quad).max() > 0.25 * quads.width(squared) else quad


def header_of(card: Quad) -> Quad:
    return quads.part(card, 0.1, 0.05, 0.9, 0.2)


def _poses_under(layout: CardLayout, edges: Array, cards: Sequence[Quad]) -> Array:
    """Poses as (n, 3, 2): the photo's steps for one face pixel across and one down, and the frame's top left."""
    frame_width = layout.size[0] - 2 * layout.frame_inset
    starts, along = edges[:, 0], edges[:, 1] - edges[:, 0]
    if cards:
        middles = np.array([quads.centre(card) for card in cards])
        nearest = np.linalg.norm((starts + along / 2)[:, None] - middles, axis=2).argmin(axis=1)
        to_photo = np.array([_local_axes(layout, card) for card in cards])[nearest]
    else:
        to_photo = np.eye(2) * (np.linalg.norm(along, axis=1) / frame_width)[:, None, None]
    on_table = np.linalg.solve(to_photo, along[..., None])[..., 0]
    share = np.linalg.norm(on_table, axis=1, keepdims=True) / frame_width
    steps = np.stack([along, (to_photo @ (on_table[:, ::-1] * (-1, 1))[..., None])[..., 0]], axis=1) / frame_width
    poses = [np.concatenate([steps, starts[:, None]], axis=1)[np.abs(share[:, 0] - 1) < 0.15]]
    # Glare or a neighbour may hide either end.
    partial = (share[:, 0] > 0.4) & (share[:, 0] < 0.97)
    for corners in (starts, starts + along - along / share):
        poses.append(np.concatenate([steps / share[..., None], corners[:, None]], axis=1)[partial])
    return np.concatenate(poses)[:_MOST_POSES]


def _score_headers(photo: Photo, template: Template, poses: Array) -> Array:
    """A rough `likeness` of thousands of headers at once, from a few points of each."""
    grid = np.zeros(FINE[::-1], bool)
    grid[2::3, 3::4] = True
    grid &= template.fine.header > 0.5
    points = (np.argwhere(grid)[:, ::-1] + 0.5) * template.layout.size[0] / FINE[0]
    spacing = 8 * float(np.median(np.linalg.norm(poses[:, 0], axis=1)))
    seen = np.sqrt(photo.sample(_on_face(template.layout, points) @ poses, spacing))
    images = np.vstack([template.tones[0][grid], seen])
    scores = np.ones(len(poses))
    for basis in (template.lighting, template.lighting + template.any_card):
        rest = unexplained(images, [each[grid] for each in basis], np.ones(len(points), np.float32))
        rest /= np.linalg.norm(rest, axis=1, keepdims=True) + 1e-3
        scores *= (rest[1:] @ rest[0]).clip(min=0)
    return scores


def _posed(layout: CardLayout, pose: Array) -> Quad:
    quad: Quad = (_on_face(layout, quads.box(0, 0, *layout.size)) @ pose).astype(np.float32)
    return quad


def _on_face(layout: CardLayout, points: Array) -> Array:
    """Points of the face, ready to be multiplied by a pose."""
    return np.hstack([points - layout.frame_inset, np.ones((len(points), 1))])


def _local_axes(layout: CardLayout, card: Quad) -> Array:
    """The matrix that takes a step on the table, in face pixels, to a step in the photo."""
    across = (card[1] - card[0] + card[2] - card[3]) / (2 * layout.size[0])
    down = (card[3] - card[0] + card[2] - card[1]) / (2 * layout.size[1])
    return np.stack([across, down], axis=1)
