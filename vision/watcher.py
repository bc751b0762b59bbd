"""Follow the cards on a table through a camera's frames."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import cv2
import numpy as np

from vision import quads
from vision.arrays import Array
from vision.changes import differences, edge_map, patches
from vision.decoding import decode
from vision.patterns import COARSE, pattern, unit
from vision.photo import Photo
from vision.quads import Quad
from vision.recogniser import Recogniser
from vision.reports import Area, AreaReport
from vision.sighting import Sighting

STILL_SECONDS = 0.19  # two frames alike, at five a second
_ARM_SECONDS = 60.0  # what lies still for longer is a box or a shadow
_FEWEST_PIXELS = 12


@dataclass(slots=True)
class _Zone:
    """One area. Its pictures are edge maps."""

    mask: Array
    anchor: Array
    """The picture when it last moved. Comparing with the previous frame would miss a slow creep."""
    still_since: float
    settled: Array | None = None
    """The picture that `cards` describes."""
    due: float | None = STILL_SECONDS
    """How long it must have been still for the next look."""
    recheck: bool = False
    cards: list[Sighting] = field(default_factory=list)


class Watcher:
    """Waits for stillness in each area apart, since four players are never all still, and looks at what changed."""

    def __init__(
        self, recogniser: Recogniser, areas: Mapping[str, Area], in_play: frozenset[str] | None = None
    ) -> None:
        self._in_play = in_play
        self._recogniser = recogniser
        self._areas = areas
        self._zones: dict[str, _Zone] = {}
        self._shape: tuple[int, ...] = ()
        self._scale = 1.0

    def see(self, frame: Array, now: float) -> list[AreaReport]:
        current = edge_map(frame)
        if frame.shape != self._shape:
            self._shape, self._scale = frame.shape, current.shape[1] / frame.shape[1]
            size = np.array(current.shape[1::-1])
            masks = {name: _mask(current, np.array(area) * size) for name, area in self._areas.items()}
            self._zones = {name: _Zone(mask, current, now) for name, mask in masks.items()}
        reports = []
        anchors = {id(zone.anchor): zone.anchor for zone in self._zones.values()}  # areas often share one
        motion = {key: differences(anchor, current) for key, anchor in anchors.items()}
        for name, zone in self._zones.items():
            if np.count_nonzero(motion[id(zone.anchor)] & zone.mask) >= _FEWEST_PIXELS:
                zone.anchor, zone.still_since, zone.due = current, now, STILL_SECONDS
            elif zone.due is not None and now - zone.still_since >= zone.due and self._look(zone, frame, current):
                reports.append(AreaReport(name, tuple(zone.cards)))
        return reports

    def reconsider(self) -> None:
        """Look again at the unnamed cards, because the gallery has changed."""
        for zone in self._zones.values():
            if any(card.id is None for card in zone.cards):
                zone.recheck, zone.due = True, STILL_SECONDS

    def _look(self, zone: _Zone, frame: Array, current: Array) -> bool:
        """Bring the area's cards up to date, and say whether that is news."""
        settled, waited = zone.settled, zone.due == _ARM_SECONDS
        changed, arms = patches(zone.mask.copy() if settled is None else differences(settled, current))
        if settled is None or waited:
            arms[:] = 0
        for card in zone.cards if zone.recheck else ():
            if card.id is None:
                changed |= self._place(zone, card)
        changed &= zone.mask

        touched = [card for card in zone.cards if _share(changed, self._place(zone, card)) > 0.05]
        stale = [card for card in touched if _share(arms, self._place(zone, card)) <= 0.05]
        hidden = {card.id for card in touched if card not in stale}  # seen elsewhere, one is being slid along
        sightings = self._recognise(frame, changed, stale) if changed.any() else []
        sightings = [seen for seen in sightings if seen.id not in hidden and self._counts(zone, seen, arms)]
        fresh, lost, news = _matched(stale, sightings)
        zone.cards = [card for card in zone.cards if card not in stale] + fresh
        for card in lost:
            gone = not _still_there(frame, card) and (waited or self._bare(zone, frame, card))
            if gone or _replaced(card, fresh):
                news = True
            else:
                zone.cards.append(card)
                if not waited:
                    arms |= self._place(zone, card)

        # What an arm hides is compared with how it was before, once the arm has gone.
        zone.settled = current if settled is None else np.where(arms[..., None], settled, current)
        zone.due, zone.recheck = _ARM_SECONDS if (arms & zone.mask).any() else None, False
        return news or settled is None

    def _counts(self, zone: _Zone, seen: Sighting, arms: Array) -> bool:
        """Whether it lies in this area, and is not part of a card seen under a hand."""
        x, y = (quads.centre(_quad(seen)) * self._scale).astype(int)
        if not (0 <= y < zone.mask.shape[0] and 0 <= x < zone.mask.shape[1] and zone.mask[y, x]):
            return False
        if _share(arms, self._place(zone, seen)) > 0.05:
            return seen.id is not None and seen.whole
        return seen.id is not None or seen.whole or seen.has_good

    def _bare(self, zone: _Zone, frame: Array, card: Sighting) -> bool:
        """Whether the place has the table's colour. An arm can lack edges against wood, but has another hue."""
        small = cv2.resize(frame, zone.mask.shape[::-1]).astype(np.float32) + 10
        place = self._place(zone, card) > 0
        ratios = np.log(np.median(small[place], axis=0) / np.median(small[zone.mask > 0], axis=0))
        return bool(np.ptp(ratios) < 0.12 and np.abs(ratios).max() < 0.6)

    def _recognise(self, frame: Array, changed: Array, stale: list[Sighting]) -> list[Sighting]:
        everything = [card for zone in self._zones.values() for card in zone.cards]
        width = float(np.median([quads.width(_quad(card)) for card in everything])) if everything else None
        x, y, across, down = np.array(cv2.boundingRect(changed)) / self._scale
        points = np.concatenate([quads.box(x, y, x + across, y + down), *map(_quad, stale)])
        margin = 0.6 * (width or frame.shape[1] / 10)
        origin = np.maximum(points.min(axis=0) - margin, 0).astype(int)
        right, bottom = (points.max(axis=0) + margin).astype(int)
        crop = Photo(frame[origin[1] : bottom, origin[0] : right])
        known = [(_quad(card) - origin).astype(np.float32) for card in everything if card not in stale]
        return [
            replace(seen, corners=tuple((float(x), float(y)) for x, y in _quad(seen) + origin))
            for seen in self._recogniser.recognise(crop, known=known, card_width=width, in_play=self._in_play)
        ]

    def _place(self, zone: _Zone, card: Sighting) -> Array:
        return _mask(zone.mask, _quad(card) * self._scale)


def _matched(before: list[Sighting], now: list[Sighting]) -> tuple[list[Sighting], list[Sighting], bool]:
    """The cards as they are now, those that were not found again, and whether a card or a good has come or changed."""
    lost, fresh, news = list(before), [], False
    for seen in now:
        old = next((card for card in lost if _same_card(card, seen)), None)
        fresh.append(_updated(old, seen) if old else replace(seen, tag=secrets.token_hex(8)))
        news |= old is None or (old.id, old.has_good) != (fresh[-1].id, seen.has_good)
        if old:
            lost.remove(old)
    return fresh, lost, news


def _still_there(frame: Array, card: Sighting) -> bool:
    return float(_pattern_of(card) @ unit(pattern(Photo(frame).grey(_quad(card), COARSE)))) > 0.35


def _quad(card: Sighting) -> Quad:
    return np.array(card.corners, np.float32)


def _mask(like: Array, polygon: Array) -> Array:
    return cv2.fillPoly(np.zeros(like.shape[:2], np.uint8), [polygon.round().astype(np.int32)], [1])


def _share(marks: Array, place: Array) -> float:
    return float(np.count_nonzero(marks & place)) / max(1, int(np.count_nonzero(place)))


def _pattern_of(card: Sighting) -> Array:
    cutout = Photo(decode(card.cutout)[0])
    return unit(pattern(cutout.grey(cutout.bounds, COARSE)))


def _same_card(old: Sighting, new: Sighting) -> bool:
    if old.id and new.id:
        return old.id == new.id
    if not (old.whole and new.whole):
        return quads.same_place(_quad(old), _quad(new), 0.6)
    before, after = _pattern_of(old), _pattern_of(new)
    return bool(max(before @ after, before @ after[::-1]) > 0.8)


def _updated(old: Sighting, new: Sighting) -> Sighting:
    """A card that was named in full view keeps its name under a good."""
    return replace(new, tag=old.tag) if new.id else replace(new, id=old.id, confidence=old.confidence, tag=old.tag)


def _replaced(card: Sighting, others: list[Sighting]) -> bool:
    return quads.lies_in_any(_quad(card), [_quad(other) for other in others], 0.6)
