"""The peer to beat: plain SIFT over the whole photo, with each proposal checked against every face."""

import cv2
import numpy as np

from vision import quads
from vision.sighting import Sighting, Survey

_FACE_WIDTH = 250
_SIZE = (96, 134)
_BACK = "_back"


class Baseline:
    def __init__(self, gallery):
        self.ids, self.heights, patterns, places, descriptors = [], [], [], [], []
        for path in sorted(gallery.glob("*.jpg")):
            grey = cv2.imread(str(path), cv2.IMREAD_GRAYSCALE)
            face = _scaled(grey, _FACE_WIDTH / grey.shape[1])
            where, what = _features(face, 600)
            self.ids.append(path.stem)
            self.heights.append(len(face))
            patterns.append(_pattern(cv2.resize(face, _SIZE, interpolation=cv2.INTER_AREA)))
            places.append(where)
            descriptors.append(what)
        if self.ids:
            self.patterns = np.stack(patterns).reshape(len(patterns), -1)
            self.owners = np.repeat(np.arange(len(places)), [len(each) for each in places])
            self.places = np.concatenate(places)
            cv2.setRNGSeed(0)
            self.tree = cv2.flann.Index(np.concatenate(descriptors), {"algorithm": 1, "trees": 4})

    def survey(self, data):
        return Survey(tuple(self.recognise(data)), unexplained=(), size=(0, 0))

    def recognise(self, photo):
        if not self.ids:
            return []
        grey = cv2.imdecode(np.frombuffer(photo, np.uint8), cv2.IMREAD_GRAYSCALE)
        scale = 1600 / max(grey.shape)
        cards = self._look(grey, scale)
        width = scale * np.median([quads.width(np.float32(card.corners)) for card in cards]) if cards else 150
        if width < 120:
            cards = self._look(grey, min(scale * 150 / width, 2800 / max(grey.shape)))
        return cards

    def _look(self, grey, scale):
        image = _scaled(grey, scale)
        proposals = sorted(self._proposals(image), key=lambda each: (self.ids[each[1]] != _BACK, -each[0]))
        backs, cards = [], []
        for _, face, quad in proposals:
            is_back = self.ids[face] == _BACK
            if any(quads.same_place(quad, other) for _, other, _ in (backs if is_back else cards)):
                continue
            if found := self._verify(image, face, quad, [] if is_back else backs):
                (backs if is_back else cards).append(found)
        covered = set()
        for _, back, _ in backs:
            shares = [quads.share_inside(quad, back) for _, quad, _ in cards]
            if max(shares, default=0) > 0.2:
                covered.add(int(np.argmax(shares)))
        return [
            Sighting(self.ids[face], tuple(map(tuple, quad / scale)), score, place in covered, b"")
            for place, (face, quad, score) in enumerate(cards)
        ]

    def _proposals(self, image):
        seen, descriptors = _features(image, 0)
        if len(seen) < 8:
            return
        nearest, squared = self.tree.knnSearch(descriptors, 6, params={"checks": 48})
        keep = squared < 0.8**2 * squared[:, -1:]
        keep[:, 0] |= squared[:, 0] < 0.3**2
        seen, known = seen[np.nonzero(keep)[0]], nearest[keep]
        for face in np.unique(self.owners[known]):
            mine = self.owners[known] == face
            source, target = self.places[known[mine]], seen[mine]
            pose = target[:, 2] / source[:, 2] * np.exp(1j * (target[:, 3] - source[:, 3]))
            to_centre = _FACE_WIDTH / 2 - source[:, 0] + 1j * (self.heights[face] / 2 - source[:, 1])
            centres = target[:, 0] + 1j * target[:, 1] + pose * to_centre
            near = np.abs(centres[:, None] - centres) < 0.35 * _FACE_WIDTH * np.abs(pose)[:, None]
            while (votes := near.sum(axis=1)).max() >= 8:
                group = near[votes.argmax()].copy()
                near[group] = near[:, group] = False
                homography, inliers = _fit(source[group, :2], target[group, :2])
                if inliers >= 8:
                    quad = quads.project(quads.box(0, 0, _FACE_WIDTH, self.heights[face]), homography)
                    if quads.could_be_card(quad):
                        yield inliers, face, quad

    def _verify(self, image, face, quad, backs):
        edge = quads.bounds(*_SIZE)
        visible = np.ones(_SIZE[::-1], np.uint8)
        for _, back, _ in backs:
            if quads.share_inside(quad, back) > 0:
                cv2.fillConvexPoly(visible, quads.project(back, quads.mapping(quad, edge)).astype(np.int32), 0)
        try:
            _, warp = cv2.findTransformECC(
                self.patterns[face].reshape(_SIZE[::-1]),
                _rectified(image, quad),
                np.eye(3, dtype=np.float32),
                cv2.MOTION_HOMOGRAPHY,
                (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 15, 1e-3),
                visible,
            )
            quad = quads.project(edge, quads.mapping(edge, quad) @ warp)
        except cv2.error:
            return None
        weights = visible.ravel().astype(np.float32)
        seen = _rectified(image, quad).ravel() * weights
        lengths = np.sqrt(np.einsum("ij,ij,j->i", self.patterns, self.patterns, weights)) + 1e-6
        scores = self.patterns @ seen / (lengths * np.linalg.norm(seen) + 1e-6)
        if self.ids[face] == _BACK:
            return (face, quad, scores[face]) if scores[face] > 0.3 else None
        best, second = np.argsort(-scores)[:2]
        alike = self.patterns[best] * weights @ self.patterns[second] / (lengths[best] * lengths[second])
        sure = scores[best] >= 0.6 and scores[best] - scores[second] >= 0.15 * (1 - alike)
        return (best, quad, float(scores[best])) if sure and self.ids[best] != _BACK else None


def _scaled(grey, scale):
    return cv2.resize(grey, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_LINEAR)


def _features(grey, most):
    points, descriptors = cv2.SIFT.create(nfeatures=most, contrastThreshold=0.02).detectAndCompute(grey, None)
    if not points:
        return np.empty((0, 4), np.float32), np.empty((0, 128), np.float32)
    places = np.float32([(*point.pt, point.size, np.radians(point.angle)) for point in points])
    return places, np.sqrt(descriptors / (descriptors.sum(axis=1, keepdims=True) + 1e-6))


def _fit(source, target):
    homography, inliers = cv2.findHomography(source, target, cv2.RANSAC, 3)
    if homography is not None and inliers.sum() >= 25:
        return homography, int(inliers.sum())
    affine, inliers = cv2.estimateAffine2D(source, target, ransacReprojThreshold=3)
    return (None, 0) if affine is None else (np.vstack([affine, [0, 0, 1]]), int(inliers.sum()))


def _rectified(image, quad):
    double = (2 * _SIZE[0], 2 * _SIZE[1])
    card = cv2.warpPerspective(image, quads.mapping(quad, quads.bounds(*double)), double)
    return _pattern(cv2.resize(card, _SIZE, interpolation=cv2.INTER_AREA))


def _pattern(grey):
    grey = grey.astype(np.float32)
    band = cv2.GaussianBlur(grey, (0, 0), 1) - cv2.GaussianBlur(grey, (0, 0), 4)
    return band / np.sqrt(cv2.GaussianBlur(band * band, (0, 0), 6) + 4)
