"""Find cards by their headers, which show when little else does. Either end of one may be hidden."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import Enum

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from vision import quads
from vision.alignment import align
from vision.arrays import Array
from vision.patterns import FINE, correlation, pattern
from vision.photo import Photo
from vision.plane import Plane
from vision.quads import Quad
from vision.template import Template, tones

_SHORTEST_EDGE = 0.2  # of a card's width
_LIKELY_PROFILE = 0.25
_NOISE = 0.1  # in tones
_MOST_EDGES = 20_000
_MOST_SLID = 600
_MOST_TRIES = 250
_MOST_SEEDS = 25


class End(Enum):
    """The stretch of a header, in fractions of its width, by which it is found."""

    LEFT = (0.0, 0.5)
    RIGHT = (0.55, 1.0)

    def within(self, weights: Array) -> Array:
        across = (np.arange(weights.shape[1]) + 0.5) / weights.shape[1]
        kept: Array = weights * ((across > self.value[0]) & (across < self.value[1]))
        return kept


# A right end has less print on it, so more things resemble one.
_LIKELY = {End.LEFT: 0.23, End.RIGHT: 0.42}
_POSSIBLE = {End.LEFT: 0.3, End.RIGHT: 0.45}
_CERTAIN = {End.LEFT: 0.47, End.RIGHT: 0.62}
_FAIRLY_CLOSE, _CLOSE = 0.62, 0.75
_WIDER = (1.09, 1.22, 1.4)
_SIZES = (0.9, 1.0, 1.11, 1.23, 1.36)
_WHOLE_SIDE = 0.78  # the tabs repeat, so they fit fairly well at a wrong size too


@dataclass(frozen=True, slots=True)
class Header:
    quad: Quad
    """Of the whole card."""
    score: float
    end: End
    whole: bool = False
    """Both ends show, so its width was measured and not assumed."""

    @property
    def certain(self) -> bool:
        """Or else it counts only if a name can be put to it."""
        return self.score > _CERTAIN[self.end]

    @property
    def shown(self) -> Quad:
        """The part of the card that is known to be in view."""
        return quads.part(self.quad, max(0.1, self.end.value[0]), 0.06, min(0.9, self.end.value[1]), 0.2)


class HeaderFinder:
    def __init__(self, template: Template) -> None:
        self.template, self._layout = template, template.layout
        self._cell = template.layout.size[0] / FINE[0]
        header = template.fine.header > 0.5
        self._fine = {end: _Probe(template, end.within(header)) for end in End}
        self._rough = {end: _Probe(template, end.within(header) & _lattice(2, 2)) for end in End}
        self._whole = _Probe(template, header & _lattice(3, 4))
        self._rows = np.flatnonzero(header.any(axis=1))
        column = np.zeros_like(header)
        column[self._rows[:-1:2], round(0.9 * FINE[0])] = True
        self._profile = _Probe(template, column, lighting=template.lighting[:1])

    def find(self, photo: Photo, plane: Plane, edges: Array, taken: Callable[[Header], bool]) -> Iterator[Header]:
        """Try each edge as part of a frame's top. Left ends come first: a cut in a header looks like its right end."""
        ends = plane.to_table(edges)
        lengths = np.abs(ends[:, 1] - ends[:, 0]) / self._layout.size[0]
        ends = self._header_like(photo, plane, ends[(lengths > _SHORTEST_EDGE) & (lengths < 1.1)][:_MOST_EDGES])
        for end, rough in self._slid_along(photo, plane, ends).items() if len(ends) else ():
            tried = np.empty((0, 4, 2))
            for header in rough:
                near = np.abs(tried - header.quad)[:, :2].max(axis=(1, 2), initial=0) < 0.05 * quads.width(header.quad)
                if len(tried) < _MOST_TRIES and not near.any() and not taken(header):
                    tried = np.concatenate([tried, header.quad[None]])
                    fitted = Header(header.quad, self.likeness(photo, header.quad, end), end)
                    if fitted.score > _LIKELY[end]:  # bright art can pull the alignment astray
                        aligned = self._fitted(photo, plane, header.quad, end)
                        fitted = aligned if aligned.score > fitted.score - 0.05 else fitted
                    if fitted.score > _POSSIBLE[end] and not taken(fitted):
                        yield fitted

    def first(self, photo: Photo, edges: Array) -> Quad | None:
        """Where no whole card gives the size, take each edge for the whole top of a frame that is seen from above."""
        inset = self._layout.frame_inset * (1 + 1j)
        starts, ends = (edges[:, end, 0] + 1j * edges[:, end, 1] for end in (0, 1))
        steps = (ends - starts) / (self._layout.size[0] - 2 * inset.real)
        scores, octaves = np.zeros(len(edges)), np.log2(8 * np.abs(steps)).round()
        for octave in np.unique(octaves[octaves > 0]):
            for alike in _batches(np.flatnonzero(octaves == octave)[:_MOST_EDGES]):
                places = starts[alike, None] + steps[alike, None] * (self._whole.places * self._cell - inset)
                scores[alike] = self._whole.likeness(np.sqrt(photo.sample(_points(places), 2**octave)))
        best, least = None, _FAIRLY_CLOSE
        for at in np.argsort(-scores)[: min(_MOST_SEEDS, np.count_nonzero(scores > _LIKELY[End.LEFT]))]:
            quad = _points(starts[at] + steps[at] * (quads.box(0, 0, *self._layout.size) @ (1, 1j) - inset))
            for sketch in (self.template.coarse, self.template.fine):
                quad = align(photo, quad, sketch.pattern, sketch.header + 0.15 * sketch.known, rigid=True)
            if (score := self.likeness(photo, quad, End.LEFT) + 0.2 * self.likeness(photo, quad, End.RIGHT)) > least:
                best, least = quad, score
        return best

    def widened(self, photo: Photo, card: Quad) -> Header:
        """What shows of a card whose right side is hidden passes for a whole, narrow one. Its left end tells."""
        best, least = card, self.likeness(photo, card, End.LEFT)
        for width in _WIDER if least < _CLOSE else ():
            quad = quads.part(card, 0, 0, width, 1)
            for sketch in (self.template.coarse, self.template.fine):
                quad = align(photo, quad, sketch.pattern, End.LEFT.within(sketch.known) + 0.3 * sketch.known)
            if (score := self.likeness(photo, quad, End.LEFT)) > max(least + 0.04, _FAIRLY_CLOSE):
                best, least = quad, score
        whole = best is card or self.likeness(photo, best, End.RIGHT) > _CERTAIN[End.RIGHT]
        return Header(best, least, End.LEFT, whole)

    def measured(self, photo: Photo, header: Header) -> Quad | None:
        """The card at its own size and not the plane's, if its frame shows all the way down below that end."""
        across = 0.5 if header.whole else float(header.end is End.RIGHT)
        best, least = None, _WHOLE_SIDE
        for size in _SIZES:
            quad = quads.part(header.quad, across * (1 - size), 0, across + (1 - across) * size, size)
            for sketch in (self.template.coarse, self.template.fine):
                quad = align(photo, quad, sketch.pattern, header.end.within(sketch.known))
            below = header.end.within(sketch.known - sketch.header)
            below[: FINE[1] * 2 // 3] = 0
            if (score := correlation(pattern(photo.grey(quad, FINE)), sketch.pattern, below)) > least:
                best, least = quad, score
        return best

    def fits_closely(self, photo: Photo, card: Quad, end: End) -> bool:
        return self.likeness(photo, card, end) > _CLOSE

    def shows(self, photo: Photo, card: Quad, end: End) -> bool:
        """Whether that end of a usual card's header is there."""
        return self.likeness(photo, card, end) > _CERTAIN[end]

    def likeness(self, photo: Photo, card: Quad, end: End) -> float:
        probe = self._fine[end]
        return float(probe.likeness(tones(photo, card)[probe.grid]))

    def _header_like(self, photo: Photo, plane: Plane, ends: Array) -> Array:
        """The edges below which the greys run as they do down a header, each once."""
        if not len(ends):
            return ends
        scores = np.concatenate([self._profile_likeness(photo, plane, batch) for batch in _batches(ends)])
        best = np.argsort(-scores)[: np.count_nonzero(scores > _LIKELY_PROFILE)]
        _, first = np.unique((ends[best] / (4 * self._cell)).round(), axis=0, return_index=True)
        kept: Array = ends[best[np.sort(first)][:_MOST_SLID]]
        return kept

    def _profile_likeness(self, photo: Photo, plane: Plane, ends: Array) -> Array:
        along = ends[:, 1] - ends[:, 0]
        down = 1j * (self._profile.places.imag * self._cell - self._layout.frame_inset)
        points = ends[:, :1] + along[:, None] * np.linspace(0.1, 0.9, 7)
        places = points[:, :, None] + (along / np.abs(along))[:, None, None] * down
        seen = _sampled(photo, plane, places.reshape(len(ends), -1), 2 * self._cell).reshape(places.shape)
        best: Array = np.sort(self._profile.likeness(seen), axis=1)[:, -2:].mean(axis=1)  # the rest may be on print
        return best

    def _slid_along(self, photo: Photo, plane: Plane, ends: Array) -> dict[End, list[Header]]:
        """For each end of a header, the place along each edge where it fits best. The likeliest come first."""
        step, shifts = 2 * self._cell, FINE[0] // 2
        along = ends[:, 1] - ends[:, 0]
        headings = along / np.abs(along)
        reach = (shifts - 6) * step
        origins = ends[:, 0] - headings * complex(reach, self._layout.frame_inset)
        rows = self._rows[-1] // 2 + 1
        face = (np.arange(2 * shifts - 1) + 0.25) * step + 1j * (np.arange(rows)[:, None] + 0.25) * step
        batches = _batches(np.stack([origins, headings], axis=1), 50)
        strips = np.vstack([_sampled(photo, plane, at[:, :1] + at[:, 1:] * face.ravel(), step) for at in batches])
        windows = np.moveaxis(sliding_window_view(strips.reshape(-1, *face.shape), shifts, axis=2), 2, 1)
        within_top = reach - np.arange(shifts) * step + np.abs(along)[:, None] < self._layout.size[0]
        found = {}
        for end, probe in self._rough.items():
            grid = probe.grid[: 2 * rows : 2, ::2]
            scores = np.concatenate([probe.likeness(batch[:, :, grid]) for batch in _batches(windows, 50)]) * within_top
            corners, best = origins + headings * scores.argmax(axis=1) * step, scores.max(axis=1)
            found[end] = [
                Header(plane.card_at(corners[at], headings[at]), best[at], end)
                for at in np.argsort(-best)[: np.count_nonzero(best > _LIKELY[end])]
            ]
        return found

    def _fitted(self, photo: Photo, plane: Plane, quad: Quad, end: End) -> Header:
        middle = self._layout.header_bottom / 2 / self._layout.size[1]
        edge = np.array([(across, middle) for across in end.value], np.float32)
        for sketch in (self.template.coarse, self.template.fine):
            weights = end.within(sketch.header + 0.05 * sketch.known) + 0.1 * sketch.header
            quad = plane.squared(align(photo, quad, sketch.pattern, weights, rigid=True), edge)
        score = self.likeness(photo, quad, end)
        if score > _POSSIBLE[end]:
            widened = align(photo, quad, sketch.pattern, sketch.header + 0.15 * sketch.known, rigid=True)
            if all(self.likeness(photo, widened, each) > _CERTAIN[each] for each in End):
                return Header(widened, self.likeness(photo, widened, end), end, whole=True)
        return Header(quad, score, end)


class _Probe:
    """Compares some points of a header with the layout's: outright, and in what sets those apart from a bare edge."""

    def __init__(self, template: Template, grid: Array, lighting: list[Array] | None = None) -> None:
        self.grid = grid
        self.places = (np.argwhere(grid) + 0.5) @ (1j, 1)
        lighting = lighting or template.lighting
        edges = [np.broadcast_to(each[:, FINE[0] // 2, None], each.shape) for each in template.any_card]
        self._bases = [_orthonormal(each, grid) for each in (lighting, lighting + template.any_card + edges)]
        drawn = np.stack([each[grid] for each in template.headers], axis=1)
        rests = [drawn - basis @ (basis.T @ drawn) for basis in self._bases]
        self._targets = [rest / np.linalg.norm(rest, axis=0) for rest in rests]

    def likeness(self, seen: Array) -> Array:
        """For tones whose last axis runs over the points."""
        rows = (seen - seen.mean(axis=-1, keepdims=True)).reshape(-1, seen.shape[-1])
        energy = np.einsum("ij,ij->i", rows, rows)
        scores = np.ones((len(rows), 1))
        for basis, targets in zip(self._bases, self._targets, strict=True):
            rest = (energy - ((rows @ basis) ** 2).sum(axis=1)).clip(min=0) + _NOISE**2 * rows.shape[1]
            scores = scores * (rows @ targets / np.sqrt(rest)[:, None]).clip(min=0)
        best: Array = scores.max(axis=1).reshape(seen.shape[:-1])
        return best


def _batches(edges: Array, size: int = 500) -> list[Array]:
    """A patterned table has so many edges that sampling all at once would take a Pi's memory."""
    return np.array_split(edges, 1 + len(edges) // size)


def _orthonormal(images: list[Array], grid: Array) -> Array:
    columns, strengths, _ = np.linalg.svd(np.stack([each[grid] for each in images], axis=1), full_matrices=False)
    basis: Array = columns[:, strengths > 1e-4 * strengths[0]].astype(np.float32)
    return basis


def _lattice(down: int, across: int) -> Array:
    grid = np.zeros(FINE[::-1], bool)
    grid[::down, ::across] = True
    return grid


def _points(places: Array) -> Array:
    return np.stack([places.real, places.imag], axis=-1).astype(np.float32)


def _sampled(photo: Photo, plane: Plane, places: Array, spacing: float) -> Array:
    """The tones at places on the table, each averaged over about `spacing` of a face's pixels."""
    middle = complex(np.median(places[:, 0].real), np.median(places[:, 0].imag))
    pixels = cv2.norm(*plane.to_photo(np.array([middle, middle + spacing])))
    return np.sqrt(photo.sample(plane.to_photo(places), min(pixels, photo.width)))
