"""Find a face-down card on a card whose art is not known."""

from dataclasses import replace

import cv2
import numpy as np

from vision.arrays import Array
from vision.covers import Cover, fit_cover, header_colour
from vision.patterns import FINE, blur
from vision.photo import Photo
from vision.quads import Quad
from vision.template import Template

# In shares of the header's brightness.
_SMOOTH, _ROUGH = 0.02, 0.04
_DARK = 0.8
_WARM, _BLUE = 0.04, -0.13

_MOST_PRINT = 0.22
_LEAST_FRAME = 25  # pixels at the fine size


def find_back(photo: Photo, card: Quad, template: Template, hidden: Array | None) -> Cover | None:
    """Art may be as dark as a back, but it is seldom as smooth, and it never runs on over the frame."""
    exposed = np.ones(FINE[::-1], np.float32) if hidden is None else 1 - hidden
    colours = photo.cut(card, FINE)
    starless = cv2.medianBlur(colours, 3) + 1.0
    blue, green, red = cv2.split((starless / header_colour(colours, exposed)).astype(np.float32))
    level, warmth = (blue + green + red) / 3, blur(red - blue, 1.0)
    roughness = blur(np.abs(blur(level, 0.6) - blur(level, 2.0)), 1.0)
    smooth = np.clip((_ROUGH - roughness) / (_ROUGH - _SMOOTH), 0, 1) * (warmth < _WARM)
    plain = smooth * (level < _DARK)
    # Glare is smooth and a logo is blue, so those say nothing either way.
    printed = (1 - smooth) * (warmth > _BLUE)
    frame = template.light_frame * exposed
    evidence = (plain - printed) * (0.5 + frame) * template.within_border * exposed
    cover = fit_cover(card, evidence, exposed)
    if cover is None:
        return None
    inside = cover.mask * template.within_border
    if np.vdot(plain * frame, inside) < _LEAST_FRAME or np.vdot(printed, inside) > _MOST_PRINT * inside.sum():
        return None
    return replace(cover, face_down=True)
