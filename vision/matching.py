"""Decide which gallery face an outline holds, if any."""

from dataclasses import dataclass

import numpy as np

from vision import quads
from vision.alignment import align
from vision.arrays import Array
from vision.colours import colours_differ, colours_missing, hue_differs
from vision.index import Index
from vision.patterns import COARSE, FINE, THUMB, blur, correlation, interior, pattern, unexplained, unit
from vision.photo import Photo
from vision.quads import Quad

# An outline may be the card's edge, a printed frame inside it, or a border or sleeve that the gallery picture lacks.
_MARGINS = ((0.0, 0.0), (0.074, 0.051), (0.04, 0.03), (-0.05, -0.04), (0.14, 0.13))
_WORTH_ALIGNING = 0.35
_WORTH_REFINING = 0.5
_RIVALS = 10
_TWINS = 0.85


@dataclass(frozen=True, slots=True)
class Guess:
    face: int
    quad: Quad
    score: float


@dataclass(frozen=True, slots=True)
class Match:
    score: float
    """The correlation with the face."""
    own: float
    """The correlation with only what sets the face apart from the gallery's nearest others."""
    right_colour: bool
    has_look_alikes: bool
    """Other cards may differ from the face in one small part only, whether or not the gallery has them."""
    seen: Array
    target: Array
    visible: Array

    def flaw(self, rim: float) -> float:
        """The strongest disagreement that neither blur nor a slight bend explains, leaving out a share at the rim."""
        inner = np.zeros_like(self.visible)
        window = tuple(slice(round(rim * side), -round(rim * side)) for side in inner.shape)
        inner[window] = self.visible[window]
        versions = [self.target, blur(self.target, 1.0), blur(self.target, 2.0)]
        expected = self.seen - unexplained(self.seen[None], versions, inner)[0]
        shifts = [np.roll(expected, (down, across), (0, 1)) for down in (-1, 0, 1) for across in (-1, 0, 1)]
        shifts += [(each + expected) / 2 for each in shifts]
        errors = np.minimum.reduce([blur((self.seen - each) ** 2 * inner, 2.5) for each in shifts])
        return float(errors.max())

    def likeness_within(self, part: Array) -> float:
        """The correlation of the strokes in what shows of one part. Level bands do not count."""
        weights = part * self.visible
        across = weights.sum(axis=1, keepdims=True) + 1e-3
        seen, target = (
            each - (each * weights).sum(axis=1, keepdims=True) / across for each in (self.seen, self.target)
        )
        return correlation(seen, target, weights)


def guess_face(photo: Photo, outline: Quad, index: Index) -> Guess | None:
    """The likeliest face for an outline, judged on thumbnails."""
    # Seen at a slant, a card's short side can look the longer.
    squat = quads.height(outline) < 1.25 * quads.width(outline)
    poses = [quads.grown(quads.turned(outline, turn), *margin) for turn in range(1 + squat) for margin in _MARGINS]
    thumbs = np.stack([unit(pattern(photo.grey(pose, THUMB))) for pose in poses])
    scores = np.concatenate([thumbs, thumbs[:, ::-1]]) @ index.thumbs.T
    row, face = divmod(int(scores.argmax()), len(index.faces))
    if scores[row, face] < _WORTH_ALIGNING:
        return None
    return Guess(face, quads.turned(poses[row % len(poses)], 2 * (row >= len(poses))), float(scores[row, face]))


def fit_face(photo: Photo, index: Index, face: int, quad: Quad) -> Guess | None:
    """Line the card up with `face`, then let every other face compete for it, either way up."""
    quad = align(photo, quad, index.faces[face].coarse.astype(np.float32))
    seen = unit(pattern(photo.grey(quad, COARSE)))
    scores = np.stack([index.coarse @ seen, index.coarse @ seen[::-1].copy()])
    if scores.max() < _WORTH_ALIGNING:
        return None
    best = scores.max(axis=0)
    close = [int(other) for other in np.argsort(-best)[: 3 * _RIVALS] if best[other] > best.max() - 0.12]
    colours = photo.cut(quad, COARSE) if index.any_sparse else None
    fitting = [other for other in close if not index.faces[other].plain or _colour_fits(index, other, colours)]
    fitting = fitting or close[:1]
    if best.max() < _WORTH_REFINING:
        return Guess(fitting[0], quads.turned(quad, 2 * int(scores[:, fitting[0]].argmax())), float(best.max()))
    fits = [
        _refine(photo, index, other, quads.turned(quad, 2 * turn), afresh=other != face or turn == 1)
        for other in fitting[:4]
        for turn in (0, 1)
        if scores[turn, other] > best[other] - 0.06
    ]
    return max(fits, key=lambda fit: fit.score)


def fit_partly_hidden(photo: Photo, index: Index, quad: Quad, visible: Array) -> Guess | None:
    """The best face for what shows of an upright card. The top counts most, since the outline is surest there."""
    if not index.faces:
        return None
    weights = visible * np.linspace(1, 0.1, FINE[1], dtype=np.float32)[:, None] ** 2
    small = weights[::2, ::2].ravel()
    shown = pattern(photo.grey(quad, COARSE)).ravel() * small
    scores = index.coarse @ shown / np.sqrt(np.einsum("ij,ij,j->i", index.coarse, index.coarse, small) + 1e-6)
    seen = pattern(photo.grey(quad, FINE))
    targets = {int(face): index.faces[face].fine.astype(np.float32) for face in np.argsort(-scores)[: 2 * _RIVALS]}
    closeness = {face: correlation(seen, target, weights) for face, target in targets.items()}
    fits = []
    rigid = bool(visible.mean() < 0.4)
    for face in sorted(closeness, key=lambda face: -closeness[face])[:3]:
        if closeness[face] < max(closeness.values()) - 0.08:
            break
        aligned = align(photo, quad, index.faces[face].coarse.astype(np.float32), visible[::2, ::2], rigid=rigid)
        aligned = align(photo, aligned, targets[face], visible, rigid=rigid)
        fits.append(Guess(face, aligned, correlation(pattern(photo.grey(aligned, FINE)), targets[face], visible)))
    best = max(fits, key=lambda fit: fit.score)
    return best if best.score > _WORTH_ALIGNING else None


def fit_within(photo: Photo, index: Index, face: int, quad: Quad, part: Array) -> Quad:
    """Line up one part of the card with `face`, whatever becomes of the rest."""
    quad = align(photo, quad, index.faces[face].coarse.astype(np.float32), part[::2, ::2])
    return align(photo, quad, index.faces[face].fine.astype(np.float32), part)


def judge(photo: Photo, index: Index, face: int, quad: Quad, visible: Array) -> Match:
    seen = pattern(photo.grey(quad, FINE))
    target = index.faces[face].fine.astype(np.float32)
    colours = photo.cut(quad, COARSE) if index.any_sparse else None
    rivals = _rivals(index, face, pattern(photo.grey(quad, COARSE)) * visible[::2, ::2], colours)
    patterns = [index.faces[rival].fine.astype(np.float32) for rival in rivals]
    own, seen_own = unexplained(np.stack([target, seen]), patterns, visible)
    nearest = float((index.coarse[rivals] @ index.coarse[face]).max(initial=0))
    return Match(
        score=correlation(seen, target, visible),
        own=correlation(seen_own, own, blur(own * own, 3.0) * visible),
        right_colour=_colour_fits(index, face, colours),
        has_look_alikes=bool(index.faces[face].sparse) or nearest > _TWINS,
        seen=seen,
        target=target,
        visible=visible,
    )


def _refine(photo: Photo, index: Index, face: int, quad: Quad, *, afresh: bool) -> Guess:
    if afresh:
        quad = align(photo, quad, index.faces[face].coarse.astype(np.float32))
    target = index.faces[face].fine.astype(np.float32)
    quad = align(photo, quad, target)
    return Guess(face, quad, correlation(pattern(photo.grey(quad, FINE)), target, interior(FINE)))


def _colour_fits(index: Index, face: int, colours: Array | None) -> bool:
    """Colour counts only on sparse cards. Pictures say enough without it, and a layout may come in many."""
    known = index.faces[face]
    if colours is None or not known.sparse or known.has_layout:
        return True
    if known.plain:
        return not colours_differ(known.colours, colours)
    return not (colours_missing(known.colours, colours) or hue_differs(known.colours, colours))


def _rivals(index: Index, face: int, seen: Array, colours: Array | None) -> list[int]:
    """The other faces that look most like what is seen. The same design in a colour that is ruled out is no rival."""
    rivals = []
    for other in np.argsort(-(index.coarse @ seen.ravel())).tolist():
        if other != face and (index.coarse[other] @ index.coarse[face] < 0.7 or _colour_fits(index, other, colours)):
            rivals.append(other)
        if len(rivals) == _RIVALS:
            break
    return rivals
