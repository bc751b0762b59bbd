"""Colour, for cards that differ in nothing else."""

import cv2
import numpy as np

from vision.arrays import Array
from vision.layout import Box
from vision.patterns import window

USUAL_ART = Box(0.17, 0.22, 0.83, 0.6)  # in fractions of a card of any game
_LINED = 0.75  # the share of the detail that runs one way
_STRONG, _TINTED = 0.25, 0.12
_SAME_HUE, _OTHER_TINT, _OTHER_HUE = 20, 25, 40  # degrees


def is_plain(colours: Array) -> bool:
    """Whether much of the face is one flat, strong colour."""
    return bool(_ground(colours).mean() > 0.27)


def is_sparse(colours: Array, fine: Array) -> bool:
    """Whether the face is print on a plain or pale ground, with no picture to tell it from its fellows."""
    middle = _balanced(colours)[8:-8, 6:-6]
    flat = cv2.morphologyEx(middle, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)).max(axis=2) < 0.07
    tints = _tint(colours)[8:-8, 6:-6]
    blocks = tints[flat & (np.abs(tints) > _STRONG)]
    patchwork = blocks.size > 0.2 * flat.size and abs(blocks.sum()) < 0.6 * np.abs(blocks).sum()  # of several hues
    pale = (middle.min(axis=2) > 0.72).mean() > 0.55
    return is_plain(colours) or bool(patchwork or (pale and not has_picture(colours, fine)))


def has_picture(colours: Array, fine: Array) -> bool:
    """Whether the usual place holds art, however pale. Small print blurs into as many tones, but it runs in lines."""
    art = window(USUAL_ART) > 0
    grey = cv2.cvtColor(colours, cv2.COLOR_BGR2GRAY)[art[::2, ::2]]
    darkest, lightest = np.percentile(grey, (2, 98))
    tones = np.histogram(grey, 8, (darkest, lightest + 1))[0] / grey.size
    detail = np.square(np.gradient(fine.astype(np.float32)))[:, art].sum(axis=1)
    return not is_plain(colours) and bool(tones.max() < 0.35 and detail.max() < _LINED * detail.sum())


def colours_differ(known: Array, seen: Array) -> bool:
    """Compare a plain face's ground. Warm light brings green near to yellow in hue, but leaves it darker."""
    where = _ground(known)
    expected, found = _tint(known)[where], _tint(seen)[where]
    if np.percentile(np.abs(found), 75) < 0.1:
        return True
    turn = abs(np.degrees(np.angle(found.sum() / expected.sum())))
    lighter = abs(np.log(_balanced(seen)[where].max(axis=1).mean() / _balanced(known)[where].max(axis=1).mean()))
    return bool(turn > _OTHER_HUE or (turn > _SAME_HUE and lighter > 0.3))


def colours_missing(known: Array, seen: Array) -> bool:
    """Whether a design of several colours, which may hardly show in grey, is not there."""
    expected, found = _tint(known)[8:-8, 6:-6], _tint(seen)[8:-8, 6:-6]
    where = np.abs(expected) > _STRONG
    if where.mean() < 0.25:
        return False
    return bool(np.vdot(expected[where], found[where]).real < 0.2 * np.vdot(expected[where], expected[where]).real)


def hue_differs(known: Array, seen: Array) -> bool:
    """Whether a design that is tinted in one hue is seen in another. A grey picture says nothing against it."""
    expected, found = _tint(known)[2:-2, 2:-2], _tint(seen)[2:-2, 2:-2]
    where = (np.abs(expected) > _TINTED) & (np.abs(found) > _TINTED)
    return bool(where.mean() > 0.04 and abs(np.angle(np.vdot(expected[where], found[where]), deg=True)) > _OTHER_TINT)


def _ground(colours: Array) -> Array:
    """Where the face has its commonest strong colour."""
    strong = np.abs(_tint(colours)) > _STRONG
    if not strong.any():
        return np.zeros(strong.shape, bool)
    usual = np.median(colours[strong], axis=0)
    ground: Array = strong & (np.abs(colours - usual).max(axis=2) < 0.08 * np.percentile(colours, 95))
    return ground


def _tint(colours: Array) -> Array:
    """Hue and saturation as a complex number."""
    pixels = _balanced(colours)
    blue, green, red = np.moveaxis(pixels, 2, 0)
    tint: Array = (red - (green + blue) / 2 + 0.866j * (green - blue)) / (np.maximum.reduce([blue, green, red]) + 0.1)
    return tint


def _balanced(colours: Array) -> Array:
    """With the card's lightest parts taken as white."""
    pixels = colours.astype(np.float32) + 4
    lightest = np.minimum.reduce(np.moveaxis(pixels, 2, 0))
    balanced: Array = pixels / pixels[lightest >= np.percentile(lightest, 90)].mean(axis=0)
    return balanced
